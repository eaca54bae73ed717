#include "core/collision/circle_fit.h"
#include "core/collision/circles.h"
#include "core/scene/solid.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace hitscope::testing {

class CirclesTest : public QObject {
    Q_OBJECT

    static bool covers(const std::vector<Circle>& circles, Point point)
    {
        return std::ranges::any_of(circles, [&](const Circle& circle) { return circle.contains(point); });
    }

private slots:
    void aDiscIsOneCircle();
    void aPlankIsCutEvenly();
    void concavitiesStayOpen();
    void circlesCoverEverySolidPixel();
    void circlesTurnWithTheObject();
};

void CirclesTest::aDiscIsOneCircle()
{
    const Pair pair = Pair::of(ellipseNode(0, 0, 40, 40), ellipseNode(40.5, 0, 40, 40));
    const auto circles = fitCircles(pair.scene, pair.a, 8, 128);
    QCOMPARE(circles.size(), 1);
    QVERIFY(isNear(circles[0].centre, {20, 20}, 0.05) && std::abs(circles[0].radius - 20) < 0.15);
    QCOMPARE(testCircles(pair.query()).hit, false);
    QVERIFY(isNear(*testCircles(Pair::of(ellipseNode(0, 0, 40, 40), ellipseNode(38, 0, 40, 40)).query()).point,
                   {39, 20}, 0.1));
}

void CirclesTest::aPlankIsCutEvenly()
{
    const Pair pair = Pair::of(rectNode(0, 0, 160, 10), groupNode());
    const auto circles = fitCircles(pair.scene, pair.a, 8, 128);
    QVERIFY(circles.size() >= 7 && circles.size() <= 8);
    for (const Circle& circle : circles) {
        QVERIFY(circle.radius < 1.25 * std::hypot(10, 5));
    }
    QCOMPARE(testCircles(pair.query()).hit, false);
}

void CirclesTest::concavitiesStayOpen()
{
    const Pair pair = Pair::of(pathNode("M0 0 H10 V90 H90 V0 H100 V100 H0 Z"), ellipseNode(35, 25, 30, 30));
    QCOMPARE(testCircles(pair.query()).hit, false);
    QCOMPARE(testCircles(pair.query(), {.count = 1}).hit, true);
}

void CirclesTest::circlesCoverEverySolidPixel()
{
    for (unsigned seed = 0; seed < 60; ++seed) {
        RandomScenes random(seed);
        const Pair pair = random.pair();
        const int count = 1 + random.upTo(11);
        const auto circles = fitCircles(pair.scene, pair.b, count, 128);
        QVERIFY(std::ssize(circles) <= count);
        solidPixels(figureOf(pair.scene, pair.b), 128, {-90, -90, 90, 90}).forEachRun([&](int y, int from, int to) {
            for (int x = from; x < to; ++x) {
                QVERIFY2(covers(circles, {x + 0.5, y + 0.5}), qPrintable(QString::number(seed)));
            }
        });
    }
}

void CirclesTest::circlesTurnWithTheObject()
{
    Scene scene = sceneOf(R"({"name": "ship", "type": "bitmap", "image": "art/ship.png"})");
    const NodeId ship = at(scene, "ship");
    const auto upright = fitCircles(scene, ship, 8, 128);
    QVERIFY(!covers(upright, {22, 18}) && !covers(upright, {74, 18}));
    scene.edit(ship).placement = {.position = {7, 9}, .rotation = 33, .scale = {-2, 2}};
    const auto turned = fitCircles(scene, ship, 8, 128);
    QCOMPARE(turned.size(), upright.size());
    for (std::size_t i = 0; i < turned.size(); ++i) {
        QVERIFY(isNear(turned[i].centre, stageMatrix(scene, ship).map(upright[i].centre)) &&
                std::abs(turned[i].radius - 2 * upright[i].radius) < 1e-9);
    }
}

const bool circlesTestAdded = addSuite<CirclesTest>("circles");

} // namespace hitscope::testing

#include "circles_test.moc"
