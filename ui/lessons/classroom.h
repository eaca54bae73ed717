#pragma once

#include "ui/canvas/canvas_view.h"

namespace hitscope {

class ArenaWindow;

/// The window that a lesson watches and acts on.
struct Classroom {
    Document& document;
    Inspector& inspector;
    CanvasView& canvas;
    QWidget& window;
    /// Gives null until the arena has been opened.
    std::function<ArenaWindow*()> arena;
};

} // namespace hitscope
