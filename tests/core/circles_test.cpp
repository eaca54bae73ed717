#include "core/collision/circle_fit.h"
#include "core/collision/circles.h"
#include "core/raster/circle_cover.h"
#include "core/raster/circle_search.h"
#include "core/scene/solid.h"
#include "tests/support/plain_circle_search.h"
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
    /// Blots from a generator whose numbers are the same everywhere.
    static BitMask blots(unsigned seed);

private slots:
    void aDiscIsOneCircle();
    void aPlankIsCutEvenly();
    void concavitiesStayOpen();
    void circlesCoverEverySolidPixel();
    void circlesTurnWithTheObject();
    void theSearchEqualsThePlainOne();
    void coversAreThoseOfTheFirstRelease();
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

BitMask CirclesTest::blots(unsigned seed)
{
    std::minstd_rand random(seed);
    const auto below = [&](int end) { return static_cast<int>(random() % static_cast<unsigned>(end)); };
    BitMask mask({-20, -30, 40 + below(200), 20 + below(150)});
    for (int blot = 0; blot < 7; ++blot) {
        const int left = below(mask.area().right);
        const int top = below(mask.area().bottom) - 30;
        const int width = 1 + below(50);
        const int slant = below(5) - 2;
        for (int row = below(70); row >= 0; --row) {
            mask.setRun(top + row, left + slant * row / 2, left + slant * row / 3 + width);
        }
    }
    return mask;
}

void CirclesTest::theSearchEqualsThePlainOne()
{
    for (unsigned seed = 0; seed < 4; ++seed) {
        RandomScenes random(seed);
        std::vector<Point> points(std::array<std::size_t, 4>{5, 64, 70, 140}.at(seed));
        for (Point& point : points) {
            point = {random.upTo(30) * 1.0, random.upTo(12) * 1.0};
        }
        // The more circles are allowed, the fewer trials are made.
        const std::size_t count = std::array<std::size_t, 4>{3, 40, 64, 100}.at(seed);
        const std::vector<Circle> start{{points[0], 9}, {points[1], 4}};
        QVERIFY(tightenCover(start, points, count) == plainTighterCover(start, points, count));
    }
}

/// Games ship fitted circles, so a mask must keep giving the same. The digests were taken with version 0.1.0.
void CirclesTest::coversAreThoseOfTheFirstRelease()
{
    const std::array digests{887.9689550189596,  2940.3943943245613, 5933.3069369943969,
                             11507.254372812162, 28880.535288175812, 63412.172687451952};
    for (unsigned seed = 1; seed <= digests.size(); ++seed) {
        double digest = 0;
        for (const Circle& circle : coverWithCircles(blots(seed), static_cast<int>(2 * seed - 1))) {
            digest = digest * 1.5 + circle.centre.x + 3 * circle.centre.y + 7 * circle.radius;
        }
        QCOMPARE(digest, digests.at(seed - 1));
    }
}

const bool circlesTestAdded = addSuite<CirclesTest>("circles");

} // namespace hitscope::testing

#include "circles_test.moc"
