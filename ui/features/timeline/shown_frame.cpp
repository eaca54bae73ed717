#include "ui/features/timeline/shown_frame.h"

#include "core/analysis/method_table.h"
#include "core/io/recording/recording_file.h"
#include "core/support/text.h"

namespace hitscope {

Result<ShownFrame> ShownFrame::read(std::shared_ptr<const GameRun> run, std::size_t index)
{
    auto frame = run->recording->frame(index);
    if (frame) {
        addImaginedCalls(run->audit, *frame);
    }
    auto verdicts = frame ? run->verdictsOf(*frame) : frame.error();
    if (!verdicts) {
        return verdicts.error();
    }
    return ShownFrame{std::move(run), std::move(*frame), std::move(*verdicts)};
}

std::optional<std::size_t> ShownFrame::mostTellingCall(const Preference& preference) const
{
    const bool isLog = run->log() != nullptr;
    std::optional<std::size_t> best;
    std::tuple<bool, bool, bool, bool, double, bool> bestRank;
    for (std::size_t i = 0; i < frame.calls.size(); ++i) {
        const Call& made = frame.calls[i];
        const RecordedFinding* finding = isLog ? nullptr : findingOf(i);
        // Notes are about what is usually meant, such as standing on a floor, which would win every frame.
        const bool isAtFault = isLog ? isWrong(verdicts[i].verdict)
                                     : std::ranges::any_of(run->audit.findings, [&](const RecordedFinding& listed) {
                                           return &listed == finding;
                                       });
        const bool isSamePair = preference.pair.size() == 2 && std::minmax(made.a.object, made.b.object) ==
                                                                   std::minmax(preference.pair[0], preference.pair[1]);
        const bool isJudgedHit = made.hit && verdicts[i].verdict != Verdict::NotApplicable;
        const std::tuple rank(isAtFault && !isLog && finding->siteId == preference.markedSite, isAtFault, isSamePair,
                              isSamePair && made.site == preference.site, verdicts[i].error, isJudgedHit);
        if (rank > bestRank || (isLog && !best)) {
            best = i;
            bestRank = rank;
        }
    }
    return best;
}

Site ShownFrame::siteOf(std::size_t index) const
{
    Site site = run->recording->site(frame.calls[index].site);
    if (const GameLog* log = run->log()) {
        site.line = log->decisions[log->firstDecisionFrom(frame.index) + index].line;
    }
    return site;
}

Result<GameAnswer> ShownFrame::answer() const
{
    const Recording& recording = *run->recording;
    GameAnswer answer{recording.frameNumber(frame.index), siteOf(*call), *chosenCall(), verdicts[*call]};
    for (const std::size_t i : {0U, 1U}) {
        if (const TestedShape& shape = (i == 0 ? answer.call.a : answer.call.b).shape;
            shape.kind == TestedShape::Kind::Mask && shape.mask != ImageId::None) {
            const auto mask = recording.image(shape.mask);
            if (!mask) {
                return mask.error();
            }
            answer.masks.at(i) = *mask;
        }
    }
    if (run->log() == nullptr) {
        const Focus focus = sceneFileOf(recording, {}, chosenCall()).focus;
        const auto method = findMethod(focus.method);
        answer.method = method ? *method : &impliedTest(focus.engine);
        answer.settings = focus.settings;
    }
    const RecordedFinding* finding = findingOf(*call);
    // A log does not tell what was tested, and the chosen test may explain what the audit cannot.
    if (finding != nullptr && (run->log() == nullptr || finding->cause != RecordedCause::Unexplained)) {
        const CauseTally::Example& worst = finding->tally.worst;
        answer.cause = finding->cause;
        answer.remedy = finding->remedy;
        answer.reason = finding->reason;
        if (worst.frame != frame.index || worst.callIndex != *call) {
            answer.reason = "As in frame " + std::to_string(recording.frameNumber(worst.frame)) +
                            ", where it is worst: " + answer.reason;
        }
        if (finding->cause == RecordedCause::Tunnelling) {
            answer.judged.text = "it tunnelled";
        }
    } else if (run->log() == nullptr && isWrong(answer.judged.verdict) &&
               answer.judged.error <= RecordingAuditor::defaultAllowance) {
        answer.reason =
            "An error of at most " + formatNumber(RecordingAuditor::defaultAllowance) + " px is no finding.";
    }
    return answer;
}

} // namespace hitscope
