#include "core/raster/disc_bounds.h"

#include "core/geometry/circle.h"

#include <bit>
#include <limits>

// Centres are chosen on a coarse grid, each to bring the inner discs nearest to the outline. That is a guess, and only
// affects speed. The radii are then measured on the texels themselves.
namespace hitscope {
namespace {

constexpr int cellsAcross = 32;
constexpr std::size_t outlineSamples = 128;

/// A silhouette's box, cut into square cells. Coordinates are in texels, from its corner.
class TexelGrid {
public:
    explicit TexelGrid(const DistanceField& texels)
        : m_texels(texels), m_area{0, 0, texels.width(), texels.height()},
          m_side((std::max(texels.width(), texels.height()) + cellsAcross - 1) / cellsAcross)
    {
    }

    [[nodiscard]] const PixelRect& area() const { return m_area; }
    [[nodiscard]] int side() const { return m_side; }
    [[nodiscard]] PixelRect cells() const
    {
        return {0, 0, (m_area.right + m_side - 1) / m_side, (m_area.bottom + m_side - 1) / m_side};
    }
    [[nodiscard]] PixelRect texelsOf(int column, int row) const
    {
        return PixelRect{column * m_side, row * m_side, (column + 1) * m_side, (row + 1) * m_side}.intersected(m_area);
    }
    /// The column or row of the texels that stand for a column or row of cells.
    [[nodiscard]] int middleOf(int cell) const { return cell * m_side + m_side / 2; }
    [[nodiscard]] bool isSolid(int x, int y) const { return m_area.contains(x, y) && m_texels.at(x, y) == 0; }
    /// 0 for a solid texel. Texels nearer than this are not solid.
    [[nodiscard]] int gapAt(int x, int y) const { return m_texels.at(x, y); }

private:
    const DistanceField& m_texels;
    PixelRect m_area;
    int m_side;
};

/// Where the outline crosses the lines between the cells' middles.
std::vector<Point> outlineCrossings(const TexelGrid& grid)
{
    std::vector<Point> crossings;
    forEachPixel(grid.cells(), [&](int column, int row) {
        const int x = grid.middleOf(column);
        const int y = grid.middleOf(row);
        for (const auto& [right, down] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            if (!grid.isSolid(x, y) || grid.isSolid(x + right * grid.side(), y + down * grid.side())) {
                continue;
            }
            int steps = 1;
            while (grid.isSolid(x + right * steps, y + down * steps)) {
                ++steps;
            }
            crossings.push_back({x + 0.5 + right * (steps - 0.5), y + 0.5 + down * (steps - 0.5)});
        }
    });
    return crossings;
}

/// For each sample of the outline, its distance from a disc, in 64ths of a cell.
using OutlineGaps = std::array<std::int16_t, outlineSamples>;

class OutlineSamples {
public:
    OutlineSamples(const std::vector<Point>& crossings, int cellSide) : m_unit(64.0 / cellSide)
    {
        for (std::size_t i = 0; i < outlineSamples; ++i) {
            const Point sample = crossings[i * crossings.size() / outlineSamples];
            m_x[i] = toUnits(sample.x);
            m_y[i] = toUnits(sample.y);
        }
    }

    [[nodiscard]] int squaredDepthAt(Point centre) const
    {
        int least = std::numeric_limits<int>::max();
        for (const int squared : squaredDistancesFrom(centre)) {
            least = std::min(least, squared);
        }
        return least;
    }

    /// For the disc that just reaches the nearest sample.
    [[nodiscard]] OutlineGaps gapsAround(Point centre) const
    {
        const float depth = std::sqrt(static_cast<float>(squaredDepthAt(centre)));
        OutlineGaps gaps;
        std::ranges::transform(squaredDistancesFrom(centre), gaps.begin(), [&](int squared) {
            return static_cast<std::int16_t>(std::sqrt(static_cast<float>(squared)) - depth);
        });
        return gaps;
    }

private:
    [[nodiscard]] std::int16_t toUnits(double texels) const { return static_cast<std::int16_t>(texels * m_unit); }

