#pragma once

#include "ui/window/tool_box.h"

class QDockWidget;
class QMainWindow;

namespace hitscope {

/// Shows the active tool's panel as the front tab of a group, and afterwards the tab that was in front before.
class ToolDocks : public QObject {
    Q_OBJECT

public:
    /// The panels join the tabs of `anchor`.
    ToolDocks(QMainWindow& window, const ToolBox& tools, QDockWidget& anchor);

    void add(const Tool& tool, QDockWidget& dock);

private:
    void follow();

    QMainWindow& m_window;
    const ToolBox& m_tools;
    QDockWidget& m_anchor;
    std::map<const Tool*, QDockWidget*> m_docks;
    QDockWidget* m_formerFront;
};

} // namespace hitscope
