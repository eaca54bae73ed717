#include "ui/features/timeline/game_run.h"

#include "core/analysis/motion/log_recording.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

bool coversFrame(const CauseTally& tally, std::size_t frame)
{
    const auto run = std::ranges::lower_bound(tally.runs, frame, {}, &FrameRun::last);
    return run != tally.runs.end() && run->first <= frame;
}

/// Whether the pictures are apart, and B's passed over A's on its way from the frame before.
bool hasPassedOver(const Call& call)
{
    if (call.hit || !call.a.picture || !call.b.picture) {
        return false;
    }
    const Rect before = call.b.picture->moved(velocityOf(call.a) - velocityOf(call.b));
    std::optional<Rect> way = call.b.picture;
    unite(way, before);
    return intersection(way, call.a.picture) && !intersection(before, call.a.picture) &&
           !intersection(call.b.picture, call.a.picture);
}

} // namespace

const GameLog* GameRun::log() const
{
    const auto* logged = dynamic_cast<const LogRecording*>(recording.get());
    return logged != nullptr ? &logged->log() : nullptr;
}

void GameRun::placeMarks()
{
    marks.clear();
    if (logVerdicts) {
        const GameLog& logged = *log();
        for (const auto [first, last] : logVerdicts->stretches) {
            const std::size_t step = logged.decisions[first].step;
            marks.push_back({.frames = {step, logged.decisions[last].step},
                             .verdict = logVerdicts->verdicts[first],
                             .call = first - logged.firstDecisionFrom(step)});
        }
        return;
    }
    for (const RecordedFinding& finding : audit.findings) {
        for (const FrameRun frames : finding.tally.runs) {
            marks.push_back({frames, finding.verdict(), finding.siteId});
        }
    }
    std::ranges::stable_sort(marks, {}, [](const Mark& mark) { return mark.frames.first; });
}

Result<std::vector<CallVerdict>> GameRun::verdictsOf(const GameFrame& frame) const
{
    if (log() == nullptr) {
        return judgeCalls(*recording, audit, frame);
    }
    // A log's art can be a whole level, which is too slow to judge again for each frame that is shown.
    std::vector<CallVerdict> verdicts(frame.calls.size());
    const std::size_t first = log()->firstDecisionFrom(frame.index);
    for (std::size_t i = 0; logVerdicts && i < verdicts.size(); ++i) {
        verdicts[i].verdict = logVerdicts->verdicts[first + i];
        verdicts[i].text = describe(verdicts[i].verdict);
    }
    return verdicts;
}

const RecordedFinding* GameRun::findingOf(const GameFrame& frame, std::size_t call, const CallVerdict& judged) const
{
    const Call& made = frame.calls[call];
    const bool isCounted =
        isWrong(judged.verdict) && (log() != nullptr || judged.error > RecordingAuditor::defaultAllowance);
    const RecordedFinding* found = nullptr;
    for (const auto* list : {&audit.findings, &audit.notes}) {
        for (const RecordedFinding& finding : *list) {
            const CauseTally& tally = finding.tally;
            if (tally.worst.frame == frame.index && tally.worst.callIndex == call) {
                return &finding;
            }
            const bool hasSuchAnswers = made.hit ? tally.falsePositives > 0 : tally.falsePositives < tally.count;
            if (found == nullptr && finding.concerns(made) && hasSuchAnswers && coversFrame(tally, frame.index) &&
                (finding.cause == RecordedCause::FilteredOut) == judged.isFilteredOut &&
                (finding.cause == RecordedCause::Tunnelling ? hasPassedOver(made)
                                                            : isCounted || judged.isFilteredOut)) {
                found = &finding;
            }
        }
    }
    return found;
}

QString GameRun::summary() const
{
    if (log() != nullptr) {
        return logVerdicts ? QString::fromStdString(describe(*logVerdicts)) : QString();
    }
    if (audit.frames == 0) {
        return {};
    }
    if (audit.decisions == 0) {
        return QString::fromStdString(
            (audit.findings.empty() ? "" : formatCount(std::ssize(audit.findings), "finding") + ". ") +
            audit.whyNoDecision());
    }
    return QString::fromStdString(
        formatCount(std::ssize(audit.findings), "finding") + " in " +
        formatCount(audit.decisions - audit.unjudged, "judged decision") + "." +
        (audit.unjudged > 0 ? " " + formatCount(audit.unjudged, "other") + " could not be judged." : ""));
}

} // namespace hitscope
