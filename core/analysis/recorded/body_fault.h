#pragma once

#include "core/analysis/recorded/body_tally.h"

namespace hitscope {

/// How a body fails to fit its art in one of its states, and the colliders that would fit.
struct BodyFault {
    RecordedCause cause = RecordedCause::SticksOut;
    /// The look on which it is worst, and by how many world pixels.
    const BodyLook* look = nullptr;
    double error = 0;
    /// A sentence on what is wrong, and one on how to move, flip or scale the body if that mends it.
    std::string text{};
    std::string correction{};
    std::vector<Node> mended{};
    /// The frames on which it shows, and on which it still would with the mended colliders.
    std::int64_t framesBefore = 0;
    std::int64_t framesAfter = 0;
};

/// Nothing unless exactly one of the colliders stands for the art.
std::optional<ColliderKind> kindOfOnlyShape(const std::vector<Node>& colliders);

/// Holds bodies against their art by the rules for a scene's colliders. Any function can throw a DamagedRecording.
class BodyFitter {
public:
    BodyFitter(CallGeometry& geometry, double allowance) : m_geometry(geometry), m_allowance(allowance) {}

    /// Nothing if the body fits on most of the state's frames, is only simpler or smaller than its art, or is a zone.
    /// A body that sticks out is trimmed so that it also suits the other states of `tally`, where it can.
    std::optional<BodyFault> faultOf(const BodyState::Key& key, const BodyTally& tally);
    /// The fault of a box on round art, or of a circle or a capsule that one of other numbers would fit far better.
    std::optional<BodyFault> betterRoundBody(const BodyState& state);
    /// Whether these colliders, in place of the body's own, would have no fault in this state.
    bool fits(const std::vector<Node>& colliders, const BodyState& state);

private:
    using Looks = std::vector<const BodyLook*>;

    [[nodiscard]] Figure artOf(const BodyLook& look);
    [[nodiscard]] double allowanceFor(const BodyLook& look) const;
    [[nodiscard]] std::optional<AuditFinding> judgeFit(const BodyLook& look, const std::vector<Node>& colliders);
    std::int64_t framesAtFault(const Looks& looks, const std::vector<Node>& colliders);
    double shareInCommon(const BodyLook& look, const std::vector<Node>& colliders);
    std::optional<BodyFault> suspectedFault(const Looks& looks);
    std::vector<Node> asRoundBody(ColliderKind kind, const RecordedBody& body, const Looks& looks, const Rect& artBox);
    std::vector<Node> trimmed(const RecordedBody& body, const Looks& looks, const Rect& artBox);

    CallGeometry& m_geometry;
    double m_allowance;
};

} // namespace hitscope
