#include "core/analysis/arena/arena.h"
#include "core/analysis/method_table.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

namespace hitscope::testing {

class ArenaTest : public QObject {
    Q_OBJECT

    static Detector by(std::string_view method) { return {*findMethod(method)}; }
    static Arena shapes(int count, double scale = 1, std::uint32_t seed = 1)
    {
        return std::move(*Arena::create({.source = arenaShapes(), .count = count, .scale = scale, .seed = seed}));
    }
    static ArenaFrame run(Arena arena, const Detector& detector, int frames)
    {
        for (int i = 1; i < frames; ++i) {
            static_cast<void>(arena.step(detector));
        }
        return *arena.step(detector);
    }

private slots:
    void aSeedRepeatsItsRun();
    void objectsStayInsideAndDoNotStick();
    void onlyAReportedHitBounces();
    void verdictsAgreeWithTestingEachPair();
    void aWrongVerdictIsWrongAgainstExact();
    void comparingReplaysTheSameFrames();
    void badSetupsAndStopsChangeNothing();
};

void ArenaTest::aSeedRepeatsItsRun()
{
    const Poses poses = *run(shapes(40), by("mask"), 80).poses;
    QVERIFY(poses == *run(shapes(40), by("mask"), 80).poses);
    QVERIFY(poses != *run(shapes(40, 1, 2), by("mask"), 80).poses);
    const ArenaFrame upright = run(std::move(*Arena::create({.source = arenaShapes(), .spin = false})), by("mask"), 20);
    QVERIFY(std::ranges::all_of(*upright.poses, &Matrix::isTranslation));
}

void ArenaTest::objectsStayInsideAndDoNotStick()
{
    for (const char* method : {"mask", "bounds"}) {
        Arena arena = shapes(40);
        std::map<IndexPair, int> touchingFor;
        std::size_t hits = 0;
        for (int i = 0; i < 1000; ++i) {
            const ArenaFrame frame = *arena.step(by(method));
            std::map<IndexPair, int> still;
            for (const IndexPair& pair : frame.judgement.found.hits) {
                QVERIFY((still[pair] = touchingFor[pair] + 1) < 40);
            }
            touchingFor = still;
            hits += still.size();
            QVERIFY(std::ranges::all_of(*frame.poses,
                                        [&](const Matrix& pose) { return arena.walls().contains(pose.origin()); }));
        }
        QVERIFY(hits > 100);
    }
}

void ArenaTest::onlyAReportedHitBounces()
{
    // `bitmap` has no answer for shapes, so they move as if no two ever met, as they do under a tiny grid.
    const Detector blind{*findMethod("mask"), {}, ProximityGrid{0.01}};
    const ArenaFrame unanswered = run(shapes(30), by("bitmap"), 100);
    QVERIFY(*unanswered.poses == *run(shapes(30), blind, 100).poses);
    QVERIFY(*unanswered.poses != *run(shapes(30), by("mask"), 100).poses);
    QVERIFY(!unanswered.judgement.found.unanswered.empty() && unanswered.judgement.falseNegatives.empty());
}

void ArenaTest::verdictsAgreeWithTestingEachPair()
{
    const Scene source = sceneOf(R"({"type": "group", "rotation": 20, "scaleX": -2, "children": [
        {"name": "half", "type": "ellipse", "width": 30, "height": 50, "mask": "cut"},
        {"name": "cut", "type": "rect", "width": 30, "height": 25},
        {"name": "unseen", "type": "rect", "width": 30, "height": 25, "visible": false},
        {"name": "tee", "type": "group", "x": 300, "rotation": 40, "children": [
            {"type": "rect", "width": 40, "height": 6}, {"type": "rect", "width": 4, "height": 40, "x": 18}]}]})");
    Arena arena = std::move(*Arena::create({.source = source, .count = 40, .scale = 2.5}));
    const Prefabs& cast = *arena.replay().prefabs;
    QCOMPARE(cast.kinds(), 2U);
    const Detector detector{*findMethod("bounds"), {}, ProximityGrid{90}};
    const ArenaFrame frame = *arena.step(detector);
    const Poses& poses = *frame.poses;
    Scene scene;
    for (std::size_t i = 0; i < poses.size(); ++i) {
        const NodeId id = cast.addTo(scene, i);
        scene.edit(id).placement = cast.placement(i, poses[i]);
    }
    const NodeIds& objects = scene.children(NodeId::Stage);
    std::map<Verdict, IndexPairs> wanted;
    for (std::uint32_t i = 0; i < objects.size(); ++i) {
        for (std::uint32_t j = i + 1; j < objects.size(); ++j) {
            const Query query{scene, objects[i], objects[j]};
            const bool hit = detector.proximity->areNeighbours(registrationPoint(scene.node(query.a)),
                                                               registrationPoint(scene.node(query.b))) &&
                             detector.method->run(query).isHit();
            wanted[verdictOf(hit, by("mask").method->run(query).isHit())].emplace_back(i, j);
        }
    }
    QVERIFY(wanted.contains(Verdict::FalsePositive) && wanted.contains(Verdict::FalseNegative));
    QCOMPARE(frame.judgement.falsePositives, wanted[Verdict::FalsePositive]);
    QCOMPARE(frame.judgement.falseNegatives, wanted[Verdict::FalseNegative]);
    QCOMPARE(frame.judgement.lost, frame.judgement.falseNegatives);
}

