#include "core/io/godot/shape_edits.h"

#include "core/io/export/export_shapes.h"
#include "core/io/godot/scene_link.h"
#include "core/io/godot/scene_reload.h"
#include "core/io/godot/shapes.h"
#include "core/scene/sprite_edits.h"

#include <numbers>

namespace hitscope::tscn {
namespace {

/// Less than a file's numbers can tell apart.
constexpr double unwritable = 5e-4;

std::vector<Node> collidersNamed(const std::vector<Node>& colliders, const std::string& name)
{
    std::vector<Node> found;
    std::ranges::copy_if(colliders, std::back_inserter(found), [&](const Node& one) { return one.name == name; });
    return found;
}

bool hasSameOutline(const Node& old, Node wanted)
{
    wanted.visible = old.visible;
    wanted.traits = old.traits;
    return areAlike({old}, {wanted});
}

/// Of a box, a segment or a polygon without holes, after `map`. Empty for any other shape.
std::vector<Point> cornersOfCollider(const Node& collider, const Matrix& map)
{
    const ColliderShape shape = shapeOfCollider(collider);
    std::vector<Point> corners = shape.rings.size() == 1 ? shape.rings.front().points : std::vector<Point>();
    if (shape.kind == ColliderKind::Box) {
        std::ranges::copy(Rect::spanning({}, shape.size).corners(), std::back_inserter(corners));
    }
    std::ranges::transform(corners, corners.begin(), [&](Point corner) { return (map * shape.toNode).map(corner); });
    return corners;
}

bool turnsOneWayOnly(const std::vector<Point>& corners)
{
    bool turnsLeft = false;
    bool turnsRight = false;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Point middle = corners[(i + 1) % corners.size()];
        const double turn = cross(middle - corners[i], corners[(i + 2) % corners.size()] - middle);
        turnsLeft = turnsLeft || turn < -1e-6;
        turnsRight = turnsRight || turn > 1e-6;
    }
    return !(turnsLeft && turnsRight);
}

/// The shape's width and height in a node that `toBody` places. Nothing if no shape of its kind can be it there.
std::optional<Point> sizeUnder(const Matrix& toBody, const Node& collider)
{
    const ColliderShape shape = shapeOfCollider(collider);
    const auto toNode = toBody.inverse();
    if (!toNode) {
        return std::nullopt;
    }
    const Matrix map = *toNode * shape.toNode;
    const double slack = 1e-5 * map.largestScale();
    const bool isUpright = std::abs(map.b) < slack && std::abs(map.c) < slack;
    const bool liesDown = std::abs(map.a) < slack && std::abs(map.d) < slack;
    const Rect box = map.mapBox(Rect::spanning({}, shape.size));
    if (collider.traits->oneWay && !(isUpright && map.d > 0)) {
        return std::nullopt;
    }
    if (shape.kind == ColliderKind::Box) {
        return isUpright || liesDown ? std::optional(Point{box.width(), box.height()}) : std::nullopt;
    }
    const bool keepsKind = keepsCircles(map) && (isUpright || shape.size.x == shape.size.y);
    return keepsKind ? std::optional(shape.size * map.largestScale()) : std::nullopt;
}

/// Whether the object's property already has the numbers that `text` has.
bool alreadyHas(const Object& object, const std::string& key, const std::string& text)
{
    if (!object.has(key)) {
        return false;
    }
    const Value& old = *object.find(key);
    if (old.constructor() == "PackedVector2Array") {
        return pointsText(old.points()) == text;
    }
    return (old.constructor().empty() ? floatText(old.number()) : vectorText(old.point())) == text;
}

} // namespace

