#include "core/collision/blend.h"
#include "core/collision/blend_trace.h"
#include "core/scene/solid.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace hitscope::testing {

class BlendTest : public QObject {
    Q_OBJECT

    static std::optional<Rect> plainBlend(const Pair& pair, int threshold)
    {
        std::optional<Rect> box;
        const PixelRect area = PixelRect::covering(stageBox(pair.scene, pair.a)->grown(2));
        for (int y = area.top; y < area.bottom; ++y) {
            for (int x = area.left; x < area.right; ++x) {
                const Point centre{x + 0.5 + 1e-8, y + 0.5 + 1e-10};
                if (plainSolid(pair.scene, pair.a, centre, threshold) &&
                    plainSolid(pair.scene, pair.b, centre, threshold)) {
                    unite(box, Rect::fromSize(x, y, 1, 1));
                }
            }
        }
        return box;
    }

    static QString solidBox(const Node& node)
    {
        const Pair pair = Pair::of(node, groupNode());
        return shown(solidPixels(figureOf(pair.scene, pair.a), 128, {-50, -50, 50, 50}).bounds()->toRect());
    }

private slots:
    void equalsAPlainPixelLoop();
    void everyPixelEqualsThePlainOneInAnyWindow();
    void isSymmetricAndUnchangedByWholePixelMoves();
    void leftAndTopEdgesAreInUnderAnyFlip();
    void curvesCoverTheirClosedFormArea();
    void toleranceRunsOppositeToAThreshold();
    void traceHoldsTheFourColours();
    void hiddenObjectsHitButHiddenChildrenDoNot();
    void degenerateAndHugeObjects();
};

void BlendTest::equalsAPlainPixelLoop()
{
    int hits = 0;
    QVERIFY(rc::check([&](unsigned seed) {
        RandomScenes random(seed);
        const Pair pair = random.pair();
        const int tolerance = random.upTo(1) == 0 ? 255 : random.upTo(255);
        const Answer answer = testBlend(pair.query(), {.tolerance = tolerance});
        RC_ASSERT(answer.rect == plainBlend(pair, std::max(1, 255 - tolerance)));
        RC_ASSERT(answer.isHit() == answer.rect.has_value());
        hits += answer.isHit() ? 1 : 0;
    }));
    QVERIFY(hits > 20);
}

void BlendTest::everyPixelEqualsThePlainOneInAnyWindow()
{
    QVERIFY(rc::check([](unsigned seed) {
        RandomScenes random(seed);
        const Pair pair = random.pair();
        const PixelRect area{-70 + random.upTo(60), -random.upTo(12), random.upTo(20), random.upTo(12)};
        const BitMask mask = solidPixels(figureOf(pair.scene, pair.a, Hidden::ChildrenLeftOut), 100, area);
        int wrong = 0;
        for (int y = area.top; y < area.bottom; ++y) {
            for (int x = area.left; x < area.right; ++x) {
                wrong +=
                    mask.test(x, y) != plainSolid(pair.scene, pair.a, {x + 0.5 + 1e-8, y + 0.5 + 1e-10}, 100) ? 1 : 0;
            }
        }
        RC_ASSERT(wrong == 0);
    }));
}

void BlendTest::isSymmetricAndUnchangedByWholePixelMoves()
{
    QVERIFY(rc::check([](unsigned seed) {
        RandomScenes random(seed);
        Pair pair = random.pair();
        const Answer answer = testBlend(pair.query());
        Trace trace;
        RC_ASSERT(testBlend({pair.scene, pair.b, pair.a, &trace}).rect == answer.rect);
        const Point shift{random.upTo(200000) - 100000.0, random.upTo(2000) - 1000.0};
        for (const NodeId id : NodeIds(pair.scene.children(NodeId::Stage))) {
            pair.scene.edit(id).placement.position = pair.scene.node(id).placement.position + shift;
        }
        RC_ASSERT(testBlend(pair.query()).rect ==
                  (answer.rect ? std::optional(answer.rect->moved(shift)) : std::nullopt));
    }));
}

