#include "core/analysis/recorded/call_geometry.h"

namespace hitscope {
namespace {

using ShapeKind = TestedShape::Kind;

bool isPointWithoutArt(const CallSide& side)
{
    return side.object == ObjectId::None && side.shape.kind == ShapeKind::Point;
}

} // namespace

Point shapeOffsetOf(const CallSide& side)
{
    const Rect& box = side.shape.box;
    if (!side.picture || side.shape.kind == ShapeKind::Unknown || side.shape.kind == ShapeKind::Point ||
        side.shape.kind == ShapeKind::Body) {
        return {};
    }
    const Rect& picture = *side.picture;
    const Point ofMiddles = box.centre() - picture.centre();
    if (side.shape.kind != ShapeKind::Circle && box.width() == picture.width() && box.height() == picture.height()) {
        return ofMiddles;
    }
    const Rect room = picture.grown(1);
    const bool isWithin = liesWithin(box, room);
    const bool isAnchored =
        length(ofMiddles) <= 1.5 || (side.shape.kind != ShapeKind::Circle && box.topLeft() == picture.topLeft());
    return isWithin || isAnchored ? Point{} : Point{std::round(ofMiddles.x), std::round(ofMiddles.y)};
}

const SolidImage& CallGeometry::image(ImageId id)
{
    auto found = m_images.find(id);
    if (found == m_images.end()) {
        const auto bitmap = m_recording->image(id);
        if (!bitmap) {
            throw DamagedRecording{bitmap.error()};
        }
        found = m_images.try_emplace(id, bitmap->value()).first;
        m_imageBytes += found->second.bytes();
    }
    return found->second;
}

void CallGeometry::beginFrame()
{
    constexpr std::int64_t mostBytes = std::int64_t{128} << 20;
    if (m_imageBytes > mostBytes) {
        m_images.clear();
        m_imageBytes = 0;
    }
}

Rect CallGeometry::solidBoxOf(const CallSide& side)
{
    if (side.parts.empty()) {
        return side.pose.mapBox(image(side.image).box());
    }
    std::optional<Rect> box;
    for (const PosedImage& picture : side.pictures()) {
        const Rect solid = image(picture.image).box();
        unite(box, solid.hasArea() ? std::optional(picture.pose.mapBox(solid)) : std::nullopt);
    }
    return box.value_or(side.shape.box);
}

std::optional<CallGeometry::Placed> CallGeometry::onWholePixels(const CallSide& side, Point shift)
{
    if (isPointWithoutArt(side)) {
        return Placed{&m_dot, toPixel(std::floor(side.shape.box.left + shift.x)),
                      toPixel(std::floor(side.shape.box.top + shift.y))};
    }
    const Point corner = side.pose.origin() + shift;
    if (!side.picture || !side.pose.isTranslation() || corner != Point{std::floor(corner.x), std::floor(corner.y)}) {
        return std::nullopt;
    }
    return Placed{&image(side.image), toPixel(corner.x), toPixel(corner.y)};
}

Result<Contact> CallGeometry::exactContact(const GameFrame& frame, const Call& call, Point shift, Gap gap)
{
    // Art that is an image needs only its own two objects, not the rest of the frame.
    const auto posed = m_recording->sceneOf(call.a.picture || call.b.picture ? GameFrame{frame.index} : frame, &call);
    if (!posed) {
        throw DamagedRecording{posed.error()};
    }
    if (!posed->pair) {
        return Error{.cause = "an object is tested against itself"};
    }
    Scene scene = posed->scene;
    if (shift != Point{}) {
        scene.edit(posed->pair->b).placement = shiftedPlacement(scene, posed->pair->b, shift);
    }
    return referenceFor(scene, *posed->pair, {}, gap);
}

std::optional<bool> CallGeometry::artTouches(const GameFrame& frame, const Call& call, Point shift)
{
    if (testsBodies(call)) {
        return artOfBodiesTouches(call, shift);
    }
    for (const CallSide* side : {&call.a, &call.b}) {
        if (side->picture && image(side->image).isTranslucent()) {
            return std::nullopt;
        }
    }
    const auto a = onWholePixels(call.a, {});
    const auto b = onWholePixels(call.b, shift);
    if (a && b) {
        return a->image->overlaps(*b->image, b->x - a->x, b->y - a->y);
    }
    const auto contact = exactContact(frame, call, shift, Gap::Skipped);
    return contact ? std::optional(contact->hit) : std::nullopt;
}

double CallGeometry::marginOf(const GameFrame& frame, const Call& call)
{
    constexpr double farthest = 10'000;
    if (testsBodies(call)) {
        return std::min(marginOfBodies(call), farthest);
    }
    const auto a = onWholePixels(call.a, {});
    const auto b = onWholePixels(call.b, {});
    if (a && b) {
        const int dx = b->x - a->x;
        const int dy = b->y - a->y;
        if (!a->image->overlaps(*b->image, dx, dy)) {
            return a->image->gapTo(*b->image, dx, dy);
        }
        return a->image->overlapThickness(*b->image, dx, dy);
    }
    const auto contact = exactContact(frame, call, {}, Gap::Measured);
    const auto margin = withRegions({}, [&] { return contact ? contact->margin(farthest) : 0; });
    return margin ? std::min(*margin, farthest) : 0;
}

std::optional<bool> CallGeometry::shapesTouch(const Call& call, Point shift)
{
    const TestedShape& a = call.a.shape;
    const TestedShape& b = call.b.shape;
    const Rect moved = b.box.moved(shift);
    const auto isEither = [&](ShapeKind kind) { return a.kind == kind || b.kind == kind; };
    if (testsBodies(call) && !isEither(ShapeKind::Unknown)) {
        return shapeOutlineOf(call.a).gapTo(shapeOutlineOf(call.b, shift)) == 0;
    }
    if (a.kind == ShapeKind::Circle && b.kind == ShapeKind::Circle) {
        return length(moved.centre() - a.box.centre()) <= (a.box.width() + moved.width()) / 2;
    }
    if (a.kind == ShapeKind::Mask && b.kind == ShapeKind::Mask) {
        return image(a.mask).overlaps(image(b.mask), toPixel(std::round(moved.left - a.box.left)),
                                      toPixel(std::round(moved.top - a.box.top)));
    }
    if (isEither(ShapeKind::Unknown) || isEither(ShapeKind::Circle) || isEither(ShapeKind::Mask)) {
        return std::nullopt;
    }
    const auto common = intersection(a.box, moved);
    return common && (common->hasArea() || isEither(ShapeKind::Point));
}

} // namespace hitscope
