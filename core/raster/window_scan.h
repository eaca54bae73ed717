#pragma once

#include "core/raster/window_search.h"

// The last step of a search for any one hit: it looks up every pixel of the small cells that are left.
namespace hitscope {

/// Cells are scanned in square tiles, and may be up to two tiles wide and high.
inline constexpr int scannedTileSide = 8;
inline constexpr int longestScannedCell = 2 * scannedTileSide;

/// 4 × 4 cells of one size. Bit 4 × row + column stands for a cell.
struct CellGrid {
    int left;
    int top;
    int cellWidth;
    int cellHeight;

    [[nodiscard]] int centreX(int cell) const { return left + (cell & 3) * cellWidth + (cellWidth >> 1); }
    [[nodiscard]] int centreY(int cell) const { return top + (cell >> 2) * cellHeight + (cellHeight >> 1); }
    /// The part of a cell that lies in `area`, whose corner is the grid's.
    [[nodiscard]] PixelRect pixelsOf(int cell, const PixelRect& area) const
    {
        const int x = left + (cell & 3) * cellWidth;
        const int y = top + (cell >> 2) * cellHeight;
        return {x, y, std::min(x + cellWidth, area.right), std::min(y + cellHeight, area.bottom)};
    }
};

/// Some cells of an area.
struct ChosenCells {
    PixelRect area;
    CellGrid grid;
    /// Those in the low 16 bits come first, and then those in the high 16.
    unsigned cells;
};

/// Whether the window lies within the range of scanCells' fixed-point numbers.
inline bool canScan(const FieldView& view, const PixelRect& window)
{
    const Matrix& map = view.fromPixels;
    const double right = std::abs(map.a) + std::abs(map.b);
    const double down = std::abs(map.c) + std::abs(map.d);
    return right + down < 100 &&
           std::abs(map.tx) + std::abs(map.ty) + right * window.width() + down * window.height() < 0x1p17;
}

/// Looks up every pixel of the cells in both silhouettes. At the first one that `search.isHit` accepts, it sets
/// `search.found` and returns true. canScan must hold for both views.
bool scanCells(const FieldView& a, const FieldView& b, const PixelRect& window, const ChosenCells& chosen,
               WindowSearch& search);

} // namespace hitscope
