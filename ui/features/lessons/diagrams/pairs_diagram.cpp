#include "core/analysis/arena/pair_search.h"
#include "core/render/colors.h"
#include "core/render/proximity_painter.h"
#include "core/support/text.h"
#include "ui/features/lessons/diagrams/diagram.h"
#include "ui/widgets/plain_text.h"

namespace hitscope {
namespace {

/// What a broad phase hands on to the chosen test.
struct HandedPairs {
    std::vector<Point> points{};
    /// Only where the broad phase uses them.
    std::vector<std::optional<Rect>> boxes{};
    std::optional<ProximityGrid> grid{};
    IndexPairs tested{};
    /// The chosen test's hits, apart by whether they are handed on.
    IndexPairs found{};
    IndexPairs lost{};
};

HandedPairs handPairsOn(const DiagramInput& input, const NodeIds& objects, const IndexPairs& hits)
{
    HandedPairs pairs;
    const auto phase = input.settings["phase"].get<std::string>();
    for (const NodeId id : objects) {
        pairs.points.push_back(worldPositionOf(input.scene, id));
        if (phase == "boxes") {
            pairs.boxes.push_back(stageBox(input.scene, id));
        }
    }
    if (phase == "grid") {
        pairs.grid = ProximityGrid{input.settings["cell"].get<double>()};
    }
    pairs.tested = meetingBoxes(pairs.boxes);
    for (std::uint32_t first = 0; first < objects.size() && phase != "boxes"; ++first) {
        for (std::uint32_t second = first + 1; second < objects.size(); ++second) {
            if (!pairs.grid || pairs.grid->areNeighbours(pairs.points[first], pairs.points[second])) {
                pairs.tested.emplace_back(first, second);
            }
        }
    }
    std::ranges::set_intersection(hits, pairs.tested, std::back_inserter(pairs.found));
    std::ranges::set_difference(hits, pairs.tested, std::back_inserter(pairs.lost));
    return pairs;
}

void paintHandedPairs(OverlayCanvas& canvas, const HandedPairs& pairs, const std::optional<Point>& searchedAround)
{
    const QString heading = QObject::tr("Pairs");
    const QPen testedPen(colors::faded(colors::neutral, pairs.tested.size() > 100 ? 70 : 170), 1);
    const QPen foundPen(colors::overlap, 3);
    for (const auto& box : pairs.boxes) {
        canvas.strokeBox(box.value_or(Rect{}), QPen(colors::selection, 1));
    }
    if (pairs.grid && searchedAround) {
        const QPen pen(colors::a, 2, Qt::DashLine);
        const Point corner = (pairs.grid->cellOf(*searchedAround) - Point{1, 1}) * pairs.grid->cell;
        canvas.strokeBox(Rect::fromSize(corner.x, corner.y, 3 * pairs.grid->cell, 3 * pairs.grid->cell), pen,
                         colors::faded(colors::a, 28));
        canvas.addLegend(heading, QObject::tr("the 3 × 3 cells"), OverlayCanvas::lineSymbol(pen));
    }
    QPainter& painter = canvas.painter();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(testedPen);
    for (const auto& [first, second] : pairs.tested) {
        const Point from = canvas.toScreen().map(pairs.points[first]);
        const Point to = canvas.toScreen().map(pairs.points[second]);
        painter.drawLine(QLineF(from.x, from.y, to.x, to.y));
    }
    for (const auto& [first, second] : pairs.found) {
        strokeDiagramLine(canvas, pairs.points[first], pairs.points[second], foundPen);
    }
    canvas.addLegend(heading, QObject::tr("tested"), OverlayCanvas::lineSymbol(QPen(colors::neutral, 1)));
    canvas.addLegend(heading, QObject::tr("tested, and a hit"), OverlayCanvas::lineSymbol(foundPen));
    if (pairs.grid) {
        paintProximity(canvas, *pairs.grid, pairs.points, pairs.lost);
    }
}

DiagramView computePairs(const DiagramInput& input)
{
    constexpr std::size_t mostObjects = 200;
    const NodeIds objects = objectsOf(input.scene);
    const Method& method = input.inspector.chosen();
    const auto search = objects.size() <= mostObjects
                            ? findPairs(input.scene, objects, {&method, method.valuesIn(input.inspector.settings())})
                            : Error{};
    if (!search) {
        return {};
    }
    const HandedPairs pairs = handPairsOn(input, objects, search->hits);
    const std::int64_t all = std::ssize(objects) * (std::ssize(objects) - 1) / 2;
    const auto count = [](const IndexPairs& some, const char* noun) {
        return toQt(formatCount(std::ssize(some), noun));
    };
    const Statement statement{
        {QObject::tr("Pairs tested"), QObject::tr("%1 of %2").arg(count(pairs.tested, ""), toQt(formatCount(all, "")))},
        {QObject::tr("Hits found"), QObject::tr("%1 of %2").arg(count(pairs.found, ""), count(search->hits, ""))},
        {QObject::tr("Verdict"),
         pairs.lost.empty() ? QObject::tr("✓ Loses none") : QObject::tr("✗ Loses %1").arg(count(pairs.lost, "hit"))},
        pairs.lost.empty() ? Verdict::TrueHit : Verdict::FalseNegative};
    const auto around = input.node("around");
    return {{{"objects", objects.size()},
             {"all", all},
             {"tested", pairs.tested.size()},
             {"hits", search->hits.size()},
             {"found", pairs.found.size()},
             {"lost", pairs.lost.size()}},
            statement,
            [pairs, at = around ? std::optional(worldPositionOf(input.scene, *around))
                                : std::nullopt](OverlayCanvas& canvas) { paintHandedPairs(canvas, pairs, at); }};
}

} // namespace

DiagramKind pairsDiagram()
{
    return {"pairs",
            {{.name = "phase", .initial = "none", .choices = {"none", "grid", "boxes"}},
             {"cell", 100.0, 1, 10'000},
             {"around", ""}},
            {"objects", "all", "tested", "hits", "found", "lost"},
            computePairs};
}

} // namespace hitscope
