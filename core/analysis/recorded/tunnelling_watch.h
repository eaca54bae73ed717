#pragma once

#include "core/analysis/recorded/site_tally.h"

namespace hitscope {

/// Follows fast pairs from one frame to the next, to catch those that pass through each other between two tests.
class TunnellingWatch {
public:
    /// For each miss, in order. Nothing unless the pair met since the last frame. Can throw a DamagedRecording.
    std::optional<JumpedSpan> spanJumped(const GameFrame& frame, const Call& call, CallGeometry& geometry);
    void endFrame(const GameFrame& frame);

private:
    /// B against A at a call, and how fast it was going.
    struct Approach {
        std::size_t frame = 0;
        Point place{};
        Point velocity{};
    };

    /// Of this frame and the last only.
    std::map<PairAtSite, Approach> m_approaches;
};

} // namespace hitscope
