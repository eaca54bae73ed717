#pragma once

#include "core/analysis/judge.h"
#include "core/scene/sprite_edits.h"

// What is wrong with the colliders of a scene. docs/audit.md states the rules.
namespace hitscope {

enum class AuditCause {
    Shifted,
    NotFlipped,
    NotScaled,
    SticksOut,
    Missing,
    Gap,
    Sliver,
    BadShape,
    // The rest are only ever notes.
    Smaller,
    Loose,
    NotBody,
    Decoration,
    NoTransparency,
    FaintFill,
};

/// "shifted", "not-flipped" and so on.
std::string idOf(AuditCause cause);
/// "Shifted", "Not flipped" and so on.
std::string titleOf(AuditCause cause);
/// The ids of the causes that can be faults.
std::vector<std::string> auditFaultIds();

/// A move, flip or scale that puts colliders on their art, or else a new fit.
struct Correction {
    /// In the local space of the colliders' node.
    Matrix map{};
    std::vector<ColliderScope> scopes{};
    /// If there are any, they replace the colliders of each scope.
    std::vector<Node> refitted{};
};

/// One cause at one place, however many nodes and frames show it.
struct AuditFinding {
    AuditCause cause = AuditCause::Shifted;
    /// The wrong answer that it leads to, if that is known.
    std::optional<Verdict> verdict{};
    /// In world pixels.
    double worst = 0;
    std::string text{};
    /// Empty for most notes.
    std::string remedy{};
    std::optional<Correction> correction{};

    /// A node's path, or a sprite's name and its frame.
    std::string place{};
    /// A node at which to look. It may show another frame of the sprite. Nothing if no node shows the sprite.
    std::optional<NodeId> a{};
    /// The neighbouring tile, where one plays a part.
    std::optional<NodeId> b{};
    /// The frame on which it is worst.
    FrameRef frame{};
    /// The nodes that show it, and the frames that no node shows. For a gap, the seams.
    std::int64_t count = 0;
    /// The frames and nodes that hold the colliders, or lack them.
    std::vector<ColliderScope> holders{};
};

struct Audit {
    static constexpr double defaultAllowance = 2;

    /// Both worst first. A note is something that is usually meant.
    std::vector<AuditFinding> findings{};
    std::vector<AuditFinding> notes{};
    /// Sentences on what could not be judged.
    std::vector<std::string> blindSpots{};
    /// How many different frames, tile types and objects have colliders.
    std::int64_t audited = 0;
};

/// Errors of at most `allowance` world pixels are left out. The result is incomplete if `stop` is triggered.
Audit auditColliders(const Scene& scene, double allowance = Audit::defaultAllowance, const std::stop_token& stop = {},
                     const std::function<void(double)>& progress = {});

/// The finding on one node whose colliders can be moved, flipped or scaled onto its art, if they can.
std::optional<AuditFinding> misplacementOf(const Scene& scene, NodeId owner, const std::stop_token& stop = {});

/// Attack boxes and sensors stay where they are.
void applyCorrection(Scene& scene, const Correction& correction);

} // namespace hitscope
