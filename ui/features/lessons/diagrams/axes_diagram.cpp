#include "core/render/colors.h"
#include "core/support/text.h"
#include "ui/features/lessons/diagrams/diagram.h"
#include "ui/widgets/plain_text.h"

namespace hitscope {
namespace {

constexpr int axisTick = 20;

/// One axis of a space, from its origin, with a number at each tick. The numbers go on the side `outward`.
void paintSpaceAxis(const OverlayCanvas& canvas, const Matrix& toStage, Point unit, int extent, const QColor& color)
{
    const Matrix toScreen = canvas.toScreen() * toStage;
    const Point outward{-unit.y, -unit.x};
    const auto beside = [&](Point local, Point direction, double screenPixels) {
        return local + direction * (screenPixels / std::max(length(toScreen.mapVector(direction)), 1e-9));
    };
    const auto line = [&](Point from, Point to) {
        strokeDiagramLine(canvas, toStage.map(from), toStage.map(to), QPen(color, 1.5));
    };
    const Point tip = beside(unit * extent, unit, 22);
    line({}, tip);
    line(tip, beside(beside(tip, unit, -8), outward, 4));
    line(tip, beside(beside(tip, unit, -8), outward, -4));
    paintDiagramText(canvas, toScreen.map(beside(tip, unit, 11)), unit.x > 0 ? "x" : "y", color, 14);
    for (int at = axisTick; at <= extent; at += axisTick) {
        line(unit * at, beside(unit * at, outward, 4));
        paintDiagramText(canvas, toScreen.map(beside(unit * at, outward, 17)), QString::number(at), color);
    }
}

void paintSpaceAxes(OverlayCanvas& canvas, const Matrix& toStage, QSize extent, const QColor& color,
                    const QString& owner)
{
    paintSpaceAxis(canvas, toStage, {1, 0}, extent.width(), color);
    paintSpaceAxis(canvas, toStage, {0, 1}, extent.height(), color);
    paintDiagramText(canvas, (canvas.toScreen() * toStage).origin() - Point{10, 10}, "0", color);
    canvas.addLegend(QObject::tr("Axes"), owner, OverlayCanvas::lineSymbol(QPen(color, 2)));
}

/// The two dotted lines from a point to a space's axes.
void paintCoordinateLegs(const OverlayCanvas& canvas, const Matrix& toStage, Point local, const QColor& color)
{
    for (const Point foot : {Point{local.x, 0}, Point{0, local.y}}) {
        strokeDiagramLine(canvas, toStage.map(local), toStage.map(foot), QPen(color, 1.5, Qt::DotLine));
    }
}

DiagramView computeAxes(const DiagramInput& input)
{
    const auto node = input.node("of");
    if (!node) {
        return {};
    }
    const NodeId group = input.scene.parent(*node);
    const Point local = input.scene.node(*node).placement.pivotInParent();
    const Point world = worldPositionOf(input.scene, *node);
    const QString name = toQt(input.scene.node(*node).name);
    const QString groupName = toQt(input.scene.node(group).name);
    Statement statement{{QObject::tr("The %1 in the world's space").arg(name), toQt(describe(world))}};
    if (group != NodeId::Stage) {
        statement.truth = {QObject::tr("The %1 in the %2's space").arg(name, groupName), toQt(describe(local))};
    }
    const QSize extent(input.settings["width"].get<int>(), input.settings["height"].get<int>());
    return {.statement = statement, .paint = [=, toStage = stageMatrix(input.scene, group)](OverlayCanvas& canvas) {
                paintSpaceAxes(canvas, {}, extent, colors::neutral, QObject::tr("the world's"));
                paintCoordinateLegs(canvas, {}, world, colors::faded(colors::neutral, 150));
                if (group != NodeId::Stage) {
                    paintSpaceAxes(canvas, toStage, {3 * axisTick, 2 * axisTick}, colors::a,
                                   QObject::tr("the %1's").arg(groupName));
                    paintCoordinateLegs(canvas, toStage, local, colors::a);
                }
            }};
}

} // namespace

DiagramKind axesDiagram()
{
    return {"axes", {{"of", ""}, {"width", 200, 0, 4000}, {"height", 140, 0, 4000}}, {}, computeAxes};
}

} // namespace hitscope
