#pragma once

#include "core/io/godot/textures.h"
#include "core/scene/scene.h"

// The art of Polygon2D and Line2D, and the places and plain art of controls. Art is in its node's own space.
namespace hitscope::tscn {

std::optional<Node> artOfPolygon(const TreeNode& node, Reading& reading);
std::optional<Node> artOfLine(const TreeNode& node, Reading& reading);

/// From its anchors and offsets. A container's layout and a control's least size are not taken into account.
Placement placementOfControl(const TreeNode& control, const Project& project);
/// Nothing unless it is a ColorRect or a TextureRect.
std::optional<Node> artOfControl(const TreeNode& control, Textures& textures, Reading& reading);

} // namespace hitscope::tscn
