#include "core/io/godot/plain_art.h"

#include "core/geometry/path_data.h"
#include "core/io/godot/node_kinds.h"

#include <numbers>

namespace hitscope::tscn {
namespace {

Geometry geometryOfPath(const std::string& data, const TreeNode& node)
{
    const auto geometry = Geometry::fromPathData(data);
    if (!geometry) {
        node.sections.front()->fail(geometry.error().cause);
    }
    return *geometry;
}

/// One ring, or one for each entry of `polygons`.
std::string ringDataOf(const TreeNode& node)
{
    std::vector<Point> corners = node.points("polygon");
    std::string data;
    for (const Value& indices : node.has("polygons") ? node.find("polygons")->items() : std::vector<Value>()) {
        std::vector<Point> ring;
        for (const Value& index : indices.items()) {
            if (const auto at = static_cast<std::size_t>(index.integer(0, INT32_MAX)); at < corners.size()) {
                ring.push_back(corners[at]);
            }
        }
        data += ring.size() < 3 ? "" : polylineData(ring, true) + " ";
    }
    const auto inner = static_cast<std::size_t>(node.integer("internal_vertex_count", 0, 0));
    corners.resize(corners.size() - std::min(inner, corners.size()));
    return !data.empty() || corners.size() < 3 ? data : polylineData(corners, true);
}

/// In its parent's space, before its own rotation and scale.
Rect rectOfControl(const TreeNode& control, const Project& project)
{
    const NodeKind above = control.parent != nullptr ? kindOf(*control.parent) : NodeKind::Other;
    Point room;
    if (above == NodeKind::Control) {
        const Rect outer = rectOfControl(*control.parent, project);
        room = {outer.width(), outer.height()};
    } else if (above != NodeKind::Node2D) {
        const Object display = project.settings("display");
        room = {display.number("window/size/viewport_width", 1152), display.number("window/size/viewport_height", 648)};
    }
    const auto side = [&](const std::string& name, double length) {
        return control.number("anchor_" + name, 0) * length + control.number("offset_" + name, 0);
    };
    const Point corner{side("left", room.x), side("top", room.y)};
    return {corner.x, corner.y, std::max(corner.x, side("right", room.x)), std::max(corner.y, side("bottom", room.y))};
}

std::optional<Node> artOfTextureRect(const TreeNode& control, Point room, Textures& textures, Reading& reading)
{
    const auto picture = control.has("texture") ? textures.load(*control.find("texture"), control) : std::nullopt;
    if (!picture || picture->size.x <= 0 || picture->size.y <= 0) {
        return std::nullopt;
    }
    if (control.integer("expand_mode", 0) == 0) {
        room = {std::max(room.x, picture->size.x), std::max(room.y, picture->size.y)};
    }
    if (control.integer("stretch_mode", 0) != 0 && room != picture->size) {
        reading.warn(control, "a TextureRect's stretch_mode is not read, so its texture is scaled to fill it");
    }
    const bool flipsX = control.boolean("flip_h", false);
    const bool flipsY = control.boolean("flip_v", false);
    return Node{.content = picture->bitmap,
                .placement = {.position = {flipsX ? room.x : 0, flipsY ? room.y : 0},
                              .scale = {(flipsX ? -room.x : room.x) / picture->size.x,
                                        (flipsY ? -room.y : room.y) / picture->size.y},
                              .pivot = -picture->corner}};
}

} // namespace

std::optional<Node> artOfPolygon(const TreeNode& node, Reading& reading)
{
    const std::string data = ringDataOf(node);
    if (data.empty()) {
        return std::nullopt;
    }
    if (node.has("texture")) {
        reading.warn(node, "a Polygon2D's texture is not read, so all of the polygon counts as solid");
    }
    if (node.boolean("invert_enabled", false)) {
        reading.warn(node, "invert_enabled is not read, so the inside of the polygon is shown");
    }
    if (!node.string("skeleton").empty()) {
        reading.warn(node, "a Polygon2D is shown without the bending of its skeleton");
    }
    const Shape shape{geometryOfPath(data, node), node.color("color"), FillRule::NonZero};
    return Node{.content = shape, .placement = {.pivot = -node.point("offset")}};
}

std::optional<Node> artOfLine(const TreeNode& node, Reading& reading)
{
    const std::vector<Point> points = node.points("points");
    if (points.size() < 2) {
        return std::nullopt;
    }
    reading.warn(node, "a Line2D is shown in one colour and width, with round ends and joints");
    Shape line{geometryOfPath(polylineData(points, node.boolean("closed", false)), node), std::nullopt};
    line.stroke = node.color("default_color");
    line.strokeWidth = std::max(0.0, node.number("width", 10));
    return Node{.content = line};
}

Placement placementOfControl(const TreeNode& control, const Project& project)
{
    const Point pivot = control.point("pivot_offset");
    return {.position = rectOfControl(control, project).topLeft() + pivot,
            .rotation = control.number("rotation", 0) * 180 / std::numbers::pi,
            .scale = control.point("scale", {1, 1}),
            .pivot = pivot};
}

std::optional<Node> artOfControl(const TreeNode& control, Textures& textures, Reading& reading)
{
    const Rect rect = rectOfControl(control, reading.project);
    const Point size{rect.width(), rect.height()};
    if (control.type == "ColorRect") {
        const Shape shape{Geometry::rect(size), control.color("color")};
        return Node{.content = shape};
    }
    if (control.type == "TextureRect") {
        return artOfTextureRect(control, size, textures, reading);
    }
    return std::nullopt;
}

} // namespace hitscope::tscn
