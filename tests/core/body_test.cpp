#include "core/collision/body.h"
#include "core/raster/disc_bounds.h"
#include "core/scene/solid.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <hwy/targets.h>

namespace hitscope::testing {
namespace {

/// Runs `check` with each instruction set that this machine has.
void onEachInstructionSet(const std::function<void()>& check)
{
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        check();
        if (QTest::currentTestFailed()) {
            qWarning("with %s", hwy::TargetName(target));
            break;
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

std::optional<PixelRect> drawnOverlap(const Figure& a, const Figure& b, int threshold)
{
    const PixelRect window = PixelRect::covering(intersection(a.box(), b.box()).value_or(Rect{}).grown(1));
    BitMask both = solidPixels(a, threshold, window);
    both &= solidPixels(b, threshold, window);
    return both.bounds();
}

/// A few discs, lines and specks, so that a large sprite has long stretches that nearly touch.
Bitmap sparseSprite(RandomScenes& random, int mostSide)
{
    const int width = 1 + random.upTo(mostSide);
    const int height = 1 + random.upTo(mostSide);
    Image image(width, height);
    for (int blot = random.upTo(5); blot > 0; --blot) {
        const Point from{random.between(0, width), random.between(0, height)};
        const Point to = random.upTo(1) == 0 ? from : Point{random.between(0, width), random.between(0, height)};
        const double radius = random.upTo(1) == 0 ? 0.6 : random.between(0, mostSide / 8.0);
        const PixelRect near = PixelRect::covering(Rect::spanning(from, to).grown(radius)).intersected(image.area());
        for (int y = near.top; y < near.bottom; ++y) {
            for (int x = near.left; x < near.right; ++x) {
                const Point centre{x + 0.5, y + 0.5};
                image.at(x, y) |= length(centre - nearestOnSegment(centre, from, to)) < radius ? 0xFF000000 : 0;
            }
        }
    }
    return Bitmap::of(std::move(image));
}

/// A solid ellipse with a few discs added or cut out, inside a clear margin.
Bitmap bulkySprite(RandomScenes& random, int mostSide)
{
    const int margin = random.upTo(3) == 0 ? random.upTo(200) : 0;
    const Rect box = Rect::fromSize(margin, margin, 1 + random.upTo(mostSide), 1 + random.upTo(mostSide));
    std::vector<Circle> discs(static_cast<std::size_t>(random.upTo(6)));
    for (Circle& disc : discs) {
        disc = {{random.between(box.left, box.right), random.between(box.top, box.bottom)},
                random.between(0, mostSide / 5.0)};
    }
    return Bitmap::of(imageOver(PixelRect::covering({0, 0, box.right, box.bottom}), [&](int x, int y) {
        const Point at{x + 0.5, y + 0.5};
        const Point offset = at - box.centre();
        const bool isInEllipse = std::hypot(offset.x / box.width(), offset.y / box.height()) < 0.45;
        const bool isInDisc = std::ranges::any_of(discs, [&](const Circle& disc) { return disc.contains(at); });
        return box.contains(at) && isInEllipse != isInDisc ? 0xFF000000 : 0;
    }));
}

void compareWithDrawing(const Figure& a, const Figure& b, const Body& bodyA, const Body& bodyB, int threshold,
                        int& hits)
{
    const auto expected = drawnOverlap(a, b, threshold);
    hits += expected ? 1 : 0;
    onEachInstructionSet([&] {
        QCOMPARE(overlaps(bodyA, bodyB), expected.has_value());
        QCOMPARE(overlaps(bodyB, bodyA), expected.has_value());
        QVERIFY(overlapBox(bodyA, bodyB) == expected);
    });
}

int rounds(int usual)
{
    return usual * std::max(1, qEnvironmentVariableIntValue("HITSCOPE_EFFORT"));
}

} // namespace

class BodyTest : public QObject {
    Q_OBJECT

private slots:
    void packedMasksEqualAPlainLoopAtEveryOffset();
    void solidPixelsEqualThoseOfAPlainPointTest();
    void nestedShapesAndBitmapsEqualTheDrawing();
    void largeSpritesEqualTheDrawingUnderAnyTransform();
    void interlockedNoiseEqualsTheDrawing();
    void largeGroupsEqualTheDrawing();
    void movedSpritesEqualTheDrawing();
    void discsBoundTheTexelsFromBothSides();
    void spritesNearContactEqualTheDrawing();
    void aSpeckAtTheEdgeOfAVastSprite();
    void aCopyIsPlacedByItself();
    void aSilhouetteTakesUnderTwoBytesATexel();
};

void BodyTest::packedMasksEqualAPlainLoopAtEveryOffset()
{
    RandomScenes random(1);
    for (int round = 0; round < rounds(12); ++round) {
        const Bitmap a = sparseSprite(random, 150);
        const Bitmap b = sparseSprite(random, 150);
        const PackedMask packedA(a.texture->alpha(), 128);
        const PackedMask packedB(b.texture->alpha(), 128);
        const BitMask solidA = a.texture->texelsWith(alphasFrom(128));
        const BitMask solidB = b.texture->texelsWith(alphasFrom(128));
        BitMask touching({-160, -160, 160, 160});
        solidA.forEachRun([&](int rowA, int fromA, int toA) {
            solidB.forEachRun(
                [&](int rowB, int fromB, int toB) { touching.setRun(rowA - rowB, fromA - toB + 1, toA - fromB); });
        });
        onEachInstructionSet([&] {
            BitMask found(touching.area());
            for (int i = 0; i < 320 * 320; ++i) {
                if (overlaps(packedA, packedB, i % 320 - 160, i / 320 - 160)) {
                    found.set(i % 320 - 160, i / 320 - 160);
                }
            }
            QVERIFY(found == touching);
        });
    }
}

void BodyTest::solidPixelsEqualThoseOfAPlainPointTest()
{
    for (int seed = 0; seed < rounds(150); ++seed) {
        const Pair pair = RandomScenes(static_cast<unsigned>(seed)).pair();
        const Figure figure = figureOf(pair.scene, pair.a, Hidden::ChildrenLeftOut);
        const Body body(figure, 100);
        const BitMask drawn = solidPixels(figure, 100, {-30, -30, 30, 30});
        for (int i = 0; i < 60 * 60; ++i) {
            QCOMPARE(body.isSolid(i % 60 - 30, i / 60 - 30), drawn.test(i % 60 - 30, i / 60 - 30));
        }
    }
}

void BodyTest::nestedShapesAndBitmapsEqualTheDrawing()
{
    int hits = 0;
    for (int seed = 0; seed < rounds(1500) && !QTest::currentTestFailed(); ++seed) {
        RandomScenes random(static_cast<unsigned>(seed));
        const Pair pair = random.pair();
        const double zoom = std::array{1.0, 1.0, 0.4, 3.0, 17.3}.at(static_cast<std::size_t>(random.upTo(4)));
        const Matrix map = Matrix::translation({seed % 7 == 0 ? 3e6 : 0, 0}) * Matrix::scaling(zoom, zoom);
        const int threshold = 1 + random.upTo(254);
        Body a(figureOf(pair.scene, pair.a), threshold);
        Body b(figureOf(pair.scene, pair.b), threshold);
        a.place(map);
        b.place(map);
        compareWithDrawing(figureOf(pair.scene, pair.a).mapped(map), figureOf(pair.scene, pair.b).mapped(map), a, b,
                           threshold, hits);
    }
    QVERIFY(hits > 150);
}

void BodyTest::largeSpritesEqualTheDrawingUnderAnyTransform()
{
    RandomScenes random(2);
    int hits = 0;
    for (int round = 0; round < rounds(30); ++round) {
        const int side = round % 3 == 0 ? 700 : 120;
        const std::array sprites{sparseSprite(random, side), sparseSprite(random, side)};
        std::array bodies{Body(sprites[0]), Body(sprites[1])};
        for (int pose = 0; pose < 20 && !QTest::currentTestFailed(); ++pose) {
            std::array<Figure, 2> figures;
            for (std::size_t i = 0; i < 2; ++i) {
                const Matrix shear{1, 0, pose % 5 == 0 ? random.between(-3, 3) : 0, pose % 7 == 0 ? 0.05 : 1, 0, 0};
                const Matrix map =
                    Matrix::translation(Point{random.between(-1, 1), random.between(-1, 1)} * (side / 8.0)) *
                    (pose % 4 == 1 ? Matrix{} : random.placement().toMatrix() * shear) *
                    Matrix::translation(-sprites.at(i).texture->box().centre());
                figures.at(i) = {{{.content = sprites.at(i), .toStage = map}}, {}};
                bodies.at(i).place(map);
            }
            compareWithDrawing(figures[0], figures[1], bodies[0], bodies[1], 128, hits);
        }
    }
    QVERIFY(hits > 50);
}

/// Noise in its negative makes the search scan. One texel in both, or a slight shift, gives a hit that is easily lost.
void BodyTest::interlockedNoiseEqualsTheDrawing()
{
    RandomScenes random(3);
    int hits = 0;
    const int cases = rounds(60);
    for (int round = 0; round < cases && !QTest::currentTestFailed(); ++round) {
        const PixelRect area{0, 0, 60 + random.upTo(100), 60 + random.upTo(60)};
        Image noise = imageOver(area, [&](int, int) { return random.upTo(1) == 0 ? 0xFF000000 : 0; });
        Image negative = imageOver(area, [&](int x, int y) { return noise.at(x, y) ^ 0xFF000000; });
        if (round % 3 == 1) {
            const int x = random.upTo(area.right - 1);
            const int y = random.upTo(area.bottom - 1);
            noise.at(x, y) = negative.at(x, y) = 0xFF000000;
        }
        const double zoom = std::array{1.0, 1.0, 0.7, 0.45, 1.9, 0.2, 1.0}.at(static_cast<std::size_t>(round % 7));
        // Upright art at half a pixel has samples on its texels' edges: all of them, or at a scale of 1.5 a third.
        const double uprightZoom = std::array{1.0, 1.5, -0.5, 0.25, 3.0}.at(static_cast<std::size_t>(round % 5));
        const Matrix map = round % 4 == 0
                               ? Matrix::translation({0.5, -7.5}) * Matrix::rotation(90 * (1 + random.upTo(2))) *
                                     Matrix::scaling(uprightZoom, 1.0 + random.upTo(1) / 2.0)
                               : random.placement().toMatrix() * Matrix::scaling(zoom, zoom);
        const Point slip = round % 3 == 2 ? Point{random.between(-1, 1), random.between(-1, 1)} * 2e-4 : Point{};
        const Figure a{{{.content = Bitmap::of(std::move(noise)), .toStage = map}}, {}};
        const Figure b{{{.content = Bitmap::of(std::move(negative)), .toStage = map * Matrix::translation(slip)}}, {}};
        compareWithDrawing(a, b, Body(a, 128), Body(b, 128), 128, hits);
    }
    QVERIFY(hits > cases / 4 && hits < cases * 3 / 4);
}

void BodyTest::largeGroupsEqualTheDrawing()
{
    RandomScenes random(4);
    int hits = 0;
    for (int round = 0; round < rounds(12) && !QTest::currentTestFailed(); ++round) {
        const Bitmap speck = Bitmap::of(Image(2, 3, 0xFF000000));
        std::array<Figure, 2> groups;
        for (Figure& group : groups) {
            for (int parts = 60 + random.upTo(90); parts > 0; --parts) {
                const Point at{random.between(-200, 200), random.between(-200, 200)};
                group.parts.push_back(
                    {.content = speck, .toStage = Matrix::translation(at) * random.placement().toMatrix()});
            }
        }
        compareWithDrawing(groups[0], groups[1], Body(groups[0], 128), Body(groups[1], 128), 128, hits);
    }
    QVERIFY(hits > 3);
}

void BodyTest::movedSpritesEqualTheDrawing()
{
    RandomScenes random(5);
    int hits = 0;
    for (int round = 0; round < rounds(40) && !QTest::currentTestFailed(); ++round) {
        const std::array sprites{sparseSprite(random, 30), sparseSprite(random, 30)};
        std::array bodies{Body(sprites[0]), Body(sprites[1])};
        for (int pose = 0; pose < 12; ++pose) {
            std::array<Figure, 2> figures;
            for (std::size_t i = 0; i < 2; ++i) {
                // Halves put texels' edges on pixels' centres.
                const Point at{random.upTo(24) / 2.0 - 6, random.between(-6, 6)};
                const Matrix map = Matrix::translation(pose % 2 == 0 ? at : Point{at.y, at.x - 1e7}) *
                                   Matrix::rotation(random.upTo(4) == 0 ? 20 : 0);
                figures.at(i) = {{{.content = sprites.at(i), .toStage = map}}, {}};
                bodies.at(i).place(map);
            }
            compareWithDrawing(figures[0], figures[1], bodies[0], bodies[1], 128, hits);
        }
    }
    QVERIFY(hits > 30);
}

void BodyTest::discsBoundTheTexelsFromBothSides()
{
    RandomScenes random(6);
    for (int round = 0; round < rounds(60); ++round) {
        const Bitmap sprite =
            round % 3 == 0 ? sparseSprite(random, 150) : bulkySprite(random, round % 5 == 0 ? 6 : 150);
        const AlphaPlane& alpha = sprite.texture->alpha();
        const DiscBounds discs(Silhouette(alpha, 128));
        int wrong = 0;
        forEachPixel({-2, -2, alpha.width() + 2, alpha.height() + 2}, [&](int x, int y) {
            bool isCovered = false;
            bool isEntered = false;
            for (std::size_t i = 0; i < DiscBounds::count; ++i) {
                const double across = std::abs(x + 0.5 - discs.x[i]);
                const double down = std::abs(y + 0.5 - discs.y[i]);
                isCovered |= length({across + 0.5, down + 0.5}) <= discs.outer[i] + 1e-4;
                isEntered |= length({std::max(across - 0.5, 0.0), std::max(down - 0.5, 0.0)}) < discs.inner[i] - 1e-4;
            }
            const bool isSolid = alpha.area().contains(x, y) && alpha.at(x, y) >= 128;
            wrong += (isSolid ? !isCovered : isEntered) ? 1 : 0;
        });
        QCOMPARE(wrong, 0);
    }

    const DiscBounds ofSquare(Silhouette(AlphaPlane(31, 31, 255), 128));
    QCOMPARE(std::ranges::max(ofSquare.inner), 15.5F);
    QVERIFY(std::ranges::max(ofSquare.outer) < 20);
}

/// B is slid to where the verdict changes, which is where a bound that is slightly wrong would show.
void BodyTest::spritesNearContactEqualTheDrawing()
{
    RandomScenes random(7);
    int hits = 0;
    int poses = 0;
    for (int round = 0; round < rounds(120) && !QTest::currentTestFailed(); ++round) {
        const std::array sprites{bulkySprite(random, round % 4 == 0 ? 5 : 70), bulkySprite(random, 70)};
        const Point place = round % 7 == 0 ? Point{4e7, -3e6} : Point{};
        std::array<Matrix, 2> maps;
        for (std::size_t i = 0; i < 2; ++i) {
            const double zoom =
                std::array{1.0, 1.0, 1.0, 0.08, 0.4, 1.5, 4.0}.at(static_cast<std::size_t>(random.upTo(6)));
            const double stretch =
                std::array{1.0, 1.0, 1.0, -1.0, 0.5, 3.0, 1e-5}.at(static_cast<std::size_t>(random.upTo(6)));
            maps.at(i) = Matrix::translation(place) *
                         Matrix::rotation(random.upTo(2) == 0 ? 90 * random.upTo(3) : random.between(0, 360)) *
                         Matrix::scaling(zoom, zoom * stretch) *
                         Matrix::translation(-sprites.at(i).texture->silhouette(128)->bits.box().toRect().centre());
        }
        const Figure a{{{.content = sprites[0], .toStage = maps[0]}}, {}};
        const Body bodyA(a, 128);
        Body bodyB(sprites[1]);
        const Point away = Matrix::rotation(random.between(0, 360)).map({1, 0});
        double distance = 0;
        // Two that miss at the start, such as one in a hole of the other, have no contact to find.
        for (double step = 256; step > 0.1 && distance >= 0; step /= 2, ++poses) {
            const Figure b{{{.content = sprites[1], .toStage = Matrix::translation(away * distance) * maps[1]}}, {}};
            bodyB.place(b.parts[0].toStage);
            compareWithDrawing(a, b, bodyA, bodyB, 128, hits);
            distance += overlaps(bodyA, bodyB) ? step : -step;
        }
    }
    QVERIFY(hits > poses / 10 && hits < poses * 9 / 10);
}

/// Floats round by the size of the larger, which is here more than the size of the smaller.
void BodyTest::aSpeckAtTheEdgeOfAVastSprite()
{
    RandomScenes random(8);
    const Figure vast{{{.content = Bitmap::of(Image(64, 64, 0xFF000000)), .toStage = {1e5, 0, 0, 1e5, -64e5, -64e5}}},
                      {}};
    const Bitmap speck = Bitmap::of(Image(2, 2, 0xFF000000));
    int hits = 0;
    for (int round = 0; round < rounds(200) && !QTest::currentTestFailed(); ++round) {
        const Matrix map = Matrix::translation({random.between(-3, 1), random.between(-3, 1)}) *
                           Matrix::rotation(random.between(0, 360));
        const Figure small{{{.content = speck, .toStage = map}}, {}};
        compareWithDrawing(vast, small, Body(vast, 128), Body(small, 128), 128, hits);
    }
    QVERIFY(hits > 50);
}

void BodyTest::aCopyIsPlacedByItself()
{
    const Part square{.content = Bitmap::of(Image(4, 4, 0xFF000000)), .toStage = Matrix::translation({10, 0})};
    for (const Figure& figure : {Figure{{square}, {}}, Figure{{square, square}, {}}}) {
        std::optional<Body> first(std::in_place, figure, 128);
        Body copy(Figure{}, 128);
        copy = *first;
        first->place(Matrix::translation({100, 0}));
        QVERIFY(first->isSolid(111, 1) && !overlaps(*first, copy));
        first.reset();
        QVERIFY(copy.isSolid(11, 1));
        copy.place(Matrix::translation({0, 50}));
        QVERIFY(copy.box() == (PixelRect{10, 50, 14, 54}));
    }
}

void BodyTest::aSilhouetteTakesUnderTwoBytesATexel()
{
    for (const int side : {64, 100, 1000}) {
        const Silhouette full(AlphaPlane(side, side, 255), 128);
        QVERIFY(full.bytes() <= 2LL * side * side);
    }
}

const bool bodyTestAdded = addSuite<BodyTest>("body");

} // namespace hitscope::testing

#include "body_test.moc"
