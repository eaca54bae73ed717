#pragma once

#include "ui/window/tool_box.h"

#include <QCoreApplication>

namespace hitscope {

class AssetWatcher;

/// What a tool that comes with its own panel is built from.
struct Workbench {
    Q_DECLARE_TR_FUNCTIONS(Workbench)

public:
    Document& document;
    Inspector& inspector;
    CanvasView& canvas;
    /// Adds the tool, as ToolBox::add does, and a panel that is shown while the tool is active.
    std::function<void(Tool* tool, QWidget* panel, const QString& name, const QString& title, Qt::Key key)> add;
};

/// The tools that look at single points and at alpha.
void addPixelTools(const Workbench& workbench);
/// The tool that looks at other frames of a bitmap.
void addFramesTool(const Workbench& workbench, const AssetWatcher& assets);
void addColliderTool(const Workbench& workbench);
/// The tools that look at other positions of B.
void addMotionTools(const Workbench& workbench);

} // namespace hitscope
