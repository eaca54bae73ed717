#include "core/analysis/pixels/pixel_history.h"
#include "core/scene/solid.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace hitscope::testing {

class PixelHistoryTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithSolidPixels();
    void followsThePixelDownToTheSourceTexel();
    void namesWhatHidOrClipped();
};

void PixelHistoryTest::agreesWithSolidPixels()
{
    QVERIFY(rc::check([](unsigned seed) {
        RandomScenes random(seed);
        const Pair pair = random.pair();
        const int threshold = 1 + random.upTo(254);
        const PixelRect area{-14, -14, 14, 14};
        const NodeIds& parts = pair.scene.children(pair.a);
        for (const NodeId object : {pair.a, pair.b, parts.empty() ? NodeId::Stage : parts.front()}) {
            BitMask fromHistory(area);
            for (int i = 0; i < area.area(); ++i) {
                const Pixel pixel{area.left + i % area.width(), area.top + i / area.width()};
                if (historyOf(pair.scene, object, pixel, threshold).isSolid()) {
                    fromHistory.set(pixel.x, pixel.y);
                }
            }
            const bool same = fromHistory == solidPixels(figureOf(pair.scene, object), threshold, area);
            RC_ASSERT(same);
        }
    }));
}

void PixelHistoryTest::followsThePixelDownToTheSourceTexel()
{
    const Scene scene = sceneOf(R"({"name": "g", "type": "group", "x": 100, "scaleX": -2, "children": [
        {"name": "cut", "type": "bitmap", "image": "art/ship.png", "crop": [30, 40, 20, 20], "x": 5, "y": 10}]},
        {"name": "whole", "type": "bitmap", "image": "art/ship.png"})");
    const PixelHistory history = historyOf(scene, at(scene, "g"), {70, 13}, 128);
    QCOMPARE(history.steps.size(), 2U);
    QCOMPARE(history.steps[0].point, (Point{14.75, 13.5}));
    QCOMPARE(history.steps[1].point, (Point{9.75, 3.5}));
    QCOMPARE(history.samples.at(0).texel, (Pixel{9, 3}));
    QCOMPARE(history.samples[0].sourceTexel, (Pixel{39, 43}));
    QCOMPARE(history.samples[0].color,
             std::get<Bitmap>(scene.node(at(scene, "whole")).content).texture->image().at(39, 43));
    QVERIFY(historyOf(scene, at(scene, "g"), {0, 0}, 128).samples.empty());
}

void PixelHistoryTest::namesWhatHidOrClipped()
{
    Scene scene = sceneOf(R"({"name": "g", "type": "group", "children": [
        {"name": "art", "type": "rect", "width": 20, "height": 20, "mask": "hole", "stroke": "#00000010", "strokeWidth": 4},
        {"name": "hole", "type": "rect", "width": 10, "height": 20}]})");
    const NodeId group = at(scene, "g");
    const PixelHistory edge = historyOf(scene, group, {0, 5}, 128);
    QVERIFY(edge.isSolid());
    QCOMPARE(edge.samples.at(0).paint, ArtSample::Paint::Fill);
    QCOMPARE(edge.samples.at(1).paint, ArtSample::Paint::Stroke);
    QCOMPARE(historyOf(scene, group, {15, 5}, 128).samples.at(0).clippedBy, at(scene, "g/hole"));
    scene.edit(group).visible = false;
    QCOMPARE(historyOf(scene, group, {5, 5}, 128).samples.at(0).hiddenBy, group);
    scene.edit(group).placement.scale.x = 0;
    QVERIFY(!historyOf(scene, group, {0, 5}, 128).steps.at(0).point);
}

const bool pixelHistoryTestAdded = addSuite<PixelHistoryTest>("pixel_history");

} // namespace hitscope::testing

#include "pixel_history_test.moc"
