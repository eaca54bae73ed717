#include "core/analysis/recorded/call_geometry.h"

// What CallGeometry does for the bodies of a physics engine, whose art is several pictures in any pose.
namespace hitscope {
namespace {

bool isItsOwnArt(const CallSide& side)
{
    return !side.hasArt() && (side.isRay() || side.shape.kind == TestedShape::Kind::Point);
}

double areaOfBox(const std::optional<Rect>& box)
{
    return box ? box->width() * box->height() : 0;
}

} // namespace

bool isZone(const CallSide& side)
{
    constexpr double mostTimesItsArt = 9;
    return side.shape.kind == TestedShape::Kind::Body && side.body->traits.kind == BodyTraits::Kind::Area &&
           side.picture && areaOfBox(side.shape.box) > mostTimesItsArt * areaOfBox(side.picture);
}

bool CallGeometry::hasSolidArt(const CallSide& side)
{
    bool hasAny = false;
    for (const PosedImage& picture : side.pictures()) {
        const SolidImage& art = image(picture.image);
        // A shadow is beside the point, but a glow or a shield that covers the body may be what it stands for.
        const auto covered = intersection(picture.pose.mapBox(art.bitmap().texture->box()), side.shape.box);
        if (art.isTranslucent() && areaOfBox(covered) > 0.8 * areaOfBox(side.shape.box)) {
            return false;
        }
        hasAny = hasAny || !art.isTranslucent();
    }
    return hasAny;
}

Outline CallGeometry::artOutlineOf(const CallSide& side, Point shift)
{
    if (isItsOwnArt(side)) {
        return shapeOutlineOf(side, shift);
    }
    Outline outline;
    for (const PosedImage& picture : side.pictures()) {
        for (const Polylines& polygon : image(picture.image).polygons()) {
            outline.add(polygon, Matrix::translation(shift) * picture.pose);
        }
    }
    return outline;
}

Outline CallGeometry::shapeOutlineOf(const CallSide& side, Point shift)
{
    using Kind = TestedShape::Kind;
    const Rect& box = side.shape.box;
    const Matrix move = Matrix::translation(shift);
    if (side.shape.kind == Kind::Body) {
        return Outline::ofBody(*side.body, move * side.pose);
    }
    if (side.shape.kind == Kind::Point || side.shape.kind == Kind::Unknown) {
        Outline point;
        point.add(side.shape.kind == Kind::Point ? Polylines{{{box.topLeft()}}} : Polylines{}, move);
        return point;
    }
    return Outline::ofBody(
        RecordedBody::of({side.shape.kind == Kind::Circle ? ellipseCollider(box) : boxCollider(box)}), move);
}

bool CallGeometry::explainsAnswer(const Call& call)
{
    // An engine keeps bodies a margin apart, and lets them sink in a little.
    constexpr double slack = 1.5;
    if (call.hit) {
        return shapeOutlineOf(call.a).gapTo(shapeOutlineOf(call.b)) <= slack;
    }
    return !shapesOverlapDeeply(call);
}

std::optional<bool> CallGeometry::artOfBodiesTouches(const Call& call, Point shift)
{
    if (!(isItsOwnArt(call.a) || hasSolidArt(call.a)) || !(isItsOwnArt(call.b) || hasSolidArt(call.b))) {
        return std::nullopt;
    }
    const auto boxOf = [&](const CallSide& side) {
        return isItsOwnArt(side) ? side.shape.box.grown(0.01) : solidBoxOf(side);
    };
    const auto common = intersection(boxOf(call.a).grown(call.hit ? restingGap : 0), boxOf(call.b).moved(shift));
    if (!common || (!call.hit && std::min(common->width(), common->height()) < 1e-3)) {
        return false;
    }
    return artOutlineOf(call.a).gapTo(artOutlineOf(call.b, shift)) <= (call.hit ? restingGap : 0);
}

double CallGeometry::marginOfBodies(const Call& call)
{
    constexpr int probes = 32;
    const Outline a = artOutlineOf(call.a);
    const Outline b = artOutlineOf(call.b);
    if (const double gap = a.gapTo(b); gap > 0) {
        return gap;
    }
    if (isItsOwnArt(call.a) || isItsOwnArt(call.b)) {
        double depth = 0;
        for (const Point point : (isItsOwnArt(call.a) ? a : b).samples(probes)) {
            depth = std::max(depth, -(isItsOwnArt(call.a) ? b : a).signedDistanceTo(point));
        }
        return depth;
    }
    const auto regionOfArt = [&](const CallSide& side) {
        std::vector<Region> pieces;
        for (const PosedImage& picture : side.pictures()) {
            pieces.emplace_back(image(picture.image).polygons(), picture.pose);
        }
        return Region::unionOf(pieces);
    };
    const auto thickness = withRegions({}, [&] {
        const Region common = regionOfArt(call.a).intersected(regionOfArt(call.b));
        return common.isEmpty() ? 0 : common.thickness(std::numeric_limits<double>::max());
    });
    return thickness ? *thickness : 0;
}

bool shapesOverlapDeeply(const Call& call)
{
    constexpr double nudge = 0.5;
    if (!intersection(call.a.shape.box, call.b.shape.box)) {
        return false;
    }
    const Outline a = CallGeometry::shapeOutlineOf(call.a);
    return std::ranges::all_of(
        std::array{Point{}, Point{nudge, 0}, Point{-nudge, 0}, Point{0, nudge}, Point{0, -nudge}},
        [&](Point shift) { return a.gapTo(CallGeometry::shapeOutlineOf(call.b, shift)) == 0; });
}

} // namespace hitscope
