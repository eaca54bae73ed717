#include "core/scene/collider.h"
#include "tests/support/godot_game.h"
#include "tests/support/scenes.h"
#include "tests/ui/window_driver.h"

#include <QDialog>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace hitscope::testing {

class GodotStoryTest : public QObject {
    Q_OBJECT

private slots:
    void theWorstFrameIsFoundFittedAndWritten();
    void theSceneReloadsWhenGodotSaves();
};

void GodotStoryTest::theWorstFrameIsFoundFittedAndWritten()
{
    const GodotGame game;
    game.replace("mob.tscn", "radius = 12.0", "radius = 18.0");
    WindowDriver driver;
    QVERIFY(driver.window.workbench().files.open({game.path("mob.tscn")}));
    driver.window.workbench().actions["tool.collider"].trigger();
    auto* frames = driver.find<QTreeWidget>("frameTable");
    QTRY_COMPARE(frames->topLevelItemCount(), 3);
    QCOMPARE(frames->topLevelItem(0)->text(0), "duck 0");
    frames->setCurrentItem(frames->topLevelItem(0));
    QCOMPARE(driver.scene().node(at(driver.scene(), "Mob/Art")).shows.frame, 2U);

    const auto radius = [&] {
        return shapeOfCollider(driver.scene().node(at(driver.scene(), "Mob")).colliders.at(0)).radius;
    };
    driver.find<QPushButton>("fitOne")->click();
    // Between the half heights of the flat frame and of the tallest.
    QTRY_VERIFY(radius() > 5.25 && radius() < 10.5);
    const QByteArray before = game.text("mob.tscn");
    QString difference;
    QString warnings;
    driver.onDialog([&](QWidget* dialog) {
        difference = dialog->findChild<QPlainTextEdit*>("godotDifference")->toPlainText();
        warnings = dialog->findChild<QLabel*>("godotWarnings")->text();
        QCOMPARE(game.text("mob.tscn"), before);
        qobject_cast<QDialog*>(dialog)->accept();
    });
    driver.find<QPushButton>("writeToGodotButton")->click();
    VERIFY_CONTAINS(difference.toStdString(), "-radius = 18.0\n+radius = ");
    VERIFY_CONTAINS(warnings.toStdString(), "is used by res://big_mob.tscn, res://level.tscn, so");
    VERIFY_CONTAINS(game.text("mob.tscn").toStdString(), "radius = " + QString::number(radius()));
    QVERIFY(!driver.window.document().isModified());
}

void GodotStoryTest::theSceneReloadsWhenGodotSaves()
{
    const GodotGame game;
    WindowDriver driver;
    QVERIFY(driver.window.workbench().files.open({game.folder()}));
    game.replace("parts/round.tres", "radius = 9.0", "radius = 4.25");
    QTRY_COMPARE(shapeOfCollider(driver.scene().node(at(driver.scene(), "Level/Pickups/Coin")).colliders.at(0)).radius,
                 4.25);
    QVERIFY(!driver.window.document().isModified());
}

const bool godotStoryTestAdded = addSuite<GodotStoryTest>("godot_story");

} // namespace hitscope::testing

#include "godot_story_test.moc"
