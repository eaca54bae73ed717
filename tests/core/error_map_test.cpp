#include "core/analysis/method_table.h"
#include "core/analysis/motion/error_map.h"
#include "core/analysis/motion/moving_pair.h"
#include "core/collision/mask.h"
#include "core/raster/offset_map.h"
#include "core/raster/run_rows.h"
#include "core/scene/node_path.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace hitscope::testing {

class ErrorMapTest : public QObject {
    Q_OBJECT

    static BitMask randomMask(RandomScenes& random);
    static MapRequest requestOf(const Pair& pair, std::string_view method, OptionValues values = {})
    {
        return {pair.scene, {pair.a, pair.b}, *findMethod(method), std::move(values)};
    }
    /// The shifts at which the map differs from moving B and running the methods, in and around its area.
    static int wrongShifts(const MapRequest& request, const ErrorMap& map, RandomScenes& random);

private slots:
    void theKernelEqualsThePlainLoop();
    void theKernelTakesVeryWideMasks();
    void everyMapEqualsMovingB();
    void polygonMapsEqualMovingB();
    void publishedMapsEqualMovingB();
    void keptDrawingsSnapAsFlashDoes();
    void countsHaveTheirClosedForm();
    void theStripFollowsATurningBar();
    void badPairsAreRefused();
    void aStoppedMapEndsEarly();
    void onlyWholeMovesOfBKeepAMap();
};

BitMask ErrorMapTest::randomMask(RandomScenes& random)
{
    const int left = random.upTo(200) - 100;
    const int top = random.upTo(200) - 100;
    const bool wide = random.upTo(1) == 0;
    BitMask mask({left, top, left + 1 + random.upTo(wide ? 200 : 20), top + 1 + random.upTo(wide ? 5 : 45)});
    const PixelRect area = mask.area();
    const int kind = random.upTo(3);
    const int period = 1 + random.upTo(random.upTo(30));
    const int slant = random.upTo(2);
    for (int y = area.top; y < area.bottom; ++y) {
        if (kind < 2) {
            mask.setRun(y, left + random.upTo(area.width() / (kind + 1)), area.right - random.upTo(area.width() / 2));
        }
        for (int x = left; x < area.right && kind >= 2; ++x) {
            if (kind == 2 ? random.upTo(period) == 0 : (x + slant * y) % period == 0) {
                mask.set(x, y);
            }
        }
    }
    return mask;
}

int ErrorMapTest::wrongShifts(const MapRequest& request, const ErrorMap& map, RandomScenes& random)
{
    const PixelRect& area = map.area();
    const NodeId a = request.pair.a;
    const NodeId b = request.pair.b;
    const Matrix toParent = *stageMatrix(request.scene, request.scene.parent(b)).inverse();
    Scene scene = request.scene;
    int wrong = 0;
    const auto check = [&](int x, int y) {
        scene.edit(b).placement = request.scene.node(b).placement.movedBy(toParent.mapVector({x + 0.0, y + 0.0}));
        wrong += map.tested.test(x, y) != request.method->run({scene, a, b}, request.values).isHit() ? 1 : 0;
        wrong += map.reference.test(x, y) != testMask({scene, a, b}).isHit() ? 1 : 0;
    };
    // Whole rows and columns cross every edge of the map.
    for (int line = 0; line < 3; ++line) {
        const int column = area.left + random.upTo(area.width());
        const int row = area.top + random.upTo(area.height());
        for (int x = area.left - 2; x < area.right + 2; ++x) {
            check(x, row);
        }
        for (int y = area.top - 2; y < area.bottom + 2; ++y) {
            check(column, y);
        }
    }
    return wrong;
}

