#include "core/analysis/arena/pair_search.h"
#include "core/analysis/method_table.h"
#include "core/collision/hit_finder.h"
#include "core/scene/solid.h"
#include "core/support/workers.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <QDir>
#include <atomic>
#include <thread>

namespace hitscope::testing {

class BroadPhaseTest : public QObject {
    Q_OBJECT

    using Boxes = std::vector<std::optional<Rect>>;

    static IndexPairs allPairsWhere(std::size_t count, const std::function<bool(std::size_t, std::size_t)>& holds)
    {
        IndexPairs pairs;
        for (std::uint32_t i = 0; i < count; ++i) {
            for (std::uint32_t j = i + 1; j < count; ++j) {
                if (holds(i, j)) {
                    pairs.emplace_back(i, j);
                }
            }
        }
        return pairs;
    }
    static Scene scattered(unsigned seed, int count, double spread)
    {
        RandomScenes random(seed);
        Scene scene;
        for (int i = 0; i < count; ++i) {
            Node& node = scene.edit(random.addObject(scene, NodeId::Stage, i % 3));
            node.placement = node.placement.movedBy({random.between(-spread, spread), random.between(-spread, spread)});
            node.visible = i % 7 != 0;
        }
        return scene;
    }

    /// Enough for every stage of a HitFinder to be shared.
    static std::vector<Matrix> crowdedPlaces()
    {
        RandomScenes random(3);
        std::vector<Matrix> maps(1500);
        for (Matrix& map : maps) {
            map = Matrix::translation({random.between(0, 300), random.between(0, 300)}) *
                  Matrix::rotation(random.between(0, 360));
        }
        return maps;
    }

private slots:
    void aFinderWithoutThreadsStartsNone();
    void workersCoverEachIndexOnce();
    void boxesAgreeWithAllPairs();
    void hardLayoutsOfManyBoxes();
    void tooManyPairsAreRefused();
    void theHitFinderAgreesWithPixels();
    void theHitFinderTakesAGamesThreads();
    void noMethodLosesAPair();
    void proximityFollowsSkinnersRules();
};

/// It comes first, since the library's threads stay once they have started.
void BroadPhaseTest::aFinderWithoutThreadsStartsNone()
{
    const auto threadCount = [] { return QDir("/proc/self/task").entryList(QDir::Dirs | QDir::NoDotAndDotDot).size(); };
    const auto before = threadCount();
    if (before == 0) {
        QSKIP("This system does not list a process's threads in /proc.");
    }
    const std::vector<Matrix> maps = crowdedPlaces();
    std::vector bodies(maps.size(), Body(Bitmap::of(Image(9, 3, 0xFF000000))));
    QVERIFY(HitFinder(onCallingThread).hits(bodies, maps).size() > 500);
    QCOMPARE(threadCount(), before);
}

void BroadPhaseTest::workersCoverEachIndexOnce()
{
    std::vector<std::atomic<int>> visits(1000);
    forEachOnAllCores(100, 3,
                      [&](std::size_t i) { forEachOnAllCores(10, 1, [&](std::size_t j) { ++visits[10 * i + j]; }); });
    QVERIFY(std::ranges::all_of(visits, [](const std::atomic<int>& count) { return count == 1; }));
    QVERIFY_THROWS_EXCEPTION(std::out_of_range, forEachOnAllCores(2000, 1, [&](std::size_t i) { ++visits.at(i); }));
}

void BroadPhaseTest::boxesAgreeWithAllPairs()
{
    constexpr double endless = std::numeric_limits<double>::infinity();
    for (unsigned seed = 0; seed < 60; ++seed) {
        RandomScenes random(seed);
        // Whole numbers make boxes touch, and a narrow field makes the plain sweep give up.
        const auto upTo = [&](int most) { return static_cast<double>(random.upTo(most)); };
        const int width = std::array{0, 8, 2000}[seed % 3];
        const int height = std::array{0, 40, 3000, 3000}[seed % 4];
        Boxes boxes(seed < 3 ? seed : (seed % 10 == 0 ? 1200 : 400));
        for (auto& box : boxes) {
            const auto side = [&] { return upTo(random.upTo(15) == 0 ? 3000 : 6); };
            box = Rect::fromSize(upTo(width) - 50, upTo(height) - 50, side(), side());
            if (const int odd = random.upTo(300); odd < 3 && seed % 5 != 1) {
                box = odd == 0 ? std::nullopt
                               : std::optional(Rect{box->left, odd == 1 ? -endless : -1e7, box->right, 1e7});
            }
        }
        QVERIFY2(meetingBoxes(boxes) ==
                     allPairsWhere(boxes.size(),
                                   [&](auto i, auto j) { return intersection(boxes[i], boxes[j]).has_value(); }),
                 qPrintable(QString::number(seed)));
    }
    QCOMPARE(meetingBoxes({Rect{0, 0, 1, 1}, Rect{0, std::nan(""), 1, 1}, Rect{1, 1, 1, 1}}), (IndexPairs{{0, 2}}));
}

/// Level bars that touch in a chain, beside upright ones that do, and one box over all.
void BroadPhaseTest::hardLayoutsOfManyBoxes()
{
    constexpr int bars = 50'000;
    Boxes boxes{Rect{}.grown(1e6)};
    for (int i = 0; i < bars; ++i) {
        boxes.emplace_back(Rect::fromSize(0, i, bars, 1));
        boxes.emplace_back(Rect::fromSize(2 * bars + i, 0, 1, bars));
    }
    const IndexPairs pairs = meetingBoxes(boxes);
    QCOMPARE(std::ssize(pairs), 2 * bars + 2 * (bars - 1));
    QVERIFY(
        std::ranges::all_of(pairs, [](IndexPair pair) { return pair.first == 0 || pair.second == pair.first + 2; }));
    QVERIFY(std::ranges::adjacent_find(pairs, std::greater_equal()) == pairs.end());
}

void BroadPhaseTest::tooManyPairsAreRefused()
{
    IndexPairs pairs;
    BoxSweep sweep;
    QVERIFY(!sweep.find(Boxes(100'000, Rect{0, 0, 1, 1}), pairs, 1000) && pairs.empty());
    QVERIFY(!sweep.find(Boxes(10, Rect{0, 0, 1, 1}), pairs, 44));
    QVERIFY(sweep.find(Boxes(10, Rect{0, 0, 1, 1}), pairs, 45) && pairs.size() == 45);
}

void BroadPhaseTest::theHitFinderAgreesWithPixels()
{
    const Scene scene = scattered(1, 80, 10);
    std::vector<Figure> figures;
    std::vector<Body> bodies;
    for (const NodeId id : scene.children(NodeId::Stage)) {
        bodies.emplace_back(figures.emplace_back(figureOf(scene, id)), 128);
    }
    RandomScenes random(2);
    HitFinder finder;
    for (int frame = 0; frame < 3; ++frame) {
        std::vector<Matrix> maps;
        std::vector<BitMask> pixels;
        for (const Figure& figure : figures) {
            maps.push_back(Matrix::translation({random.between(-40, 40), random.between(-40, 40)}) *
                           Matrix::rotation(random.between(0, 360)));
            pixels.push_back(solidPixels(figure.mapped(maps.back()), 128, {-400, -400, 400, 400}));
        }
        const IndexPairs wanted = allPairsWhere(bodies.size(), [&](auto i, auto j) {
            BitMask both = pixels[i];
            both &= pixels[j];
            return both.bounds().has_value();
        });
        QVERIFY(wanted.size() > 20);
        QCOMPARE(finder.hits(bodies, maps), wanted);
        QCOMPARE(finder.hits(bodies), wanted);
    }
}

void BroadPhaseTest::theHitFinderTakesAGamesThreads()
{
    int calls = 0;
    HitFinder finder([&](std::size_t count, std::size_t, const std::function<void(std::size_t, std::size_t)>& work) {
        ++calls;
        const std::jthread other([&] { work(0, count / 3); });
        work(count / 3, count);
    });
    const std::vector<Matrix> maps = crowdedPlaces();
    std::vector bodies(maps.size(), Body(Bitmap::of(Image(9, 3, 0xFF000000))));
    const IndexPairs found = finder.hits(bodies, maps);
    // Placing, the broad phase and the pixel tests.
    QCOMPARE(calls, 3);
    QCOMPARE(found, allPairsWhere(bodies.size(), [&](auto i, auto j) { return overlaps(bodies[i], bodies[j]); }));
}

void BroadPhaseTest::noMethodLosesAPair()
{
    const std::vector<std::map<std::string, std::string>> variants{{},
                                                                   {{"gilbert.container", "lens"},
                                                                    {"blend.pixels", "false"},
                                                                    {"blend-original.pixels", "false"},
                                                                    {"bitmap.threshold", "0"},
                                                                    {"bitmap.threshold-b", "0"},
                                                                    {"circles.circles", "1"},
                                                                    {"mask.threshold", "0"},
                                                                    {"skinner.tolerance", "0"}}};
    for (unsigned seed = 0; seed < 4; ++seed) {
        Scene scene = scattered(seed, 22, 40);
        scene.add(NodeId::Stage, {.name = "lens", .placement = {.rotation = 30, .scale = {9, 9}}});
        MethodSettings settings;
        for (const auto& [key, value] : variants[seed % 2]) {
            QVERIFY2(setOption(settings, key, value), key.c_str());
        }
        const NodeIds& objects = scene.children(NodeId::Stage);
        for (const Method& method : methods()) {
            const OptionValues& values = method.valuesIn(settings);
            const IndexPairs wanted = allPairsWhere(objects.size(), [&](auto i, auto j) {
                return method.run({scene, objects[i], objects[j]}, values).isHit();
            });
            QVERIFY2(findPairs(scene, objects, {&method, values})->hits == wanted, method.id.c_str());
        }
    }
}

void BroadPhaseTest::proximityFollowsSkinnersRules()
{
    const Scene squares = sceneOf(R"({"type": "rect", "width": 100, "height": 100, "pivotX": 50, "pivotY": 50, "x": 49},
                                     {"type": "rect", "width": 100, "height": 100, "pivotX": 50, "pivotY": 50, "x": 101})");
    const auto loss = findLostPairs(squares, objectsOf(squares), {*findMethod("mask"), {}, ProximityGrid{50}});
    QCOMPARE(loss->lost, (IndexPairs{{0, 1}}));
    QCOMPARE(loss->safeCell, 52.0);

    const Scene scene = scattered(5, 60, 40);
    const NodeIds& objects = scene.children(NodeId::Stage);
    const auto cellOf = [&](std::size_t i) {
        const Placement& placement = scene.node(objects[i]).placement;
        const Point at = placement.matrix ? placement.matrix->origin() : placement.position;
        return QPoint(qFloor(at.x / 9), qFloor(at.y / 9));
    };
    for (const Method* method : {*findMethod("mask"), *findMethod("bounds")}) {
        const auto hitsWith = [&](bool neighbours) {
            return allPairsWhere(objects.size(), [&](auto i, auto j) {
                const QPoint apart = cellOf(i) - cellOf(j);
                return (std::abs(apart.x()) < 2 && std::abs(apart.y()) < 2) == neighbours &&
                       method->run({scene, objects[i], objects[j]}).isHit();
            });
        };
        const Detector detector{method, {}, ProximityGrid{9}};
        QVERIFY(!hitsWith(true).empty() && !hitsWith(false).empty());
        QCOMPARE(findPairs(scene, objects, detector)->hits, hitsWith(true));
        QCOMPARE(findLostPairs(scene, objects, detector)->lost, hitsWith(false));
    }
}

const bool broadPhaseTestAdded = addSuite<BroadPhaseTest>("broad_phase");

} // namespace hitscope::testing

#include "broad_phase_test.moc"
