#include "core/io/export/godot_export.h"

#include "core/scene/node_path.h"

#include <QRegularExpression>
#include <numbers>

namespace hitscope {
namespace {

QString godotVector(Point vector)
{
    return "Vector2(" + exportedNumber(vector.x) + ", " + exportedNumber(vector.y) + ")";
}

QString godotString(const std::string& text)
{
    return '"' + QString::fromStdString(text).replace('\\', R"(\\)").replace('"', R"(\")") + '"';
}

/// Godot takes these characters out of a node's name.
QString freeGodotName(NamePool& names, const std::string& wanted)
{
    static const QRegularExpression forbidden(R"([.:@/"%\\\x00-\x1F])");
    return QString::fromStdString(names.take(QString::fromStdString(wanted).replace(forbidden, "_").toStdString()));
}

/// In Godot these belong to a body and not to its shapes, so colliders that differ in them get a body each.
struct BodySettings {
    std::uint32_t layer;
    std::uint32_t mask;
    bool oneWay;

    static BodySettings of(const Node& collider)
    {
        return {collider.traits->layer, collider.traits->collidesWith, collider.traits->oneWay};
    }
    friend bool operator==(const BodySettings&, const BodySettings&) = default;
};

class GodotWriter {
public:
    GodotWriter(bool hasLayers, std::vector<std::string>& warnings) : m_hasLayers(hasLayers), m_warnings(warnings) {}

    void addBody(const ExportedBody& body)
    {
        // Godot's physics does not support an uneven scale, so that goes into the shapes' own numbers.
        const bool isEven = keepsCircles(Matrix::scaling(body.scale.x, body.scale.y));
        const Point baked = isEven ? Point{1, 1} : body.scale;
        const Matrix toBody = Matrix::scaling(baked.x, baked.y) * Matrix::translation(-body.node.placement.pivot);
        std::vector<BodySettings> done;
        for (const Node& first : body.node.colliders) {
            if (const BodySettings traits = BodySettings::of(first); std::ranges::count(done, traits) == 0) {
                done.push_back(traits);
                beginBody(body.node.name, traits, isEven ? body.scale : Point{1, 1});
                for (const Node& collider : body.node.colliders) {
                    if (BodySettings::of(collider) == traits) {
                        addCollider(body.path, collider, toBody);
                    }
                }
            }
        }
    }

    [[nodiscard]] QByteArray text() const
    {
        return ("[gd_scene format=3]\n" + m_resources + "\n[node name=\"Colliders\" type=\"Node2D\"]\n" + m_nodes)
            .toUtf8();
    }

private:
    void beginBody(const std::string& name, const BodySettings& traits, Point scale)
    {
        m_body = freeGodotName(m_bodyNames, name);
        m_shapeNames = {};
        m_shapeCount = 0;
        // An area cannot be one-way.
        m_nodes += "\n[node name=\"" + m_body + "\" type=\"" + (traits.oneWay ? "StaticBody2D" : "Area2D") +
                   "\" parent=\".\"]\n";
        if (tidy(scale) != Point{1, 1}) {
            m_nodes += "scale = " + godotVector(scale) + "\n";
        }
        if (m_hasLayers) {
            m_nodes += QStringLiteral("collision_layer = %1\ncollision_mask = %2\n").arg(traits.layer).arg(traits.mask);
        }
    }

