#include "ui/window/tool_docks.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QTimer>

namespace hitscope {

ToolDocks::ToolDocks(QMainWindow& window, const ToolBox& tools, QDockWidget& anchor)
    : QObject(&anchor), m_window(window), m_tools(tools), m_anchor(anchor), m_formerFront(&anchor)
{
    connect(&tools, &ToolBox::activeChanged, this, &ToolDocks::follow);
}

void ToolDocks::add(const Tool& tool, QDockWidget& dock)
{
    m_window.tabifyDockWidget(&m_anchor, &dock);
    dock.toggleViewAction()->setVisible(false);
    dock.hide();
    m_docks[&tool] = &dock;
}

void ToolDocks::follow()
{
    const bool wasShown = std::ranges::any_of(m_docks, [](const auto& entry) { return !entry.second->isHidden(); });
    if (!wasShown) {
        m_formerFront = &m_anchor;
        for (QDockWidget* tab : m_window.tabifiedDockWidgets(&m_anchor)) {
            m_formerFront = tab->visibleRegion().isEmpty() ? m_formerFront : tab;
        }
    }
    QDockWidget* front = wasShown ? m_formerFront : nullptr;
    for (const auto& [tool, dock] : m_docks) {
        dock->setVisible(tool == &m_tools.active());
        front = tool == &m_tools.active() ? dock : front;
    }
    if (front != nullptr) {
        // A dock has no tab to raise until the layout has been redone.
        QTimer::singleShot(0, front, &QWidget::raise);
    }
}

} // namespace hitscope
