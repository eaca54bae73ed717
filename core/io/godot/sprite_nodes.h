#pragma once

#include "core/io/godot/animations.h"
#include "core/io/godot/textures.h"
#include "core/scene/sprite.h"

namespace hitscope::tscn {

/// Turns Sprite2D and AnimatedSprite2D nodes into bitmaps, and adds their frames to a scene as sprites.
class SpriteNodes {
public:
    SpriteNodes(const TreeNode& root, Scene& scene, Textures& textures, Reading& reading);

    /// The node's art in its own space: the placement holds only the pivot and the flips. Nothing if it draws none.
    std::optional<Node> artOf(const TreeNode& node);

private:
    struct Frames {
        SpriteAsset sprite{};
        std::size_t shown = 0;
    };

    Frames framesOfAnimatedSprite(const TreeNode& node);
    /// `step` is an entry of an animation in SpriteFrames, and `speed` that animation's frames a second.
    SpriteFrame frameOfStep(const TreeNode& node, const Value& step, double speed);
    Frames framesOfSprite(const TreeNode& node);
    void addAnimation(const TreeNode& node, const AnimationTracks& animation, SpriteAsset& sprite);
    /// `state` is the node with the values that an animation gives it.
    std::optional<SpriteFrame> cellOf(const TreeNode& node, const Object& state, int index);
    [[nodiscard]] SpriteFrame frameOf(const Object& state, const Picture& picture) const;
    [[nodiscard]] Beyond repeatOf(const TreeNode& node) const;

    Scene& m_scene;
    Textures& m_textures;
    Reading& m_reading;
    TracksByNode m_tracks;
    bool m_snapsToPixels;
    /// By the text of the values that make the art, so that the instances of a scene share one sprite.
    std::map<std::vector<const char*>, std::optional<Node>> m_known;
};

} // namespace hitscope::tscn
