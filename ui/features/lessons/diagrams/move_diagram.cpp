#include "core/analysis/motion/sweep.h"
#include "core/render/art_painter.h"
#include "core/render/colors.h"
#include "core/render/qt_geometry.h"
#include "core/support/text.h"
#include "ui/document/transforms.h"
#include "ui/features/lessons/diagrams/diagram.h"
#include "ui/widgets/plain_text.h"

namespace hitscope {
namespace {

/// One place at which the moving object is tested.
struct MoveStop {
    double shift = 0;
    /// The frame that ends here, or 0 for a stop within a frame.
    int frame = 0;
    bool hit = false;
};

void paintMoveStops(OverlayCanvas& canvas, const Figure& figure, const Rect& box, const std::vector<MoveStop>& stops)
{
    const QString heading = QObject::tr("Tests");
    QPainter& painter = canvas.painter();
    for (const MoveStop& stop : stops) {
        painter.save();
        painter.setTransform(toQt(canvas.toScreen()), true);
        for (Part& part : figure.mapped(Matrix::translation({stop.shift, 0})).parts) {
            part.opacity *= stop.frame > 0 ? 0.65 : 0.25;
            ArtPainter(std::move(part)).paint(painter);
        }
        painter.restore();
    }
    for (const MoveStop& stop : stops) {
        const Point centre = box.centre() + Point{stop.shift, 0};
        const QColor color = stop.hit ? colors::overlap : colors::neutral;
        const Point foot{centre.x, box.bottom + (stop.frame > 0 ? 26 : 12) / canvas.zoom()};
        strokeDiagramLine(canvas, {centre.x, box.bottom}, foot, QPen(color, 1.5));
        if (stop.frame > 0) {
            paintDiagramText(canvas, canvas.toScreen().map(foot) + Point{0, 10}, QString::number(stop.frame), color);
        }
        if (stop.hit) {
            canvas.ring(centre, color);
            canvas.addLegend(heading, QObject::tr("a hit"), OverlayCanvas::ringSymbol(color));
        }
    }
    canvas.addLegend(heading, QObject::tr("one at each mark; a number is the end of that frame"),
                     OverlayCanvas::lineSymbol(QPen(colors::neutral, 1.5)));
}

/// B flies to the right for some frames, and the chosen test is run at the end of each part of each.
DiagramView computeMove(const DiagramInput& input)
{
    const auto speed = input.settings["speed"].get<double>();
    const int parts = input.settings["parts"].get<int>();
    const int frames = input.settings["frames"].get<int>();
    const auto box = input.pair ? stageBox(input.scene, input.pair->b) : std::nullopt;
    const auto swept = box ? sweep(input.scene, *input.pair, {speed * frames, 0}) : Error{};
    if (!swept) {
        return {};
    }
    const Method& method = input.inspector.chosen();
    std::vector<MoveStop> stops;
    for (int stop = 1; stop <= frames * parts; ++stop) {
        const double shift = speed * stop / parts;
        Scene moved = input.scene;
        moveOnStage(moved, {input.pair->b}, {shift, 0});
        const Query query{moved, input.pair->a, input.pair->b};
        stops.push_back({shift, stop % parts == 0 ? stop / parts : 0,
                         method.run(query, method.valuesIn(input.inspector.settings())).isHit()});
    }
    const auto hits = std::ranges::count(stops, true, &MoveStop::hit);
    const bool meets = swept->contact.has_value();
    const Verdict verdict = verdictOf(hits > 0, meets);
    const QString truth =
        (meets ? QObject::tr("The %1 flies into the %2") : QObject::tr("The %1 does not reach the %2"))
            .arg(toQt(input.scene.node(input.pair->b).name), toQt(input.scene.node(input.pair->a).name));
    return {
        {{"stride", speed / parts},
         {"tests", stops.size()},
         {"hits", hits},
         {"verdict", idOf(verdict)},
         {"safeStride", swept->safeStep ? Json(*swept->safeStep) : Json()}},
        Statement::of(QObject::tr("%1 in each frame").arg(toQt(formatCount(parts, "test"))), hits > 0, truth, verdict),
        [stops, box, figure = figureOf(input.scene, input.pair->b)](OverlayCanvas& canvas) {
            paintMoveStops(canvas, figure, *box, stops);
        }};
}

} // namespace

DiagramKind moveDiagram()
{
    return {"move",
            {{"speed", 10.0, 0, 10'000}, {"parts", 1, 1, 32}, {"frames", 1, 1, 32}},
            {"stride", "tests", "hits", "verdict", "safeStride"},
            computeMove};
}

} // namespace hitscope
