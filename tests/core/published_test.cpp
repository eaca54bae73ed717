#include "core/collision/grid.h"
#include "core/collision/published/blend_original.h"
#include "core/collision/published/gilbert.h"
#include "core/collision/published/grid_original.h"
#include "core/collision/published/skinner.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace hitscope::testing {

class PublishedTest : public QObject {
    Q_OBJECT

    static Node square(double x, double y, double side) { return rectNode(x, y, side, side); }
    static Node even(double x, double y, int alpha)
    {
        return bitmapNode(x, y, 10, 10, [=](int, int) { return alpha; });
    }

    /// Two squares in a parent at (100, 0), or with `apart` the second on the stage at the same place.
    static Pair nested(bool apart)
    {
        Pair pair;
        const NodeId parent = pair.scene.add(NodeId::Stage, groupNode(100, 0));
        pair.a = pair.scene.add(parent, square(0, 0, 10));
        pair.b = apart ? pair.scene.add(NodeId::Stage, square(105, 5, 10)) : pair.scene.add(parent, square(5, 5, 10));
        return pair;
    }

    static Pair withParts(const Node& first, const Node& part, const Node& otherPart)
    {
        Pair pair = Pair::of(first, groupNode());
        pair.scene.add(pair.b, part);
        pair.scene.add(pair.b, otherPart);
        return pair;
    }

    /// The published blend's rect, then the corrected one's.
    static QString blends(const Pair& pair, const BlendOptions& options = {})
    {
        return shown(testBlendOriginal(pair.query(), options).rect) + " | " +
               shown(testBlend(pair.query(), options).rect);
    }

    /// Whether the published grid hits, then the corrected one.
    static std::pair<bool, bool> grids(const Pair& pair, double precision, Corner corner = Corner::Position)
    {
        return {*testGridOriginal(pair.query(), precision, corner).hit, *testGrid(pair.query(), precision).hit};
    }

    static constexpr std::pair onlyCorrectedHits{false, true};

private slots:
    void blendWindowInParentSpace();
    void blendBoxesFromTwoParents();
    void blendDropsTheLastColumn();
    void blendLosesTheCornerPixel();
    void blendGuardComesAfterRounding();
    void blendIgnoresSoftEdges();
    void blendCountsHiddenThings();
    void blendHasNoSizeLimit();
    void blendMakesABitmapForEachCall();
    void gridTakesTheWrongFarEdge();
    void gridTakesNoSamples();
    void gridDropsTheLastRow();
    void gridStartsOnAnExcludedEdge();
    void gridTakesThePositionForTheCorner();
    void gridMixesSpaces();
    void gridMissesThinParts();
    void gridCountsClearPixels();
    void gridPrecisionIsChecked();
    void skinnerStartsBetweenPixelsAndCutsShort();
    void gilbertsToleranceIsABitMask();
    void onWholePixelsTheRoutinesAgreeWithTheBlend();
};

void PublishedTest::blendWindowInParentSpace()
{
    QCOMPARE(blends(nested(false)), "none | 105, 5, 5 × 5");
    QCOMPARE(shown(testBlendOriginal(nested(false).query()).window), "5, 5, 5 × 5");
}

void PublishedTest::blendBoxesFromTwoParents()
{
    QCOMPARE(blends(nested(true)), "none | 105, 5, 5 × 5");
}

void PublishedTest::blendDropsTheLastColumn()
{
    const Pair pair = Pair::of(bitmapNode(0, 0, 20, 20, [](int, int) { return 255; }),
                               bitmapNode(10.75, 5, 3, 3, [](int x, int) { return x == 2 ? 255 : 0; }));
    QCOMPARE(blends(pair), "none | 13, 5, 1 × 3");
}

void PublishedTest::blendLosesTheCornerPixel()
{
    const Pair pair = Pair::of(square(0, 0, 10), square(9, 9, 10));
    QCOMPARE(blends(pair), "none | 9, 9, 1 × 1");
    QVERIFY(!testSkinner(pair.query()).isHit() && !testGilbert(pair.query()).isHit());
}