void BlendTest::leftAndTopEdgesAreInUnderAnyFlip()
{
    for (Node node : {rectNode(0.5, 0.5, 2, 3), bitmapNode(0.5, 0.5, 2, 3, [](int, int) { return 255; })}) {
        QCOMPARE(solidBox(node), "0, 0, 2 × 3");
        node.placement.scale = {-7, -1};
        QCOMPARE(solidBox(node), "-14, -3, 14 × 3");
    }
}

void BlendTest::curvesCoverTheirClosedFormArea()
{
    const Scene scene =
        sceneOf(R"({"name": "parabola", "type": "path", "d": "M0 0 Q3 8 6 0", "scaleX": 50, "scaleY": 50},
        {"name": "ring", "type": "ellipse", "width": 200, "height": 200, "fill": "none", "stroke": "#fff", "strokeWidth": 20})");
    const auto area = [&](const char* name) {
        return static_cast<double>(solidPixels(figureOf(scene, at(scene, name)), 1, {-20, -20, 320, 320}).count());
    };
    QVERIFY(std::abs(area("parabola") - 2.0 / 3 * 300 * 200) < 40);
    QVERIFY(std::abs(area("ring") - M_PI * (110 * 110 - 90 * 90)) < 40);
}

void BlendTest::toleranceRunsOppositeToAThreshold()
{
    const Pair pair = Pair::of(bitmapNode(0, 0, 256, 1, [](int x, int) { return x; }), rectNode(0, 0, 300, 1));
    for (const auto& [tolerance, least] : std::map<int, double>{{255, 1}, {254, 1}, {128, 127}, {127, 128}, {0, 255}}) {
        QCOMPARE(testBlend(pair.query(), {.tolerance = tolerance}).rect->left, least);
    }
}

void BlendTest::traceHoldsTheFourColours()
{
    const Pair pair = Pair::of(bitmapNode(3, 4, 4, 1, [](int x, int) { return x % 2 * 255; }),
                               bitmapNode(3, 4, 4, 1, [](int x, int) { return x / 2 * 255; }));
    Trace trace;
    testBlend(pair.query(&trace));
    const auto image = std::ranges::find_if(
        trace.images, [](const TraceImage& one) { return one.steps.contains(StepRange::outcome); });
    QCOMPARE(image->image->values(), (std::vector<Color>{0xFFFFFFFF, 0xFFFF0000, 0xFF000000, 0xFF00FFFF}));
    QCOMPARE(image->toStage, Matrix::translation({3, 4}));
    QCOMPARE(trace.stepCount(), 5);
}

void BlendTest::hiddenObjectsHitButHiddenChildrenDoNot()
{
    Pair pair = Pair::of(groupNode(), rectNode(0, 0, 9.5, 9));
    const NodeId child = pair.scene.add(pair.a, rectNode(2.25, 0, 9, 9));
    pair.scene.edit(pair.a).visible = false;
    QVERIFY(testBlend(pair.query()).isHit());
    pair.scene.edit(child).visible = false;
    QVERIFY(!testBlend(pair.query()).isHit());
    QCOMPARE(shown(testBlend(pair.query(), {.pixels = false}).rect), "2, 0, 8 × 9");
}

void BlendTest::degenerateAndHugeObjects()
{
    Node flat = rectNode(5, 5, 9, 9);
    flat.placement.scale = {0, 0};
    QCOMPARE(testBlend(Pair::of(flat, rectNode(0, 0, 9, 9)).query()).hit, false);
    QCOMPARE(testBlend(Pair::of(groupNode(), rectNode(0, 0, 9, 9)).query()).hit, false);
    QCOMPARE(
        shown(
            testBlend(Pair::of(bitmapNode(2, 2, 1, 1, [](int, int) { return 1; }), rectNode(0, 0, 9, 9)).query()).rect),
        "2, 2, 1 × 1");
    VERIFY_CONTAINS(testBlend(Pair::of(rectNode(0, 0, 1e6, 1e6), rectNode(0, 0, 1e6, 1e6)).query()).reason,
                    "the limit is");
    VERIFY_CONTAINS(blendMethod().run(Pair::of(rectNode(1e9, 0, 1, 1), groupNode()).query()).reason, "past the limit");
}

const bool blendTestAdded = addSuite<BlendTest>("blend");

} // namespace hitscope::testing

#include "blend_test.moc"
