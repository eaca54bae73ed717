#include "ui/window/crowd_tools.h"

#include "ui/arena/arena_window.h"
#include "ui/panels/proximity_panel.h"
#include "ui/widgets/icons.h"

#include <QDockWidget>

namespace hitscope {

QAction* addCrowdTools(const Workbench& workbench, FileController& files, QWidget& window,
                       std::unique_ptr<ArenaWindow>& arena)
{
    Document& document = workbench.document;
    Inspector& inspector = workbench.inspector;
    auto* proximity = new ProximityTool(document, inspector, workbench.canvas);
    workbench.add(proximity, new ProximityPanel(*proximity), "proximity", Workbench::tr("Proximity Grid"), Qt::Key_N);

    const auto explain = [&, proximity](const WrongVerdict& wrong, const Method& method) {
        if (!files.openUntitled({wrong.scene, {wrong.pair, method.id, inspector.settings()}})) {
            return;
        }
        if (wrong.lostBy) {
            proximity->setCell(wrong.lostBy->cell);
            window.findChild<QAction*>("tool.proximity")->trigger();
        } else {
            auto* why = window.findChild<QDockWidget*>("whyDock");
            why->show();
            why->raise();
        }
        window.raise();
        window.activateWindow();
    };
    auto* action = new QAction(icon("arena"), Workbench::tr("&Arena"), &window);
    action->setObjectName("arena");
    action->setShortcut(Workbench::tr("Ctrl+R"));
    QObject::connect(action, &QAction::triggered, action, [&, explain] {
        if (!arena) {
            // It has no parent, since a window manager would keep it above the editor, which it sends the user to.
            arena = std::make_unique<ArenaWindow>(document, inspector);
            QObject::connect(arena.get(), &ArenaWindow::wrongFound, &window, explain);
        }
        arena->present();
    });
    return action;
}

} // namespace hitscope
