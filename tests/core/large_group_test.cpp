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

private slots:
    void rememberedBoxesAndCirclesFollowEdits();
    void aPointFindsTheTopmostTile();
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
    QVERIFY(!tester.hits({203, 100}));
}

const bool largeGroupTestAdded = addSuite<LargeGroupTest>("large_group");

} // namespace hitscope::testing

#include "large_group_test.moc"
