#include "ui/features/lessons/diagrams/diagram.h"

#include "core/render/colors.h"
#include "core/render/qt_geometry.h"
#include "core/scene/node_path.h"
#include "core/support/text.h"

namespace hitscope {

Json DiagramSetting::parse(JsonFields& holder, const std::string& key, const Scene& scene) const
{
    if (initial.is_boolean()) {
        return holder.boolean(key, false);
    }
    if (initial.is_number()) {
        return initial.is_number_integer()
                   ? Json(holder.integer(key, 0, static_cast<int>(least), static_cast<int>(most)))
                   : Json(holder.number(key, 0, least, most));
    }
    const std::string text = holder.text(key);
    if (choices.empty()) {
        static_cast<void>(holder.valueOrFail(findNode(scene, text), key));
    } else if (std::ranges::count(choices, text) == 0) {
        holder.fail(key, "expected one of " + join(choices, ", "));
    }
    return text;
}

std::optional<NodeId> DiagramInput::node(const char* setting) const
{
    const auto id = findNode(scene, settings[setting].get<std::string>());
    return id && *id != NodeId::Stage && checkOnStage(scene, *id) ? std::optional(*id) : std::nullopt;
}

int DiagramInput::leastSolidAlpha(NodeId object) const
{
    const Method& method = inspector.chosen();
    const NodePair both = pair.value_or(NodePair{object, object});
    const AlphaSet solid = method.solid({scene, both.a, both.b}, object, method.valuesIn(inspector.settings())).texels;
    std::size_t alpha = 0;
    while (alpha < solid.size() && !solid.test(alpha)) {
        ++alpha;
    }
    return static_cast<int>(alpha);
}

const std::vector<DiagramKind>& diagramKinds()
{
    static const std::vector<DiagramKind> all{silhouetteDiagram(), axesDiagram(),     probeDiagram(), bitsDiagram(),
                                              pixelDiagram(),      distanceDiagram(), moveDiagram(),  pairsDiagram()};
    return all;
}

Point worldPositionOf(const Scene& scene, NodeId id)
{
    return stageMatrix(scene, scene.parent(id)).map(scene.node(id).placement.pivotInParent());
}

void strokeDiagramLine(const OverlayCanvas& canvas, Point from, Point to, const QPen& pen)
{
    canvas.stroke(toQt(Polylines{{{from, to}}}), pen);
}

void paintDiagramText(const OverlayCanvas& canvas, Point screen, const QString& text, const QColor& color, int height)
{
    QPainter& painter = canvas.painter();
    painter.save();
    if (height > 0) {
        QFont font = painter.font();
        font.setPixelSize(height);
        font.setBold(true);
        painter.setFont(font);
    }
    const QRectF box(screen.x - 200, screen.y - 100, 400, 200);
    painter.setPen(colors::shade);
    for (const QPointF shift : {QPointF(-1, 0), QPointF(1, 0), QPointF(0, -1), QPointF(0, 1)}) {
        painter.drawText(box.translated(shift), Qt::AlignCenter, text);
    }
    painter.setPen(color);
    painter.drawText(box, Qt::AlignCenter, text);
    painter.restore();
}

} // namespace hitscope
