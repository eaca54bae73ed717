#include "core/analysis/motion/shift_bracket.h"

#include "core/raster/offset_map.h"
#include "core/raster/scan_convert.h"

namespace hitscope {
namespace {

/// A region on a grid of cells that divide the stage's pixels, counted from the corner of its `box`.
struct RegionCells {
    PixelRect box;
    /// The cells that lie wholly inside it, and all that it may touch.
    BitMask inner;
    BitMask outer;
};

RegionCells cellsOf(const Polygons& polygons, int cellsInAPixel)
{
    const PixelRect pixels = PixelRect::covering(boundsOf(polygons).value_or(Rect{}));
    const Polylines rings = allRingsOf(polygons);
    const Matrix toCells =
        Matrix::scaling(cellsInAPixel, cellsInAPixel) * Matrix::translation(-pixels.toRect().topLeft());
    const PixelLattice lattice = PixelLattice::of(toCells).value();
    const PixelRect area{-1, -1, pixels.width() * cellsInAPixel + 1, pixels.height() * cellsInAPixel + 1};
    RegionCells cells{pixels, BitMask(area), BitMask(area)};
    scanFill(cells.inner, lattice, rings, FillRule::EvenOdd);
    // An edge that crosses a cell comes within half its diagonal of the centre.
    scanStroke(cells.outer, lattice, rings, 1.5 / cellsInAPixel);
    cells.outer.forEachRun([&](int y, int from, int to) { cells.inner.clearRun(y, from, to); });
    cells.outer |= cells.inner;
    return cells;
}

} // namespace

Result<ShiftBracket> bracketShifts(const SolidArt& a, const SolidArt& b, const PixelRect& shifts,
                                   const std::stop_token& stop)
{
    const auto outlines = withRegions(stop, [&] { return std::array{regionOf(a).polygons(), regionOf(b).polygons()}; });
    if (!outlines) {
        return outlines.error();
    }
    ShiftBracket bracket{BitMask(shifts), BitMask(shifts)};
    if ((*outlines)[0].empty() || (*outlines)[1].empty()) {
        return bracket;
    }
    constexpr double mostCellShifts = 64 << 20;
    const int fine = std::clamp(toPixel(std::sqrt(mostCellShifts / static_cast<double>(shifts.area()))), 1, 8);
    const RegionCells ofA = cellsOf((*outlines)[0], fine);
    const RegionCells ofB = cellsOf((*outlines)[1], fine);
    const BitMask sure = offsetMap(ofA.inner, ofB.inner, overlappingShifts(ofA.inner.area(), ofB.inner.area()), stop);
    const BitMask possible = offsetMap(ofA.outer, ofB.outer, sure.area(), stop);
    for (int y = shifts.top; y < shifts.bottom; ++y) {
        const int row = (y + ofB.box.top - ofA.box.top) * fine;
        for (int x = shifts.left; x < shifts.right; ++x) {
            if (const int column = (x + ofB.box.left - ofA.box.left) * fine; possible.test(column, row)) {
                (sure.test(column, row) ? bracket.hits : bracket.open).set(x, y);
            }
        }
    }
    return bracket;
}

} // namespace hitscope
