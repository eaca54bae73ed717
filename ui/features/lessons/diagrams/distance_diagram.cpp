#include "core/support/text.h"
#include "ui/features/lessons/diagrams/diagram.h"
#include "ui/widgets/plain_text.h"

namespace hitscope {
namespace {

/// Of the circles that the chosen test traced, it measures the two whose rims are nearest.
DiagramView computeDistance(const DiagramInput& input)
{
    const MethodRun* run = input.inspector.chosenRun();
    if (run == nullptr) {
        return {};
    }
    const auto clearance = [](const Circle& a, const Circle& b) {
        return length(b.centre - a.centre) - a.radius - b.radius;
    };
    std::optional<std::pair<Circle, Circle>> nearest;
    for (const TraceCircle& a : run->trace.circles) {
        for (const TraceCircle& b : run->trace.circles) {
            if (a.role == Role::A && b.role == Role::B &&
                (!nearest || clearance(a.circle, b.circle) < clearance(nearest->first, nearest->second))) {
                nearest = {a.circle, b.circle};
            }
        }
    }
    if (!nearest) {
        return {};
    }
    const Edge line{nearest->first.centre, nearest->second.centre};
    return {.readings = {{"centres", length(line.to - line.from)},
                         {"radiusA", nearest->first.radius},
                         {"radiusB", nearest->second.radius},
                         {"radii", nearest->first.radius + nearest->second.radius}},
            .paint = [line](OverlayCanvas& canvas) {
                const Point middle = (line.from + line.to) / 2;
                strokeDiagramLine(canvas, line.from, line.to, QPen(Qt::white, 2));
                canvas.addLabel(QObject::tr("d = %1 px").arg(toQt(formatNumber(length(line.to - line.from)))),
                                Qt::white, Rect::spanning(middle, middle), OverlayCanvas::Side::Below);
                canvas.addLegend(QObject::tr("Distance"), QObject::tr("from centre to centre"),
                                 OverlayCanvas::lineSymbol(QPen(Qt::white, 2)));
            }};
}

} // namespace

DiagramKind distanceDiagram()
{
    return {"distance", {}, {"centres", "radiusA", "radiusB", "radii"}, computeDistance};
}

} // namespace hitscope
