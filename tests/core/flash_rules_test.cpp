#include "core/collision/bounds.h"
#include "core/collision/flash/display_object.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

namespace hitscope::testing {

class FlashRulesTest : public QObject {
    Q_OBJECT

private slots:
    void positionsAreCutToTwips();
    void boxes();
    void points_data();
    void points();
    void spaces();
};

void FlashRulesTest::positionsAreCutToTwips()
{
    QCOMPARE(flash::storedPosition(-1.4833), -1.45);
    QCOMPARE(flash::storedPosition(201.55), 201.55);
    QCOMPARE(flash::storedPosition(1e12), -107374182.4);
    QCOMPARE(shown(testBounds(Pair::of(rectNode(0, 0, 10, 10), rectNode(10.04, 10, 5, 5)).query()).rect),
             "10, 10, 0 × 0");
    QCOMPARE(testBounds(Pair::of(rectNode(0, 0, 10, 10), rectNode(10.05, 10, 5, 5)).query()).hit, false);
}

void FlashRulesTest::boxes()
{
    const Scene scene = sceneOf(
        R"({"name": "ring", "type": "ellipse", "width": 16, "height": 16, "x": 12, "y": 12, "stroke": "#000", "strokeWidth": 3},
        {"name": "g", "type": "group", "rotation": 45, "children": [{"name": "n", "type": "rect", "width": 100, "height": 100, "rotation": -45, "visible": false}]},
        {"name": "empty", "type": "group"})");
    QCOMPARE(shown(flash::getBounds(scene, at(scene, "ring"), NodeId::Stage)), "10.5, 10.5, 19 × 19");
    QCOMPARE(shown(flash::getRect(scene, at(scene, "ring"), NodeId::Stage)), "12, 12, 16 × 16");
    QCOMPARE(shown(flash::hitBox(scene, at(scene, "g"))), "0, 0, 100 × 100");
    QVERIFY(isNear(flash::getBounds(scene, at(scene, "g"), NodeId::Stage), Rect::fromSize(-50, -50, 200, 200), 0.101));
    QVERIFY(!flash::getBounds(scene, at(scene, "empty"), NodeId::Stage));
    QVERIFY(!flash::hitTestObject(scene, at(scene, "empty"), at(scene, "empty")));
    QVERIFY(flash::hitTestObject(scene, at(scene, "g"), at(scene, "g/n")));
}

void FlashRulesTest::points_data()
{
    QTest::addColumn<QByteArray>("keys");
    QTest::addColumn<QPointF>("point");
    QTest::addColumn<bool>("box");
    QTest::addColumn<bool>("shape");
    const auto row = [](const char* name, const QByteArray& keys, QPointF point, bool box, bool shape) {
        QTest::newRow(name) << keys << point << box << shape;
    };
    const QByteArray square = R"("type": "rect", "width": 10, "height": 10)";
    const QByteArray nested = R"("type": "path", "d": "M0 0H9V9H0Z M3 3H6V6H3Z")";
    const QByteArray corner = R"("type": "path", "d": "M0 0 H20 V20", "stroke": "#000")";
    const QByteArray ship = R"("type": "bitmap", "image": "art/ship.png")";
    row("left edge", square, {0, 5}, true, false);
    row("right edge", square, {10, 5}, true, true);
    row("top edge", square, {5, 0}, true, true);
    row("bottom edge", square, {5, 10}, true, false);
    row("point cut to twips", square, {10.04, 5}, true, true);
    row("clear and invisible", square + R"(, "fill": "#00000000", "visible": false)", {5, 5}, true, true);
    row("scale 0", square + R"(, "scaleX": 0, "scaleY": 0)", {0, 0}, true, false);
    row("even-odd hole", nested, {4, 4}, true, false);
    row("non-zero", nested + R"(, "fillRule": "nonzero")", {4, 4}, true, true);
    row("stroke closes a filled path", corner + R"(, "strokeWidth": 4)", {9, 11}, true, true);
    row("stroke alone stays open", corner + R"(, "strokeWidth": 4, "fill": "none")", {9, 11}, true, false);
    row("hairline", corner + R"(, "strokeWidth": 0, "fill": "none", "scaleX": 2, "scaleY": 2)", {9, 0.4}, true, true);
    row("beside a hairline", corner + R"(, "strokeWidth": 0, "fill": "none", "scaleX": 2, "scaleY": 2)", {9, 0.7}, true,
        false);
    row("clear texel", ship, {1, 1}, true, true);
    row("beside a turned bitmap", ship + R"(, "rotation": 45)", {60, 5}, true, false);
    row("inside the mask", square + R"(, "mask": "m")", {1, 1}, true, true);
    row("outside the mask", square + R"(, "mask": "m")", {5, 5}, true, false);
    row("empty", R"("type": "group")", {0, 0}, false, false);
}

void FlashRulesTest::points()
{
    QFETCH(QByteArray, keys);
    QFETCH(QPointF, point);
    const Scene scene =
        sceneOf(R"({"name": "m", "type": "rect", "width": 2, "height": 2}, {"name": "n", )" + keys + "}");
    QTEST(flash::hitTestPoint(scene, at(scene, "n"), {point.x(), point.y()}), "box");
    QTEST(flash::hitTestPoint(scene, at(scene, "n"), {point.x(), point.y()}, true), "shape");
    QCOMPARE(flash::hitTestPoint(scene, at(scene, "m"), {1, 1}, true), !keys.contains("mask"));
}

void FlashRulesTest::spaces()
{
    const Scene scene = sceneOf(
        R"({"name": "g", "type": "group", "x": 100, "rotation": 90, "children": [{"name": "n", "type": "group", "scaleX": 0}]})");
    QCOMPARE(flash::localToGlobal(scene, at(scene, "g"), {3, 4}), (Point{96, 3}));
    QCOMPARE(flash::globalToLocal(scene, at(scene, "g"), {96, 3}), (Point{3, 4}));
    QCOMPARE(flash::globalToLocal(scene, at(scene, "g/n"), {96, 3}), (Point{96, 3}));
}

const bool flashRulesTestAdded = addSuite<FlashRulesTest>("flash_rules");

} // namespace hitscope::testing

#include "flash_rules_test.moc"
