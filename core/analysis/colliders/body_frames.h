#pragma once

#include "core/scene/sprite_edits.h"

// A body whose shapes are its own, while the frames are those of a sprite inside it, as in Godot.
namespace hitscope {

/// Whether the node is a group with a kind of body and with colliders.
bool isBodyGroup(const Node& node);

/// The node that shows the frames of `id`. That is `id` itself if it shows a sprite. For a body, it is the largest
/// visible node inside that shows an animated sprite, other than those of further bodies.
std::optional<NodeId> frameHolderOf(const Scene& scene, NodeId id);

/// The frames that a body's colliders must suit: the one that is shown, and all that are in an animation.
std::vector<FrameRef> framesWornBy(const Scene& scene, NodeId body);

/// The scene with the frame shown on the frame holder of `id`, which must have one.
Scene withFrameShown(Scene scene, NodeId id, FrameRef frame);

/// The nearest body, from `id` up, if `id` has no colliders of its own. Otherwise `id`.
NodeId colliderOwnerOf(const Scene& scene, NodeId id);

} // namespace hitscope
