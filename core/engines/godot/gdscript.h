#pragma once

#include "core/scene/collider.h"

// Changes to a body, as statically typed GDScript for that body's own script.
namespace hitscope::engines::godot {

/// The lines under a comment that says where they go. Empty without lines.
std::string inScriptOf(std::string_view bodyName, const std::vector<std::string>& lines);

/// The child node that holds a collider, as in `$CollisionShape2D`. Nothing of its name can end up as code.
std::string shapeNodeOf(const Node& collider);

/// The lines that turn one list of a body's colliders into another. `origin` is the body's, in the colliders' space.
std::vector<std::string> linesToReshape(const std::vector<Node>& before, const std::vector<Node>& after, Point origin);

} // namespace hitscope::engines::godot
