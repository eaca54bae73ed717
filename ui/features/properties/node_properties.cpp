#include "ui/features/properties/node_properties.h"

#include "core/io/color_text.h"
#include "core/scene/collider.h"
#include "core/scene/physics_words.h"
#include "core/scene/restructure.h"
#include "core/scene/tree.h"
#include "core/support/limits.h"
#include "core/support/text.h"
#include "ui/widgets/value_field.h"

#include <QCoreApplication>

namespace hitscope {
namespace {

using Text = std::optional<QString>;

class PropertyTable {
    Q_DECLARE_TR_FUNCTIONS(PropertyTable)

public:
    std::vector<NodeProperty> build()
    {
        addSceneSettings();
        addLayerNames();
        add({.key = "name",
             .label = tr("Name"),
             .read = ofNode([](const Node& node) { return QString::fromStdString(node.name); }),
             .write = [](Scene& scene, NodeId id, const QString& text) {
                 return rename(scene, id, text.toStdString());
             }});
        addPlacement();
        addNumber(
            "alpha", tr("Alpha"), 0.1, [](Node& node) { return &node.alpha; }, 0, 1);
        add({.key = "visible",
             .label = tr("Visible"),
             .editor = NodeProperty::Editor::Switch,
             .read = ofNode([](const Node& node) { return node.visible ? "true" : "false"; }),
             .write = [](Scene& scene, NodeId id, const QString& text) {
                 scene.edit(id).visible = text == "true";
                 return Done{};
             }});
        addMask();
        addBody();
        addGeometry();
        addPaint();
        addImage();
        return std::move(m_properties);
    }

private:
    using Read = decltype(NodeProperty::read);

    static QString exact(double value) { return QString::fromStdString(formatExact(value)); }

    static Read ofNode(const std::function<Text(const Node&)>& read)
    {
        return [read](const Scene& scene, NodeId id) { return id == NodeId::Stage ? Text() : read(scene.node(id)); };
    }

    template <class Art> static Read of(const std::function<Text(const Art&)>& read)
    {
        return ofNode([read](const Node& node) {
            const auto* art = std::get_if<Art>(&node.content);
            return art != nullptr ? read(*art) : Text();
        });
    }

    static Shape& shapeOf(Scene& scene, NodeId id) { return std::get<Shape>(scene.edit(id).content); }

    /// A writer that hands `store` a number in least..most, and refuses any other text.
    static decltype(NodeProperty::write) numberWriter(const QString& key, double least, double most,
                                                      const std::function<void(Scene&, NodeId, double)>& store)
    {
        return [=](Scene& scene, NodeId id, const QString& text) -> Status {
            const auto number = ValueField::toNumber(text);
            if (!number || *number < least || *number > most) {
                const QString range = tr("%1 must be a finite number from %2 to %3, not \"%4\"");
                return Error{.cause =
                                 range.arg(key, QString::number(least, 'f', 0), QString::number(most, 'f', 0), text)
                                     .toStdString()};
            }
            store(scene, id, *number);
            return Done{};
        };
    }

    void add(NodeProperty property) { m_properties.push_back(std::move(property)); }

    /// `locate` gives the number's address in a node, or null if the node has none.
    void addNumber(const QString& key, const QString& label, double step, const std::function<double*(Node&)>& locate,
                   double least = -limits::number, double most = limits::number)
    {
        add({.key = key,
             .label = label,
             .step = step,
             .read = ofNode([locate](Node node) { return locate(node) != nullptr ? exact(*locate(node)) : Text(); }),
             .write = numberWriter(key, least, most, [locate](Scene& scene, NodeId id, double value) {
                 *locate(scene.edit(id)) = value;
             })});
    }

    void addSceneSettings()
    {
        add({.key = "solidAlpha",
             .label = tr("Solid from alpha"),
             .step = 1,
             .read = [](const Scene& scene,
                        NodeId id) { return id == NodeId::Stage ? exact(scene.solidAlpha()) : Text(); },
             .write = numberWriter("solidAlpha", 1, 255,
                                   [](Scene& scene, NodeId, double value) { scene.setSolidAlpha(qRound(value)); })});
    }

    void addLayerNames()
    {
        for (int number = 1; number <= collisionLayerCount; ++number) {
            add({.key = QStringLiteral("layerName%1").arg(number),
                 .label = tr("Layer %1 name").arg(number),
                 .read =
                     [number](const Scene& scene, NodeId id) {
                         // One empty field follows the last name. A scene without colliders has no use for it.
                         const auto& names = scene.layerNames();
                         if (id != NodeId::Stage || number > (names.empty() ? 0 : names.rbegin()->first) + 1 ||
                             (names.empty() && std::ranges::none_of(scene.children(id), [&](NodeId child) {
                                  return hasColliders(scene, child);
                              }))) {
                             return Text();
                         }
                         return Text(names.contains(number) ? QString::fromStdString(names.at(number)) : QString());
                     },
                 .write =
                     [number](Scene& scene, NodeId, const QString& text) {
                         auto names = scene.layerNames();
                         names[number] = text.trimmed().toStdString();
                         std::erase_if(names, [](const auto& entry) { return entry.second.empty(); });
                         scene.setLayerNames(std::move(names));
                         return Done{};
                     }});
        }
    }

