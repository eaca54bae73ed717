#pragma once

#include "core/io/godot/tiles.h"

namespace hitscope::tscn {

/// The name of the art of a node that has children too. Godot allows no colon in a name, so no child has it.
inline constexpr const char* ownArtName = ":art";

/// A Godot scene as Hitscope's, with the place in the files of each part. The project must outlive it.
struct ImportedScene {
    Scene scene{};
    NodeId root = NodeId::Stage;
    std::unique_ptr<TreeNode> tree{};
    /// Tiles, the layers of a TileMap and a node's own art have no entry.
    std::map<NodeId, const TreeNode*> nodes{};
    TileOrigins tiles{};
    std::vector<std::string> warnings{};
    std::set<QString> sources{};
};

/// Nodes that neither have nor hold art or shapes, such as timers, are left out. Throws a ReadFailure.
ImportedScene importScene(Project& project, const QString& path, MissingAssets missing);

} // namespace hitscope::tscn