void ShapeEdits::addBody(NodeId id, const Node& wanted)
{
    const Node& old = m_imported.scene.node(id);
    const auto origin = m_imported.nodes.find(id);
    if (origin == m_imported.nodes.end() || bodyKindOf(*origin->second) == BodyTraits::Kind::Unspecified) {
        if (!wanted.colliders.empty()) {
            leaveOut(wanted.name, "it is no body or area, so it cannot have shapes in Godot");
        }
        return;
    }
    const TreeNode& body = *origin->second;
    for (const auto& child : body.children) {
        const std::vector<Node> before = collidersNamed(old.colliders, child->name);
        const std::vector<Node> after = collidersNamed(wanted.colliders, child->name);
        if (before.size() == 1 && after.size() == 1) {
            addShapeNode(*child, before.front(), after.front());
        } else if (!before.empty() && !areAlike(before, after)) {
            leaveOut(child->path(), after.empty()
                                        ? "the shape was deleted or renamed; do that in Godot"
                                        : "it is several pieces, and only one shape can be written to a node");
        }
    }
    if (std::ranges::any_of(wanted.colliders,
                            [&](const Node& one) { return collidersNamed(old.colliders, one.name).empty(); })) {
        leaveOut(body.path(), "a new shape needs a new node; add a CollisionShape2D in Godot, and then fit it here");
    }
    setMask(body, "collision_layer", &ColliderTraits::layer, wanted.colliders);
    setMask(body, "collision_mask", &ColliderTraits::collidesWith, wanted.colliders);
    if (old.body->kind == BodyTraits::Kind::Area && wanted.body->kind == BodyTraits::Kind::Area) {
        setSwitch(body, "monitoring", old.body->monitoring, wanted.body->monitoring);
        setSwitch(body, "monitorable", old.body->monitorable, wanted.body->monitorable);
    } else if (old.body->kind != wanted.body->kind && !wanted.body.isDefault()) {
        leaveOut(body.path(), "its kind of body is another; use Change Type in Godot");
    }
    if (const std::string causes = intendedCausesOf(wanted.otherKeys); causes != intendedCausesOf(old.otherKeys)) {
        add(editOf(body, intendedProperty, '"' + causes + '"'));
    }
}

void ShapeEdits::addShapeNode(const TreeNode& node, const Node& old, const Node& wanted)
{
    setSwitch(node, "disabled", !old.visible, !wanted.visible);
    setSwitch(node, "one_way_collision", old.traits->oneWay, wanted.traits->oneWay);
    if (hasSameOutline(old, wanted)) {
        return;
    }
    const ColliderKind kind = shapeOfCollider(wanted).kind;
    if (const Status valid = checkCollider(wanted); !valid) {
        leaveOut(node.path(), valid.error().cause);
    } else if (old.traits->tag == separationRayTag || old.traits->tag == worldBoundaryTag || node.has("transform")) {
        leaveOut(node.path(), "this shape can only be edited in Godot");
    } else if (node.type == "CollisionPolygon2D" || kind == ColliderKind::Polygon || kind == ColliderKind::Segment) {
        addOutline(node, old, wanted);
    } else if (kind == ColliderKind::Box || kind == ColliderKind::Circle || kind == ColliderKind::Capsule) {
        addPrimitive(node, wanted);
    } else {
        leaveOut(node.path(), "Godot has no " + std::string(colliderKindName(kind)));
    }
}

void ShapeEdits::addOutline(const TreeNode& node, const Node& old, const Node& wanted)
{
    const Matrix toBody = placementOf(node).toMatrix();
    const Matrix toNode = toBody.inverse().value_or(Matrix{});
    const Matrix change = wanted.placement.toMatrix() * old.placement.toMatrix().inverse().value_or(Matrix{});
    const bool isOnlyMoved =
        old.content == wanted.content && node.children.empty() &&
        length(change.mapVector({1, 0}) - Point{1, 0}) + length(change.mapVector({0, 1}) - Point{0, 1}) < 1e-9;
    const std::vector<Point> corners = cornersOfCollider(wanted, toNode);
    if (isOnlyMoved) {
        add(editOf(node, "position", vectorText(node.point("position") + change.origin())));
    } else if (node.type == "CollisionPolygon2D" && corners.size() >= 3) {
        add(editOf(node, "polygon", pointsText(corners)));
    } else if (node.type == "CollisionShape2D" && corners.size() == 2) {
        setShape(node, "SegmentShape2D", {{"a", vectorText(corners[0])}, {"b", vectorText(corners[1])}});
    } else if (node.type == "CollisionShape2D" && corners.size() >= 3 && turnsOneWayOnly(corners)) {
        setShape(node, "ConvexPolygonShape2D", {{"points", pointsText(corners)}});
    } else {
        leaveOut(node.path(), node.type == "CollisionShape2D"
                                  ? "a CollisionShape2D holds only a convex polygon; fit a convex hull, or make the "
                                    "node a CollisionPolygon2D in Godot"
                                  : "a CollisionPolygon2D holds only one polygon, without holes");
    }
}

