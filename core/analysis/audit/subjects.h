#pragma once

#include "core/analysis/audit/audit.h"
#include "core/analysis/colliders/collider_role.h"

// A scene as the audit sees it: each pairing of art and colliders once, with the nodes that show it.
namespace hitscope::audit {

/// A segment, or a stroke without a fill.
bool isLine(const Node& collider);

struct Subject {
    /// In local space.
    Figure art{};
    /// All that are in force.
    std::vector<Node> colliders{};
    /// Those of them that stand for the art: switched on, with an area, and neither attack boxes nor sensors.
    std::vector<Node> body{};
    FrameRef frame{};
    /// Whether all its colliders come from the sprite. Otherwise each of `uses` holds some.
    bool isFrame = false;
    bool isTile = false;
    /// Of a body: its kind. A body with an animated sprite has a subject for each frame, and they follow each other.
    BodyTraits::Kind kind = BodyTraits::Kind::Unspecified;
    NodeIds uses{};
    /// The first use, or else a node that shows another frame of the sprite. One tile never stands for another.
    std::optional<NodeId> example{};
    /// World pixels for each local one, at the largest use.
    double scale = 0;
    /// Whether any use is drawn.
    bool isSeen = false;

    /// Null unless the art is one image.
    [[nodiscard]] const Bitmap* bitmap() const;
    [[nodiscard]] bool isArtMissing() const;
    /// Lines and colliders that are switched off count.
    [[nodiscard]] bool hasBodyCollider() const;
    [[nodiscard]] std::int64_t count() const { return std::max<std::int64_t>(1, std::ssize(uses)); }
    [[nodiscard]] std::vector<ColliderScope> holders() const;
};

struct Subjects {
    /// A leaf of the scene.
    struct Use {
        NodeId node;
        std::size_t subject;
    };

    std::vector<Subject> all{};
    /// The index of each sprite's first frame. Its others follow.
    std::map<SpriteId, std::size_t> firstFrame{};
    /// By parent.
    std::map<NodeId, std::vector<Use>> leaves{};
};

Subject subjectWith(Figure art, std::vector<Node> colliders);
Subjects subjectsOf(const Scene& scene);
/// One node's art, with all the colliders that are in force on it.
Subject subjectOf(const Scene& scene, NodeId id);

/// Equal lists have equal hashes.
std::uint64_t hashOfColliders(const std::vector<Node>& colliders);

/// `finding` with its place, nodes, count and holders set from the subject.
AuditFinding placedAt(const Scene& scene, const Subject& subject, AuditFinding finding);
/// Makes a finding stand for another subject too.
void extendTo(AuditFinding& finding, const Subject& subject);

/// "3.5 px"
std::string inPixels(double distance);

} // namespace hitscope::audit
