#include "app/inputs.h"
#include "core/analysis/motion/sweep.h"
#include "core/scene/node_path.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

void runSweep(const Arguments& arguments, Report& report)
{
    arguments.require("by");
    const std::vector<double> by = arguments.numbers("by", "DX,DY");
    const Scene scene = loadScene(arguments, report);
    const NodePair pair{nodeArgument(arguments, scene, "A"), nodeArgument(arguments, scene, "B")};
    const std::string a = pathOf(scene, pair.a);
    const std::string b = pathOf(scene, pair.b);
    const std::string title = join({a.empty() ? "/" : a, b.empty() ? "/" : b}, " × ");
    const Sweep swept =
        accept(sweep(scene, pair, {by[0], by[1]}), arguments.text("FILE"), QString::fromStdString(title));

    const double step = length(swept.by);
    QJsonArray overlaps;
    for (const SlideSpan& span : swept.overlaps) {
        overlaps.append(step > 0 ? QJsonArray{std::max(span.from / step, 0.0), std::min(span.to / step, 1.0)}
                                 : QJsonArray{0, 1});
    }
    const auto numberOrNull = [](std::optional<double> value) { return value ? QJsonValue(*value) : QJsonValue(); };
    report.json = {{"a", toJson(a)},
                   {"b", toJson(b)},
                   {"by", toJson(swept.by)},
                   {"contact", numberOrNull(swept.contact)},
                   {"point", swept.point ? toJson(*swept.point) : QJsonValue()},
                   {"tunnels", swept.tunnels()},
                   {"overlaps", overlaps},
                   {"safeStep", numberOrNull(swept.safeStep)}};
    report.addLine(title + ", with B moving by " + describe(swept.by) + "\n");
    report.addLine(join({describeContact(swept), describeFrameTest(swept), describeSafeStep(swept)}, "\n"));
}

} // namespace

Subcommand sweepCommand()
{
    return {.name = "sweep",
            .summary = "Move B in a line: find the first contact, and whether it tunnels.",
            .operands = {"FILE", "A", "B"},
            .flags = {{"by", "DX,DY", "B's move in one frame, in stage pixels. Required."}},
            .run = runSweep};
}

} // namespace hitscope
