#include "core/raster/distance_field.h"

namespace hitscope {
namespace {

constexpr int far = 255;

/// Lowers each cell of a row to one more than its neighbours in the row before and behind it in this one. `step` is
/// the direction of travel, and both pointers are at the cell where it starts.
void relaxRow(std::uint8_t* row, const std::uint8_t* before, int width, std::ptrdiff_t step)
{
    int behind = far;
    int diagonal = far;
    int straight = before != nullptr ? *before : far;
    for (std::ptrdiff_t x = 0; x < width; ++x) {
        const int ahead = before != nullptr && x + 1 < width ? before[(x + 1) * step] : far;
        behind = std::min(std::min<int>(row[x * step], std::min({diagonal, straight, ahead}) + 1), behind + 1);
        row[x * step] = static_cast<std::uint8_t>(behind);
        diagonal = straight;
        straight = ahead;
    }
}

} // namespace

DistanceField::DistanceField(const AlphaPlane& values, int threshold, const PixelRect& area)
    : m_width(area.width()), m_height(area.height()), m_cells(static_cast<std::size_t>(area.area()) + 3)
{
    const std::ptrdiff_t stride = m_width;
    for (int y = 0; y < m_height; ++y) {
        const std::uint8_t* source = &values.at(area.left, area.top + y);
        std::uint8_t* row = m_cells.data() + y * stride;
        std::transform(source, source + stride, row, [threshold](int value) { return value >= threshold ? 0 : far; });
        relaxRow(row, y > 0 ? row - stride : nullptr, m_width, 1);
    }
    for (int y = m_height - 1; y >= 0; --y) {
        std::uint8_t* last = m_cells.data() + (y + 1) * stride - 1;
        relaxRow(last, y + 1 < m_height ? last + stride : nullptr, m_width, -1);
    }
}

DistanceField DistanceField::ofBlocks(int side) const
{
    AlphaPlane marked((m_width + side - 1) / side, (m_height + side - 1) / side);
    for (int y = 0; y < m_height; ++y) {
        // No cell nearer than a cell's own distance is marked.
        for (int x = 0; x < m_width;) {
            const int distance = at(x, y);
            if (distance == 0) {
                marked.at(x / side, y / side) = 1;
            }
            x += distance > 0 ? distance : side - x % side;
        }
    }
    return {marked, 1, marked.area()};
}

} // namespace hitscope