void ErrorMapTest::theKernelEqualsThePlainLoop()
{
    int byStrands = 0;
    QVERIFY(rc::check([&](unsigned seed) {
        RandomScenes random(seed);
        const BitMask a = randomMask(random);
        const BitMask b = randomMask(random);
        const PixelRect all = overlappingShifts(a.area(), b.area());
        const auto margin = [&] { return random.upTo(1) * (random.upTo(80) - 10); };
        const PixelRect shifts{all.left - margin(), all.top - margin(), all.right + margin(), all.bottom + margin()};
        BitMask plain(shifts);
        a.forEachRun([&](int y, int from, int to) {
            b.forEachRun([&](int otherY, int otherFrom, int otherTo) {
                plain.setRun(y - otherY, from - otherTo + 1, to - otherFrom);
            });
        });
        RC_ASSERT(offsetMap(a, b, shifts) == plain);

        RunRows mirrored(b);
        mirrored.mirror();
        BitMask sum(shifts);
        if (!shifts.isEmpty()) {
            sumByRows(RunRows(a), mirrored, {sum, all.left, all.top, {}});
            RC_ASSERT(sum == plain);
            byStrands += sumByStrands(RunRows(a), mirrored, {sum, all.left, all.top, {}}) ? 1 : 0;
        }
    }));
    QVERIFY(byStrands > 20);
}

void ErrorMapTest::theKernelTakesVeryWideMasks()
{
    for (const int width : {8191, 8192, 40000}) {
        BitMask bar({0, 0, width, 2});
        bar.setRun(0, 0, width);
        bar.set(width - 1, 1);
        const BitMask map = offsetMap(bar, bar);
        QCOMPARE(map.count(), 4 * width - 1);
        QVERIFY(map.test(width - 1, 1) && map.test(0, 1) && !map.test(-1, 1));
    }
    QVERIFY(offsetMap(BitMask(), BitMask({0, 0, 3, 3})).area().isEmpty());
}

void ErrorMapTest::everyMapEqualsMovingB()
{
    int withHits = 0;
    QVERIFY(rc::check([&](unsigned seed) {
        RandomScenes random(seed);
        Pair pair = random.pair();
        const NodeId holder = pair.scene.parent(pair.b);
        if (random.upTo(1) == 0) {
            pair.scene.edit(holder).placement.rotation = 0;
        }
        if (random.upTo(2) == 0) {
            const NodeId masked = random.upTo(1) == 0 ? holder : pair.b;
            RC_ASSERT(static_cast<bool>(
                pair.scene.setMask(masked, random.addObject(pair.scene, pair.scene.parent(masked), 0))));
        }
        Pair bitmaps = pair;
        for (NodeId* id : {&bitmaps.a, &bitmaps.b}) {
            Node node = bitmapNode(0, 0, 1 + random.upTo(9), 1 + random.upTo(9),
                                   [&](int, int) { return random.upTo(1) * random.upTo(255); });
            node.placement = random.placement();
            *id = bitmaps.scene.add(bitmaps.scene.parent(*id), node);
        }
        const double level = random.upTo(255);
        for (const MapRequest& request :
             {requestOf(pair, "mask"), requestOf(pair, "mask", {{"threshold", level}}), requestOf(pair, "bounds"),
              requestOf(pair, "blend", {{"tolerance", level}}), requestOf(bitmaps, "grid"),
              requestOf(bitmaps, "bitmap", {{"threshold", level}, {"threshold-b", random.upTo(1) * level}})}) {
            const auto map = mapShifts(request);
            RC_ASSERT(static_cast<bool>(map));
            RC_ASSERT((wrongShifts(request, *map, random) == 0 ? "" : request.method->id) == std::string());
            withHits += map->counts().hits > 0 ? 1 : 0;
        }
    }));
    QVERIFY(withHits > 300);
}

void ErrorMapTest::polygonMapsEqualMovingB()
{
    int withHits = 0;
    for (unsigned seed = 0; seed < 16; ++seed) {
        RandomScenes random(seed);
        Pair pair = random.pair();
        if (seed % 4 == 0) {
            QVERIFY(pair.scene.setMask(pair.b, random.addObject(pair.scene, pair.scene.parent(pair.b), 0)));
        }
        for (const NodeId object : {pair.a, pair.b}) {
            Node oval = ellipseNode(0, 0, 1 + random.upTo(12), 1 + random.upTo(6));
            oval.placement = random.placement();
            pair.scene.edit(object).colliders = {oval, rectNode(random.upTo(9), 0, random.between(0.01, 2), 9)};
        }
        for (const MapRequest& request : {requestOf(pair, "exact"), requestOf(pair, "colliders")}) {
            const auto map = mapShifts(request);
            QVERIFY(map);
            QVERIFY2(wrongShifts(request, *map, random) == 0,
                     (request.method->id + ", seed " + std::to_string(seed)).c_str());
            withHits += map->counts().hits > 0 ? 1 : 0;
        }
    }
    QVERIFY(withHits > 20);

    // Boxes that only touch miss, and a sliver between two samples hits.
    QCOMPARE(mapShifts(requestOf(Pair::of(rectNode(0, 0, 10, 6), rectNode(9e7, 50, 4, 3)), "exact"))->counts().hits,
             13 * 8);
    QCOMPARE(mapShifts(requestOf(Pair::of(rectNode(0.2, 0, 0.01, 6), rectNode(0, 0, 4, 3)), "exact"))->counts().hits,
             4 * 8);
}

