#include "core/collision/bitmap.h"
#include "core/collision/flash/draw.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

namespace hitscope::testing {

class BitmapTest : public QObject {
    Q_OBJECT

    using BitmapData = flash::BitmapData;

private slots:
    void hitTestRules();
    void colourBounds();
    void colourTransformAndDifference();
    void onlyFullAlphasGiveCyan();
    void drawingFollowsFlash();
    void theMethodIgnoresRotationAndSaysWhenItDoesNotApply();
};

void BitmapTest::hitTestRules()
{
    BitmapData dot(3, 3, true, 0);
    dot.setPixel32(1, 1, 0xA0FFFFFF);
    QVERIFY(dot.hitTest({}, 160, Point{1, 1}) && !dot.hitTest({}, 161, Point{1, 1}));
    QVERIFY(!dot.hitTest({}, 0, Point{0, 0}) && dot.hitTest({}, 0, Rect{0, 0, 1, 1}) &&
            dot.hitTest({}, 0, dot, {2, 2}, 0));
    QVERIFY(!dot.hitTest({}, 0, Rect{3, 0, 9, 9}) && !dot.hitTest({}, 1, Rect{0, 0, 1, 3}) &&
            !dot.hitTest({}, 1, Rect{1, 1, 1.9, 3}));
    QVERIFY(dot.hitTest({0.9, -0.9}, 1, Point{1.9, 1.1}) && dot.hitTest({}, 1, Rect::fromSize(0.3, 0.3, 2, 2)));
    QVERIFY(dot.hitTest({5, 5}, 1, dot, {5.9, 5}) && !dot.hitTest({5, 5}, 1, dot, {6, 5}));
    QVERIFY(BitmapData(1, 1, false, 0).hitTest({1, 1}, 255, dot, {}) &&
            !BitmapData(1, 1, false, 0).hitTest({}, 255, dot, {}));
    QVERIFY_THROWS_EXCEPTION(std::invalid_argument, BitmapData(0, 1));
}

void BitmapTest::colourBounds()
{
    BitmapData bitmap(3, 3);
    bitmap.setPixel32(0, 0, 0x80FF0000);
    QCOMPARE(bitmap.getColorBoundsRect(0xFFFFFFFF, 0x80FF0000), PixelRect{});
    bitmap.setPixel32(2, 1, 0x80FF0000);
    QCOMPARE(bitmap.getColorBoundsRect(0xFFFFFFFF, 0x80FF0000), (PixelRect{0, 0, 3, 2}));
    QCOMPARE(bitmap.getColorBoundsRect(0xFF000000, 0xFF000000, false), (PixelRect{0, 0, 3, 2}));
    QCOMPARE(bitmap.stored().at(0, 0), 0x80800000);
}

void BitmapTest::colourTransformAndDifference()
{
    const flash::ColorTransform transform{{0.5, 2, 1, 1}, {10, -200, -255, 255}};
    QCOMPARE(transform.applyToPixel(0x0164C864), 0xFF3CC800);
    QCOMPARE(transform.applyToPixel(0x0064C864), 0);
    QCOMPARE(transform.applyToPaint(0x0064C864), 0xFF3CC800);
    const Color mixed = flash::blended(flash::premultiplied(0xAAEEEEEE), flash::premultiplied(0xDDFF0000),
                                       flash::BlendMode::Difference);
    QCOMPARE(flash::unpremultiplied(mixed) & 0xFFFFFF, 0x6DA6A6);
}

void BitmapTest::onlyFullAlphasGiveCyan()
{
    int cyan = 0;
    for (Color alphas = 0; alphas < 0x10000; ++alphas) {
        const Color red =
            flash::blended(flash::premultiplied((alphas >> 8 << 24) | 0xFF0000), 0xFFFFFFFF, flash::BlendMode::Normal);
        cyan += flash::blended(flash::premultiplied((alphas << 24) | 0xFFFFFF), red, flash::BlendMode::Difference) ==
                        0xFF00FFFF
                    ? 1
                    : 0;
    }
    QCOMPARE(cyan, 1);
}

void BitmapTest::drawingFollowsFlash()
{
    const Scene scene = sceneOf(R"({"name": "g", "type": "group", "x": 50, "alpha": 0, "visible": false, "children": [
        {"type": "rect", "width": 1.25, "height": 1}, {"type": "rect", "x": 2, "width": 1, "height": 1, "alpha": 0.5},
        {"type": "rect", "x": 3, "width": 1, "height": 1, "visible": false},
        {"type": "rect", "x": 4, "width": 2, "height": 1, "mask": "m"}, {"name": "m", "type": "rect", "x": 5, "width": 9, "height": 1}]})");
    const auto alphas = [&](int offset) {
        BitmapData target(7, 1, true, 0);
        flash::draw(target, scene, at(scene, "g"), {}, {.offsets = {0, 0, 0, offset}});
        std::vector<int> all;
        std::ranges::transform(target.stored().values(), std::back_inserter(all), alphaOf);
        return all;
    };
    QCOMPARE(alphas(0), (std::vector{255, 64, 127, 0, 0, 255, 0}));
    QCOMPARE(alphas(255), (std::vector{255, 64, 255, 0, 0, 255, 0}));
}

void BitmapTest::theMethodIgnoresRotationAndSaysWhenItDoesNotApply()
{
    Pair pair = Pair::of(bitmapNode(0, 0, 20, 2, [](int, int) { return 100; }),
                         bitmapNode(15.9, 1, 2, 2, [](int, int) { return 50; }));
    pair.scene.edit(pair.a).placement.rotation = 90;
    Trace trace;
    QCOMPARE(testBitmap(pair.query(&trace)).point, (Point{15.5, 1.5}));
    QCOMPARE(trace.images.at(0).toStage, Matrix{});
    QVERIFY(testBitmap(pair.query(), {100, 50}).isHit() && !testBitmap(pair.query(), {101, 50}).isHit() &&
            !testBitmap(pair.query(), {100, 51}).isHit());
    VERIFY_CONTAINS(testBitmap(Pair::of(pair.scene.node(pair.a), groupNode()).query()).reason, "B is a group");
}

const bool bitmapTestAdded = addSuite<BitmapTest>("bitmap");

} // namespace hitscope::testing

#include "bitmap_test.moc"