void ArenaTest::aWrongVerdictIsWrongAgainstExact()
{
    Arena arena = shapes(60, 2);
    ArenaFrame frame = *arena.step(by("bounds"));
    const auto wrong = arena.confirm(frame, by("bounds"));
    QVERIFY(wrong && wrong->verdict == Verdict::FalsePositive && !wrong->lostBy);
    const Query query{wrong->scene, wrong->pair.a, wrong->pair.b};
    QVERIFY(by("bounds").method->run(query).isHit() && !by("exact").method->run(query).isHit());
    QVERIFY(!arena.confirm(frame, by("exact")));

    const Detector coarse{*findMethod("mask"), {}, ProximityGrid{10}};
    const auto lost = arena.confirm(*arena.retest(frame, coarse), coarse);
    QVERIFY(lost && lost->verdict == Verdict::FalseNegative && lost->lostBy == coarse.proximity);
}

void ArenaTest::comparingReplaysTheSameFrames()
{
    Arena arena = shapes(20, 1.8);
    ArenaTotals played;
    for (std::size_t i = 0; i < Replay::mostFrames + 5; ++i) {
        const ArenaFrame frame = *arena.step(by("bounds"));
        if (i >= 5) {
            played.add(frame.judgement);
        }
    }
    const Comparison comparison = *compareMethods(arena.replay(), {}, std::nullopt);
    QCOMPARE(comparison.size(), methods().size());
    QVERIFY(played.falsePositives > 0);
    QCOMPARE(comparison.front().hits, played.hits);
    const ArenaTotals& exact = *std::ranges::find(comparison, &methodWith(&Method::isReference), &ArenaTotals::method);
    const ArenaTotals& mask = *std::ranges::find(comparison, &methodWith(&Method::isDefault), &ArenaTotals::method);
    QCOMPARE(mask.hits, played.hits - played.falsePositives);
    QCOMPARE(exact.falsePositives + exact.falseNegatives, 0);
    // These frames hold overlaps that are thinner than a pixel. They are the mask's errors, and not the reference's.
    QVERIFY(mask.falseNegatives > 0);
    for (const ArenaTotals& totals : comparison) {
        if (totals.unanswered == 0) {
            QCOMPARE(totals.hits - totals.falsePositives + totals.falseNegatives, exact.hits);
        }
    }
}

void ArenaTest::badSetupsAndStopsChangeNothing()
{
    VERIFY_CONTAINS(Arena::create({}).error().cause, "no visible object");
    QVERIFY(!Arena::create({.source = arenaShapes(), .count = 1}));
    VERIFY_CONTAINS(Arena::create({.source = sceneOf(R"({"type": "rect", "width": 9e7, "height": 1})")}).error().cause,
                    "too large");

    Arena arena = shapes(10);
    std::stop_source stop;
    stop.request_stop();
    QVERIFY(!arena.step(by("grid"), stop.get_token()));
    QVERIFY(*arena.step(by("mask"))->poses == *run(shapes(10), by("mask"), 1).poses);

    const ArenaFrame huge = run(shapes(2, ArenaSetup::mostScale), by("mask"), 200);
    QVERIFY(shapes(2).walls().grown(500).contains(huge.poses->front().origin()));
}

const bool arenaTestAdded = addSuite<ArenaTest>("arena");

} // namespace hitscope::testing

#include "arena_test.moc"