void ErrorMapTest::publishedMapsEqualMovingB()
{
    int withHits = 0;
    for (unsigned seed = 0; seed < 24; ++seed) {
        RandomScenes random(seed);
        Pair pair = random.pair();
        if (seed % 2 == 0) {
            pair.scene.edit(pair.scene.parent(pair.b)).placement = {};
        }
        if (const NodeId masked = seed % 3 == 0 ? pair.b : pair.a; seed % 4 == 1) {
            QVERIFY(pair.scene.setMask(masked, random.addObject(pair.scene, pair.scene.parent(masked), 0)));
        }
        const double level = seed % 3 == 0 ? 255 : random.upTo(255);
        const std::string container = seed % 5 == 0 ? pathOf(pair.scene, pair.scene.parent(pair.a)) : "";
        const std::array requests{
            requestOf(pair, "skinner", {{"tolerance", level}}),
            requestOf(pair, "blend-original", {{"tolerance", level}}),
            requestOf(pair, "gilbert", {{"tolerance", seed % 2 == 0 ? 0 : level / 255}, {"container", container}})};
        const MapRequest& request = requests.at(seed / 2 % 3);
        const auto map = mapShifts(request);
        QVERIFY(map);
        QVERIFY2(wrongShifts(request, *map, random) == 0,
                 (request.method->id + ", seed " + std::to_string(seed)).c_str());
        withHits += map->counts().hits > 0 ? 1 : 0;
    }
    QVERIFY(withHits > 10);
}

/// Flash rounds half a pixel away from zero, so a bitmap snaps either way as the window's corner passes it.
void ErrorMapTest::keptDrawingsSnapAsFlashDoes()
{
    RandomScenes random(1);
    Pair pair = Pair::of(groupNode(0.25, 0), groupNode(-3.25, 2.5));
    for (int i = 0; i < 6; ++i) {
        pair.scene.add(i % 2 == 0 ? pair.a : pair.b, bitmapNode(random.upTo(14) / 2.0, random.upTo(14) / 2.0, 6, 5,
                                                                [&](int, int) { return random.upTo(1) * 255; }));
    }
    for (const char* id : {"skinner", "blend-original", "gilbert"}) {
        const MapRequest request = requestOf(pair, id);
        const MovedTest quickTest = request.method->prepareMoves(request.query(), {});
        Scene scene = pair.scene;
        int hits = 0;
        forEachPixel(shiftsToMap(request), [&](int x, int y) {
            scene.edit(pair.b).placement = shiftedPlacement(pair.scene, pair.b, {x + 0.0, y + 0.0});
            const auto plain = request.method->run({scene, pair.a, pair.b}).hit;
            QVERIFY(plain && quickTest({scene, pair.a, pair.b}) == plain);
            hits += *plain ? 1 : 0;
        });
        QVERIFY(hits > 20);
    }
}

void ErrorMapTest::countsHaveTheirClosedForm()
{
    // Boxes that touch hit, and pixels that touch do not.
    const Pair boxes = Pair::of(rectNode(0, 0, 10, 6), rectNode(100, 50, 4, 3));
    const ErrorMap map = *mapShifts(requestOf(boxes, "bounds"));
    QCOMPARE(shown(map.area().toRect()), "-104, -53, 15 × 10");
    QCOMPARE(map.counts().hits, 15 * 10);
    QCOMPARE(map.counts().falsePositives, 15 * 10 - 13 * 8);
    QCOMPARE(map.counts().falseNegatives, 0);

    const Pair faint = Pair::of(bitmapNode(0, 0, 10, 6, [](int, int) { return 200; }), rectNode(100, 50, 4, 3));
    QCOMPARE(mapShifts(requestOf(faint, "blend", {{"tolerance", 0.0}}))->counts().falseNegatives, 13 * 8);
}

