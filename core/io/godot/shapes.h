#pragma once

#include "core/io/godot/node_tree.h"
#include "core/scene/scene.h"

// Bodies and areas, and their shapes as colliders.
namespace hitscope::tscn {

/// Tags of the colliders that stand for shapes which Hitscope has no kind for.
inline constexpr std::string_view separationRayTag = "separation ray";
inline constexpr std::string_view worldBoundaryTag = "world boundary";

/// Unspecified for a node that is neither a body nor an area.
BodyTraits::Kind bodyKindOf(const TreeNode& node);
BodyTraits bodyTraitsOf(const TreeNode& body);

/// Whether it is a CollisionShape2D or a CollisionPolygon2D.
bool isShapeNode(const TreeNode& node);

/// The colliders of one such node, in the space of its parent, each under the node's name. There are several where
/// the shape is a chain of segments.
std::vector<Node> collidersOfShapeNode(const TreeNode& node, Reading& reading);

/// A polygon in a space that `placement` maps, whose corners are kept as they are.
Node placedPolygon(const std::vector<Point>& corners, const Placement& placement);

} // namespace hitscope::tscn
