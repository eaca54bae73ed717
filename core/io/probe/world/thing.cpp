#include "core/io/probe/world/thing.h"

namespace hitscope::probe {

void Tiles::setChunk(int number, const std::vector<Tile>& tiles)
{
    constexpr double tilesAcrossABlock = 16;
    std::map<std::pair<int, int>, Block> blocks;
    for (const Tile& tile : tiles) {
        const double side = tilesAcrossABlock * std::max(1.0, tiles.front().kind->reach.width());
        Block& block = blocks[{toPixel(std::floor(tile.middle.x / side)), toPixel(std::floor(tile.middle.y / side))}];
        unite(block.box, tile.kind->reach.moved(tile.middle));
        block.tiles.push_back(tile);
    }
    std::vector<Block>& chunk = m_chunks[number] = {};
    for (auto& [place, block] : blocks) {
        chunk.push_back(std::move(block));
    }
}

std::vector<const Tile*> Tiles::near(const Rect& box) const
{
    std::vector<const Tile*> found;
    for (const auto& [number, blocks] : m_chunks) {
        for (const Block& block : blocks) {
            if (!intersection(block.box, box)) {
                continue;
            }
            for (const Tile& tile : block.tiles) {
                if (intersection(tile.kind->reach.moved(tile.middle), box)) {
                    found.push_back(&tile);
                }
            }
        }
    }
    return found;
}

} // namespace hitscope::probe