    void addCollider(const std::string& path, const Node& collider, const Matrix& toBody)
    {
        const ColliderShape shape = shapeOfCollider(collider);
        const Matrix map = toBody * shape.toNode;
        const Point right = map.mapVector({1, 0});
        const Point down = map.mapVector({0, 1});
        // A shape's own down is the way in which a one-way shape stops a body.
        const double degrees = degreesOf({down.y, -down.x});
        const Point centre = map.map(shape.size / 2);
        const QString radius = "radius = " + exportedNumber(shape.radius * length(down));
        if (shape.kind == ColliderKind::Box && keepsRightAngles(map)) {
            addShape(collider, "Rectangle",
                     "size = " + godotVector({shape.size.x * length(right), shape.size.y * length(down)}), centre,
                     degrees);
        } else if (shape.kind == ColliderKind::Circle && keepsCircles(map)) {
            addShape(collider, "Circle", radius, centre, degrees);
        } else if (shape.kind == ColliderKind::Capsule && keepsCircles(map)) {
            addShape(collider, "Capsule", radius + "\nheight = " + exportedNumber(shape.size.y * length(down)), centre,
                     degrees);
        } else if (shape.kind == ColliderKind::Segment) {
            const double turn = collider.traits->oneWay ? degrees : 0;
            const Matrix toShape = Matrix::rotation(-turn) * map;
            const std::vector<Point>& ends = shape.rings.front().points;
            addShape(collider, "Segment",
                     "a = " + godotVector(toShape.map(ends.front())) + "\nb = " + godotVector(toShape.map(ends.back())),
                     {}, turn);
        } else {
            if (shape.kind == ColliderKind::Circle || shape.kind == ColliderKind::Capsule) {
                m_warnings.push_back(path + ": a " + std::string(colliderKindName(shape.kind)) +
                                     " is scaled unevenly, so it becomes a polygon");
            }
            addPolygons(collider, toBody, collider.traits->oneWay ? degrees : 0);
        }
    }

    void addShape(const Node& collider, const QString& kind, const QString& numbers, Point position, double degrees)
    {
        const QString id = kind + "_" + QString::number(++m_resourceCount);
        m_resources += "\n[sub_resource type=\"" + kind + "Shape2D\" id=\"" + id + "\"]\n" + numbers + "\n";
        addNode(collider, kind, "CollisionShape2D", "shape = SubResource(\"" + id + "\")", position, degrees);
    }

    void addPolygons(const Node& collider, const Matrix& toBody, double degrees)
    {
        Node placed = collider;
        placed.visible = true;
        placed.placement.matrix = Matrix::rotation(-degrees) * toBody * collider.placement.toMatrix();
        for (const Polyline& ring : ringsWithoutHoles(placed)) {
            addNode(collider, "Polygon", "CollisionPolygon2D",
                    "polygon = PackedVector2Array(" + ringText(ring, {}, ", ", ", ") + ")", {}, degrees);
        }
    }

    void addNode(const Node& collider, const QString& kind, const QString& type, const QString& geometry,
                 Point position, double degrees)
    {
        const std::string numbered = kind.toStdString() + std::to_string(++m_shapeCount);
        const QString name = freeGodotName(m_shapeNames, collider.name.empty() ? numbered : collider.name);
        m_nodes += "\n[node name=\"" + name + "\" type=\"" + type + "\" parent=\"" + m_body + "\"]\n";
        const auto putIf = [this](bool isSet, const QString& line) { m_nodes += isSet ? line + "\n" : QString(); };
        putIf(tidy(position) != Point{}, "position = " + godotVector(position));
        putIf(tidy(degrees) != 0, "rotation = " + QString::number(degrees * std::numbers::pi / 180, 'f', 7));
        m_nodes += geometry + "\n";
        putIf(!collider.visible, "disabled = true");
        putIf(collider.traits->oneWay, "one_way_collision = true");
        putIf(!collider.traits->tag.empty(), "metadata/tag = " + godotString(collider.traits->tag));
    }

    bool m_hasLayers;
    std::vector<std::string>& m_warnings;
    QString m_resources;
    QString m_nodes;
    int m_resourceCount = 0;
    NamePool m_bodyNames;
    /// Of the body that is being written.
    QString m_body;
    NamePool m_shapeNames;
    int m_shapeCount = 0;
};

} // namespace

QByteArray formatForGodot(const std::vector<ExportedBody>& bodies, std::vector<std::string>& warnings)
{
    GodotWriter writer(usesLayers(bodies), warnings);
    for (const ExportedBody& body : bodies) {
        writer.addBody(body);
    }
    return writer.text();
}

} // namespace hitscope
