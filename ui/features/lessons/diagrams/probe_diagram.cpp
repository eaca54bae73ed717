#include "core/analysis/point/point_verdict.h"
#include "core/render/colors.h"
#include "ui/features/lessons/diagrams/diagram.h"
#include "ui/widgets/plain_text.h"

namespace hitscope {
namespace {

DiagramView computeProbe(const DiagramInput& input)
{
    const auto source = input.node("point");
    const auto target = input.node("target");
    const auto box = target ? stageBox(input.scene, *target) : std::nullopt;
    if (!source || !box) {
        return {};
    }
    const bool byShape = input.settings["shape"].get<bool>();
    const Point seen = worldPositionOf(input.scene, *source);
    const Point tested =
        input.settings["convert"].get<bool>() ? seen : input.scene.node(*source).placement.pivotInParent();
    const auto judgeAt = [&](Point point, bool shape) { return judgePoint({input.scene, *target, point, shape}); };
    const bool hit = judgeAt(tested, byShape).hit;
    // The player sees the node, wherever the game tests it.
    const PointVerdict there = judgeAt(seen, byShape);
    const Verdict verdict =
        verdictOf(hit, there.verdict == Verdict::TrueHit || there.verdict == Verdict::FalseNegative);

    const QString name = toQt(input.scene.node(*target).name);
    const QString heading = (byShape ? QObject::tr("Test: in the %1's shape?") : QObject::tr("Test: in the %1's box?"));
    const QString truth = toQt(there.truth);
    const auto paint = [=](OverlayCanvas& canvas) {
        const QPen pen(colors::neutral, 1.5, Qt::DashLine);
        const QColor color = hit ? colors::overlap : colors::neutral;
        canvas.strokeBox(*box, pen);
        canvas.addLegend(QObject::tr("Point test"), QObject::tr("the %1's box").arg(name),
                         OverlayCanvas::lineSymbol(pen));
        if (tested != seen) {
            strokeDiagramLine(canvas, seen, tested, QPen(colors::warning, 1.5, Qt::DashLine));
            canvas.addLabel(QObject::tr("tested here, at %1").arg(toQt(describe(tested))), colors::warning,
                            Rect::spanning(tested, tested).grown(10 / canvas.zoom()), OverlayCanvas::Side::Below);
        }
        canvas.ring(tested, color);
        canvas.addLegend(QObject::tr("Point test"), QObject::tr("the point that is tested"),
                         OverlayCanvas::ringSymbol(color));
    };
    return {{{"x", tested.x},
             {"y", tested.y},
             {"inBox", judgeAt(tested, false).hit},
             {"hit", hit},
             {"verdict", idOf(verdict)}},
            Statement::of(heading.arg(name), hit, truth.left(1).toUpper() + truth.mid(1), verdict),
            paint};
}

} // namespace

DiagramKind probeDiagram()
{
    return {"probe",
            {{"point", ""}, {"target", ""}, {"shape", false}, {"convert", true}},
            {"x", "y", "inBox", "hit", "verdict"},
            computeProbe};
}

} // namespace hitscope
