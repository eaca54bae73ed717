#include "core/engines/godot/gdscript.h"

#include "core/engines/phrasebook.h"
#include "core/support/text.h"

namespace hitscope::engines::godot {
namespace {

std::string gdVector(Point vector)
{
    return "Vector2(" + asArguments({vector.x, vector.y}) + ")";
}

std::string gdString(std::string_view text)
{
    std::string quoted = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') {
            quoted += '\\';
        }
        quoted += static_cast<unsigned char>(letter) < ' ' ? '_' : letter;
    }
    return quoted + '"';
}

/// Whether it is one of Godot's shapes that lie around their node's position.
bool isCentredKind(const Node& collider)
{
    const ColliderKind kind = shapeOfCollider(collider).kind;
    return kind == ColliderKind::Box || kind == ColliderKind::Circle || kind == ColliderKind::Capsule;
}

/// The placement of the node that holds a collider.
Placement nodePlacementOf(const Node& collider, Point origin)
{
    const ColliderShape shape = shapeOfCollider(collider);
    const Point centre = isCentredKind(collider) ? shape.size / 2 : Point{};
    return Placement{}.matching(Matrix::translation(-origin) * shape.toNode * Matrix::translation(centre));
}

class ShapeScript {
public:
    explicit ShapeScript(Point origin) : m_origin(origin) {}

    /// Gives the node of `old` the shape and the place of `collider`.
    void change(const Node& old, const Node& collider)
    {
        const std::string node = shapeNodeOf(old);
        if (old.content != collider.content) {
            add(node + ".shape = " + newResource(shapeOfCollider(collider)));
        }
        place(node, nodePlacementOf(old, m_origin), nodePlacementOf(collider, m_origin));
    }

    void disable(const Node& old) { add(shapeNodeOf(old) + ".disabled = true"); }

    void create(const Node& collider)
    {
        const ColliderShape shape = shapeOfCollider(collider);
        std::string node;
        if (isCentredKind(collider) || shape.kind == ColliderKind::Segment) {
            const std::string resource = newResource(shape);
            node = newVariable("shape_node", "CollisionShape2D");
            add(node + ".shape = " + resource);
        } else {
            node = newPolygon(shape.rings.empty() ? flatten(std::get<Shape>(collider.content).geometry.path(), 0.25)
                                                  : shape.rings);
        }
        place(node, {}, nodePlacementOf(collider, m_origin));
        if (collider.traits->oneWay) {
            add(node + ".one_way_collision = true");
        }
        add("add_child(" + node + ")");
    }

    [[nodiscard]] const std::vector<std::string>& lines() const { return m_lines; }

private:
    /// The segments of a chain share one node, so its lines come once.
    void add(const std::string& line)
    {
        if (std::ranges::count(m_lines, line) == 0) {
            m_lines.push_back(line);
        }
    }

    std::string newVariable(const std::string& stem, const std::string& type)
    {
        const int number = ++m_variables[stem];
        std::string name = number > 1 ? stem + "_" + std::to_string(number) : stem;
        add("var " + name + ": " + type + " = " + type + ".new()");
        return name;
    }

    /// A new one, since other nodes may share the old.
    std::string newResource(const ColliderShape& shape)
    {
        std::string name;
        if (shape.kind == ColliderKind::Box) {
            name = newVariable("rectangle", "RectangleShape2D");
            add(name + ".size = " + gdVector(shape.size));
        } else if (shape.kind == ColliderKind::Segment) {
            name = newVariable("segment", "SegmentShape2D");
            add(name + ".a = " + gdVector(shape.rings.front().points.front()));
            add(name + ".b = " + gdVector(shape.rings.front().points.back()));
        } else {
            const bool isCapsule = shape.kind == ColliderKind::Capsule;
            name = isCapsule ? newVariable("capsule", "CapsuleShape2D") : newVariable("circle", "CircleShape2D");
            add(name + ".radius = " + formatNumber(shape.radius));
            if (isCapsule) {
                add(name + ".height = " + formatNumber(shape.size.y));
            }
        }
        return name;
    }

    std::string newPolygon(const Polylines& rings)
    {
        if (rings.size() > 1) {
            add("# A CollisionPolygon2D has no holes, so this is the outer edge only.");
        }
        std::vector<std::string> corners;
        if (!rings.empty()) {
            std::ranges::transform(rings.front().points, std::back_inserter(corners), gdVector);
        }
        std::string name = newVariable("outline", "CollisionPolygon2D");
        add(name + ".polygon = PackedVector2Array([" + join(corners, ", ") + "])");
        return name;
    }

    void place(const std::string& node, const Placement& from, const Placement& to)
    {
        if (from.matrix || to.matrix) {
            const Matrix map = to.toMatrix();
            const auto column = [](double x, double y) {
                return "Vector2(" + formatNumber(x, 5) + ", " + formatNumber(y, 5) + "), ";
            };
            add(node + ".transform = Transform2D(" + column(map.a, map.b) + column(map.c, map.d) +
                gdVector(map.origin()) + ")");
            return;
        }
        for (const auto& [property, before, after] :
             {std::array<std::string, 3>{"position", gdVector(from.position), gdVector(to.position)},
              {"rotation_degrees", formatNumber(from.rotation), formatNumber(to.rotation)},
              {"scale", gdVector(from.scale), gdVector(to.scale)}}) {
            if (before != after) {
                add(filledIn("{0}.{1} = {2}", {node, property, after}));
            }
        }
    }

    Point m_origin;
    std::vector<std::string> m_lines;
    std::map<std::string, int> m_variables;
};

/// Those of `all` that are switched on and are not among `others`.
std::vector<Node> enabledCollidersNotIn(std::vector<Node> all, const std::vector<Node>& others)
{
    std::erase_if(all,
                  [&](const Node& collider) { return !collider.visible || std::ranges::count(others, collider) > 0; });
    return all;
}

} // namespace

std::string inScriptOf(std::string_view bodyName, const std::vector<std::string>& lines)
{
    return lines.empty() ? "" : "# In _ready() of " + gdString(bodyName) + ":\n" + join(lines, "\n");
}

std::string shapeNodeOf(const Node& collider)
{
    if (collider.name.empty()) {
        return shapeOfCollider(collider).kind == ColliderKind::Polygon ? "$CollisionPolygon2D" : "$CollisionShape2D";
    }
    return "$" + (identifierFor(collider.name) == collider.name ? collider.name : gdString(collider.name));
}

std::vector<std::string> linesToReshape(const std::vector<Node>& before, const std::vector<Node>& after, Point origin)
{
    std::vector<Node> removed = enabledCollidersNotIn(before, after);
    ShapeScript script(origin);
    for (const Node& added : enabledCollidersNotIn(after, before)) {
        const auto reused = std::ranges::find_if(removed, [&](const Node& old) {
            return old.content == added.content || (isCentredKind(old) && isCentredKind(added));
        });
        if (reused != removed.end()) {
            script.change(*reused, added);
            removed.erase(reused);
        } else {
            script.create(added);
        }
    }
    std::ranges::for_each(removed, [&](const Node& old) { script.disable(old); });
    return script.lines();
}

} // namespace hitscope::engines::godot
