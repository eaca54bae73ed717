#pragma once

#include "core/io/godot/node_tree.h"
#include "core/io/godot/text_edits.h"

namespace hitscope::tscn {

/// A sentence for each edited section that several nodes of the tree use, and for each edited file that other scenes
/// of the project use.
std::vector<std::string> sharingWarnings(const std::vector<PropertyEdit>& edits, const TreeNode& root,
                                         Project& project);

/// "a, b, c and 4 more"
std::string listOfSome(std::vector<std::string> names);

} // namespace hitscope::tscn
