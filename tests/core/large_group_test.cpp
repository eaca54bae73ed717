#include "core/analysis/inspection.h"
#include "core/analysis/judge.h"
#include "core/analysis/method_table.h"
#include "core/analysis/remedy/remedy.h"
#include "core/collision/circle_fit.h"
#include "core/collision/flash/shape_tester.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

namespace hitscope::testing {

/// Groups as large as a map's layer take shortcuts, which must change no answer.
class LargeGroupTest : public QObject {
    Q_OBJECT

    /// 50 x 50 tiles of 6 x 6 pixels, 4 pixels apart, so that neighbours overlap.
    static NodeId addLayer(Scene& scene);
    /// 50 separate texels, which have 200 corners.
    static Node dottedNode(double left, double top)
    {
        return bitmapNode(left, top, 20, 10, [](int x, int y) { return x % 2 == 0 && y % 2 == 0 ? 255 : 0; });
    }
    static Pair interleavedGroups(unsigned seed);

private slots:
    void rememberedBoxesAndCirclesFollowEdits();
    void aPointFindsTheTopmostTile();
    void clustersUniteAsAllPartsDo();
    void partByPartEqualsMergingAll();
    void aGapFromAPileIsMeasured();
    void farPartsOfAMaskAreNotMerged();
    void aSpeckInsideOnlyTouches();
    void aWideOverlapIsStillBlamed();
    void noRemedyFitsOneBodyToACrowd();
    void aPileTooDeepToMergeIsRefused();
};

NodeId LargeGroupTest::addLayer(Scene& scene)
{
    const NodeId layer = scene.add(NodeId::Stage, groupNode());
    Node tile = bitmapNode(0, 0, 6, 6, [](int, int) { return 255; });
    for (int row = 0; row < 50; ++row) {
        for (int column = 0; column < 50; ++column) {
            tile.placement.position = {column * 4.0, row * 4.0};
            scene.add(layer, tile);
        }
    }
    return layer;
}

void LargeGroupTest::rememberedBoxesAndCirclesFollowEdits()
{
    Scene scene;
    const NodeId layer = addLayer(scene);
    const NodeId last = scene.children(layer).back();
    const auto covers = [&](Point point) {
        const std::vector<Circle> circles = fitCircles(scene, layer, 1, 128);
        return !circles.empty() && length(point - circles[0].centre) <= circles[0].radius;
    };
    QCOMPARE(shown(stageBox(scene, layer)), "0, 0, 202 × 202");
    QVERIFY(covers({5, 5}) && !covers({400, 5}));
    scene.edit(last).placement.position = {400, 0};
    QCOMPARE(shown(stageBox(scene, layer)), "0, 0, 406 × 202");
    QVERIFY(covers({402, 3}));
    scene.edit(layer).placement.position = {1000, 0};
    QCOMPARE(shown(stageBox(scene, layer)), "1000, 0, 406 × 202");
    QVERIFY(covers({1402, 3}));
    scene.remove(last);
    QCOMPARE(shown(stageBox(scene, layer)), "1000, 0, 202 × 202");
    QVERIFY(covers({1005, 5}) && !covers({1402, 3}));
    scene.edit(layer).visible = false;
    QVERIFY(!covers({1005, 5}));
}

void LargeGroupTest::aPointFindsTheTopmostTile()
{
    Scene scene;
    const NodeId layer = addLayer(scene);
    const flash::ShapeTester tester(scene, layer);
    for (std::size_t row = 0; row < 50; ++row) {
        for (std::size_t column = 0; column < 50; ++column) {
            const Point point{static_cast<double>(column) * 4 + 1, static_cast<double>(row) * 4 + 1};
            QVERIFY(tester.leafAt(point) == scene.children(layer)[row * 50 + column]);
        }
    }
    QVERIFY(tester.hits({201, 100}) && !tester.hits({203, 100}));
}

void LargeGroupTest::clustersUniteAsAllPartsDo()
{
    for (unsigned seed = 0; seed < 4; ++seed) {
        RandomScenes random(seed);
        Scene scene;
        for (int i = 0; i < 130; ++i) {
            // Upright ones often abut.
            Node node = rectNode(random.upTo(20) * 5, random.upTo(20) * 5, 5, 5);
            node.placement.rotation = seed % 2 == 0 ? 0 : random.between(0, 360);
            scene.add(NodeId::Stage, node);
        }
        const SolidArt art = SolidArt::visible(scene, NodeId::Stage);
        const Region plain = regionOf(art);
        const Region clustered = regionOf(art, art.figure.box());
        QVERIFY(plain.polygons().size() > 20 && plain.polygons().size() < 120);
        QCOMPARE(clustered.polygons().size(), plain.polygons().size());
        QCOMPARE(clustered.area(), plain.area());
        QVERIFY(plain.without(clustered).area() < 1e-9);
    }
}

Pair LargeGroupTest::interleavedGroups(unsigned seed)
{
    RandomScenes random(seed);
    Pair pair = Pair::of(groupNode(), groupNode());
    const Node hook = bitmapNode(0, 0, 5, 4, [](int x, int y) { return x == 0 || y == 0 || x + y == 7 ? 255 : 0; });
    const bool isRegular = seed % 4 == 0;
    for (const NodeId group : {pair.a, pair.b}) {
        for (int i = 0; i < 121; ++i) {
            Node node = isRegular || i % 3 != 0 ? hook : rectNode(0, 0, 3, 1);
            // The two lie among each other, each part in a cell of its own, from which some stray.
            const Point cell =
                Point{i % 11 * 30.0, std::floor(i / 11.0) * 30} + (group == pair.a ? Point{} : Point{15, 15});
            const double stray = isRegular ? 0 : 3.0 + seed / 2.0;
            node.placement.position = cell + Point{random.between(-1, 1), random.between(-1, 1)} * stray;
            node.placement.rotation = isRegular ? 0 : random.between(0, 360);
            pair.scene.add(group, node);
        }
    }
    return pair;
}

void LargeGroupTest::partByPartEqualsMergingAll()
{
    int hits = 0;
    constexpr int cases = 16;
    for (unsigned seed = 0; seed < cases; ++seed) {
        const Pair pair = interleavedGroups(seed);
        SolidArt a = SolidArt::visible(pair.scene, pair.a);
        const SolidArt b = SolidArt::visible(pair.scene, pair.b);
        if (seed % 3 == 0) {
            const auto disc =
                std::make_shared<const Figure>(Figure{{{.content = Shape{Geometry::ellipse({320, 290})}}}, 128});
            std::ranges::for_each(a.figure.parts, [&](Part& part) { part.clips = {disc}; });
        }
        const Contact contact = contactOf(a, b);
        const double area = regionOf(a).intersected(regionOf(b)).area();
        QCOMPARE(contact.hit, area > leastHitArea);
        QCOMPARE(contactOf(a, b, Gap::Skipped).hit, contact.hit);
        const Edge nearest = regionOf(a).nearestTo(regionOf(b));
        QVERIFY(std::abs(contact.hit ? contact.area - area : *contact.gap() - length(nearest.to - nearest.from)) <
                1e-9);
        hits += contact.hit ? 1 : 0;
    }
    QVERIFY(hits >= 3 && hits <= cases - 3);
}

void LargeGroupTest::aGapFromAPileIsMeasured()
{
    Pair pair = Pair::of(groupNode(), rectNode(1019, 0, 4, 4));
    for (int i = 0; i < 1300; ++i) {
        pair.scene.add(pair.a, dottedNode(-(i % 7), 0));
    }
    QCOMPARE(referenceFor(pair.scene, {pair.a, pair.b})->gap().value(), 1000.0);
}

void LargeGroupTest::farPartsOfAMaskAreNotMerged()
{
    // The whole mask is past the limit on corners.
    auto mask = std::make_shared<Figure>(Figure{{}, 128});
    const Content dotted = dottedNode(0, 0).content;
    for (int i = 0; i < 5100; ++i) {
        mask->parts.push_back({.content = dotted, .toStage = Matrix::translation({i * 100.0, 0})});
    }
    SolidArt masked{{}, alphasFrom(128), alphasFrom(128)};
    masked.figure.parts.assign(101, {.content = Shape{Geometry::rect({19, 9})}, .clips = {mask}});
    const SolidArt beside{{{{.content = Shape{Geometry::rect({4, 4})}, .toStage = Matrix::translation({22, 0})}}, {}},
                          {},
                          alphasFrom(128)};
    QCOMPARE(contactOf(masked, beside).gap().value(), 3.0);
}

void LargeGroupTest::aSpeckInsideOnlyTouches()
{
    Pair pair = Pair::of(groupNode(), rectNode(5, 5, 0.0005, 0.0005));
    for (int i = 0; i < 101; ++i) {
        pair.scene.add(pair.a, rectNode(0, 0, 10, 10));
    }
    QCOMPARE(describe(*referenceFor(pair.scene, {pair.a, pair.b})), "the art only touches");
}

void LargeGroupTest::aWideOverlapIsStillBlamed()
{
    InspectionRequest request;
    const NodeId field = request.scene.add(NodeId::Stage, groupNode());
    const NodeId corners = request.scene.add(NodeId::Stage, groupNode());
    for (int i = 0; i < 36 * 36; ++i) {
        request.scene.add(field, dottedNode(i % 36 * 100, std::floor(i / 36.0) * 100));
    }
    request.scene.add(corners, rectNode(-50, -50, 4, 4));
    request.scene.add(corners, rectNode(3650, 3650, 4, 4));
    request.pair = {field, corners};
    request.methods = request.explained = {*findMethod("bounds")};
    const MethodRun run = inspect(request).runs.front();
    QVERIFY(run.blames({Cause::EmptyBox}));
    QVERIFY(std::ranges::count(run.diagnosis->blames, corners, &Blame::object) == 1);
}

void LargeGroupTest::noRemedyFitsOneBodyToACrowd()
{
    // Each image has a clear margin, which a fitted body would leave out.
    const auto offersABody = [](int images) {
        Pair pair = Pair::of(groupNode(), rectNode(40, 2, 4, 4));
        const Node dotted =
            bitmapNode(0, 0, 50, 10, [](int x, int y) { return x < 20 && x % 2 == 0 && y % 2 == 0 ? 255 : 0; });
        for (int i = 0; i < images; ++i) {
            pair.scene.add(pair.a, dotted);
        }
        InspectionRequest request{pair.scene, {pair.a, pair.b}};
        request.methods = request.explained = {*findMethod("phaser-arcade")};
        const Inspection inspection = inspect(request);
        return std::ranges::any_of(findRemedies(inspection, inspection.runs.front()).offered,
                                   [](const Remedy& remedy) { return remedy.text.starts_with("Give"); });
    };
    QVERIFY(offersABody(2));
    QVERIFY(!offersABody(126));
}

void LargeGroupTest::aPileTooDeepToMergeIsRefused()
{
    Pair pair = Pair::of(groupNode(), rectNode(0, 0, 4, 4));
    const Node dotted = dottedNode(0, 0);
    for (int i = 0; i < 1251; ++i) {
        pair.scene.add(pair.a, dotted);
    }
    VERIFY_CONTAINS(referenceFor(pair.scene, {pair.a, pair.b}).error().cause, "the limit of 250,000 corners");

    // Parts that are far from the other object do not count.
    for (const NodeId id : NodeIds(pair.scene.children(pair.a).begin() + 1, pair.scene.children(pair.a).end())) {
        pair.scene.edit(id).placement.position = {500, 0};
    }
    QCOMPARE(referenceFor(pair.scene, {pair.a, pair.b})->area, 4.0);
}

const bool largeGroupTestAdded = addSuite<LargeGroupTest>("large_group");

} // namespace hitscope::testing

#include "large_group_test.moc"
