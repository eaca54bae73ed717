#pragma once

#include "core/analysis/recorded/frame_judge.h"

namespace hitscope {

/// One cause at one place in the game, however many frames show it.
struct RecordedFinding {
    struct Remedy {
        std::string text{};
        /// Empty where the change is not one piece of code, or the probe could not write it.
        std::string code{};
        /// The wrong decisions at this place, as recorded and as judged again with the change.
        std::int64_t wrongBefore = 0;
        std::int64_t wrongAfter = 0;

        /// "Wrong 41 times before, and 0 after."
        [[nodiscard]] std::string describeProof() const;
    };

    RecordedCause cause = RecordedCause::Unexplained;
    SiteId siteId = SiteId::None;
    Site site{};
    CauseTally tally{};
    /// "colliderect says hit while the art is up to 33 px apart"
    std::string headline{};
    /// The cause, in sentences.
    std::string reason{};
    /// Nothing for a note, and where the cause is not known.
    std::optional<Remedy> remedy{};

    /// Whether the call was made at its site, or tests a body that comes from there.
    [[nodiscard]] bool concerns(const Call& call) const;
    /// That of the worst decision.
    [[nodiscard]] Verdict verdict() const
    {
        return tally.worst.call.hit ? Verdict::FalsePositive : Verdict::FalseNegative;
    }
};

struct RecordingAudit {
    std::size_t frames = 0;
    std::int64_t decisions = 0;
    std::int64_t unjudged = 0;
    /// Both worst first. A note is something that is usually meant.
    std::vector<RecordedFinding> findings{};
    std::vector<RecordedFinding> notes{};
    std::vector<std::string> blindSpots{};
    /// The sites that decide nothing, each with the reason, as in "it only guards a finer test".
    std::map<SiteId, std::string> undecisive{};
    bool hasBodies = false;

    /// What to tell the user when `decisions` is 0.
    [[nodiscard]] std::string whyNoDecision() const;
};

/// Holds each decision of a recording against what the player saw. docs/recording.md states the rules.
class RecordingAuditor {
public:
    static constexpr double defaultAllowance = 2;

    explicit RecordingAuditor(double allowance = defaultAllowance) : m_judge(allowance) {}

    /// Judges the frames that it has not yet seen, so that a growing recording is read once. It may be stopped, and go
    /// on later. It fails where the recording is damaged.
    Status advance(const Recording& recording, const std::stop_token& stop = {},
                   const std::function<void(double)>& progress = {});
    /// Of the frames so far.
    [[nodiscard]] RecordingAudit result(const Recording& recording) const;

private:
    FrameJudge m_judge;
    std::size_t m_frames = 0;
};

/// Fills in the headline, the reason and the remedy. `tally` is that of the finding's site.
void putIntoWords(RecordedFinding& finding, const SiteTally& tally, const Recording& recording, bool isNote);

/// Adds what is wrong with the bodies of a physics engine, and with the layers and switches that keep them apart.
/// Can throw a DamagedRecording.
void addBodyFindings(const FrameJudge& judge, const Recording& recording, RecordingAudit& audit);

/// "3.5 px", "12 px"
std::string pixelsInWords(double distance);
/// "colliderect says hit while the art is up to 33 px apart"
std::string describeWrongAnswer(const std::string& call, const CauseTally::Example& worst);

/// One call, for a list of a frame's calls.
struct CallVerdict {
    /// NotApplicable if it is no decision, or cannot be judged.
    Verdict verdict = Verdict::NotApplicable;
    /// Of a wrong verdict: the gap, or the thickness of the overlap.
    double error = 0;
    /// "false positive: 12 px apart", "no decision: it only guards a finer test" and so on.
    std::string text{};
    /// The shapes overlap, and a layer or a switch keeps the engine from saying so.
    bool isFilteredOut = false;
};

/// Appends the calls that the findings have imagined for this frame, to show a body that has met nothing.
void addImaginedCalls(const RecordingAudit& audit, GameFrame& frame);

/// For each call of the frame. `audit` tells which sites decide nothing.
Result<std::vector<CallVerdict>> judgeCalls(const Recording& recording, const RecordingAudit& audit,
                                            const GameFrame& frame);

} // namespace hitscope
