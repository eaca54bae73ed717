#pragma once

#include "core/io/godot/node_tree.h"

// What Godot's classes of node are, and what of them Hitscope does not read.
namespace hitscope::tscn {

/// Only the first two have a place on the canvas, and pass it on to their children.
enum class NodeKind { Node2D, Control, CanvasLayer, Other };

NodeKind kindOf(const TreeNode& node);

/// Warns of each thing on this node that changes art or collisions and is not read.
void warnOfUnread(const TreeNode& node, Reading& reading);

} // namespace hitscope::tscn
