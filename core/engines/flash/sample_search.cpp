#include "core/collision/sample_search.h"

#include "core/collision/flash/display_object.h"
#include "core/collision/flash/shape_tester.h"
#include "core/support/limits.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

std::vector<double> positionsOf(const SampleAxis& axis)
{
    std::vector<double> positions(static_cast<std::size_t>(axis.count));
    for (std::size_t i = 0; i < positions.size(); ++i) {
        positions[i] = axis.position(static_cast<int>(i));
    }
    return positions;
}

/// The columns and rows of the samples that lie in a box.
PixelRect samplesWithin(const SampleGrid& grid, const std::optional<Rect>& box)
{
    const auto countBelow = [](const std::vector<double>& positions, double limit) {
        return static_cast<int>(std::ranges::lower_bound(positions, limit) - positions.begin());
    };
    return box ? PixelRect{countBelow(grid.xs, box->left), countBelow(grid.ys, box->top),
                           countBelow(grid.xs, box->right), countBelow(grid.ys, box->bottom)}
               : PixelRect{};
}

void traceSearch(Trace& trace, SampleGrid grid, const std::optional<Point>& hit)
{
    if (!trace.isForLastCaption) {
        trace.addGrid(std::move(grid));
    }
    trace.beginStep(hit ? "The sample at " + describe(*hit) + " hits both objects: a hit."
                        : "No sample hits both objects: a miss.");
}

} // namespace

Answer searchSamples(const Query& query, const SampleAxis& columns, const SampleAxis& rows, double spacing)
{
    Answer answer{.work = {0, "sample"}};
    if (columns.count < 1 || rows.count < 1) {
        if (query.trace != nullptr) {
            query.trace->beginStep("The searched area has room for no sample: a miss.");
        }
        return answer;
    }
    if (columns.count * rows.count > static_cast<double>(limits::samples)) {
        return Answer::notApplicable("The grid has " + formatNumber(columns.count) + " × " + formatNumber(rows.count) +
                                     " samples; the limit is " + formatCount(limits::samples, "") +
                                     ". Use a larger sample spacing.");
    }
    const flash::ShapeTester a(query.scene, query.a);
    const flash::ShapeTester b(query.scene, query.b);
    SampleGrid grid{.xs = positionsOf(columns), .ys = positionsOf(rows), .spacing = spacing};
    const auto width = static_cast<int>(columns.count);
    const auto total = static_cast<int>(columns.count * rows.count);
    const bool tracing = query.trace != nullptr && !query.trace->isForLastCaption;
    if (tracing) {
        grid.samples = Plane<Sample>(width, static_cast<int>(rows.count));
    }
    // Only a sample within reach of both can hit both. A trace shows the others too, unless the scene is cut down and
    // so does not know them.
    const PixelRect tried = tracing && &query.scene.whole() == &query.scene
                                ? grid.samples.area()
                                : samplesWithin(grid, intersection(a.reach(), b.reach()));
    for (int i = 0; i < tried.area() && (tracing || !grid.stop); ++i) {
        const int number = (tried.top + i / tried.width()) * width + tried.left + i % tried.width();
        if (query.stop.stop_requested()) {
            return Answer::cancelled();
        }
        const Point point = grid.pointOf(number);
        const bool inA = a.hits(point);
        const bool inB = (inA || tracing) && b.hits(point);
        if (tracing) {
            grid.samples.at(number % width, number / width) = static_cast<Sample>((inA ? 1 : 0) | (inB ? 2 : 0));
        }
        if (inA && inB && !grid.stop) {
            grid.stop = number;
            answer.point = point;
        }
    }
    answer.hit = grid.stop.has_value();
    answer.work.count = grid.stop ? *grid.stop + 1 : total;
    if (query.trace != nullptr) {
        traceSearch(*query.trace, std::move(grid), answer.point);
    }
    return answer;
}

Option precisionOption()
{
    return {.id = "precision",
            .title = "Sample spacing (px)",
            .help = "The distance between samples, in pixels. Halving it takes four times the work.",
            .initial = defaultPrecision,
            .least = 0.001,
            .most = limits::number,
            .usual = {1, 40},
            .flag = "precision",
            .effect = Option::Effect::SampleSpacing};
}

SolidRule shapeTestRule(const Query& query, NodeId object, const OptionValues& /*values*/)
{
    SolidRule rule = SolidRule::from(query.scene.isMask(object) ? 256 : 0);
    rule.hidden = Hidden::Counted;
    rule.masks = SolidRule::Masks::NotOfAncestors;
    rule.judgesMasksAlike = true;
    rule.flashStrokes = true;
    rule.restroke = flash::restroke;
    return rule;
}

std::optional<Answer> refuseBadPrecision(double precision)
{
    if (precision > 0 && std::isfinite(precision)) {
        return std::nullopt;
    }
    return Answer::notApplicable("The sample spacing must be a finite number above 0.");
}

} // namespace hitscope
