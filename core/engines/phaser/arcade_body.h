#pragma once

#include "core/collision/options.h"
#include "core/engines/collider_edits.h"

// Where Arcade Physics puts the bodies of an object.
namespace hitscope::engines::phaser {

/// The options of `phaser-arcade`.
struct ArcadeRules {
    /// A node's negative scale stands for a negative scale, and not for flipX or flipY.
    bool mirrorsByScale = false;
    /// The game changes a body's offset whenever it mirrors the sprite.
    bool offsetFollows = false;
    /// Static bodies have been refreshed since their sprites were scaled or rotated.
    bool isRefreshed = true;
    /// For an experiment: static bodies lie where their sprites are, whatever left them behind.
    bool undoesStaleness = false;

    static ArcadeRules from(const OptionValues& values, Causes corrected = {});
};

/// A node as a game object.
struct ArcadeSprite {
    /// Its frame, in the node's own space.
    Rect frame{};
    /// As Phaser's Body takes them: the position, the scale with its sign, and the origin in the node's own space.
    Point position{};
    Point scale{1, 1};
    Point origin{};
    /// The node's own placement, which has no matrix.
    Placement pose{};
    bool isStatic = false;
    bool isInContainer = false;

    static ArcadeSprite of(const Scene& scene, NodeId id, const ArcadeRules& rules);

    [[nodiscard]] bool isScaledOrRotated() const
    {
        return std::abs(pose.scale.x) != 1 || std::abs(pose.scale.y) != 1 || pose.rotation != 0;
    }
    /// The offset that puts a body on `box`, or on its mirror image along each axis on which the sprite is mirrored.
    [[nodiscard]] Point offsetThatFollows(const Rect& box) const;
    /// The top left corner of the frame, from which a static body's offset counts once it is refreshed.
    [[nodiscard]] Point staticCorner() const;
};

struct ArcadeBody {
    /// Why a static body is not where its sprite is.
    enum class Staleness { None, NotRefreshed, LeftBehind, InContainer };

    NodeId node = NodeId::Stage;
    /// Null if the body is the frame or a whole tile. It refers to the scene.
    const Node* collider = nullptr;
    std::size_t index = 0;
    /// Its position, width and height.
    Rect box{};
    bool isCircle = false;
    /// Of a circle: half its width and height, which Phaser rounds down. The first is its radius.
    Point half{};
    bool isTile = false;
    bool isEnabled = true;
    std::uint32_t category = ColliderTraits::allLayers;
    std::uint32_t mask = ColliderTraits::allLayers;
    Staleness staleness = Staleness::None;

    [[nodiscard]] Circle circle() const { return {box.topLeft() + half, half.x}; }
};

/// One body for a sprite, and one for each sprite or colliding tile of a group that holds colliders or tiles.
///
/// A collider gives the arguments of setSize and setOffset, or of setCircle, so it neither rotates nor flips with its
/// node. One whose own placement undoes the node's rotation and flip is taken where it lies, as in a recorded frame.
std::vector<ArcadeBody> arcadeBodiesOf(const Scene& scene, NodeId object, const ArcadeRules& rules);

/// The geometry alone. Boxes that only touch miss, and a circle that touches hits unless `touchingHits` is off.
bool bodiesIntersect(const ArcadeBody& a, const ArcadeBody& b, bool touchingHits = true);

/// What keeps two bodies apart wherever they lie.
Causes blockersBetween(const ArcadeBody& a, const ArcadeBody& b);

} // namespace hitscope::engines::phaser