void PublishedTest::blendGuardComesAfterRounding()
{
    const Pair pair = Pair::of(square(0, 0, 10), square(9.95, 0, 10));
    // Without its pixel test the corrected blend is a whole-pixel window by its nature; the grid's window is exact.
    QCOMPARE(blends(pair, {.pixels = false}), "9, 0, 1 × 10 | 9, 0, 1 × 10");
    QCOMPARE(testBlend(pair.query()).hit, false);
    QCOMPARE(shown(testGrid(pair.query()).window), "9.95, 0, 0.05 × 10");
}

void PublishedTest::blendIgnoresSoftEdges()
{
    QCOMPARE(blends(Pair::of(rectNode(0, 0, 10.5, 10), square(9.5, 0, 10))), "none | 9, 0, 1 × 10");
}

void PublishedTest::blendCountsHiddenThings()
{
    Pair pair = withParts(square(0, 0, 10), square(5, 5, 10), square(50, 0, 1));
    pair.scene.edit(pair.a).visible = false;
    // The corrected blend keeps Flash's policy for the two objects themselves, and so is still wrong here.
    QCOMPARE(blends(pair), "5, 5, 5 × 5 | 5, 5, 5 × 5");
    pair.scene.edit(pair.scene.children(pair.b).front()).alpha = 0;
    QCOMPARE(blends(pair), "5, 5, 5 × 5 | none");
}

void PublishedTest::blendHasNoSizeLimit()
{
    const Pair pair = Pair::of(square(0, 0, 3000), square(0, 0, 3000));
    VERIFY_CONTAINS(testBlendOriginal(pair.query()).reason, "The routine throws");
    QCOMPARE(testBlend(pair.query()).hit, true);
    QVERIFY(
        testBlendOriginal(Pair::of(rectNode(0, 0, 3000, 2), rectNode(0, 0, 3000, 2)).query(), {}, Player::Ten).isHit());
}

