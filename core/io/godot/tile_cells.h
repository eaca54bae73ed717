#pragma once

#include "core/io/godot/node_tree.h"

// Which tile lies in which cell of a TileMapLayer, or of the TileMap that Godot had before 4.3.
namespace hitscope::tscn {

struct TileCell {
    int column = 0;
    int row = 0;
    int source = 0;
    /// In the source's atlas.
    int atlasX = 0;
    int atlasY = 0;
    /// Without the cell's own flips. In a collection of scenes, it is the scene's id.
    int alternative = 0;
    /// The cell's own flips, about its centre.
    Matrix flips{};

    /// "3,-1"
    [[nodiscard]] std::string name() const { return std::to_string(column) + "," + std::to_string(row); }
};

struct TileLayer {
    /// What the keys of its properties start with: nothing for a TileMapLayer, and "layer_0/" in a TileMap.
    std::string prefix{};
    std::vector<TileCell> cells{};
};

/// One for a TileMapLayer, several for a TileMap, and none for any other node. Layers that are not enabled have no
/// cells.
std::vector<TileLayer> tileLayersOf(const TreeNode& node);

/// In the layer's space, for every shape and layout of a TileSet.
Point centreOfCell(const Object& tileSet, const TileCell& cell);

/// A tile's or a cell's transposition, followed by its flips.
Matrix tileFlips(bool horizontal, bool vertical, bool transposed);

struct SceneTile {
    std::string name;
    Point centre;
    /// Refers to the PackedScene.
    Value scene;
};

/// The cells of a node whose tiles are scenes.
std::vector<SceneTile> sceneTilesOf(const TreeNode& node, Reading& reading);

} // namespace hitscope::tscn
