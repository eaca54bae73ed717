#pragma once

#include "core/analysis/colliders/convex_pieces.h"
#include "core/geometry/polyline.h"
#include "core/scene/collider.h"
#include "core/scene/sprite_edits.h"

#include <stop_token>

namespace hitscope {

struct FitOptions {
    enum class Kind { Box, Circles, Hull, Polygon, Capsule };

    Kind kind = Kind::Polygon;
    /// The most circles.
    int circles = 8;
    /// How far a polygon's outline may stray from the art's, in local units.
    double error = 1;
    /// From 3 up, a hull or a polygon is split into convex pieces of at most so many corners.
    int mostCorners = 0;
    /// No convex piece is thinner.
    double leastWidth = box2dLeastWidth;
    /// A box, one circle or a capsule that adds and leaves out the least area, and not one that covers all the art.
    bool isBest = false;

    [[nodiscard]] bool hasBestFit() const { return kind != Kind::Hull && kind != Kind::Polygon; }

    friend bool operator==(const FitOptions&, const FitOptions&) = default;
};

/// In the order of FitOptions::Kind.
inline constexpr std::array<std::string_view, 5> fitKindNames{"box", "circles", "hull", "polygon", "capsule"};

/// How colliders depart from the art, in their node's local space.
struct FitError {
    Polygons added{};
    Polygons leftOut{};
    double addedArea = 0;
    double leftOutArea = 0;
    double artArea = 0;

    /// What is added and left out, as a share of the art.
    [[nodiscard]] double share() const { return (addedArea + leftOutArea) / std::max(artArea, 1.0); }
};

/// Colliders for a node's solid art, as its own mask clips it, and even if it is hidden. None if it has no such art.
/// Outlines are wound clockwise on screen. These functions fail if art is missing.
Result<std::vector<Node>> fitColliders(const Scene& scene, NodeId id, const FitOptions& options,
                                       const std::stop_token& stop = {});

Result<FitError> measureFit(const Scene& scene, NodeId id, const std::vector<Node>& colliders,
                            const std::stop_token& stop = {});

/// Indices into a sprite's frames.
using FrameIndices = std::vector<std::size_t>;

/// The frames on which a scope's colliders are in force. None for a node's own.
FrameIndices framesIn(const Scene& scene, const ColliderScope& scope);

/// One set of colliders for all these frames: it covers each, or fits them best taken together.
Result<std::vector<Node>> fitAcrossFrames(const Scene& scene, SpriteId sprite, const FrameIndices& frames,
                                          const FitOptions& options, const std::stop_token& stop = {});

/// The same for a body whose sprite is a node inside it, in the body's space. See framesWornBy.
Result<std::vector<Node>> fitBodyAcrossFrames(const Scene& scene, NodeId body, const std::vector<FrameRef>& frames,
                                              const FitOptions& options, const std::stop_token& stop = {});

/// Puts a fit in the place of a scope's body, whose name and traits it takes over. Attack boxes, sensors and colliders
/// with other traits stay. A fit across frames also replaces those of the frames' own that have no name and no traits.
void applyFit(Scene& scene, const ColliderScope& scope, std::vector<Node> fit);

struct FrameFit {
    std::size_t frame = 0;
    std::size_t colliders = 0;
    /// Without its outlines.
    FitError error{};
};

/// How the colliders in force on each frame fit its art, worst first. Frames whose art is missing are left out.
Result<std::vector<FrameFit>> rankFrames(const Scene& scene, SpriteId sprite, const std::stop_token& stop = {});
/// The same for the colliders of a body, on the frames that it wears.
Result<std::vector<FrameFit>> rankFramesOfBody(const Scene& scene, NodeId body, const std::stop_token& stop = {});

} // namespace hitscope
