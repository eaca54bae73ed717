#include "core/analysis/recorded/site_tally.h"

namespace hitscope {
namespace {

/// In the order of RecordedCause.
constexpr std::array recordedCauseIds{
    "empty-box",    "empty-box",  "loose-fit",   "ignored-transform", "faint-pixels", "drifted",
    "wrong-offset", "tunnelling", "late-signal", "unexplained",       "tight-fit",    "shifted",
    "not-flipped",  "not-scaled", "sticks-out",  "not-refreshed",     "in-container", "filtered-out"};

} // namespace

std::string idOf(RecordedCause cause)
{
    return recordedCauseIds.at(static_cast<std::size_t>(cause));
}

std::optional<RecordedCause> recordedCauseNamed(std::string_view id)
{
    const auto* found = std::ranges::find(recordedCauseIds, id);
    return found != recordedCauseIds.end() ? std::optional(static_cast<RecordedCause>(found - recordedCauseIds.begin()))
                                           : std::nullopt;
}

void CauseTally::add(const GameFrame& frame, std::size_t callIndex, double error, bool blamesB)
{
    const Call& call = frame.calls[callIndex];
    ++count;
    falsePositives += call.hit ? 1 : 0;
    if (count == 1 || error > worst.error) {
        worst = {error, frame.index, callIndex, call, frame.nameOf(call.a), frame.nameOf(call.b), blamesB};
    }
    addRun({frame.index, frame.index});
}

void CauseTally::merge(const CauseTally& other)
{
    worst = count == 0 || other.worst.error > worst.error ? other.worst : worst;
    count += other.count;
    falsePositives += other.falsePositives;
    std::vector<FrameRun> both = std::exchange(runs, {});
    both.insert(both.end(), other.runs.begin(), other.runs.end());
    std::ranges::sort(both, {}, &FrameRun::first);
    std::ranges::for_each(both, [this](FrameRun run) { addRun(run); });
}

void CauseTally::addRun(FrameRun run)
{
    constexpr std::size_t mostRuns = 20'000;
    if (!runs.empty() && run.first <= runs.back().last + m_joinedGap) {
        runs.back().last = std::max(runs.back().last, run.last);
        return;
    }
    runs.push_back(run);
    if (runs.size() > mostRuns) {
        m_joinedGap *= 2;
        std::ranges::for_each(std::exchange(runs, {}), [this](FrameRun earlier) { addRun(earlier); });
    }
}

} // namespace hitscope
