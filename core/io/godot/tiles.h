#pragma once

#include "core/io/godot/textures.h"
#include "core/io/godot/tile_cells.h"
#include "core/scene/sprite.h"

namespace hitscope::tscn {

/// Where a tile type's polygons are written.
struct TileOrigin {
    /// The TileSetAtlasSource.
    const Section* source = nullptr;
    /// What the keys of the tile's properties start with, as in "3:1/0/". A collider's name continues it.
    std::string prefix{};
    /// From the local space of a node that shows the tile to that of its polygons.
    Matrix toPolygons{};
};

using TileOrigins = std::map<std::pair<SpriteId, std::uint32_t>, TileOrigin>;

/// Adds the cells of tile maps to a scene. Each atlas of a TileSet becomes a sprite, with the tiles that are in use.
class Tiles {
public:
    Tiles(Scene& scene, TileOrigins& origins, Textures& textures, Reading& reading)
        : m_scene(scene), m_origins(origins), m_textures(textures), m_reading(reading)
    {
    }

    /// Does nothing unless `node` is a TileMapLayer or a TileMap.
    void addCells(const TreeNode& node, NodeId group);

private:
    struct TileType {
        FrameRef frame{};
        /// From its picture to its cell's centre, before the cell's own flips.
        Matrix toCell{};
    };
    struct Atlas {
        Resource source;
        std::optional<Picture> picture{};
        SpriteId sprite = SpriteId::None;
        /// By the name of the frame. Nothing for a tile that the atlas lacks.
        std::map<std::string, std::optional<TileType>> types{};
    };

    void addLayer(const TreeNode& node, const Object& tileSet, const TileLayer& layer, NodeId group);
    Atlas* atlasOf(const TreeNode& node, const Object& tileSet, int source);
    std::optional<TileType> typeOf(const TreeNode& node, const Object& tileSet, Atlas& atlas, const TileCell& cell);
    FrameRef addFrame(Atlas& atlas, SpriteFrame frame);

    Scene& m_scene;
    TileOrigins& m_origins;
    Textures& m_textures;
    Reading& m_reading;
    /// By the TileSet, the source's id, and whether the layer collides. Nothing for a source that is no atlas.
    std::map<std::tuple<const Section*, int, bool>, std::optional<Atlas>> m_atlases;
};

} // namespace hitscope::tscn
