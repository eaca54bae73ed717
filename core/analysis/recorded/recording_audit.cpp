#include "core/analysis/recorded/recording_audit.h"

#include "core/support/text.h"

namespace hitscope {
namespace {

using CauseTallies = std::map<RecordedCause, CauseTally>;

void mergeCause(CauseTallies& causes, RecordedCause from, RecordedCause into)
{
    if (const auto found = causes.find(from); found != causes.end()) {
        causes[into].merge(found->second);
        causes.erase(from);
    }
}

/// The site's causes, once all that it has done is taken into account.
CauseTallies settledCauses(const SiteTally& tally)
{
    CauseTallies causes = tally.causes;
    if (tally.looksAhead()) {
        causes.erase(RecordedCause::WrongOffset);
    }
    // Margins are the fault only where trimming them helps.
    if (!tally.keepsBodiesApart() || tally.wrongByTightBoxes >= tally.wrong) {
        mergeCause(causes, RecordedCause::Padding, RecordedCause::EmptyBox);
    }
    if (const auto late = causes.find(RecordedCause::LateSignal); late != causes.end()) {
        const CauseTally& seen = late->second;
        if (seen.worst.call.a.shape.kind != TestedShape::Kind::Unknown) {
            // A shape that has drifted far passes through the place of the frame before, now and then.
            if (causes.contains(RecordedCause::Drifted)) {
                const bool isMostlyLate = seen.count > 4 * causes.at(RecordedCause::Drifted).count;
                isMostlyLate ? mergeCause(causes, RecordedCause::Drifted, RecordedCause::LateSignal)
                             : mergeCause(causes, RecordedCause::LateSignal, RecordedCause::Drifted);
            }
        } else if (seen.falsePositives == 0 || seen.falsePositives == seen.count ||
                   tally.promptChanges * 10 > seen.count) {
            // Too small a shape also starts late, and too large a one ends late. Only a late answer does both, every
            // time.
            mergeCause(causes, RecordedCause::LateSignal, RecordedCause::Unexplained);
        }
    }
    return causes;
}

std::string whyUndecisive(const Site& site, const SiteTally& tally)
{
    if (site.isGuard || tally.guardsFinerTest()) {
        return "it only guards a finer test";
    }
    return tally.testsButtons() ? "it tests a point against something that never moves, such as a button" : "";
}

} // namespace

std::string RecordingAudit::whyNoDecision() const
{
    return std::string(hasBodies ? "No body came near one that it is tested against."
                                 : "No collision test was recorded.") +
           " Hitscope cannot see a test that the game writes out by hand, such as a comparison of distances.";
}

bool RecordedFinding::concerns(const Call& call) const
{
    const auto isItsBody = [&](const CallSide& side) {
        return side.shape.kind == TestedShape::Kind::Body && side.drawnBy == siteId;
    };
    return call.site == siteId || isItsBody(call.a) || isItsBody(call.b);
}

Status RecordingAuditor::advance(const Recording& recording, const std::stop_token& stop,
                                 const std::function<void(double)>& progress)
{
    constexpr std::size_t framesBetweenReports = 256;
    if (m_frames >= recording.frameCount()) {
        return Done{};
    }
    try {
        return recording.readFrames(m_frames, [&](const GameFrame& frame) {
            m_judge.add(recording, frame);
            if (++m_frames % framesBetweenReports == 0 && progress) {
                progress(static_cast<double>(m_frames) / static_cast<double>(recording.frameCount()));
            }
            return !stop.stop_requested();
        });
    } catch (const DamagedRecording& damage) {
        return damage.error;
    }
}

RecordingAudit RecordingAuditor::result(const Recording& recording) const
{
    RecordingAudit audit{.frames = m_frames, .blindSpots = recording.about().blindSpots};
    for (const auto& [id, tally] : m_judge.tallies()) {
        const Site site = recording.site(id);
        if (const std::string why = whyUndecisive(site, tally); !why.empty()) {
            audit.undecisive[id] = why;
            continue;
        }
        audit.decisions += tally.judged + tally.unjudged;
        audit.unjudged += tally.unjudged;
        if (tally.unjudged > 0) {
            audit.blindSpots.push_back(
                site.place() + ": " + formatCount(tally.unjudged, "call") + " of " + site.call +
                " could not be "
                "held against solid art. One side is a zone, is translucent, or has a picture that was not found.");
        }
        for (const auto& [cause, seen] : settledCauses(tally)) {
            const bool isNote =
                cause == RecordedCause::TightFit || (cause == RecordedCause::EmptyBox && tally.keepsBodiesApart());
            RecordedFinding finding{cause, id, site, seen};
            putIntoWords(finding, tally, recording, isNote);
            (isNote ? audit.notes : audit.findings).push_back(std::move(finding));
        }
    }
    audit.hasBodies = !m_judge.bodies().tallies().empty();
    try {
        addBodyFindings(m_judge, recording, audit);
    } catch (const DamagedRecording& damage) {
        audit.blindSpots.push_back("The bodies could not be held against their art: " + damage.error.message());
    }
    for (auto* list : {&audit.findings, &audit.notes}) {
        std::ranges::stable_sort(*list, std::greater(),
                                 [](const RecordedFinding& finding) { return finding.tally.worst.error; });
    }
    return audit;
}

void addImaginedCalls(const RecordingAudit& audit, GameFrame& frame)
{
    for (const RecordedFinding& finding : audit.findings) {
        if (const CauseTally::Example& worst = finding.tally.worst;
            worst.call.isImagined && worst.frame == frame.index) {
            frame.calls.resize(std::max(frame.calls.size(), worst.callIndex + 1));
            frame.calls[worst.callIndex] = worst.call;
        }
    }
}

Result<std::vector<CallVerdict>> judgeCalls(const Recording& recording, const RecordingAudit& audit,
                                            const GameFrame& frame)
{
    CallGeometry geometry;
    geometry.setRecording(recording);
    FilterWatch filters;
    const auto judgeOne = [&](const Call& call) -> CallVerdict {
        if (const SetupFault* fault = filters.faultOf(recording, frame, call)) {
            return {.text = "filtered out: " + fault->text.substr(0, fault->text.rfind('.')), .isFilteredOut = true};
        }
        const CallRole role = call.isImagined ? CallRole::Decision : callRoleOf(frame, call);
        if (const auto found = audit.undecisive.find(call.site); found != audit.undecisive.end()) {
            return {.text = "no decision: " + found->second};
        }
        if (role != CallRole::Decision) {
            return {.text = role == CallRole::NoDecision ? "no decision" : "not judged: a side has no art"};
        }
        if (testsBodies(call) && !CallGeometry::explainsAnswer(call)) {
            return {.text = "not judged: the shapes, as they were recorded, give another answer"};
        }
        const bool isFar =
            call.a.picture && call.b.picture && !intersection(call.a.picture, call.b.picture) && !call.hit;
        const std::optional<bool> truth = isFar ? false : geometry.artTouches(frame, call);
        if (!truth) {
            return {.text = "not judged: the art is translucent or missing"};
        }
        CallVerdict judged{verdictOf(call.hit, *truth)};
        judged.text = describe(judged.verdict);
        if (isWrong(judged.verdict)) {
            judged.error = geometry.marginOf(frame, call);
            judged.text += ": " + formatNumber(judged.error, 1) + (*truth ? " px deep" : " px apart");
        }
        return judged;
    };
    try {
        std::vector<CallVerdict> verdicts(frame.calls.size());
        std::ranges::transform(frame.calls, verdicts.begin(), judgeOne);
        return verdicts;
    } catch (const DamagedRecording& damage) {
        return damage.error;
    }
}

} // namespace hitscope