    static decltype(NodeProperty::write) bodyWriter(const std::function<void(BodyTraits&, const QString&)>& change)
    {
        return [change](Scene& scene, NodeId id, const QString& text) {
            BodyTraits body = *scene.node(id).body;
            change(body, text);
            scene.edit(id).body = body;
            return Done{};
        };
    }

    static Read ofArea(const std::function<QString(const BodyTraits&)>& read)
    {
        return ofNode(
            [read](const Node& node) { return node.body->kind == BodyTraits::Kind::Area ? read(*node.body) : Text(); });
    }

    void addBody()
    {
        add({.key = "bodyKind",
             .label = tr("Body"),
             .editor = NodeProperty::Editor::Choice,
             .read = ofNode(
                 [](const Node& node) { return QString::fromStdString(std::string(bodyKindName(node.body->kind))); }),
             .write = bodyWriter([](BodyTraits& body, const QString& text) {
                 const auto kind = bodyKindNamed(text.toStdString()).value_or(BodyTraits::Kind::Unspecified);
                 body = kind == body.kind ? body : BodyTraits{kind};
             }),
             .choices = [](const Scene&, NodeId) {
                 return QStringList{"", "area", "static", "character", "rigid"};
             }});
        for (const auto flag : {&BodyTraits::monitoring, &BodyTraits::monitorable}) {
            add({.key = flag == &BodyTraits::monitoring ? "monitoring" : "monitorable",
                 .label = flag == &BodyTraits::monitoring ? tr("Monitoring") : tr("Monitorable"),
                 .editor = NodeProperty::Editor::Switch,
                 .read = ofArea([flag](const BodyTraits& body) { return body.*flag ? "true" : "false"; }),
                 .write = bodyWriter([flag](BodyTraits& body, const QString& text) { body.*flag = text == "true"; })});
        }
        add({.key = "signals",
             .label = tr("Signals"),
             .read = ofArea(
                 [](const BodyTraits& body) { return QString::fromStdString(join(body.connectedSignals, ", ")); }),
             .write = bodyWriter([](BodyTraits& body, QString text) {
                 body.connectedSignals.clear();
                 for (const QString& name : text.replace(',', ' ').split(' ', Qt::SkipEmptyParts)) {
                     body.connectedSignals.push_back(name.toStdString());
                 }
             })});
    }

    void addPlacement()
    {
        const auto addPoint = [this](const QStringList& keys, const QString& label, double step,
                                     Point Placement::*point) {
            for (const auto axis : {&Point::x, &Point::y}) {
                addNumber(keys[axis == &Point::x ? 0 : 1], label, step, [=](Node& node) {
                    return node.placement.matrix && point != &Placement::pivot ? nullptr
                                                                               : &(node.placement.*point.*axis);
                });
            }
        };
        const auto addMatrixPair = [this](const QStringList& keys, double step, std::array<double Matrix::*, 2> terms) {
            for (const auto term : terms) {
                addNumber(
                    keys[term == terms[0] ? 0 : 1], tr("Matrix %1").arg(keys.join(", ")), step,
                    [term](Node& node) { return node.placement.matrix ? &(*node.placement.matrix.*term) : nullptr; });
            }
        };
        addPoint({"x", "y"}, tr("Position"), 1, &Placement::position);
        addNumber("rotation", tr("Rotation"), 1,
                  [](Node& node) { return node.placement.matrix ? nullptr : &node.placement.rotation; });
        addPoint({"scaleX", "scaleY"}, tr("Scale"), 0.1, &Placement::scale);
        addMatrixPair({"a", "b"}, 0.1, {&Matrix::a, &Matrix::b});
        addMatrixPair({"c", "d"}, 0.1, {&Matrix::c, &Matrix::d});
        addMatrixPair({"tx", "ty"}, 1, {&Matrix::tx, &Matrix::ty});
        addPoint({"pivotX", "pivotY"}, tr("Pivot"), 1, &Placement::pivot);
    }

    void addMask()
    {
        const auto nameOf = [](const Scene& scene, NodeId id) { return QString::fromStdString(scene.node(id).name); };
        add({.key = "mask",
             .label = tr("Clip mask"),
             .editor = NodeProperty::Editor::Choice,
             .read =
                 [nameOf](const Scene& scene, NodeId id) {
                     return id == NodeId::Stage ? Text() : nameOf(scene, scene.maskOf(id).value_or(NodeId::Stage));
                 },
             .write =
                 [nameOf](Scene& scene, NodeId id, const QString& text) {
                     const NodeIds& siblings = scene.children(scene.parent(id));
                     const auto mask =
                         std::ranges::find_if(siblings, [&](NodeId other) { return nameOf(scene, other) == text; });
                     return scene.setMask(id, mask != siblings.end() ? std::optional(*mask) : std::nullopt);
                 },
             .choices =
                 [nameOf](const Scene& scene, NodeId id) {
                     QStringList names{QString()};
                     for (const NodeId sibling : scene.children(scene.parent(id))) {
                         if (sibling != id) {
                             names.append(nameOf(scene, sibling));
                         }
                     }
                     return names;
                 }});
    }