    [[nodiscard]] std::array<int, outlineSamples> squaredDistancesFrom(Point centre) const
    {
        const std::int16_t x = toUnits(centre.x);
        const std::int16_t y = toUnits(centre.y);
        std::array<int, outlineSamples> squares;
        for (std::size_t i = 0; i < outlineSamples; ++i) {
            const auto across = static_cast<std::int16_t>(m_x[i] - x);
            const auto down = static_cast<std::int16_t>(m_y[i] - y);
            squares[i] = across * across + down * down;
        }
        return squares;
    }

    double m_unit;
    std::array<std::int16_t, outlineSamples> m_x{};
    std::array<std::int16_t, outlineSamples> m_y{};
};

struct CandidateCentre {
    Point at;
    OutlineGaps gaps;
};

/// The solid cells that are deeper than their two neighbours in some direction. They lie along the art's skeleton.
std::vector<CandidateCentre> candidateCentres(const TexelGrid& grid, const OutlineSamples& outline)
{
    const auto centreOf = [&](int column, int row) {
        return Point{grid.middleOf(column) + 0.5, grid.middleOf(row) + 0.5};
    };
    // It has a border of one cell.
    Plane<int> depths(grid.cells().right + 2, grid.cells().bottom + 2, -1);
    forEachPixel(grid.cells(), [&](int column, int row) {
        if (grid.isSolid(grid.middleOf(column), grid.middleOf(row))) {
            depths.at(column + 1, row + 1) = outline.squaredDepthAt(centreOf(column, row));
        }
    });
    std::vector<CandidateCentre> candidates;
    forEachPixel(grid.cells(), [&](int column, int row) {
        const auto isPeakAlong = [&](int right, int down) {
            const int depth = depths.at(column + 1, row + 1);
            return depth > depths.at(column + 1 - right, row + 1 - down) &&
                   depth >= depths.at(column + 1 + right, row + 1 + down);
        };
        if (isPeakAlong(1, 0) || isPeakAlong(0, 1) || isPeakAlong(1, 1) || isPeakAlong(1, -1)) {
            candidates.push_back({centreOf(column, row), outline.gapsAround(centreOf(column, row))});
        }
    });
    return candidates;
}

int sumOfSquaredLesser(const OutlineGaps& first, const OutlineGaps& second)
{
    int sum = 0;
    for (std::size_t i = 0; i < outlineSamples; ++i) {
        const std::int16_t gap = std::min(first[i], second[i]);
        sum += gap * gap;
    }
    return sum;
}

std::array<Point, DiscBounds::count> chooseCentres(const TexelGrid& grid)
{
    std::array<Point, DiscBounds::count> centres;
    centres.fill(grid.area().toRect().centre());
    const std::vector<Point> crossings = outlineCrossings(grid);
    if (crossings.empty()) {
        return centres;
    }
    const std::vector<CandidateCentre> candidates = candidateCentres(grid, {crossings, grid.side()});
    OutlineGaps gaps;
    gaps.fill(std::numeric_limits<std::int16_t>::max());
    for (Point& centre : centres) {
        const CandidateCentre* best = nullptr;
        int least = std::numeric_limits<int>::max();
        for (const CandidateCentre& candidate : candidates) {
            if (const int left = sumOfSquaredLesser(gaps, candidate.gaps); best == nullptr || left < least) {
                best = &candidate;
                least = left;
            }
        }
        centre = best->at;
        std::ranges::transform(gaps, best->gaps, gaps.begin(), std::ranges::min);
    }
    return centres;
}

/// The first column that is not solid, from `column` on in the direction of `step`, which is 1 or -1.
int firstClearColumn(const PackedMask& bits, int column, int row, int step)
{
    if (row < 0 || row >= bits.box().height()) {
        return column;
    }
    for (;;) {
        const std::uint64_t word = bits.strip(column >> 6)[row];
        const int bit = column & 63;
        const int solid = step > 0 ? std::countr_one(word >> bit) : std::countl_one(word << (63 - bit));
        column += step * solid;
        if (solid < (step > 0 ? 64 - bit : bit + 1)) {
            return column;
        }
    }
}

/// The distance from a point in the box to the nearest texel that is not solid.
double depthAt(const PackedMask& bits, Point centre)
{
    const auto squaredTo = [](int texel, double place) {
        const double apart = std::max({texel - place, place - (texel + 1), 0.0});
        return apart * apart;
    };
    double squared = std::numeric_limits<double>::infinity();
    for (const int down : {1, -1}) {
        for (auto row = static_cast<int>(centre.y); squaredTo(row, centre.y) < squared; row += down) {
            for (const int step : {1, -1}) {
                const int column = firstClearColumn(bits, static_cast<int>(centre.x), row, step);
                squared = std::min(squared, squaredTo(row, centre.y) + squaredTo(column, centre.x));
            }
        }
    }
    return std::sqrt(squared);
}

double squaredReachTo(const Rect& box, Point centre)
{
    const Point farthest{std::max(centre.x - box.left, box.right - centre.x),
                         std::max(centre.y - box.top, box.bottom - centre.y)};
    return dot(farthest, farthest);
}

/// The square of the distance to the farthest solid texel of a cell, or 0.
double squaredReachIn(const TexelGrid& grid, const PixelRect& cell, Point centre)
{
    double squared = 0;
    for (int y = cell.top; y < cell.bottom; ++y) {
        int first = cell.left;
        while (first < cell.right && grid.gapAt(first, y) > 0) {
            first += grid.gapAt(first, y);
        }
        if (first < cell.right) {
            int last = cell.right - 1;
            while (grid.gapAt(last, y) > 0) {
                last -= grid.gapAt(last, y);
            }
            squared = std::max(squared, squaredReachTo(PixelRect{first, y, last + 1, y + 1}.toRect(), centre));
        }
    }
    return squared;
}

using Discs = std::array<Circle, DiscBounds::count>;

/// The inner discs, each grown over the cells to which it is the nearest.
Discs grownOverArt(const TexelGrid& grid, const Discs& inner)
{
    Discs outer = inner;
    forEachPixel(grid.cells(), [&](int column, int row) {
        const PixelRect cell = grid.texelsOf(column, row);
        const Point middle = cell.toRect().centre();
        if (grid.gapAt(toPixel(middle.x), toPixel(middle.y)) > grid.side() / 2 ||
            std::ranges::any_of(outer, [&](const Circle& disc) {
                return squaredReachTo(cell.toRect(), disc.centre) <= disc.radius * disc.radius;
            })) {
            return;
        }
        std::array<double, DiscBounds::count> gaps{};
        std::ranges::transform(inner, gaps.begin(),
                               [&](const Circle& disc) { return length(middle - disc.centre) - disc.radius; });
        Circle& nearest = outer[std::ranges::min_element(gaps) - gaps.begin()];
        nearest.radius = std::max(nearest.radius, std::sqrt(squaredReachIn(grid, cell, nearest.centre)));
    });
    return outer;
}

} // namespace

DiscBounds::DiscBounds(const Silhouette& silhouette)
{
    if (silhouette.bits.box().isEmpty()) {
        return;
    }
    const Rect box = silhouette.bits.box().toRect();
    middle = box.centre();
    halfSize = middle - box.topLeft();
    extent = static_cast<float>(box.right + box.bottom);
    const TexelGrid grid(silhouette.texels);
    Discs within;
    std::ranges::transform(chooseCentres(grid), within.begin(), [&](Point centre) {
        return Circle{centre, silhouette.bits.isPacked() ? depthAt(silhouette.bits, centre) : 0};
    });
    const Discs around = grownOverArt(grid, within);
    for (std::size_t i = 0; i < count; ++i) {
        const Point centre = within[i].centre + box.topLeft();
        x[i] = static_cast<float>(centre.x);
        y[i] = static_cast<float>(centre.y);
        outer[i] = static_cast<float>(around[i].radius);
        inner[i] = static_cast<float>(within[i].radius);
    }
}

} // namespace hitscope
