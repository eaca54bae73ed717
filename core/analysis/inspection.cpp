#include "core/analysis/inspection.h"

#include "core/support/text.h"

#include <chrono>

namespace hitscope {
namespace {

MethodRun runTimed(const Method& method, const InspectionRequest& request, const std::stop_token& stop)
{
    // One run of a quick test mostly measures cold caches, so the best of a few is kept.
    constexpr int mostRuns = 5;
    constexpr double worthWarming = 0.03;
    constexpr double quick = 200e-6;
    MethodRun run{.method = &method, .seconds = std::numeric_limits<double>::max()};
    Query query{.scene = request.scene, .a = request.pair.a, .b = request.pair.b, .stop = stop};
    const OptionValues& values = method.valuesIn(request.settings);
    for (int i = 0; i < mostRuns && (i == 0 || run.seconds < (i == 1 ? worthWarming : quick)); ++i) {
        const auto start = std::chrono::steady_clock::now();
        run.answer = method.run(query, values);
        run.seconds =
            std::min(run.seconds, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    if (std::ranges::find(request.traced, &method) != request.traced.end()) {
        query.trace = &run.trace;
        run.answer = method.run(query, values);
    }
    return run;
}

} // namespace

const MethodRun* Inspection::find(std::string_view methodId) const
{
    const auto found = std::ranges::find_if(runs, [&](const MethodRun& run) { return run.method->id == methodId; });
    return found != runs.end() ? &*found : nullptr;
}

Inspection inspect(InspectionRequest request, const std::stop_token& stop)
{
    Inspection inspection{std::move(request), {}};
    for (const Method* method : inspection.request.methods) {
        if (!stop.stop_requested()) {
            inspection.runs.push_back(runTimed(*method, inspection.request, stop));
        }
    }
    return inspection;
}

std::string describeOutcome(const Answer& answer)
{
    if (!answer.hit) {
        return "n/a";
    }
    return *answer.hit ? "hit" : "miss";
}

std::string describeWork(const Answer& answer)
{
    return answer.hit ? formatCount(answer.work.count, answer.work.unit) : "";
}

std::string describeTime(double seconds)
{
    double value = seconds * 1e9;
    for (const char* unit : {" ns", " µs", " ms"}) {
        if (value < 999.5) {
            return formatNumber(value, value < 10 ? 1 : 0) + unit;
        }
        value /= 1000;
    }
    return formatNumber(value, 1) + " s";
}

} // namespace hitscope
