#include "core/raster/window_search.h"

#include "core/raster/window_scan.h"

#include <bit>

// Highway compiles this file once for each instruction set, and picks the best when it is first called.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/raster/window_search.cpp"
#include <hwy/foreach_target.h>
// This must follow that.
#include "core/raster/lane_bits.inc"

HWY_BEFORE_NAMESPACE();
namespace hitscope::HWY_NAMESPACE {

constexpr int cellCount = 16;
alignas(64) constexpr std::array<float, cellCount> cellColumns{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
alignas(64) constexpr std::array<float, cellCount> cellRows{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};

struct CellSets {
    /// The cells that may hold solid art, and those of them whose centre seems to lie on it.
    unsigned near = 0;
    unsigned on = 0;
};

/// A FieldView of one of its two fields, in floats and in that field's cells, with whole numbers at their middles.
struct FloatView {
    FloatView(const DistanceField& field, const Matrix& map, const PixelRect& window)
        : cells(field.cells()), a(static_cast<float>(map.a)), b(static_cast<float>(map.b)),
          c(static_cast<float>(map.c)), d(static_cast<float>(map.d)), tx(static_cast<float>(map.tx - 0.5)),
          ty(static_cast<float>(map.ty - 0.5)), absA(std::abs(a)), absB(std::abs(b)), absC(std::abs(c)),
          absD(std::abs(d)), lastColumn(static_cast<float>(field.width() - 1)),
          lastRow(static_cast<float>(field.height() - 1)), width(static_cast<std::uint32_t>(field.width())),
          lastCell(width * static_cast<std::uint32_t>(field.height()) - 1),
          margin(0.5001F +
                 1e-6F * (std::abs(tx) + std::abs(ty) + (absA + absB) * static_cast<float>(window.width() + 3) +
                          (absC + absD) * static_cast<float>(window.height() + 3)))
    {
    }

    const std::uint8_t* cells;
    float a;
    float b;
    float c;
    float d;
    float tx;
    float ty;
    float absA;
    float absB;
    float absC;
    float absD;
    float lastColumn;
    float lastRow;
    std::uint32_t width;
    std::uint32_t lastCell;
    /// Half a cell, and several times the floats' rounding anywhere in the window.
    float margin;
};

struct SearchState {
    const FieldView& a;
    const FieldView& b;
    FloatView texelsOfA;
    FloatView texelsOfB;
    PixelRect window;
    WindowSearch& search;
    /// Whether small cells are scanned. A search for all hits does better by skipping what its box already holds.
    bool scans;
};

/// A CellGrid in floats: its first centre, counted from the window's corner, a cell's size, and its farthest pixel.
struct FloatGrid {
    float x;
    float y;
    float cellWidth;
    float cellHeight;
    float halfWidth;
    float halfHeight;
};

/// How far from a cell's centre, on each of the field's axes, the middle of a field cell under it can lie.
struct Reach {
    Reach(const FloatView& view, const FloatGrid& grid)
        : x(view.absA * grid.halfWidth + view.absC * grid.halfHeight + view.margin),
          y(view.absB * grid.halfWidth + view.absD * grid.halfHeight + view.margin), most(std::max(x, y))
    {
    }

    float x;
    float y;
    float most;
};

HWY_INLINE CellSets lookUpIn(const FloatView& view, const FloatGrid& grid, const Reach& reach)
{
    const hn::CappedTag<float, cellCount> floats;
    const hn::RebindToSigned<decltype(floats)> ints;
    const hn::RebindToUnsigned<decltype(floats)> words;
    const auto all = [&](float value) HWY_ATTR { return hn::Set(floats, value); };
    // Adding this rounds to a whole number, and leaves that in the low bits. It is far quicker than a conversion.
    constexpr float rounder = 0x1p23F;
    constexpr auto rounderBits = std::bit_cast<std::uint32_t>(rounder);
    CellSets sets;
    HWY_UNROLL(2)
    for (std::size_t i = 0; i < cellCount; i += hn::Lanes(floats)) {
        const auto column = hn::MulAdd(hn::Load(floats, cellColumns.data() + i), all(grid.cellWidth), all(grid.x));
        const auto row = hn::MulAdd(hn::Load(floats, cellRows.data() + i), all(grid.cellHeight), all(grid.y));
        const auto x = hn::MulAdd(column, all(view.a), hn::MulAdd(row, all(view.c), all(view.tx)));
        const auto y = hn::MulAdd(column, all(view.b), hn::MulAdd(row, all(view.d), all(view.ty)));
        // The nearest point among the field's middles is no farther from any of them than the point itself.
        const auto nearX = hn::Min(hn::Max(x, hn::Zero(floats)), all(view.lastColumn));
        const auto nearY = hn::Min(hn::Max(y, hn::Zero(floats)), all(view.lastRow));
        const auto cellX = hn::Add(nearX, all(rounder));
        const auto cellY = hn::Add(nearY, all(rounder));
        const auto offset = hn::Add(hn::Mul(hn::BitCast(words, cellY), hn::Set(words, view.width)),
                                    hn::Sub(hn::BitCast(words, cellX), hn::Set(words, rounderBits * (view.width + 1))));
        // Only a NaN can lead past the last cell.
        const auto read = hn::GatherOffset(ints, reinterpret_cast<const std::int32_t*>(view.cells),
                                           hn::BitCast(ints, hn::Min(offset, hn::Set(words, view.lastCell))));
        const auto distance = hn::ConvertTo(floats, hn::And(read, hn::Set(ints, 0xFF)));
        // A point reaches farther, in whole cells, the farther it lies from its own cell's middle.
        const auto offMiddle =
            hn::Max(hn::AbsDiff(nearX, hn::Sub(cellX, all(rounder))), hn::AbsDiff(nearY, hn::Sub(cellY, all(rounder))));
        const auto outX = hn::AbsDiff(x, nearX);
        const auto outY = hn::AbsDiff(y, nearY);
        const auto inReach = hn::Le(distance, hn::Add(offMiddle, all(reach.most)));
        sets.near |= bitsOf(floats, hn::And(inReach, hn::And(hn::Le(outX, all(reach.x)), hn::Le(outY, all(reach.y)))))
                     << i;
        sets.on |= bitsOf(floats, hn::Le(hn::Max(distance, hn::Max(outX, outY)), all(0.5F))) << i;
    }
    return sets;
}

HWY_NOINLINE CellSets lookUpBlocks(const FieldView& view, const FloatGrid& grid, const PixelRect& window)
{
    constexpr double toBlocks = 1.0 / Silhouette::blockSide;
    const Matrix& map = view.fromPixels;
    const FloatView blocks(
        view.silhouette->blocks,
        {map.a * toBlocks, map.b * toBlocks, map.c * toBlocks, map.d * toBlocks, map.tx * toBlocks, map.ty * toBlocks},
        window);
    return lookUpIn(blocks, grid, {blocks, grid});
}

HWY_INLINE CellSets lookUp(const FieldView& view, const FloatView& texels, const FloatGrid& grid,
                           const PixelRect& window)
{
    const Reach reach(texels, grid);
    return reach.most > 4 * Silhouette::blockSide ? lookUpBlocks(view, grid, window) : lookUpIn(texels, grid, reach);
}

/// Cuts an area into quarters, rounded up. For a scan they are rounded up to whole tiles.
HWY_INLINE CellGrid gridOver(const PixelRect& area, bool scans)
{
    const int spare = scans ? scannedTileSide - 1 : 0;
    const auto quarterOf = [spare](int pixels) { return (((pixels - 1) >> 2) | spare) + 1; };
    return {area.left, area.top, quarterOf(area.width()), quarterOf(area.height())};
}

/// The cells that start inside the area.
HWY_INLINE unsigned cellsIn(const CellGrid& grid, const PixelRect& area)
{
    const auto startsOf = [](std::int64_t cell, int pixels, unsigned shift) {
        return 1U | (cell < pixels ? 1U << shift : 0U) | (2 * cell < pixels ? 1U << 2 * shift : 0U) |
               (3 * cell < pixels ? 1U << 3 * shift : 0U);
    };
    return startsOf(grid.cellWidth, area.width(), 1) * startsOf(grid.cellHeight, area.height(), 4);
}

HWY_INLINE bool holds(const PixelRect& outer, const PixelRect& inner)
{
    return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
           outer.bottom >= inner.bottom;
}

/// Returns whether the search is over.
HWY_INLINE bool tryPixel(WindowSearch& search, int x, int y)
{
    PixelRect& found = search.found;
    if (found.contains(x, y) || !search.isHit(search.context, x, y)) {
        return false;
    }
    found = found.isEmpty() ? PixelRect{x, y, x + 1, y + 1}
                            : PixelRect{std::min(found.left, x), std::min(found.top, y), std::max(found.right, x + 1),
                                        std::max(found.bottom, y + 1)};
    return !search.findsAll;
}

/// Returns whether the search is over.
bool searchCells(const SearchState& state, const PixelRect& area)
{
    WindowSearch& search = state.search;
    const CellGrid grid = gridOver(area, state.scans);
    const FloatGrid floats{static_cast<float>(grid.centreX(0) - state.window.left),
                           static_cast<float>(grid.centreY(0) - state.window.top),
                           static_cast<float>(grid.cellWidth),
                           static_cast<float>(grid.cellHeight),
                           static_cast<float>(grid.cellWidth >> 1),
                           static_cast<float>(grid.cellHeight >> 1)};
    const CellSets ofA = lookUp(state.a, state.texelsOfA, floats, state.window);
    const CellSets ofB = lookUp(state.b, state.texelsOfB, floats, state.window);
    const unsigned near = ofA.near & ofB.near & cellsIn(grid, area);
    const bool arePixels = (grid.cellWidth | grid.cellHeight) == 1;
    search.cells += cellCount;
    for (unsigned left = arePixels ? near : near & ofA.on & ofB.on; left != 0; left &= left - 1) {
        const int cell = std::countr_zero(left);
        const int x = grid.centreX(cell);
        const int y = grid.centreY(cell);
        if (state.window.contains(x, y) && tryPixel(search, x, y)) {
            return true;
        }
    }
    // A cell whose centre is on one of the two is the likelier to hold a hit.
    const unsigned likely = near & (ofA.on | ofB.on);
    const unsigned inOrder = arePixels ? 0 : likely | ((near & ~likely) << cellCount);
    if (state.scans && std::max(grid.cellWidth, grid.cellHeight) <= longestScannedCell) {
        return near != 0 && scanCells(state.a, state.b, state.window, {area, grid, inOrder}, search);
    }
    for (unsigned left = inOrder; left != 0; left &= left - 1) {
        const PixelRect inner = grid.pixelsOf(std::countr_zero(left) % cellCount, area);
        if (!(search.findsAll && holds(search.found, inner)) && searchCells(state, inner)) {
            return true;
        }
    }
    return false;
}

void searchWholeWindow(const FieldView& a, const FieldView& b, const PixelRect& window, WindowSearch& search)
{
    searchCells({a,
                 b,
                 {a.silhouette->texels, a.fromPixels, window},
                 {b.silhouette->texels, b.fromPixels, window},
                 window,
                 search,
                 !search.findsAll && canScan(a, window) && canScan(b, window)},
                window);
}

} // namespace hitscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitscope {

HWY_EXPORT(searchWholeWindow);

void searchWindow(const FieldView& a, const FieldView& b, const PixelRect& window, WindowSearch& search)
{
    if (!window.isEmpty()) {
        HWY_DYNAMIC_DISPATCH(searchWholeWindow)(a, b, window, search);
    }
}

} // namespace hitscope
#endif
