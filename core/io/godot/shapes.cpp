#include "core/io/godot/shapes.h"

#include "core/scene/collider.h"
#include "core/support/limits.h"

namespace hitscope::tscn {
namespace {

/// How far the box that stands for a world boundary reaches along its line and behind it.
constexpr double boundaryReach = 100'000;

/// Godot's shapes lie around their node's origin, and a collider's box starts there.
Node centredCollider(Geometry geometry, Placement placement)
{
    placement.pivot = geometry.size() / 2;
    if (placement.matrix) {
        placement.matrix = *placement.matrix * Matrix::translation(-placement.pivot);
    }
    return {.content = Shape{std::move(geometry)}, .placement = placement};
}

double lengthIn(const Object& shape, const char* key, double fallback)
{
    const double value = shape.number(key, fallback);
    if (value < 0) {
        shape.find(key)->fail(std::string("a shape's ") + key + " cannot be negative");
    }
    return value;
}

Geometry rectangleOf(const Object& shape)
{
    const bool hasExtents = shape.has("extents") && !shape.has("size");
    const Point size = hasExtents ? shape.point("extents") * 2 : shape.point("size", {20, 20});
    if (size.x < 0 || size.y < 0) {
        shape.find(hasExtents ? "extents" : "size")->fail("a shape's size cannot be negative");
    }
    return Geometry::rect(size);
}

/// If the two numbers do not go together, the one that the file sets later wins.
Geometry capsuleOf(const Object& shape)
{
    const double radius = lengthIn(shape, "radius", 10);
    const double height = lengthIn(shape, "height", 30);
    const bool heightIsLater =
        shape.has("height") && (!shape.has("radius") || shape.find("height")->begin() > shape.find("radius")->begin());
    return heightIsLater ? Geometry::capsule(std::min(radius, height / 2), height)
                         : Geometry::capsule(radius, std::max(height, 2 * radius));
}

/// From each point of `ends` with an even index to the next.
std::vector<Node> segmentsBetween(const std::vector<Point>& ends, const Placement& placement)
{
    std::vector<Node> segments;
    for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
        if (ends[i] != ends[i + 1]) {
            segments.push_back(segmentCollider(ends[i], ends[i + 1]));
            segments.back().placement = placement;
        }
    }
    return segments;
}

Node worldBoundaryOf(const Object& shape, const Placement& placement)
{
    const Point normal = shape.point("normal", {0, -1});
    const Matrix toLine =
        Matrix::translation(normal * shape.number("distance", 0)) * Matrix::rotation(degreesOf(normal) + 90);
    Node box = boxCollider({-boundaryReach, 0, boundaryReach, boundaryReach});
    box.placement = Placement{}.matching(placement.toMatrix() * toLine * box.placement.toMatrix());
    return box;
}

std::vector<Node> piecesOfShape(const TreeNode& node, const Resource& shape, Reading& reading)
{
    const Placement placement = placementOf(node);
    if (!shape.asset.isEmpty()) {
        reading.warn(node, "a shape in a binary file is left out; save it as .tres");
        return {};
    }
    if (shape.type == "RectangleShape2D") {
        return {centredCollider(rectangleOf(shape), placement)};
    }
    if (shape.type == "CircleShape2D") {
        return {centredCollider(Geometry::ellipse(Point{2, 2} * lengthIn(shape, "radius", 10)), placement)};
    }
    if (shape.type == "CapsuleShape2D") {
        // A capsule without a radius is the line between its caps.
        const Geometry capsule = capsuleOf(shape);
        const Point reach = capsule.size() / 2;
        return reach.x > 0 ? std::vector{centredCollider(capsule, placement)}
                           : segmentsBetween({-reach, reach}, placement);
    }
    if (shape.type == "SegmentShape2D") {
        return segmentsBetween({shape.point("a"), shape.point("b", {0, 10})}, placement);
    }
    if (shape.type == "ConcavePolygonShape2D") {
        return segmentsBetween(shape.points("segments"), placement);
    }
    if (shape.type == "ConvexPolygonShape2D") {
        const std::vector<Point> corners = shape.points("points");
        return corners.size() < 3 ? std::vector<Node>() : std::vector{placedPolygon(corners, placement)};
    }
    if (shape.type == "SeparationRayShape2D") {
        reading.warn(node, "a SeparationRayShape2D is taken as a plain segment");
        return segmentsBetween({{}, {0, shape.number("length", 20)}}, placement);
    }
    if (shape.type == "WorldBoundaryShape2D") {
        reading.warn(node, "a WorldBoundaryShape2D has no end, and is taken as a box that reaches 100,000 px");
        return {worldBoundaryOf(shape, placement)};
    }
    reading.warn(node, "a shape of the type \"" + excerptOf(shape.type) + "\" is left out");
    return {};
}

std::vector<Node> piecesOfPolygon(const TreeNode& node)
{
    const std::vector<Point> corners = node.points("polygon");
    if (node.integer("build_mode", 0, 0, 1) == 0) {
        return corners.size() < 3 ? std::vector<Node>() : std::vector{placedPolygon(corners, placementOf(node))};
    }
    std::vector<Point> ends;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        ends.insert(ends.end(), {corners[i], corners[(i + 1) % corners.size()]});
    }
    return segmentsBetween(ends, placementOf(node));
}

