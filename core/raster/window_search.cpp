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

/// A FieldView in floats.
struct FloatView {
    FloatView(const FieldView& view, const PixelRect& window)
        : silhouette(*view.silhouette), a(static_cast<float>(view.fromPixels.a)),
          b(static_cast<float>(view.fromPixels.b)), c(static_cast<float>(view.fromPixels.c)),
          d(static_cast<float>(view.fromPixels.d)), tx(static_cast<float>(view.fromPixels.tx)),
          ty(static_cast<float>(view.fromPixels.ty)), absA(std::abs(a)), absB(std::abs(b)), absC(std::abs(c)),
          absD(std::abs(d)), width(static_cast<float>(silhouette.texels.width())),
          height(static_cast<float>(silhouette.texels.height())),
          margin(1e-4F + 1e-6F * (std::abs(tx) + std::abs(ty) + (absA + absB) * static_cast<float>(window.width() + 3) +
                                  (absC + absD) * static_cast<float>(window.height() + 3)))
    {
    }

    const Silhouette& silhouette;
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
    float width;
    float height;

    /// Covers the floats' rounding anywhere in the window several times over.
    float margin;
};

struct SearchState {
    FloatView a;
    FloatView b;
    PixelRect window;
    WindowSearch& search;
};

HWY_INLINE CellSets lookUp(const FloatView& view, const CellGrid& grid, const PixelRect& window)
{
    const auto halfWidth = static_cast<float>(grid.cellWidth >> 1);
    const auto halfHeight = static_cast<float>(grid.cellHeight >> 1);
    const float reachX = view.absA * halfWidth + view.absC * halfHeight + view.margin;
    const float reachY = view.absB * halfWidth + view.absD * halfHeight + view.margin;
    const float reach = std::max(reachX, reachY);
    const bool coarse = reach > 4 * Silhouette::blockSide;
    const DistanceField& field = coarse ? view.silhouette.blocks : view.silhouette.texels;
    const float toField = coarse ? 1.0F / Silhouette::blockSide : 1.0F;

    const hn::CappedTag<float, cellCount> floats;
    const hn::RebindToSigned<decltype(floats)> ints;
    const auto all = [&](auto value) HWY_ATTR { return hn::Set(floats, static_cast<float>(value)); };
    const auto bitsOf = [&](auto mask) HWY_ATTR {
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(floats, mask, bytes.data());
        return static_cast<unsigned>(hn::Lanes(floats) > 8 ? bytes[0] | (bytes[1] << 8) : bytes[0]);
    };
    CellSets sets;
    HWY_UNROLL(2)
    for (std::size_t i = 0; i < cellCount; i += hn::Lanes(floats)) {
        const auto column = hn::MulAdd(hn::Load(floats, cellColumns.data() + i), all(grid.cellWidth),
                                       all(grid.centreX(0) - window.left));
        const auto row =
            hn::MulAdd(hn::Load(floats, cellRows.data() + i), all(grid.cellHeight), all(grid.centreY(0) - window.top));
        const auto x = hn::MulAdd(column, all(view.a), hn::MulAdd(row, all(view.c), all(view.tx)));
        const auto y = hn::MulAdd(column, all(view.b), hn::MulAdd(row, all(view.d), all(view.ty)));
        // The nearest point of the field's box is no farther from any solid texel than the point itself.
        const auto nearX = hn::Min(hn::Max(x, hn::Zero(floats)), all(view.width));
        const auto nearY = hn::Min(hn::Max(y, hn::Zero(floats)), all(view.height));
        const auto outX = hn::Abs(hn::Sub(x, nearX));
        const auto outY = hn::Abs(hn::Sub(y, nearY));
        const auto fieldX = hn::Mul(nearX, all(toField));
        const auto fieldY = hn::Mul(nearY, all(toField));
        const auto cellX =
            hn::Max(hn::Min(hn::ConvertTo(ints, fieldX), hn::Set(ints, field.width() - 1)), hn::Zero(ints));
        const auto cellY =
            hn::Max(hn::Min(hn::ConvertTo(ints, fieldY), hn::Set(ints, field.height() - 1)), hn::Zero(ints));
        const auto offset = hn::Add(hn::Mul(cellY, hn::Set(ints, field.width())), cellX);
        const auto distance = hn::ConvertTo(
            floats, hn::And(hn::GatherOffset(ints, reinterpret_cast<const std::int32_t*>(field.cells()), offset),
                            hn::Set(ints, 0xFF)));
        // A point reaches farther, in whole texels, the farther it lies from its own texel's middle.
        const auto offMiddle = hn::Max(hn::Abs(hn::Sub(hn::Sub(fieldX, all(0.5F)), hn::ConvertTo(floats, cellX))),
                                       hn::Abs(hn::Sub(hn::Sub(fieldY, all(0.5F)), hn::ConvertTo(floats, cellY))));
        const auto inReach = hn::Le(distance, hn::Add(offMiddle, all(reach * toField + 0.5F)));
        sets.near |= bitsOf(hn::And(inReach, hn::And(hn::Le(outX, all(reachX)), hn::Le(outY, all(reachY))))) << i;
        sets.on |= bitsOf(hn::Eq(hn::Add(distance, hn::Add(outX, outY)), hn::Zero(floats))) << i;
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
bool searchCells(const SearchState& state, const PixelRect& area)
{
    WindowSearch& search = state.search;
    const CellGrid grid{area.left, area.top, ((area.width() - 1) >> 2) + 1, ((area.height() - 1) >> 2) + 1};
    const CellSets ofA = lookUp(state.a, grid, state.window);
    const CellSets ofB = lookUp(state.b, grid, state.window);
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
        if (!(search.findsAll && holds(search.found, inner)) && searchCells(state, inner)) {
            return true;
        }
    }
    return false;
}

void searchWholeWindow(const FieldView& a, const FieldView& b, const PixelRect& window, WindowSearch& search)
{
    searchCells({{a, window}, {b, window}, window, search}, window);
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
