#include "ui/workbench/workbench.h"

#include <QApplication>
#include <QMenuBar>
#include <QStatusBar>
#include <QToolBar>
#include <QToolTip>

namespace hitscope {
namespace {

/// Gives the whole screen to the canvas, its banner and its legend, and enlarges them for a projector.
class Presentation : public QObject {
public:
    explicit Presentation(Workbench& bench) : m_bench(bench) {}
    ~Presentation() override
    {
        if (m_isOn) {
            QApplication::setFont(m_usualFont);
        }
    }

    [[nodiscard]] bool isOn() const { return m_isOn; }

    void setOn(bool on)
    {
        if (std::exchange(m_isOn, on) == on) {
            return;
        }
        constexpr double magnification = 1.5;
        QMainWindow& window = m_bench.window;
        if (on) {
            m_usualFont = QApplication::font();
            m_hadPanels = !m_bench.panels.isHidden();
            m_hadToolBar = !m_bench.toolBar.isHidden();
            m_bench.panels.setHidden(true, true);
        }
        QFont font = m_usualFont;
        font.setPointSizeF(font.pointSizeF() * (on ? magnification : 1));
        m_bench.canvas.setMagnification(on ? magnification : 1);
        QApplication::setFont(font);
        // A hidden menu bar would lose its shortcuts.
        window.menuBar()->setMaximumHeight(on ? 0 : QWIDGETSIZE_MAX);
        window.statusBar()->setVisible(!on);
        m_bench.toolBar.setVisible(!on && m_hadToolBar);
        window.window()->setWindowState(window.window()->windowState().setFlag(Qt::WindowFullScreen, on));
        if (!on && m_hadPanels) {
            m_bench.panels.setHidden(false);
        }
        m_bench.canvas.setFocus();
        m_bench.actions["presentation"].setChecked(on);
    }

private:
    Workbench& m_bench;
    bool m_isOn = false;
    bool m_hadPanels = false;
    bool m_hadToolBar = false;
    QFont m_usualFont;
};

} // namespace

void installPresentation(Workbench& bench)
{
    const auto togglePanels = [&panels = bench.panels] { panels.setHidden(!panels.isHidden()); };
    bench.actions.add("view.panels", {"hidePanels",
                                      Workbench::tr("Hide or Show All Pa&nels"),
                                      {Qt::Key_F4, Workbench::tr("Ctrl+\\")},
                                      togglePanels});

    auto& presentation = bench.make<Presentation>(bench);
    const auto toggle = [&bench, &presentation] {
        presentation.setOn(!presentation.isOn());
        if (presentation.isOn()) {
            QTimer::singleShot(400, &bench.canvas, [&canvas = bench.canvas] {
                QToolTip::showText(canvas.mapToGlobal(QPoint(8, 0)), Workbench::tr("F5 or Esc ends the presentation."),
                                   &canvas, {}, 2000);
            });
        }
    };
    bench.actions.add("view.appearance", {"presentation", Workbench::tr("&Presentation Mode"), {Qt::Key_F5}, toggle})
        .setCheckable(true);
    // The selection tool finishes on an Escape that it has no use for.
    QObject::connect(&bench.selectTool, &Tool::finished, &presentation, [&] { presentation.setOn(false); });
    QObject::connect(&bench, &Workbench::closed, &presentation, [&] { presentation.setOn(false); });
}

} // namespace hitscope
