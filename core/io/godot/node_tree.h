#pragma once

#include "core/io/godot/reading.h"
#include "core/scene/placement.h"

namespace hitscope::tscn {

/// A node as Godot has it once a scene is instantiated.
struct TreeNode : Object {
    std::string name{};
    TreeNode* parent = nullptr;
    std::vector<std::unique_ptr<TreeNode>> children{};
    std::map<std::string, TreeNode*, std::less<>> childrenByName{};
    /// The signals of this node that a [connection] names.
    std::set<std::string> connectedSignals{};
    /// Of a scene that is a tile: the centre of its cell, from which its position counts.
    Point cellCentre{};

    /// With the root's name, as in "Player/Sprite2D".
    [[nodiscard]] std::string path() const;
    /// The node at a relative NodePath such as "../Sprite2D", "." or "%Sprite2D". Null if there is none.
    [[nodiscard]] const TreeNode* nodeAt(std::string_view relative) const;
};

/// The nodes of a scene, with its instances, its base scene and the scenes that are its tiles expanded. Throws a
/// ReadFailure.
std::unique_ptr<TreeNode> instantiate(const TextFile& scene, Reading& reading);

template <class Visit> void forEachTreeNode(const TreeNode& node, Visit&& visit)
{
    visit(node);
    for (const auto& child : node.children) {
        forEachTreeNode(*child, visit);
    }
}

/// A Node2D's position, rotation, scale and skew.
Placement placementOf(const TreeNode& node);

} // namespace hitscope::tscn
