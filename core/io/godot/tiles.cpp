#include "core/io/godot/tiles.h"

#include "core/io/godot/scene_link.h"
#include "core/io/godot/shapes.h"
#include "core/scene/node_path.h"

#include <QFileInfo>

namespace hitscope::tscn {
namespace {

std::string atlasPlaceOf(const TileCell& cell)
{
    return std::to_string(cell.atlasX) + ":" + std::to_string(cell.atlasY);
}

std::string tileKeyOf(const TileCell& cell)
{
    return atlasPlaceOf(cell) + "/" + std::to_string(cell.alternative);
}

/// In the space of the cell's centre. `flips` are applied to the corners, and so leave a one-way polygon's top up.
std::vector<Node> polygonsOfTile(const Object& tileSet, const Object& source, const std::string& prefix,
                                 const Matrix& flips)
{
    constexpr std::string_view ending = "/points";
    std::vector<Node> colliders;
    for (const auto& [key, value] : source.under(prefix + "physics_layer_")) {
        std::vector<Point> corners = key.ends_with(ending) ? value.points() : std::vector<Point>();
        const std::string layer = "physics_layer_" + key.substr(0, key.find('/'));
        if (corners.size() < 3 || !tileSet.has(layer + "/collision_layer")) {
            continue;
        }
        std::ranges::transform(corners, corners.begin(), [&](Point corner) { return flips.map(corner); });
        Node& collider = colliders.emplace_back(placedPolygon(corners, {}));
        collider.name = "physics_layer_" + key.substr(0, key.size() - ending.size());
        collider.traits = ColliderTraits{.layer = tileSet.layers(layer + "/collision_layer"),
                                         .collidesWith = tileSet.layers(layer + "/collision_mask"),
                                         .oneWay = source.boolean(prefix + collider.name + "/one_way", false)};
    }
    return colliders;
}

bool hasOneWayPolygon(const Object& source, const std::string& prefix)
{
    return std::ranges::any_of(source.under(prefix + "physics_layer_"), [](const auto& entry) {
        return entry.first.ends_with("/one_way") && entry.second.boolean();
    });
}

} // namespace

void Tiles::addCells(const TreeNode& node, NodeId group)
{
    const auto tileSet = node.type.starts_with("TileMap") ? m_reading.resource(node, "tile_set") : std::nullopt;
    if (!tileSet) {
        return;
    }
    if (!tileSet->asset.isEmpty()) {
        m_reading.warn(node, "a TileSet in a binary file is left out, with its tiles; save it as .tres");
        return;
    }
    if (tileSet->has("physics_layer_0/collision_layer") && node.boolean("collision_enabled", true)) {
        m_scene.edit(group).body = BodyTraits{.kind = BodyTraits::Kind::Static};
    }
    NamePool names;
    for (const auto& child : node.children) {
        names.reserve(child->name);
    }
    for (const TileLayer& layer : tileLayersOf(node)) {
        m_reading.countNodes(std::ssize(layer.cells), *node.sections.front());
        if (layer.prefix.empty()) {
            addLayer(node, *tileSet, layer, group);
        } else if (!layer.cells.empty()) {
            const std::string name = node.string(layer.prefix + "name");
            const Node holder{.name =
                                  names.take(checkName(name) ? name : layer.prefix.substr(0, layer.prefix.size() - 1)),
                              .alpha = alphaOf(node.color(layer.prefix + "modulate")) / 255.0};
            addLayer(node, *tileSet, layer, m_scene.add(group, holder));
        }
    }
}

void Tiles::addLayer(const TreeNode& node, const Object& tileSet, const TileLayer& layer, NodeId group)
{
    for (const TileCell& cell : layer.cells) {
        Atlas* atlas = atlasOf(node, tileSet, cell.source);
        const auto type = atlas != nullptr ? typeOf(node, tileSet, *atlas, cell) : std::nullopt;
        if (type && !node.childrenByName.contains(cell.name())) {
            const Matrix map = Matrix::translation(centreOfCell(tileSet, cell)) * cell.flips * type->toCell;
            m_scene.add(group, {.name = cell.name(),
                                .content = m_scene.sprite(type->frame.sprite).frames.at(type->frame.frame).bitmap,
                                .placement = Placement{}.matching(map),
                                .shows = type->frame});
        }
    }
}

Tiles::Atlas* Tiles::atlasOf(const TreeNode& node, const Object& tileSet, int source)
{
    const auto [entry, isNew] =
        m_atlases.try_emplace({tileSet.sections.front(), source, node.boolean("collision_enabled", true)});
    if (isNew) {
        auto found = m_reading.resource(tileSet, "sources/" + std::to_string(source));
        if (!found || !found->asset.isEmpty()) {
            m_reading.warn(node, "cells of source " + std::to_string(source) +
                                     " are left out: the TileSet lacks it, or has it in a binary file");
        } else if (found->type == "TileSetAtlasSource") {
            const auto picture = found->has("texture") ? m_textures.load(*found->find("texture"), node) : std::nullopt;
            entry->second = Atlas{std::move(*found), picture};
        }
    }
    return entry->second ? &*entry->second : nullptr;
}

std::optional<Tiles::TileType> Tiles::typeOf(const TreeNode& node, const Object& tileSet, Atlas& atlas,
                                             const TileCell& cell)
{
    const Object& source = atlas.source;
    const std::string prefix = tileKeyOf(cell) + "/";
    // Godot flips a one-way polygon's corners but not its direction, so such a cell needs a tile type of its own.
    const bool turnsOneWay = cell.flips.d != 1 && hasOneWayPolygon(source, prefix);
    const Matrix baked = turnsOneWay ? cell.flips : Matrix{};
    const std::string name = tileKeyOf(cell) + (turnsOneWay ? " facing " + describe(baked.map({1, 2})) : "");
    const auto [entry, isNew] = atlas.types.try_emplace(name);
    if (!isNew) {
        return entry->second;
    }
    if (!source.has(tileKeyOf(cell)) && source.under(prefix).empty()) {
        m_reading.warn(node, "cells whose tile is not in the TileSet are left out, as they are in Godot");
        return std::nullopt;
    }
    const std::string place = atlasPlaceOf(cell) + "/";
    if (source.has(place + "animation_frame_1/duration")) {
        m_reading.warn(node, "an animated tile is shown at its first frame");
    }
    const Point unit = source.point("texture_region_size", {16, 16});
    const Point gap = source.point("separation");
    const Point span = source.point(place + "size_in_atlas", {1, 1});
    const Point corner =
        source.point("margins") + Point{cell.atlasX * (unit.x + gap.x), cell.atlasY * (unit.y + gap.y)};
    const Point size{span.x * (unit.x + gap.x) - gap.x, span.y * (unit.y + gap.y) - gap.y};
    const Picture picture = atlas.picture ? m_textures.cut(*atlas.picture, corner, size, Beyond::Nothing, node)
                                          : Picture{m_textures.clearBitmap(), {}, size};
    // A tile's own flips and its texture origin move only its picture. A cell's flips move its polygons too.
    const Matrix toCell = Matrix::translation(-source.point(prefix + "texture_origin")) *
                          tileFlips(source.boolean(prefix + "flip_h", false), source.boolean(prefix + "flip_v", false),
                                    source.boolean(prefix + "transpose", false)) *
                          Matrix::translation(picture.corner - size / 2);
    SpriteFrame frame{name, picture.bitmap};
    if (node.boolean("collision_enabled", true)) {
        frame.colliders = polygonsOfTile(tileSet, source, prefix, baked);
    }
    for (Node& collider : frame.colliders) {
        collider.placement = Placement{}.matching(*(baked * toCell).inverse());
    }
    entry->second = TileType{addFrame(atlas, std::move(frame)), toCell};
    m_origins[{atlas.sprite, entry->second->frame.frame}] = {source.sections.front(), prefix, toCell};
    return entry->second;
}

FrameRef Tiles::addFrame(Atlas& atlas, SpriteFrame frame)
{
    if (atlas.sprite != SpriteId::None) {
        std::vector<SpriteFrame>& frames = m_scene.editSprite(atlas.sprite).frames;
        frames.push_back(std::move(frame));
        return {atlas.sprite, static_cast<std::uint32_t>(frames.size() - 1)};
    }
    const Section& section = *atlas.source.sections.front();
    const bool hasFile = atlas.picture && !atlas.picture->bitmap.source->isEmbedded();
    const QString file =
        hasFile ? QString::fromStdString(atlas.picture->bitmap.source->location) : section.file->path();
    const std::string stem = QFileInfo(file).completeBaseName().toStdString();
    const Value* id = section.attribute("id");
    atlas.sprite =
        m_scene.addSprite({.name = checkName(stem) ? stem : "tiles",
                           .frames = {std::move(frame)},
                           .tileset = TilesetLink{section.file->path().toStdString(), id != nullptr ? id->id() : ""},
                           .otherKeys = intendedKeysOf(atlas.source)});
    return {atlas.sprite, 0};
}

} // namespace hitscope::tscn
