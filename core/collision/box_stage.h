#pragma once

#include "core/collision/query.h"

// The opening that most methods share: compare two boxes, then choose a window to search.
namespace hitscope {

/// The overlap of the boxes, touching included. Traces both boxes and the overlap, for this step and the next.
std::optional<Rect> compareBoxes(Trace* trace, const std::optional<Rect>& a, const std::optional<Rect>& b);

/// Traces the window as a step. `how` finishes the sentence "The window is ...".
StepRange traceWindow(Trace& trace, const Rect& window, const std::string& how);

/// The refusal of a window that is too large to draw, if it is.
std::optional<Answer> refuseLargeWindow(const PixelRect& window);

} // namespace hitscope
