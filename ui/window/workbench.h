#pragma once

#include "ui/window/tool_box.h"

namespace hitscope {

/// What a tool that comes with its own panel is built from.
struct Workbench {
    Document& document;
    Inspector& inspector;
    CanvasView& canvas;
    /// Adds the tool, as ToolBox::add does, and a panel that is shown while the tool is active.
    std::function<void(Tool* tool, QWidget* panel, const QString& name, const QString& title, Qt::Key key)> add;
};

} // namespace hitscope
