#pragma once

#include "core/analysis/recorded/body_judge.h"
#include "core/analysis/recorded/filter_watch.h"
#include "core/analysis/recorded/tunnelling_watch.h"

#include <unordered_set>

namespace hitscope {

/// Whether a call is a decision about two things that the player sees.
enum class CallRole {
    Decision,
    /// It tests the screen's bounds, or an object against itself.
    NoDecision,
    /// A side has no art.
    Unmatched,
};

CallRole callRoleOf(const GameFrame& frame, const Call& call);

/// Judges frames in their order, and keeps a tally for each site. Its memory does not grow with their number.
class FrameJudge {
public:
    /// Errors of at most `allowance` pixels are not counted.
    explicit FrameJudge(double allowance) : m_allowance(allowance), m_bodies(allowance) {}

    /// Can throw a DamagedRecording.
    void add(const Recording& recording, const GameFrame& frame);
    [[nodiscard]] const std::map<SiteId, SiteTally>& tallies() const { return m_tallies; }
    [[nodiscard]] const BodyJudge& bodies() const { return m_bodies; }
    [[nodiscard]] const FilterWatch& filters() const { return m_filters; }

private:
    struct Truth {
        std::size_t frame = 0;
        bool hit = false;
    };
    struct Blamed {
        RecordedCause cause;
        bool isB = false;
    };

    void judge(const GameFrame& frame, std::size_t index, SiteTally& tally);
    void judgeBodies(const GameFrame& frame, std::size_t index, SiteTally& tally);
    /// Counts the call if it is wrong, and if it would still be wrong with each remedy.
    void countErrors(const GameFrame& frame, std::size_t index, bool truth, bool isLate, SiteTally& tally);
    /// Whether the answer is the truth of the frame before, and so late.
    bool followsLateness(const GameFrame& frame, const Call& call, bool truth, SiteTally& tally);
    [[nodiscard]] Blamed causeOf(const Call& call, bool isMendedByRealigning);
    [[nodiscard]] std::optional<Blamed> causeInMasks(const Call& call);
    /// Whether this miss is counted as tunnelling.
    bool watchForTunnelling(const GameFrame& frame, std::size_t index, SiteTally& tally);
    void studyHits(const GameFrame& frame);

    double m_allowance;
    const Recording* m_recording = nullptr;
    CallGeometry m_geometry;
    std::map<SiteId, SiteTally> m_tallies;
    BodyJudge m_bodies;
    FilterWatch m_filters;
    TunnellingWatch m_tunnelling;
    /// Of this frame and the last only.
    std::map<PairAtSite, Truth> m_truths;
    /// The indices of this frame's hits.
    std::vector<std::size_t> m_hits;
    /// The images that have been seen as pictures, which tells a stale mask from one that was made smaller on purpose.
    std::unordered_set<ImageId> m_pictures;
};

} // namespace hitscope