    void addGeometry()
    {
        const auto isPath = [](const Shape& shape) { return shape.geometry.kind() == Geometry::Kind::Path; };
        for (const auto axis : {&Point::x, &Point::y}) {
            const QString key = axis == &Point::x ? "width" : "height";
            add({.key = key,
                 .label = tr("Size"),
                 .step = 1,
                 .read = of<Shape>(
                     [=](const Shape& shape) { return isPath(shape) ? Text() : exact(shape.geometry.size().*axis); }),
                 .write = numberWriter(key, 0, limits::number, [axis](Scene& scene, NodeId id, double value) {
                     Geometry& geometry = shapeOf(scene, id).geometry;
                     Point size = geometry.size();
                     size.*axis = value;
                     geometry =
                         geometry.kind() == Geometry::Kind::Rect ? Geometry::rect(size) : Geometry::ellipse(size);
                 })});
        }
        add({.key = "d",
             .label = tr("Path data"),
             .read = of<Shape>([=](const Shape& shape) {
                 return isPath(shape) ? QString::fromStdString(shape.geometry.pathData()) : Text();
             }),
             .write = [](Scene& scene, NodeId id, const QString& text) -> Status {
                 const auto geometry = Geometry::fromPathData(text.toStdString());
                 if (!geometry) {
                     return geometry.error();
                 }
                 shapeOf(scene, id).geometry = *geometry;
                 return Done{};
             }});
        add({.key = "fillRule",
             .label = tr("Fill rule"),
             .editor = NodeProperty::Editor::Choice,
             .read = of<Shape>([=](const Shape& shape) {
                 const QString rule = shape.fillRule == FillRule::EvenOdd ? "evenodd" : "nonzero";
                 return isPath(shape) ? rule : Text();
             }),
             .write =
                 [](Scene& scene, NodeId id, const QString& text) {
                     shapeOf(scene, id).fillRule = text == "evenodd" ? FillRule::EvenOdd : FillRule::NonZero;
                     return Done{};
                 },
             .choices =
                 [](const Scene&, NodeId) {
                     return QStringList{"evenodd", "nonzero"};
                 }});
    }

    void addPaint()
    {
        for (const auto paint : {&Shape::fill, &Shape::stroke}) {
            add({.key = paint == &Shape::fill ? "fill" : "stroke",
                 .label = paint == &Shape::fill ? tr("Fill") : tr("Stroke"),
                 .editor = NodeProperty::Editor::Paint,
                 .read = of<Shape>(
                     [paint](const Shape& shape) { return QString::fromStdString(formatPaint(shape.*paint)); }),
                 .write = [paint](Scene& scene, NodeId id, const QString& text) -> Status {
                     const auto color = parsePaint(text.trimmed().toStdString());
                     if (!color) {
                         return color.error();
                     }
                     shapeOf(scene, id).*paint = *color;
                     return Done{};
                 }});
        }
        const auto strokeWidth = [](Node& node) {
            auto* shape = std::get_if<Shape>(&node.content);
            return shape != nullptr && shape->stroke ? &shape->strokeWidth : nullptr;
        };
        addNumber("strokeWidth", tr("Stroke width"), 1, strokeWidth, 0);
    }

    void addImage()
    {
        add({.key = "image",
             .label = tr("Image"),
             .editor = NodeProperty::Editor::ReadOnly,
             .read = of<Bitmap>([](const Bitmap& bitmap) {
                 const bool embedded = !bitmap.source || bitmap.source->isEmbedded();
                 return QStringLiteral("%1 × %2, %3")
                     .arg(bitmap.texture->width())
                     .arg(bitmap.texture->height())
                     .arg(embedded ? tr("embedded") : QString::fromStdString(bitmap.source->location));
             })});
        add({.key = "frame",
             .label = tr("Frame"),
             .editor = NodeProperty::Editor::ReadOnly,
             .read = of<Bitmap>([](const Bitmap& bitmap) {
                 if (bitmap.source && bitmap.source->atlasFrame) {
                     return Text(QString::fromStdString(*bitmap.source->atlasFrame));
                 }
                 return bitmap.source && bitmap.source->frame > 0 ? QString::number(bitmap.source->frame) : Text();
             })});
        add({.key = "crop",
             .label = tr("Crop"),
             .editor = NodeProperty::Editor::ReadOnly,
             .read = of<Bitmap>([](const Bitmap& bitmap) {
                 return bitmap.source && bitmap.source->crop
                            ? QString::fromStdString(describe(bitmap.source->crop->toRect()))
                            : Text();
             })});
        add({.key = "file",
             .label = tr("SVG file"),
             .editor = NodeProperty::Editor::ReadOnly,
             .read = ofNode(
                 [](const Node& node) { return node.drawing() ? QString::fromStdString(*node.drawing()) : Text(); })});
    }

    std::vector<NodeProperty> m_properties;
};

} // namespace

std::vector<NodeProperty> nodeProperties()
{
    return PropertyTable().build();
}

} // namespace hitscope
