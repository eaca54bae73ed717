#include "ui/features/timeline/calls_panel.h"
#include "ui/features/timeline/findings_panel.h"
#include "ui/features/timeline/frame_keeper.h"
#include "ui/features/timeline/timeline_bar.h"
#include "ui/features/timeline/timeline_facts.h"
#include "ui/features/timeline/timeline_tool.h"

#include <QAbstractSpinBox>
#include <QApplication>

namespace hitscope {
namespace {

/// Gives the timeline the keys that reach a widget unused, so that they work in every tool and in the panels.
class TimelineKeys final : public QObject {
public:
    explicit TimelineKeys(Timeline& timeline) : m_timeline(timeline) {}

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() != QEvent::KeyPress) {
            return false;
        }
        // Fields pass on the Enter that they have used.
        const QWidget* focus = QApplication::focusWidget();
        const bool isTyping = focus != nullptr && (focus->inherits("QLineEdit") || focus->inherits("QAbstractSpinBox"));
        return !isTyping && m_timeline.key(*static_cast<QKeyEvent*>(event));
    }

private:
    Timeline& m_timeline;
};

QList<QAction*> addKeepingActions(Workbench& bench, Timeline& timeline)
{
    const FrameKeeper keeper{bench, timeline};
    QAction& scene = bench.actions.add(
        "file.export", {"saveFrame", FrameKeeper::tr("Save &Frame as Scene…"), {}, [keeper] { keeper.saveScene(); }});
    QAction& check = bench.actions.add(
        "file.export", {"pinFrame", FrameKeeper::tr("Pin Frame as Chec&k"), {}, [keeper] { keeper.pinTruth(); }});
    QAction& copy = bench.actions.add(
        "file.export",
        {"saveRecording", FrameKeeper::tr("Save Recor&ding As…"), {}, [keeper] { keeper.copyRecording(); }});
    const auto follow = [&] {
        scene.setEnabled(timeline.isShowing());
        check.setEnabled(scene.isEnabled());
        copy.setEnabled(timeline.run() != nullptr && !timeline.reader().isLog());
    };
    QObject::connect(&timeline, &Timeline::changed, &scene, follow);
    follow();
    return {&scene, &check, &bench.actions["exportReport"], &copy};
}

} // namespace

void installTimeline(Workbench& bench)
{
    auto& timeline = bench.make<Timeline>(bench.document, bench.inspector, bench.canvas);
    auto& tool = bench.make<TimelineTool>(bench.document, bench.canvas, timeline);
    bench.addTool(tool, {"replay", Workbench::tr("Timeline"), Qt::Key_Y,
                         Workbench::tr("Plays a recording or a log of your game, and finds where it decided wrongly."),
                         true});
    bench.panels.addBarBelow(bench.make<TimelineBar>(timeline, addKeepingActions(bench, timeline)));
    QDockWidget& findings =
        bench.addPanel(new FindingsPanel(timeline, {&bench.actions["record"], &bench.actions["open"]}), "findings",
                       Workbench::tr("Findings"), Panels::Area::Tabs);
    QDockWidget& calls = bench.addPanel(new CallsPanel(timeline), "calls", Workbench::tr("Calls"), Panels::Area::Tabs);

    addTimelineFacts(bench.scripting, timeline, bench.inspector);

    auto& keys = bench.make<TimelineKeys>(timeline);
    for (QWidget* widget : std::initializer_list<QWidget*>{bench.window.centralWidget(), &findings, &calls}) {
        widget->installEventFilter(&keys);
    }

    const auto bringForward = [&] {
        bench.actions["tool.replay"].trigger();
        if (!bench.panels.isHidden()) {
            calls.show();
            bench.panels.open("findings");
        }
    };
    const auto putAway = [&] {
        findings.hide();
        calls.hide();
    };
    QObject::connect(&bench.files, &FileController::logGiven, &timeline,
                     [&timeline, bringForward](const QString& path) {
                         timeline.openLog(path);
                         bringForward();
                     });
    QObject::connect(&bench.files, &FileController::recordingOpened, &timeline,
                     [&timeline, bringForward](const QString& path, const std::shared_ptr<const Recording>& recording) {
                         bringForward();
                         timeline.openRecording(path, recording);
                     });
    QObject::connect(&bench.canvas, &CanvasView::toolChanged, &timeline, [&] {
        if (tool.isActive() && timeline.reader().path().isEmpty() && !bench.panels.isHidden()) {
            bench.panels.open("findings");
        }
    });
    QObject::connect(&timeline, &Timeline::closed, &findings, putAway);
    QObject::connect(&bench, &Workbench::closed, &findings, putAway);
}

} // namespace hitscope
