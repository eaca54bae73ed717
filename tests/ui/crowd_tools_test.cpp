#include "core/analysis/method_table.h"
#include "core/render/colors.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"
#include "tests/ui/window_driver.h"
#include "ui/features/arena/arena_window.h"
#include "ui/features/arena/live_plot.h"
#include "ui/widgets/log_slider.h"

#include <QAbstractButton>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QMessageBox>
#include <QPointer>
#include <QTreeWidget>

namespace hitscope::testing {

class CrowdToolsTest : public QObject {
    Q_OBJECT

    static ArenaWindow& openArena(WindowDriver& user)
    {
        user.key(Qt::Key_R, Qt::ControlModifier);
        return *user.window.arena();
    }
    static std::int64_t frameOf(ArenaWindow& arena)
    {
        return arena.player().shown() != nullptr ? arena.player().shown()->frame.number : 0;
    }

private slots:
    void theGridShowsALostPair();
    void theArenaPlaysPausesAndSteps();
    void aWrongVerdictOpensInTheEditor();
    void unsavedWorkIsKeptIfTheUserSaysSo();
    void comparingListsEveryMethod();
    void aSlowFrameCanBeLeft();
};

void CrowdToolsTest::theGridShowsALostPair()
{
    WindowDriver user;
    user.load(R"({"name": "floor", "type": "rect", "width": 100, "height": 10, "y": 20},
                 {"name": "box", "type": "rect", "width": 10, "height": 10, "x": 85, "y": 20})");
    user.key(Qt::Key_N);
    const auto* summary = user.find<QLabel>("proximitySummary");
    QTRY_VERIFY(summary->text().contains("loses 0 of the 1"));
    QVERIFY(user.colorAt({50, 20}) != colors::missed);
    user.find<LogSlider>("proximityCell")->setValue(30);
    QTRY_VERIFY(summary->text().contains("loses 1 of the 1"));
    QVERIFY(summary->text().contains("85 px"));
    QCOMPARE(user.colorAt({50, 20}), colors::missed);
}

void CrowdToolsTest::theArenaPlaysPausesAndSteps()
{
    WindowDriver user;
    ArenaWindow& arena = openArena(user);
    QTRY_VERIFY(frameOf(arena) > 3);
    arena.findChild<QAction*>("arenaPlay")->trigger();
    QVERIFY(!arena.player().isPlaying());
    arena.findChild<LogSlider*>("arenaCount")->setValue(25);
    arena.findChild<LogSlider*>("arenaScale")->setValue(2);
    QTRY_COMPARE(frameOf(arena), 1);
    arena.findChild<QAction*>("arenaStep")->trigger();
    QTRY_COMPARE(frameOf(arena), 2);
    QCOMPARE(arena.player().shown()->frame.poses->size(), 25U);
    const auto& falsePositives = arena.findChild<LivePlot*>("arenaErrors")->lines().front().values;
    QVERIFY(falsePositives.size() == 2 && falsePositives.back() > 0);

    arena.findChild<QComboBox*>("arenaMethod")->setCurrentText("Difference blend");
    QTRY_COMPARE(arena.player().shown()->detector.method->id, "blend");
    QCOMPARE(frameOf(arena), 2);

    arena.findChild<QComboBox*>("arenaObjects")->setCurrentIndex(2);
    QTRY_VERIFY(arena.player().problem().contains("no visible object"));
}

void CrowdToolsTest::aWrongVerdictOpensInTheEditor()
{
    WindowDriver user;
    ArenaWindow& arena = openArena(user);
    arena.findChild<QComboBox*>("arenaMethod")->setCurrentText("Circles");
    arena.findChild<QCheckBox*>("arenaWatch")->click();
    QTRY_VERIFY_WITH_TIMEOUT(user.window.document().pair().has_value(), 30'000);
    QVERIFY(!arena.player().isPlaying());
    QCOMPARE(user.window.inspector().chosen().id, "circles");
    user.settle();
    QVERIFY(user.answer("circles").isHit() != user.answer("exact").isHit());
}

void CrowdToolsTest::unsavedWorkIsKeptIfTheUserSaysSo()
{
    WindowDriver user;
    user.load(R"({"name": "mine", "type": "rect", "width": 40, "height": 40})");
    user.drag({20, 20}, {40, 40});
    ArenaWindow& arena = openArena(user);
    bool asked = false;
    QTimer answer;
    answer.callOnTimeout([&] {
        if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
            asked = true;
            box->button(QMessageBox::Cancel)->click();
        }
    });
    answer.start(10);
    arena.findChild<QCheckBox*>("arenaWatch")->click();
    QTRY_VERIFY_WITH_TIMEOUT(asked, 30'000);
    QCOMPARE(shown(stageBox(user.scene(), at(user.scene(), "mine"))), "20, 20, 40 × 40");
    QVERIFY(arena.findChild<QLabel*>("arenaStatus")->text().contains("false positive"));
}

void CrowdToolsTest::comparingListsEveryMethod()
{
    WindowDriver user;
    ArenaWindow& arena = openArena(user);
    arena.player().play(false);
    arena.findChild<LogSlider*>("arenaScale")->setValue(1.6);
    QTRY_COMPARE(frameOf(arena), 1);
    arena.findChild<QAction*>("arenaCompare")->trigger();
    const auto* table = arena.findChild<QTreeWidget*>("compareTable");
    QTRY_COMPARE_WITH_TIMEOUT(table->topLevelItemCount(), std::ssize(methods()), 30'000);
    QCOMPARE(table->topLevelItem(0)->text(3).toInt(),
             std::ssize(arena.player().shown()->frame.judgement.falsePositives));
    const QTreeWidgetItem* exact = table->findItems("Exact overlap", Qt::MatchExactly).at(0);
    QCOMPARE(exact->text(3) + exact->text(4), "00");
}

void CrowdToolsTest::aSlowFrameCanBeLeft()
{
    WindowDriver user;
    ArenaWindow& arena = openArena(user);
    arena.findChild<QComboBox*>("arenaMethod")->setCurrentText("Grant Skinner's routine");
    arena.findChild<LogSlider*>("arenaCount")->setValue(ArenaSetup::mostCount);
    arena.findChild<LogSlider*>("arenaScale")->setValue(ArenaSetup::mostScale);
    QTRY_VERIFY(arena.player().busySeconds() > 0.3);
    QCOMPARE(frameOf(arena), 0);
    arena.findChild<LogSlider*>("arenaCount")->setValue(5);
    arena.findChild<LogSlider*>("arenaScale")->setValue(1);
    QTRY_VERIFY_WITH_TIMEOUT(frameOf(arena) > 2, 30'000);
    const QPointer<ArenaWindow> watched(&arena);
    QVERIFY(user.window.close());
    QVERIFY(watched.isNull());
}

const bool crowdToolsTestAdded = addSuite<CrowdToolsTest>("crowd_tools");

} // namespace hitscope::testing

#include "crowd_tools_test.moc"
