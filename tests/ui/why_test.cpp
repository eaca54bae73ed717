#include "core/analysis/method_table.h"
#include "core/render/colors.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"
#include "tests/ui/window_driver.h"

#include <QCheckBox>
#include <QClipboard>
#include <QDockWidget>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace hitscope::testing {

class WhyTest : public QObject {
    Q_OBJECT

private slots:
    void aFixIsOneClickAndUndoTakesItBack();
    void aFixCanChooseAnotherMethod();
    void aRemedyIsCopiedAndAppliedAsOneStep();
    void aGodotMaskIsExplainedAndMended();
    void testedOverDrawnMarksTheEmptyCorners();
    void wrongPairsAreListedWorstFirstAndSelectOnClick();
};

void WhyTest::aFixIsOneClickAndUndoTakesItBack()
{
    WindowDriver driver;
    driver.window.files().openExample("hollow-box");
    driver.settle();
    QVERIFY(driver.answer("blend").isHit());
    const QString text = driver.find<QLabel>("whyText")->text();
    QVERIFY2(text.contains("Semi-transparent pixels") && !text.contains("false positive", Qt::CaseInsensitive) &&
                 text.contains("The fill of frame with alpha 4 touches ship"),
             qPrintable(text));

    QTRY_VERIFY_WITH_TIMEOUT(driver.find<QPushButton>("applyFix")->isVisible(), 60'000);
    QTest::mouseClick(driver.find<QPushButton>("applyFix"), Qt::LeftButton);
    driver.settle();
    QVERIFY(!driver.answer("blend").isHit());
    QVERIFY(driver.banner().contains("True miss"));
    QVERIFY(!driver.find<QPushButton>("applyFix")->isVisible());
    driver.key(Qt::Key_Z, Qt::ControlModifier);
    driver.settle();
    QVERIFY(driver.answer("blend").isHit());
    QVERIFY(driver.window.inspector().settings().empty());
}

void WhyTest::aFixCanChooseAnotherMethod()
{
    WindowDriver driver;
    driver.window.files().openExample("empty-corners");
    driver.settle();
    QTRY_VERIFY_WITH_TIMEOUT(driver.find<QPushButton>("applyFix")->isVisible(), 60'000);
    QTest::mouseClick(driver.find<QPushButton>("applyFix"), Qt::LeftButton);
    QCOMPARE(driver.window.inspector().chosen().id, "mask");
    driver.key(Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(driver.window.inspector().chosen().id, "bounds");
}

void WhyTest::aRemedyIsCopiedAndAppliedAsOneStep()
{
    WindowDriver driver;
    driver.load(R"({"name": "tile", "type": "rect", "width": 32, "height": 32,
                    "colliders": [{"type": "rect", "width": 32, "height": 32, "x": -16, "y": -16}]},
                   {"name": "hero", "type": "rect", "width": 10, "height": 10, "x": -14, "y": -14})");
    driver.pick("engine", "pygame");
    driver.settle();
    const Scene before = driver.scene();
    QTRY_VERIFY_WITH_TIMEOUT(driver.find<QPushButton>("applyFix")->isVisible(), 60'000);
    const QWidget* card = driver.find<QPushButton>("applyFix")->parentWidget();
    QVERIFY(card->findChild<QLabel*>("remedyText")->text().contains("Move it by (16, 16)"));
    QCOMPARE(card->findChild<QLabel*>("remedyProof")->text(), "Wrong at 2,112 positions before, and 0 after.");
    QTest::mouseClick(card->findChild<QPushButton*>("copyRemedy"), Qt::LeftButton);
    QVERIFY(QGuiApplication::clipboard()->text().startsWith("tile_hitbox = pygame.Rect(0, 0, 32, 32)"));

    QTest::mouseClick(driver.find<QPushButton>("applyFix"), Qt::LeftButton);
    driver.settle();
    QVERIFY(driver.banner().contains("True miss"));
    QCOMPARE(driver.window.document().undoStack().count(), 1);
    driver.key(Qt::Key_Z, Qt::ControlModifier);
    QVERIFY(!driver.scene().changesSince(before).any());
}

void WhyTest::aGodotMaskIsExplainedAndMended()
{
    WindowDriver driver;
    driver.load(R"({"name": "<b>Coin", "type": "rect", "width": 20, "height": 20,
        "body": {"kind": "area", "signals": ["area_entered"]},
        "colliders": [{"type": "rect", "width": 20, "height": 20, "collidesWith": 1}]},
        {"name": "Player", "type": "rect", "x": 5, "width": 20, "height": 20, "body": {"kind": "character"},
        "colliders": [{"type": "rect", "width": 20, "height": 20, "layer": 2}]})");
    driver.pick("engine", "godot");
    driver.settle();
    const std::string text = driver.find<QLabel>("whyText")->text().toStdString();
    VERIFY_CONTAINS(text, "The collision_mask of &lt;b&gt;Coin has layer 1, but Player is on layer 2.");
    VERIFY_CONTAINS(text, "body_entered.connect(");

    QTRY_VERIFY_WITH_TIMEOUT(driver.find<QPushButton>("applyFix")->isVisible(), 60'000);
    QTest::mouseClick(driver.find<QPushButton>("applyFix"), Qt::LeftButton);
    QVERIFY(driver.banner().contains("True hit"));
    QCOMPARE(driver.scene().node(at(driver.scene(), "<b>Coin")).colliders.at(0).traits->collidesWith, 3U);
}

void WhyTest::testedOverDrawnMarksTheEmptyCorners()
{
    WindowDriver driver;
    driver.load(
        R"({"name": "<b>a", "type": "ellipse", "width": 100, "height": 100}, {"type": "rect", "width": 9, "height": 9, "x": 150})");
    const QColor corner = driver.colorAt({6, 6});
    const QColor middle = driver.colorAt({50, 50});
    driver.key(Qt::Key_6);
    driver.settle();
    QVERIFY(driver.colorAt({6, 6}).red() > corner.red() + 20);
    QCOMPARE(driver.colorAt({50, 50}), middle);
}

void WhyTest::wrongPairsAreListedWorstFirstAndSelectOnClick()
{
    WindowDriver driver;
    driver.load(R"({"name": "disc", "type": "ellipse", "width": 100, "height": 100},
        {"name": "near", "type": "rect", "width": 10, "height": 10, "x": 88, "y": 88},
        {"name": "far", "type": "rect", "width": 10, "height": 10, "x": -8, "y": -8},
        {"name": "right", "type": "rect", "width": 10, "height": 10, "x": 40, "y": 40})");
    driver.openPanel("wrongPairs");
    auto* list = driver.find<QTreeWidget>("wrongPairs");
    QTRY_COMPARE(list->topLevelItemCount(), 2);
    QCOMPARE(list->topLevelItem(0)->text(0), "disc × far");
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(list->topLevelItem(1)).center());
    QCOMPARE(driver.window.document().pair(), (NodePair{at(driver.scene(), "disc"), at(driver.scene(), "near")}));

    driver.key(Qt::Key_G, Qt::ControlModifier);
    QTRY_COMPARE(list->topLevelItemCount(), 1);
    driver.find<QCheckBox>("insideGroups")->click();
    QTRY_COMPARE(list->topLevelItemCount(), 2);
    QCOMPARE(list->topLevelItem(1)->text(0), "group/disc × group/near");
}

const bool whyTestAdded = addSuite<WhyTest>("why");

} // namespace hitscope::testing

#include "why_test.moc"
