#include "core/engines/phrasebook.h"

#include "core/engines/godot/gdscript.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

/// For a caller that gives only the new body, and no scenes.
Node colliderOfBody(const ColliderShape& body)
{
    Node collider;
    if (body.kind == ColliderKind::Segment) {
        collider = segmentCollider(body.rings.front().points.front(), body.rings.front().points.back());
    } else if (body.kind == ColliderKind::Polygon) {
        collider = polygonCollider(body.rings);
    } else if (body.kind == ColliderKind::Capsule) {
        collider.content = Shape{Geometry::capsule(body.radius, body.size.y)};
    } else {
        collider.content =
            Shape{body.kind == ColliderKind::Box ? Geometry::rect(body.size) : Geometry::ellipse(body.size)};
    }
    collider.placement = Placement{}.matching(body.toNode);
    return collider;
}

std::string writeGodotShape(const GameTest& test, const GameObject& object)
{
    using namespace engines::godot;
    if (test.before == nullptr || test.after == nullptr) {
        return inScriptOf(object.name, linesToReshape({}, {colliderOfBody(*object.body)}, {}));
    }
    const Node& node = test.after->node(object.id);
    return inScriptOf(node.name, linesToReshape(collidersOf(*test.before, object.id),
                                                collidersOf(*test.after, object.id), node.placement.pivot));
}

std::string writeGodotShapes(const GameTest& test)
{
    std::vector<std::string> scripts;
    for (const GameObject* object : {&test.a, &test.b}) {
        scripts.push_back(object->isEdited ? writeGodotShape(test, *object) : "");
    }
    std::erase(scripts, "");
    return join(scripts, "\n");
}

} // namespace

Phrasebook godotPhrasebook()
{
    using Role = TestChoice::Role;
    return {{{Role::Cheap, "godot", {}, {}, {BodyKind::Box, BodyKind::Circle, BodyKind::Capsule}},
             {Role::Exact, "godot", {}, {}, {BodyKind::Polygon}}},
            {{.title = "Rect2.has_point",
              .advice = "Test the sprite's rect.",
              .code = "var hit: bool = {0}.get_rect().has_point({0}.to_local(Vector2(x, y)))"},
             {.title = "Sprite2D.is_pixel_opaque",
              .advice = "Test the pixel under the point with is_pixel_opaque.",
              .code = "var hit: bool = {0}.is_pixel_opaque({0}.to_local(Vector2(x, y)))",
              .method = "mask",
              .options = {{"threshold", 26.0}}}},
            writeGodotShapes};
}

} // namespace hitscope
