#include "core/raster/scan_convert.h"

#include <bit>
#include <limits>

namespace hitscope {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

/// A stretch of one row, in lattice x. Empty by default.
struct Stretch {
    double from = endless;
    double to = -endless;

    void include(const Stretch& other)
    {
        if (other.from < other.to) {
            from = std::min(from, other.from);
            to = std::max(to, other.to);
        }
    }
    [[nodiscard]] Stretch within(const Stretch& other) const
    {
        return {std::max(from, other.from), std::min(to, other.to)};
    }
};

/// Where start + x * step lies in the disc about the origin.
Stretch inDisc(Point start, Point step, double radius)
{
    const double squared = dot(step, step);
    const double offset = cross(start, step);
    const double room = radius * radius * squared - offset * offset;
    if (!(room > 0)) {
        return {};
    }
    const double middle = -dot(start, step) / squared;
    const double half = std::sqrt(room) / squared;
    return {middle - half, middle + half};
}

/// Where start + x * step lies between `low` and `high`.
Stretch inSlab(double start, double step, double low, double high)
{
    if (step == 0) {
        return start >= low && start < high ? Stretch{-endless, endless} : Stretch{};
    }
    const double first = (low - start) / step;
    const double second = (high - start) / step;
    return {std::min(first, second), std::max(first, second)};
}

/// Sets, on each row that meets the local `box`, the stretch that `stretchOf(rowStart)` gives.
template <class StretchOf>
void scanConvex(BitMask& mask, const PixelLattice& lattice, const Rect& box, StretchOf stretchOf)
{
    const PixelRect pixels = lattice.pixelsOf(box).intersected(mask.area());
    for (int row = pixels.top; row < pixels.bottom; ++row) {
        const Stretch stretch = stretchOf(lattice.toLocal({0, lattice.yOf(row)}));
        mask.setRun(row, lattice.columnFrom(stretch.from), lattice.columnFrom(stretch.to));
    }
}

struct Crossing {
    int row;
    int column;
    int direction;
};

/// scanTexels for an image that is not rotated. Every row of pixels samples the same columns, so those that sample one
/// row of texels have the same runs.
void scanUprightTexels(BitMask& mask, const PixelLattice& lattice, const AlphaPlane& alpha, int threshold)
{
    constexpr int outside = -1;
    const auto texelAt = [](double place, int size) {
        return place >= 0 && place < size ? static_cast<int>(place) : outside;
    };
    const PixelRect pixels = lattice.pixelsOf(alpha.area().toRect()).intersected(mask.area());
    std::vector<int> columns;
    for (int column = pixels.left; column < pixels.right; ++column) {
        columns.push_back(texelAt(lattice.sampleOf(column, pixels.top).x, alpha.width()));
    }
    std::vector<std::pair<int, int>> runs;
    int rowOfRuns = outside;
    for (int row = pixels.top; row < pixels.bottom; ++row) {
        if (const int y = texelAt(lattice.sampleOf(pixels.left, row).y, alpha.height()); y != rowOfRuns) {
            const auto isSolid = [&](int x) { return x != outside && y != outside && alpha.at(x, y) >= threshold; };
            runs.clear();
            for (auto from = std::ranges::find_if(columns, isSolid); from != columns.end();) {
                const auto to = std::find_if_not(from, columns.end(), isSolid);
                runs.emplace_back(pixels.left + (from - columns.begin()), pixels.left + (to - columns.begin()));
                from = std::find_if(to, columns.end(), isSolid);
            }
            rowOfRuns = y;
        }
        for (const auto& [from, to] : runs) {
            mask.setRun(row, from, to);
        }
    }
}

} // namespace

