#pragma once

#include "core/analysis/audit/audit.h"
#include "core/analysis/recorded/site_tally.h"

namespace hitscope {

/// One way in which art lay on a body, such as one frame of an animation.
struct BodyLook {
    /// The body with its art as it was first seen, and the frame and the name that it then had.
    CallSide side{};
    std::size_t frame = 0;
    std::string name{};
    /// How many calls that frame has.
    std::size_t callsInFrame = 0;
    /// The frames on which it was seen, once for each object.
    std::int64_t seen = 0;
    /// What the rules for a scene's colliders say of it. That is slow, so it is found when it is first needed.
    mutable std::optional<std::optional<AuditFinding>> fit{};
};

/// The looks that one body must fit together: those of one animation, with one flip and about one rotation.
struct BodyState {
    struct Key {
        /// None where the body follows a suspicion, since its shapes may then differ in every frame.
        BodyId body = BodyId::None;
        std::string animation{};
        bool isFlipped = false;
        /// Of the art against the body, in eighths of a turn.
        int turn = 0;

        friend bool operator==(const Key&, const Key&) = default;
        friend bool operator<(const Key& p, const Key& q)
        {
            return std::tie(p.body, p.animation, p.isFlipped, p.turn) <
                   std::tie(q.body, q.animation, q.isFlipped, q.turn);
        }
    };
    struct WrongCall {
        Call call{};
        /// Whether this body is its side B.
        bool isB = false;
    };

    /// By a hash of the pictures and their poses. Past a limit, new ones only add to `artBox`.
    std::map<std::size_t, BodyLook> looks{};
    /// Of the solid art of all its looks, in the body's own space.
    std::optional<Rect> artBox{};
    /// The wrong answers that are more this body's doing than the other's.
    CauseTally wrongHits{};
    CauseTally wrongMisses{};
    /// The first few thousand of both kinds.
    std::vector<WrongCall> wrongCalls{};
    /// The frames on which it was seen, once for each object.
    std::int64_t seen = 0;
};

/// All that has been seen of the bodies that come from one place in the game.
struct BodyTally {
    /// The line that gives the body, or else the object's name.
    using Place = std::pair<SiteId, std::string>;

    std::map<BodyState::Key, BodyState> states{};
};

} // namespace hitscope