void PublishedTest::blendMakesABitmapForEachCall()
{
    const Pair pair = Pair::of(square(0, 0, 500), square(0, 0, 500));
    QCOMPARE(testBlendOriginal(pair.query()).scratchBytes, 1'000'000);
    QCOMPARE(testGilbert(pair.query()).scratchBytes, 4'000'000);
    QVERIFY(testBlend(pair.query()).scratchBytes < 100'000);
}

void PublishedTest::gridTakesTheWrongFarEdge()
{
    const Pair pair = Pair::of(square(0, 0, 100), square(10, 10, 20));
    Trace published;
    Trace corrected;
    QCOMPARE(shown(testGridOriginal(pair.query(&published), 1).window), "10, 10, 90 × 90");
    QCOMPARE(shown(testGrid(pair.query(&corrected), 1).window), "10, 10, 20 × 20");
    QCOMPARE(published.grid->samples.values().size(), 8100);
    QCOMPARE(corrected.grid->samples.values().size(), 400);
}

void PublishedTest::gridTakesNoSamples()
{
    QCOMPARE(grids(Pair::of(square(0, 0, 10), square(6, 6, 10)), 5), onlyCorrectedHits);
}

void PublishedTest::gridDropsTheLastRow()
{
    QCOMPARE(grids(withParts(rectNode(0, 0, 20, 19), square(30, 10, 1), rectNode(0, 14, 20, 10)), 5, Corner::Box),
             onlyCorrectedHits);
}

void PublishedTest::gridStartsOnAnExcludedEdge()
{
    QCOMPARE(grids(Pair::of(square(0, 0, 20), square(11, 0, 20)), 5), onlyCorrectedHits);
    QCOMPARE(grids(Pair::of(square(0, 0, 10), square(9, 0, 10)), 1), onlyCorrectedHits);
}

void PublishedTest::gridTakesThePositionForTheCorner()
{
    Pair pair = Pair::of(square(10, 10, 20), square(25, 10, 20));
    pair.scene.edit(pair.a).placement.pivot = pair.scene.edit(pair.b).placement.pivot = {10, 10};
    QCOMPARE(shown(testGridOriginal(pair.query(), 1).window), "25, 10, 5 × 20");
    QCOMPARE(shown(testGrid(pair.query(), 1).window), "15, 0, 5 × 20");
    QCOMPARE(grids(pair, 1), onlyCorrectedHits);
    QVERIFY(grids(pair, 1, Corner::Box).first);
}

void PublishedTest::gridMixesSpaces()
{
    QCOMPARE(grids(nested(false), 1), onlyCorrectedHits);
}

void PublishedTest::gridMissesThinParts()
{
    QCOMPARE(grids(withParts(square(0, 0, 20), square(0, 30, 1), rectNode(6, 0, 3, 20)), 5), onlyCorrectedHits);
    // Any grid misses what lies between its samples.
    QCOMPARE(grids(withParts(square(0, 0, 20), rectNode(0, 30, 20, 1), rectNode(3, 0, 1, 20)), 5),
             std::pair(false, false));
}

void PublishedTest::gridCountsClearPixels()
{
    // hitTestPoint does, so the corrected grid is wrong too. The blend is right.
    const Pair pair = Pair::of(even(0, 0, 0), even(5, 5, 0));
    QCOMPARE(grids(pair, 1), std::pair(true, true));
    QCOMPARE(testBlend(pair.query()).hit, false);
}

void PublishedTest::gridPrecisionIsChecked()
{
    // The listing loops for ever at 0, which is the one defect that is not reproduced.
    for (const double precision : {0.0, -1.0}) {
        QVERIFY(!testGridOriginal(nested(false).query(), precision).hit &&
                !testGrid(nested(false).query(), precision).hit);
    }
}

void PublishedTest::skinnerStartsBetweenPixelsAndCutsShort()
{
    QCOMPARE(shown(testSkinner(Pair::of(square(0, 0, 10), square(6.25, 5.5, 10)).query()).rect), "6.25, 5.5, 3 × 4");
    QCOMPARE(testSkinner(Pair::of(square(0, 0, 10), square(9.25, 0, 10)).query()).hit, false);
    QCOMPARE(shown(testSkinner(nested(true).query()).rect), "105, 5, 5 × 5");
}

void PublishedTest::gilbertsToleranceIsABitMask()
{
    const auto hits = [](int alpha, double tolerance) {
        return testGilbert(Pair::of(even(0, 0, 255), even(5, 5, alpha)).query(), {.tolerance = tolerance}).isHit();
    };
    QVERIFY(hits(255, 0) && hits(1, 0) && !hits(254, 0) && !hits(128, 0));
    QVERIFY(hits(128, 0.5) && hits(254, 0.5) && !hits(127, 0.5));
    QVERIFY(hits(64, 0.25) && !hits(128, 0.25) && hits(0, 0.001));
    const Pair pair = nested(true);
    QCOMPARE(shown(testGilbert(pair.query(), {.container = pair.scene.parent(pair.a)}).rect), "105, 5, 5 × 5");
}

void PublishedTest::onWholePixelsTheRoutinesAgreeWithTheBlend()
{
    QVERIFY(rc::check([](unsigned seed) {
        RandomScenes random(seed);
        const auto noise = [&] {
            return bitmapNode(random.upTo(6), random.upTo(6), 8, 8,
                              [&](int, int) { return random.upTo(2) == 0 ? random.upTo(255) : 0; });
        };
        const Pair pair = Pair::of(noise(), noise());
        const BlendOptions options{.tolerance = random.upTo(255)};
        const Answer blend = testBlend(pair.query(), options);
        const bool onlyTheCorner = blend.rect == Rect{0, 0, 1, 1}.moved(blend.window->topLeft());
        const auto expected = onlyTheCorner ? std::nullopt : blend.rect;
        RC_ASSERT(testBlendOriginal(pair.query(), options).rect == expected);
        RC_ASSERT(testSkinner(pair.query(), options.tolerance).rect == expected);
    }));
}

const bool publishedTestAdded = addSuite<PublishedTest>("published");

} // namespace hitscope::testing

#include "published_test.moc"