void scanFill(BitMask& mask, const PixelLattice& lattice, const Polylines& outline, FillRule rule)
{
    std::vector<Crossing> crossings;
    forEachEdge(outline, true, [&](Point from, Point to) {
        Point upper = lattice.fromLocal(from);
        Point lower = lattice.fromLocal(to);
        const int direction = upper.y < lower.y ? 1 : -1;
        if (direction < 0) {
            std::swap(upper, lower);
        }
        const int end = std::min(lattice.rowFrom(lower.y), mask.area().bottom);
        for (int row = std::max(lattice.rowFrom(upper.y), mask.area().top); row < end; ++row) {
            const double x = upper.x + (lattice.yOf(row) - upper.y) / (lower.y - upper.y) * (lower.x - upper.x);
            crossings.push_back({row, lattice.columnFrom(x), direction});
        }
    });
    std::sort(crossings.begin(), crossings.end(), [](const Crossing& p, const Crossing& q) {
        return p.row != q.row ? p.row < q.row : p.column < q.column;
    });
    // The outline is closed, so the winding is back at zero when a row ends.
    int winding = 0;
    for (std::size_t i = 0; i + 1 < crossings.size(); ++i) {
        winding += crossings[i].direction;
        if (isFilled(winding, rule)) {
            mask.setRun(crossings[i].row, crossings[i].column, crossings[i + 1].column);
        }
    }
}

void scanEllipse(BitMask& mask, const PixelLattice& lattice, const Rect& box)
{
    if (!box.hasArea()) {
        return;
    }
    const Matrix toCircle = Matrix::scaling(2 / box.width(), 2 / box.height()) * Matrix::translation(-box.centre());
    const Point step = toCircle.mapVector(lattice.localStep());
    scanConvex(mask, lattice, box, [&](Point start) { return inDisc(toCircle.map(start), step, 1); });
}

void scanStroke(BitMask& mask, const PixelLattice& lattice, const Polylines& lines, double width)
{
    const double radius = width / 2;
    const Point step = lattice.localStep();
    forEachEdge(lines, false, [&](Point from, Point to) {
        const double span = length(to - from);
        const Point along = span > 0 ? (to - from) / span : Point{1, 0};
        scanConvex(mask, lattice, Rect::spanning(from, to).grown(radius), [&](Point start) {
            Stretch stretch = inDisc(start - from, step, radius);
            stretch.include(inDisc(start - to, step, radius));
            stretch.include(inSlab(dot(start - from, along), dot(step, along), 0, span)
                                .within(inSlab(cross(start - from, along), cross(step, along), -radius, radius)));
            return stretch;
        });
    });
}

void scanTexels(BitMask& mask, const PixelLattice& lattice, const AlphaPlane& alpha, int threshold)
{
    if (const Matrix toLocal = lattice.toLocalFrom(0, 0); toLocal.b == 0 && toLocal.c == 0) {
        scanUprightTexels(mask, lattice, alpha, threshold);
        return;
    }
    // Only clear pixels are sampled, so the lower sprites of a pile cost little.
    const Rect box = alpha.area().toRect();
    const PixelRect pixels = lattice.pixelsOf(box).intersected(mask.area());
    const int firstWord = (pixels.left - mask.area().left) / BitMask::wordBits;
    for (int row = pixels.top; row < pixels.bottom; ++row) {
        for (int word = firstWord, left = mask.area().left + word * BitMask::wordBits; left < pixels.right;
             ++word, left += BitMask::wordBits) {
            BitMask::Word& bits = mask.row(row)[word];
            const BitMask::Word inBox = ~BitMask::Word{0} << std::max(0, pixels.left - left) &
                                        ~BitMask::Word{0} >> std::max(0, left + BitMask::wordBits - pixels.right);
            for (BitMask::Word clear = inBox & ~bits; clear != 0; clear &= clear - 1) {
                const int bit = std::countr_zero(clear);
                const Point at = lattice.sampleOf(left + bit, row);
                if (at.x >= 0 && at.x < box.right && at.y >= 0 && at.y < box.bottom &&
                    alpha.at(static_cast<int>(at.x), static_cast<int>(at.y)) >= threshold) {
                    bits |= BitMask::Word{1} << bit;
                }
            }
        }
    }
}

} // namespace hitscope
