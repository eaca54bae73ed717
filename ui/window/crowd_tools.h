#pragma once

#include "ui/window/file_controller.h"
#include "ui/window/workbench.h"

namespace hitscope {

class ArenaWindow;

/// Adds the tools for many objects at once: the proximity grid, and the arena, whose action is returned. That fills
/// `arena` when it is first used.
QAction* addCrowdTools(const Workbench& workbench, FileController& files, QWidget& window,
                       std::unique_ptr<ArenaWindow>& arena);

} // namespace hitscope
