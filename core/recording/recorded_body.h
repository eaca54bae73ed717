#pragma once

#include "core/scene/collider.h"

namespace hitscope {

enum class BodyId : std::uint32_t { None = 0 };

/// The shapes that a physics engine tests in place of an object, in that object's own space.
struct RecordedBody {
    /// What the probe knows to have put the shapes out of place. The audit names it only if the art bears it out.
    struct Suspicion {
        /// The id of a cause.
        std::string cause{};
        std::string reason{};
        /// The remedy, as a sentence and as code, and the colliders that it gives.
        std::string remedy{};
        std::string code{};
        std::vector<Node> colliders{};
    };

    BodyId id = BodyId::None;
    std::vector<Node> colliders{};
    BodyTraits traits{};
    std::optional<Suspicion> suspicion{};
    /// For each collider, as straight lines. They are open for a segment.
    std::vector<Polylines> outlines{};
    /// Of all the colliders, switched on or not.
    Rect box{};

    static RecordedBody of(std::vector<Node> colliders, BodyTraits traits = {});

    /// A ray has no art: the player imagines it where it is.
    [[nodiscard]] bool isRay() const;
    [[nodiscard]] bool isSwitchedOn() const { return std::ranges::any_of(colliders, &Node::visible); }
};

} // namespace hitscope
