#include "core/io/godot/tile_cells.h"

#include "core/support/text.h"

#include <QtEndian>

namespace hitscope::tscn {
namespace {

/// Six numbers of 16 bits.
constexpr qsizetype bytesPerCell = 12;

std::vector<TileCell> cellsIn(const Value& data, bool hasVersion)
{
    const QByteArray bytes = data.bytes();
    const qsizetype start = hasVersion && !bytes.isEmpty() ? 2 : 0;
    if (bytes.size() < start || (bytes.size() - start) % bytesPerCell != 0) {
        data.fail("the tile data is cut short: its " + formatCount(bytes.size(), "byte") + " end inside a cell");
    }
    if (start > 0 && qFromLittleEndian<quint16>(bytes.data()) != 0) {
        data.fail("the tile data is in a format that is newer than Hitscope knows");
    }
    // Of two entries for one cell, the later counts.
    std::map<std::pair<int, int>, TileCell> byPlace;
    for (qsizetype at = start; at < bytes.size(); at += bytesPerCell) {
        const auto field = [&](qsizetype index) { return qFromLittleEndian<qint16>(bytes.data() + at + 2 * index); };
        const int flags = field(5);
        const TileCell cell{field(0),
                            field(1),
                            field(2),
                            field(3),
                            field(4),
                            flags & 0xFFF,
                            tileFlips((flags & 0x1000) != 0, (flags & 0x2000) != 0, (flags & 0x4000) != 0)};
        byPlace[{cell.row, cell.column}] = cell;
    }
    std::vector<TileCell> cells;
    for (const auto& [place, cell] : byPlace) {
        if (cell.source != -1) {
            cells.push_back(cell);
        }
    }
    return cells;
}

/// The cell's place in cells, for a grid whose rows are offset from each other. `layout` is a TileSet.TileLayout.
Point offsetCell(int layout, int column, int row)
{
    const double x = column;
    const double y = row;
    const bool isOdd = row % 2 != 0;
    const std::array<Point, 6> byLayout{{{x + (isOdd ? 0.5 : 0), y},
                                         {x + (isOdd ? 0 : 0.5), y},
                                         {x + y / 2, y},
                                         {x / 2, 2 * y + x},
                                         {(x + y) / 2, y - x},
                                         {(x - y) / 2, y + x}}};
    return byLayout.at(static_cast<std::size_t>(layout));
}

} // namespace

std::vector<TileLayer> tileLayersOf(const TreeNode& node)
{
    std::vector<TileLayer> layers;
    const auto add = [&](const std::string& prefix, const Value& data) {
        const bool isEnabled = node.boolean(prefix + "enabled", true);
        layers.push_back({prefix, isEnabled ? cellsIn(data, prefix.empty()) : std::vector<TileCell>()});
    };
    if (node.type == "TileMapLayer" && node.has("tile_map_data")) {
        add("", *node.find("tile_map_data"));
    }
    if (node.type == "TileMap") {
        std::map<double, std::pair<std::string, Value>> byNumber;
        for (const auto& [key, value] : node.under("layer_")) {
            const std::string number = key.substr(0, key.find('/'));
            if (key == number + "/tile_data" && parseNumber(number)) {
                byNumber.try_emplace(*parseNumber(number), "layer_" + number + "/", value);
            }
        }
        if (node.has("tile_data") || (!byNumber.empty() && node.integer("format", 2) != 2)) {
            node.sections.back()->fail("this TileMap holds its cells as Godot 3 did; save the scene in Godot 4");
        }
        for (const auto& [number, layer] : byNumber) {
            add(layer.first, layer.second);
        }
    }
    return layers;
}

Point centreOfCell(const Object& tileSet, const TileCell& cell)
{
    // Square, isometric, half-offset square and hexagon: how far apart their offset rows are.
    constexpr std::array rowSteps{1.0, 0.5, 1.0, 0.75};
    // With offset columns in place of rows, the layouts that run right and down change places.
    constexpr std::array transposedLayouts{0, 1, 3, 2, 5, 4};
    const auto shape = static_cast<std::size_t>(tileSet.integer("tile_shape", 0, 0, 3));
    const int layout = tileSet.integer("tile_layout", 0, 0, 5);
    Point place{static_cast<double>(cell.column), static_cast<double>(cell.row)};
    if (shape != 0 && tileSet.integer("tile_offset_axis", 0, 0, 1) == 0) {
        place = offsetCell(layout, cell.column, cell.row);
        place.y *= rowSteps.at(shape);
    } else if (shape != 0) {
        const Point swapped = offsetCell(transposedLayouts.at(static_cast<std::size_t>(layout)), cell.row, cell.column);
        place = {swapped.y * rowSteps.at(shape), swapped.x};
    }
    const Point size = tileSet.point("tile_size", {16, 16});
    return {(place.x + 0.5) * size.x, (place.y + 0.5) * size.y};
}

Matrix tileFlips(bool horizontal, bool vertical, bool transposed)
{
    return Matrix::scaling(horizontal ? -1 : 1, vertical ? -1 : 1) * (transposed ? Matrix{0, 1, 1, 0, 0, 0} : Matrix{});
}

std::vector<SceneTile> sceneTilesOf(const TreeNode& node, Reading& reading)
{
    const auto tileSet = node.type.starts_with("TileMap") ? reading.resource(node, "tile_set") : std::nullopt;
    std::map<std::string, Resource> collections;
    for (const auto& [id, reference] : tileSet ? tileSet->under("sources/") : Values()) {
        if (auto source = reading.resource(reference); source && source->type == "TileSetScenesCollectionSource") {
            collections.emplace(id, std::move(*source));
        }
    }
    std::vector<SceneTile> tiles;
    for (const TileLayer& layer : collections.empty() ? std::vector<TileLayer>() : tileLayersOf(node)) {
        for (const TileCell& cell : layer.cells) {
            const auto source = collections.find(std::to_string(cell.source));
            const std::string key = "scenes/" + std::to_string(cell.alternative) + "/scene";
            if (source == collections.end() || !source->second.has(key)) {
                continue;
            }
            if (cell.flips != Matrix{}) {
                reading.warn(node, "a tile that is a scene is shown without its cell's flips");
            }
            reading.countNodes(1, *node.sections.front());
            tiles.push_back({cell.name(), centreOfCell(*tileSet, cell), *source->second.find(key)});
        }
    }
    return tiles;
}

} // namespace hitscope::tscn
