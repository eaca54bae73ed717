#pragma once

#include "core/scene/scene.h"

namespace hitscope {

/// `after`, with what the user changed between the import `before` and `scene`: shapes, places, frames, and nodes that
/// were added or deleted. Where both changed a node's place, Godot's counts. Fails if both changed a body's shapes, in
/// different ways.
Result<Scene> withGodotSceneReloaded(const Scene& scene, const Scene& before, const Scene& after);

/// `scene`, with the shapes that changed between two imports of the Godot scene at `root`, and with the link of the
/// later one. A shape that `scene` has otherwise than both stays as it is, and every node keeps its id.
Scene withGodotShapesOf(Scene scene, NodeId root, const Scene& before, const Scene& after);

namespace tscn {

/// The children of a group by name.
std::map<std::string_view, NodeId> childrenByNameOf(const Scene& scene, NodeId group);

/// Whether both lists have the same switches and the same outlines, to within what a file's rounding loses.
bool areAlike(const std::vector<Node>& first, const std::vector<Node>& second);

/// The frame of `searched` that is the same tile of the same atlas as `frame` of `holder`, or none.
FrameRef sameTileIn(const Scene& searched, const Scene& holder, FrameRef frame);

/// Each tile type of the scene.
std::vector<FrameRef> tileTypesOf(const Scene& scene);

} // namespace tscn
} // namespace hitscope