std::string tagOfShape(const TreeNode& node, const std::optional<Resource>& shape)
{
    if (shape && (shape->type == "SeparationRayShape2D" || shape->type == "WorldBoundaryShape2D")) {
        return std::string(shape->type == "SeparationRayShape2D" ? separationRayTag : worldBoundaryTag);
    }
    const Value* tag = node.find("metadata/tag");
    return tag != nullptr && tag->text().ends_with('"') ? tag->string() : "";
}

} // namespace

BodyTraits::Kind bodyKindOf(const TreeNode& node)
{
    using Kind = BodyTraits::Kind;
    static const std::map<std::string, Kind> kinds{
        {"Area2D", Kind::Area},       {"StaticBody2D", Kind::Static},       {"AnimatableBody2D", Kind::Static},
        {"RigidBody2D", Kind::Rigid}, {"CharacterBody2D", Kind::Character}, {"PhysicalBone2D", Kind::Rigid}};
    const auto found = kinds.find(node.type);
    return found != kinds.end() ? found->second : Kind::Unspecified;
}

BodyTraits bodyTraitsOf(const TreeNode& body)
{
    const bool isArea = bodyKindOf(body) == BodyTraits::Kind::Area;
    return {.kind = bodyKindOf(body),
            .monitoring = !isArea || body.boolean("monitoring", true),
            .monitorable = !isArea || body.boolean("monitorable", true),
            .connectedSignals = {body.connectedSignals.begin(), body.connectedSignals.end()}};
}

bool isShapeNode(const TreeNode& node)
{
    return node.type == "CollisionShape2D" || node.type == "CollisionPolygon2D";
}

std::vector<Node> collidersOfShapeNode(const TreeNode& node, Reading& reading)
{
    const bool isPolygon = node.type == "CollisionPolygon2D";
    const auto shape = isPolygon ? std::nullopt : reading.resource(node, "shape");
    std::vector<Node> pieces = isPolygon ? piecesOfPolygon(node) : std::vector<Node>();
    if (shape) {
        pieces = piecesOfShape(node, *shape, reading);
    }
    if (pieces.empty() && (!shape || shape->asset.isEmpty())) {
        reading.warn(node, "a collision node without a usable shape never collides, unless a script gives it one");
    }
    if (node.point("one_way_collision_direction", {0, 1}) != Point{0, 1}) {
        reading.warn(node, "one_way_collision_direction is not read, so the shape stops what comes from its top");
    }
    reading.countNodes(std::ssize(pieces), *node.sections.front());
    const ColliderTraits traits{.tag = tagOfShape(node, shape),
                                .layer = node.parent->layers("collision_layer"),
                                .collidesWith = node.parent->layers("collision_mask"),
                                .oneWay = node.boolean("one_way_collision", false)};
    for (Node& piece : pieces) {
        const Rect own = boundsOf(piece.content).value_or(Rect{});
        const Rect allowed = Rect{}.grown(limits::stageCoordinate);
        for (const Rect& box : {own, piece.placement.toMatrix().mapBox(own)}) {
            if (!allowed.contains(box.topLeft()) || !allowed.contains(box.bottomRight())) {
                node.sections.front()->fail("the shape reaches past the limit of 100,000,000 px");
            }
        }
        piece.name = node.name;
        piece.visible = !node.boolean("disabled", false);
        piece.traits = traits;
    }
    return pieces;
}

Node placedPolygon(const std::vector<Point>& corners, const Placement& placement)
{
    Node collider = polygonCollider({{corners, true}});
    collider.placement = placement;
    return collider;
}

} // namespace hitscope::tscn
