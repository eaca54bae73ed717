#pragma once

#include "core/raster/image.h"

namespace hitscope {

/// For each cell of a grid, how many king's moves away the nearest marked cell is, up to 255.
class DistanceField {
public:
    /// The cells of `area` in which `values` reaches `threshold` are marked. Its corner becomes cell (0, 0).
    DistanceField(const AlphaPlane& values, int threshold, const PixelRect& area);

    /// The field of blocks of `side` × `side` cells, each marked if one of its cells is.
    [[nodiscard]] DistanceField ofBlocks(int side) const;

    [[nodiscard]] int width() const { return m_width; }
    [[nodiscard]] int height() const { return m_height; }
    /// Row by row, with three spare bytes at the end, so that any cell can be read as part of a 32-bit word.
    [[nodiscard]] const std::uint8_t* cells() const { return m_cells.data(); }
    [[nodiscard]] int at(int x, int y) const { return cells()[static_cast<std::ptrdiff_t>(y) * m_width + x]; }
    [[nodiscard]] std::int64_t bytes() const { return std::ssize(m_cells); }

private:
    int m_width;
    int m_height;
    std::vector<std::uint8_t> m_cells;
};

} // namespace hitscope