void ShapeEdits::addPrimitive(const TreeNode& node, const Node& wanted)
{
    const ColliderShape shape = shapeOfCollider(wanted);
    // The node keeps its rotation and its scale wherever the shape's own numbers can make up for them.
    const Placement old = placementOf(node);
    const Placement exact = Placement{.rotation = old.rotation}.matching(shape.toNode);
    const Placement rotated{.rotation = exact.rotation, .scale = old.scale};
    const std::array tried{old, rotated, Placement{.rotation = exact.rotation}, exact};
    const auto* placed = std::ranges::find_if(
        tried, [&](const Placement& one) { return sizeUnder(one.toMatrix(), wanted).has_value(); });
    if (placed == tried.end() || (placed != tried.begin() && (old.matrix || exact.matrix))) {
        leaveOut(node.path(), "the shape is skewed; edit it in Godot");
        return;
    }
    const Point size = *sizeUnder(placed->toMatrix(), wanted);
    if (shape.kind == ColliderKind::Box) {
        setShape(node, "RectangleShape2D", {{"size", vectorText(size)}});
    } else if (shape.kind == ColliderKind::Circle) {
        setShape(node, "CircleShape2D", {{"radius", floatText(size.x / 2)}});
    } else {
        setShape(node, "CapsuleShape2D", {{"radius", floatText(size.x / 2)}, {"height", floatText(size.y)}});
    }
    const std::size_t earlier = m_edits.size();
    if (length(shape.centre() - node.point("position")) > unwritable) {
        add(editOf(node, "position", vectorText(shape.centre())));
    }
    if (placed->rotation != old.rotation) {
        add(node.has("rotation_degrees")
                ? editOf(node, "rotation_degrees", floatText(placed->rotation))
                : editOf(node, "rotation", floatText(placed->rotation * std::numbers::pi / 180, 7)));
    }
    if (placed->scale != old.scale) {
        add(editOf(node, "scale", vectorText(placed->scale, 6)));
    }
    if (m_edits.size() > earlier && !node.children.empty()) {
        m_warnings.push_back(node.path() + " has children, which move with it.");
    }
}

void ShapeEdits::setShape(const TreeNode& node, const std::string& type,
                          const std::vector<std::pair<std::string, std::string>>& values)
{
    const auto shape = m_reading.resource(node, "shape");
    if (shape && shape->type == type && shape->sections.front()->tag != "gd_resource") {
        for (const auto& [key, value] : values) {
            if (!alreadyHas(*shape, key, value)) {
                add(editOf(*shape, key, value));
            }
        }
        return;
    }
    PropertyEdit edit = editOf(node, "shape", {});
    const std::string id =
        type + "_" + digestOfText(std::to_string(edit.section->begin).append(edit.section->file->text())).substr(0, 5);
    edit.value = "SubResource(\"" + id + "\")";
    edit.resource = "[sub_resource type=\"" + type + "\" id=\"" + id + "\"]\n";
    for (const auto& [key, value] : values) {
        edit.resource.append(key).append(" = ").append(value).append("\n");
    }
    add(std::move(edit));
}

