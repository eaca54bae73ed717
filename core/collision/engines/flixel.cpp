#include "core/collision/engines/flixel.h"

#include "core/collision/engines/sprite.h"

namespace hitscope {
namespace engines {
namespace {

Point floored(Point point)
{
    const Point whole = tidy(point);
    return {std::floor(whole.x), std::floor(whole.y)};
}

PixelRect flooredArea(Point size)
{
    const Point whole = floored(size);
    return {0, 0, toPixel(std::max(0.0, whole.x)), toPixel(std::max(0.0, whole.y))};
}

bool isTurnedOrScaled(const Placement& pose)
{
    return pose.rotation != 0 || std::abs(pose.scale.x) != 1 || std::abs(pose.scale.y) != 1;
}

/// The bitmap that is read, placed so that its pixels line up with `overlapCorner`.
SpritePixels flixelBitmap(const Sprite& sprite, bool redrawn, Point overlapCorner, const OptionValues& values)
{
    const Placement& pose = sprite.pose;
    const Rect bounds = sprite.box();
    const Point size = bounds.bottomRight() - bounds.topLeft();
    const bool centred = !redrawn || valueOr<std::string>(values, "origin", {}) == "centre";
    // The renderer scales and then turns. The test does the reverse, and puts the origin in the middle of the bounds.
    const Matrix toBitmap =
        Matrix::translation(size / 2) * Matrix::scaling(std::abs(pose.scale.x), std::abs(pose.scale.y)) *
        Matrix::rotation(pose.rotation) * Matrix::scaling(pose.scale.x < 0 ? -1 : 1, pose.scale.y < 0 ? -1 : 1) *
        Matrix::translation(centred ? -sprite.size() / 2 : -pose.pivot);
    SpritePixels pixels = SpritePixels::of(sprite.texture, valueOr(values, "alpha", 1));
    pixels.area = flooredArea(size);
    pixels.sampleCentres(toBitmap);
    pixels.treatment = redrawn ? "redrawn with its origin in the middle of its bounds" : "used as it is";
    pixels.anchor = "top left corner";
    pixels.given = bounds.topLeft();
    pixels.corner = pixels.used = overlapCorner - floored(overlapCorner - pixels.given);
    pixels.unrounded = Matrix::translation(pixels.given) * toBitmap;
    // On each axis: 1 for the offset, 1 for the overlap's size, and a half for the redrawing.
    pixels.reach = (redrawn ? 2.5 : 2) * std::numbers::sqrt2;
    return pixels;
}

SpritePair arrangeAsFlixel(const Sprite& a, const Sprite& b, const OptionValues& values)
{
    const Rect first = a.box();
    const Rect second = b.box();
    const Point from{std::max(first.left, second.left), std::max(first.top, second.top)};
    const Point to{std::min(first.right, second.right), std::min(first.bottom, second.bottom)};
    const bool redrawn = isTurnedOrScaled(a.pose) || isTurnedOrScaled(b.pose);
    SpritePair pair{flixelBitmap(a, redrawn, from, values), flixelBitmap(b, redrawn, from, values)};
    pair.window = PixelRect::covering(flooredArea(to - from).toRect().moved(floored(from - first.topLeft())))
                      .intersected(commonPixels(pair.a, pair.b));
    pair.whyEmpty = "The bounds do not overlap by a whole pixel each way: a miss.";
    return pair;
}

Option flixelOriginOption()
{
    return {.id = "origin",
            .title = "Origin",
            .help = "Where each sprite's origin is: at the node's pivot, or at the centre, as after centerOrigin().",
            .kind = Option::Kind::Choice,
            .initial = std::string("pivot"),
            .choices = {"pivot", "centre"},
            .remedy = std::string("centre")};
}

} // namespace
} // namespace engines

Method flixelMethod()
{
    using namespace engines;
    return {.id = "flixel",
            .title = "HaxeFlixel pixel-perfect check",
            .summary = "FlxCollision.pixelPerfectCheck. Follows the source of HaxeFlixel 5 and later; not checked "
                       "against the running engine.",
            .family = Method::Family::Engine,
            .options = {leastAlphaOption(1, 0, "It is alphaTolerance. At 0, only the bounds are tested."),
                        flixelOriginOption()},
            .test = [](const Query& query,
                       const OptionValues& values) { return testSprites(query, values, arrangeAsFlixel); },
            .solid = [](const Query& query, NodeId object,
                        const OptionValues& values) { return spriteRule(query, object, values, arrangeAsFlixel); },
            .causes = {Cause::RoundedPosition}};
}

} // namespace hitscope
