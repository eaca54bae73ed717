#include "core/raster/window_search.h"

#include <bit>

// Highway compiles this file once for each instruction set, and picks the best when it is first called.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/raster/window_search.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hitscope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int cellCount = 16;
alignas(64) constexpr std::array<float, cellCount> cellColumns{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
alignas(64) constexpr std::array<float, cellCount> cellRows{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};

/// 4 × 4 cells of one size. Bit 4 × row + column stands for a cell.
struct CellGrid {
    int left;
    int top;
    int cellWidth;
    int cellHeight;

    [[nodiscard]] int centreX(int cell) const { return left + (cell & 3) * cellWidth + cellWidth / 2; }
    [[nodiscard]] int centreY(int cell) const { return top + (cell >> 2) * cellHeight + cellHeight / 2; }
};

struct CellSets {
    /// The cells that may hold solid art, and those of them whose centre seems to lie on it.
    unsigned near = 0;
    unsigned on = 0;
};

HWY_INLINE CellSets lookUp(const FieldView& view, const CellGrid& grid)
{
    const Matrix& m = view.fromPixels;
    const Point first = m.map({static_cast<double>(grid.centreX(0)), static_cast<double>(grid.centreY(0))});
    const Point across = Point{m.a, m.b} * grid.cellWidth;
    const Point down = Point{m.c, m.d} * grid.cellHeight;
    const double halfWidth = grid.cellWidth >> 1;
    const double halfHeight = grid.cellHeight >> 1;
    // The lanes work in floats, and the margin covers their rounding several times over.
    const double margin =
        1e-4 + 1e-6 * (std::abs(first.x) + std::abs(first.y) +
                       3 * (std::abs(across.x) + std::abs(across.y) + std::abs(down.x) + std::abs(down.y)));
    const double reachX = std::abs(m.a) * halfWidth + std::abs(m.c) * halfHeight + margin;
    const double reachY = std::abs(m.b) * halfWidth + std::abs(m.d) * halfHeight + margin;
    const double reach = std::max(reachX, reachY);

    const DistanceField& texels = view.silhouette->texels;
    const bool coarse = reach > 4 * Silhouette::blockSide;
    const DistanceField& field = coarse ? view.silhouette->blocks : texels;
    const int shift = coarse ? std::countr_zero(unsigned{Silhouette::blockSide}) : 0;
    const int tooFar = (static_cast<int>(std::min(reach, 1e6)) >> shift) + 2;

    const hn::CappedTag<float, cellCount> floats;
    const hn::RebindToSigned<decltype(floats)> ints;
    const auto all = [&](double value) HWY_ATTR { return hn::Set(floats, static_cast<float>(value)); };
    CellSets sets;
    HWY_UNROLL(2)
    for (std::size_t i = 0; i < cellCount; i += hn::Lanes(floats)) {
        const auto column = hn::Load(floats, cellColumns.data() + i);
        const auto row = hn::Load(floats, cellRows.data() + i);
        const auto x = hn::MulAdd(column, all(across.x), hn::MulAdd(row, all(down.x), all(first.x)));
        const auto y = hn::MulAdd(column, all(across.y), hn::MulAdd(row, all(down.y), all(first.y)));
        // The nearest point of the field's box is no farther from any solid texel than the point itself.
        const auto nearX = hn::Min(hn::Max(x, hn::Zero(floats)), all(texels.width()));
        const auto nearY = hn::Min(hn::Max(y, hn::Zero(floats)), all(texels.height()));
        const auto inBox =
            hn::And(hn::Le(hn::Abs(hn::Sub(x, nearX)), all(reachX)), hn::Le(hn::Abs(hn::Sub(y, nearY)), all(reachY)));
        const auto cellX =
            hn::ShiftRightSame(hn::Min(hn::ConvertTo(ints, nearX), hn::Set(ints, texels.width() - 1)), shift);
        const auto cellY =
            hn::ShiftRightSame(hn::Min(hn::ConvertTo(ints, nearY), hn::Set(ints, texels.height() - 1)), shift);
        const auto offset = hn::Add(hn::Mul(cellY, hn::Set(ints, field.width())), cellX);
        const auto distance = hn::And(
            hn::GatherOffset(ints, reinterpret_cast<const std::int32_t*>(field.cells()), offset), hn::Set(ints, 0xFF));
        const auto bitsOf = [&](auto mask) HWY_ATTR {
            std::array<std::uint8_t, 8> bytes{};
            hn::StoreMaskBits(floats, mask, bytes.data());
            return static_cast<unsigned>(hn::Lanes(floats) > 8 ? bytes[0] | (bytes[1] << 8) : bytes[0]) << i;
        };
        sets.near |= bitsOf(hn::And(inBox, hn::RebindMask(floats, hn::Lt(distance, hn::Set(ints, tooFar)))));
        sets.on |= bitsOf(hn::And(hn::And(hn::Eq(x, nearX), hn::Eq(y, nearY)),
                                  hn::RebindMask(floats, hn::Eq(distance, hn::Zero(ints)))));
    }
    return sets;
}

/// The cells that start inside `area`.
HWY_INLINE unsigned cellsIn(const CellGrid& grid, const PixelRect& area)
{
    unsigned columns = 1;
    unsigned rows = 1;
    HWY_UNROLL(3)
    for (int i = 1; i < 4; ++i) {
        columns |= static_cast<unsigned>(i * grid.cellWidth < area.width()) << i;
        rows |= static_cast<unsigned>(i * grid.cellHeight < area.height()) << (4 * i);
    }
    return columns * rows;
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
bool searchCells(const FieldView& a, const FieldView& b, const PixelRect& area, WindowSearch& search)
{
    const CellGrid grid{area.left, area.top, ((area.width() - 1) >> 2) + 1, ((area.height() - 1) >> 2) + 1};
    const CellSets ofA = lookUp(a, grid);
    const CellSets ofB = lookUp(b, grid);
    const unsigned near = ofA.near & ofB.near & cellsIn(grid, area);
    const bool arePixels = (grid.cellWidth | grid.cellHeight) == 1;
    search.cells += cellCount;
    for (unsigned left = arePixels ? near : near & ofA.on & ofB.on; left != 0; left &= left - 1) {
        const int cell = std::countr_zero(left);
        if (tryPixel(search, grid.centreX(cell), grid.centreY(cell))) {
            return true;
        }
    }
    // A cell whose centre is on one of the two is the likelier to hold a hit.
    const unsigned likely = near & (ofA.on | ofB.on);
    for (unsigned left = arePixels ? 0 : likely | ((near & ~likely) << cellCount); left != 0; left &= left - 1) {
        const int cell = std::countr_zero(left) % cellCount;
        const int x = grid.left + (cell & 3) * grid.cellWidth;
        const int y = grid.top + (cell >> 2) * grid.cellHeight;
        const PixelRect inner{x, y, std::min(x + grid.cellWidth, area.right),
                              std::min(y + grid.cellHeight, area.bottom)};
        if (!(search.findsAll && holds(search.found, inner)) && searchCells(a, b, inner, search)) {
            return true;
        }
    }
    return false;
}

} // namespace hitscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitscope {

HWY_EXPORT(searchCells);

void searchWindow(const FieldView& a, const FieldView& b, const PixelRect& window, WindowSearch& search)
{
    if (!window.isEmpty()) {
        HWY_DYNAMIC_DISPATCH(searchCells)(a, b, window, search);
    }
}

} // namespace hitscope
#endif