void ShapeEdits::addTile(FrameRef tile, const std::vector<Node>& wanted)
{
    const std::vector<Node>& old = collidersIn(m_imported.scene, ColliderScope::ofFrame(tile));
    if (areAlike(old, wanted)) {
        return;
    }
    const TileOrigin& origin = m_imported.tiles.at({tile.sprite, tile.frame});
    const Object source{.sections = {origin.source}};
    const auto cornersOf = [&](const Node& collider) { return cornersOfCollider(collider, origin.toPolygons); };
    const SpriteAsset& sprite = m_imported.scene.sprite(tile.sprite);
    const std::string place = sprite.name + ", tile " + sprite.frames.at(tile.frame).name;
    if (std::ranges::any_of(wanted,
                            [&](const Node& one) { return cornersOf(one).size() < 3 || !checkCollider(one); })) {
        leaveOut(place, "a tile holds only boxes and polygons that neither have holes nor cross themselves");
        return;
    }
    std::map<std::string, const Node*> byName;
    for (const Node& collider : wanted) {
        const std::vector<Node> namesakes = collidersNamed(old, collider.name);
        std::string name = namesakes.empty() ? "physics_layer_0/polygon_0" : collider.name;
        const std::string stem = name.substr(0, name.rfind('_') + 1);
        const auto isTaken = [&] {
            return byName.contains(name) || (name != collider.name && !collidersNamed(wanted, name).empty());
        };
        for (int number = 0; isTaken(); ++number) {
            name = stem + std::to_string(number);
        }
        byName[name] = &collider;
        if (!namesakes.empty() && (collider.traits->layer != namesakes.front().traits->layer ||
                                   collider.traits->collidesWith != namesakes.front().traits->collidesWith)) {
            leaveOut(place, "layers and masks belong to the TileSet's physics layer; change them in Godot");
        }
    }
    for (const Node& collider : old) {
        byName.try_emplace(collider.name, nullptr);
    }
    for (const auto& [name, collider] : byName) {
        const std::string key = origin.prefix + name;
        const bool isThere = collider != nullptr && collider->visible;
        if (const std::string points = pointsText(isThere ? cornersOf(*collider) : std::vector<Point>());
            !alreadyHas(source, key + "/points", points)) {
            add(editOf(source, key + "/points", points));
        }
        setSwitch(source, key + "/one_way", source.boolean(key + "/one_way", false),
                  isThere && collider->traits->oneWay);
    }
}

void ShapeEdits::setMask(const TreeNode& body, const char* key, std::uint32_t ColliderTraits::*mask,
                         const std::vector<Node>& wanted)
{
    std::set<std::uint32_t> masks;
    for (const Node& collider : wanted) {
        if (body.childrenByName.contains(collider.name) && (*collider.traits).*mask != body.layers(key)) {
            masks.insert((*collider.traits).*mask);
        }
    }
    if (masks.size() > 1) {
        leaveOut(body.path(), std::string("its shapes differ in ") + key + ", but a body has one for them all");
    } else if (!masks.empty()) {
        add(editOf(body, key, std::to_string(*masks.begin())));
    }
}

void ShapeEdits::setSwitch(const Object& object, const std::string& key, bool old, bool wanted)
{
    if (old != wanted) {
        add(editOf(object, key, wanted ? "true" : "false"));
    }
}

void ShapeEdits::add(PropertyEdit edit)
{
    const auto earlier = std::ranges::find_if(
        m_edits, [&](const PropertyEdit& other) { return other.section == edit.section && other.key == edit.key; });
    if (earlier == m_edits.end()) {
        m_edits.push_back(std::move(edit));
    } else if (earlier->value != edit.value || earlier->resource != edit.resource) {
        edit.section->fail("several objects share this " + titleOfSection(*edit.section) +
                           ", and they have been given different values for its " + edit.key +
                           "; undo one of the edits, or use Make Unique in Godot");
    }
}

void ShapeEdits::leaveOut(const std::string& place, const std::string& cause)
{
    m_warnings.push_back(place + " is not written: " + cause + ".");
}

} // namespace hitscope::tscn