void ErrorMapTest::theStripFollowsATurningBar()
{
    // The bar reaches the wall while 100 sin(angle) > 50.
    Pair pair = Pair::of(rectNode(-200, 50, 400, 100), rectNode(0, 0, 100, 2));

    for (const bool asMatrix : {false, true}) {
        Placement& placement = pair.scene.edit(pair.b).placement;
        placement.pivot = {0, 1};
        placement.matrix = asMatrix ? std::optional(withRotation(placement, 70).toMatrix()) : std::nullopt;
        const ErrorMap strip = *mapRotations(requestOf(pair, "bounds"));
        for (int degrees = -180; degrees < 180; ++degrees) {
            if (std::abs(std::abs(degrees - 90) - 60) > 1) {
                QCOMPARE(strip.reference.test(degrees, 0), degrees > 30 && degrees < 150);
                QCOMPARE(strip.tested.test(degrees, 0), degrees > 30 && degrees < 150);
            }
        }
    }
}

void ErrorMapTest::badPairsAreRefused()
{
    const Scene scene = sceneOf(
        R"({"name": "g", "type": "group", "children": [{"name": "in", "type": "rect", "width": 5, "height": 5}]},
        {"name": "flat", "type": "group", "scaleX": 0, "children": [{"name": "in", "type": "rect", "width": 5, "height": 5}]},
        {"name": "m", "type": "rect", "width": 5, "height": 5}, {"name": "cut", "type": "rect", "width": 5, "height": 5, "mask": "m"},
        {"name": "huge", "type": "rect", "width": 9000, "height": 9000})");
    const auto refusal = [&](const char* a, const char* b, const char* method = "mask") {
        const auto map = mapShifts(requestOf({scene, at(scene, a), at(scene, b)}, method));
        return map ? std::string() : map.error().cause;
    };
    VERIFY_CONTAINS(refusal("g", "g/in"), "contains the other");
    VERIFY_CONTAINS(refusal("g", "flat/in"), "scale 0");
    VERIFY_CONTAINS(refusal("cut", "m"), "mask that clips A");
    VERIFY_CONTAINS(refusal("g", "huge"), "the limit is 33,554,432 shifts");
    VERIFY_CONTAINS(refusal("g", "cut", "bitmap"), "needs two bitmaps");
}

void ErrorMapTest::aStoppedMapEndsEarly()
{
    std::stop_source stop;
    const Pair pair = Pair::of(ellipseNode(0, 0, 2000, 2000), ellipseNode(0, 0, 2000, 2000));
    double progress = 0;
    const auto map = mapShifts(requestOf(pair, "grid"), {stop.get_token(), [&](const ErrorMap& soFar) {
                                                             progress = soFar.progress;
                                                             stop.request_stop();
                                                         }});
    QVERIFY(progress > 0 && progress < 1);
    QVERIFY(!map || map->progress < 1);
}

void ErrorMapTest::onlyWholeMovesOfBKeepAMap()
{
    Pair pair = Pair::of(rectNode(0, 0, 5, 5), rectNode(0.25, 0, 5, 5));
    const NodeId other = pair.scene.add(NodeId::Stage, rectNode(0, 0, 1, 1));
    const auto moved = [&](NodeId id, Placement placement) {
        Scene after = pair.scene;
        after.edit(id).placement = placement;
        return wholePixelMove(pair.scene, after, {pair.a, pair.b});
    };
    QVERIFY(moved(pair.b, {.position = {3.25, -2}}) == (Point{3, -2}));
    QVERIFY(moved(other, {.position = {0.5, 0}}) == Point());
    QVERIFY(!moved(pair.b, {.position = {3, 0}}));
    QVERIFY(!moved(pair.b, {.position = {0.25, 0}, .rotation = 1}));
    QVERIFY(!moved(pair.a, {.position = {1, 0}}));
}

const bool errorMapTestAdded = addSuite<ErrorMapTest>("error_map");

} // namespace hitscope::testing

#include "error_map_test.moc"
