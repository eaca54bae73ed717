#include "core/raster/circle_cover.h"

#include "core/raster/circle_search.h"
#include "core/raster/image.h"

#include <bit>
#include <limits>

// The mask is reduced to a coarse grid of cells. A circle about a cell may be as large as the art's depth there plus
// an allowance, and then sticks out by no more than the allowance. A bisection finds the least allowance at which a
// greedy choice covers every cell with the circles at hand. tightenCover improves on that, and last each circle
// shrinks to the pixels that only it covers.
namespace hitscope {
namespace {

constexpr int gridSide = 56;

/// One bit for each cell.
using CellRows = std::array<std::uint64_t, gridSide>;

struct Cell {
    /// In cells.
    Point at{};
    /// The distance in cells to the art's outline; negative outside the art.
    double depth = 0;
    /// Of the cell's set pixels, in the mask's coordinates. Empty outside the art.
    std::vector<Point> hull{};
};

/// Calls `visit(row, bits)` for the cells whose centres lie in a circle about a cell.
template <class Visit> void forEachCoveredRow(const Circle& circle, Visit visit)
{
    const int x = toPixel(circle.centre.x);
    const int y = toPixel(circle.centre.y);
    const int reach = toPixel(circle.radius);
    for (int row = std::max(0, y - reach); row <= std::min(gridSide - 1, y + reach); ++row) {
        const int half = toPixel(std::sqrt(circle.radius * circle.radius - (row - y) * (row - y)));
        const std::uint64_t upToLast = (std::uint64_t{2} << std::min(gridSide - 1, x + half)) - 1;
        visit(static_cast<std::size_t>(row), upToLast & (~std::uint64_t{0} << std::max(0, x - half)));
    }
}

class CircleCover {
public:
    CircleCover(const BitMask& mask, const PixelRect& box)
        : m_corner(box.toRect().topLeft()), m_cellSize((std::max(box.width(), box.height()) + gridSide - 1) / gridSide)
    {
        const int columns = (box.width() + m_cellSize - 1) / m_cellSize;
        const int rows = (box.height() + m_cellSize - 1) / m_cellSize;
        Plane<Cell> cells(columns, rows);
        mask.forEachRun([&](int y, int from, int to) {
            for (int column = (from - box.left) / m_cellSize; box.left + column * m_cellSize < to; ++column) {
                const int left = box.left + column * m_cellSize;
                const auto corners =
                    PixelRect{std::max(from, left), y, std::min(to, left + m_cellSize), y + 1}.toRect().corners();
                std::vector<Point>& points = cells.at(column, (y - box.top) / m_cellSize).hull;
                points.insert(points.end(), corners.begin(), corners.end());
            }
        });
        for (int y = 0; y < rows; ++y) {
            for (int x = 0; x < columns; ++x) {
                m_cells.push_back(
                    {{static_cast<double>(x), static_cast<double>(y)}, 0, convexHull(std::move(cells.at(x, y).hull))});
                m_solid[static_cast<std::size_t>(y)] |= m_cells.back().hull.empty() ? 0 : std::uint64_t{1} << x;
            }
        }
        measureDepths();
    }

    [[nodiscard]] std::vector<Circle> fit(std::size_t count) const
    {
        // Under a cell's diagonal, the search would chase the steps of the grid and not the art.
        double low = 1.5;
        double high = 4 * gridSide;
        std::vector<Circle> best = greedyCover(low, count);
        if (best.empty()) {
            best = greedyCover(high, count);
            while (high - low > 0.1) {
                const double middle = std::sqrt(low * high);
                std::vector<Circle> circles = greedyCover(middle, count);
                (circles.empty() ? low : high) = middle;
                best = circles.empty() ? best : circles;
            }
        }
        if (best.size() > 1) {
            best = tightenCover(best, samplePoints(), count);
        }
        for (Circle& circle : best) {
            circle = {m_corner + (circle.centre + Point{0.5, 0.5}) * m_cellSize, (circle.radius + 0.71) * m_cellSize};
        }
        coverStrays(best);
        shrink(best);
        return best;
    }

private:
    static bool has(const CellRows& rows, Point cell)
    {
        return Rect{0, 0, gridSide - 1, gridSide - 1}.contains(cell) &&
               ((rows[static_cast<std::size_t>(cell.y)] >> toPixel(cell.x)) & 1U) != 0;
    }

    void measureDepths()
    {
        std::vector<Point> outline;
        for (const Cell& cell : m_cells) {
            for (const Point step : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
                if (has(m_solid, cell.at) && !has(m_solid, cell.at + step)) {
                    outline.push_back(cell.at + step / 2);
                }
            }
        }
        for (Cell& cell : m_cells) {
            double squared = std::numeric_limits<double>::max();
            for (const Point point : outline) {
                squared = std::min(squared, dot(point - cell.at, point - cell.at));
            }
            cell.depth = cell.hull.empty() ? -std::sqrt(squared) : std::sqrt(squared);
        }
    }

    /// Working inward from the tips leaves no slivers behind, as taking the largest circle first would.
    [[nodiscard]] std::optional<Point> outermostCell(const CellRows& open) const
    {
        std::vector<Point> cells;
        Point sum;
        for (const Cell& cell : m_cells) {
            if (has(open, cell.at)) {
                cells.push_back(cell.at);
                sum = sum + cell.at;
            }
        }
        if (cells.empty()) {
            return std::nullopt;
        }
        const Point middle = sum / static_cast<double>(cells.size());
        return std::ranges::max(cells, {}, [&](Point cell) { return dot(cell - middle, cell - middle); });
    }

    /// In cells. Empty if `count` circles are not enough.
    [[nodiscard]] std::vector<Circle> greedyCover(double allowance, std::size_t count) const
    {
        std::vector<Circle> circles;
        CellRows open = m_solid;
        while (const auto tip = outermostCell(open)) {
            if (circles.size() == count) {
                return {};
            }
            Circle best;
            int mostCovered = 0;
            for (const Cell& cell : m_cells) {
                const Circle candidate{cell.at, cell.depth + allowance};
                if (candidate.radius > 0 && candidate.contains(*tip)) {
                    int covered = 0;
                    forEachCoveredRow(candidate, [&](std::size_t row, std::uint64_t bits) {
                        covered += std::popcount(open[row] & bits);
                    });
                    best = covered > mostCovered ? candidate : best;
                    mostCovered = std::max(mostCovered, covered);
                }
            }
            forEachCoveredRow(best, [&](std::size_t row, std::uint64_t bits) { open[row] &= ~bits; });
            circles.push_back(best);
        }
        return circles;
    }

    /// The cells on the outline, and a share of those inside, which are rarely what holds a circle back.
    [[nodiscard]] std::vector<Point> samplePoints() const
    {
        std::vector<Point> points;
        for (const Cell& cell : m_cells) {
            if (!cell.hull.empty() &&
                (cell.depth < 0.6 || (toPixel(cell.at.x) % 3 == 0 && toPixel(cell.at.y) % 3 == 0))) {
                points.push_back(cell.at);
            }
        }
        return points;
    }

    static bool holds(const Circle& circle, const Cell& cell)
    {
        return std::ranges::all_of(cell.hull, [&](Point corner) { return circle.contains(corner); });
    }

    /// Grows the nearest circle over each cell that none holds.
    void coverStrays(std::vector<Circle>& circles) const
    {
        for (const Cell& cell : m_cells) {
            if (std::ranges::none_of(circles, [&](const Circle& circle) { return holds(circle, cell); })) {
                Circle& nearest = *std::ranges::min_element(circles, {}, [&](const Circle& circle) {
                    return length(cell.hull.front() - circle.centre) - circle.radius;
                });
                for (const Point corner : cell.hull) {
                    nearest.radius = std::max(nearest.radius, length(corner - nearest.centre));
                }
            }
        }
    }

    /// Throughout, each cell's pixels lie whole in some one circle.
    void shrink(std::vector<Circle>& circles) const
    {
        for (int pass = 0; pass < 3; ++pass) {
            std::stable_sort(circles.begin(), circles.end(),
                             [](const Circle& p, const Circle& q) { return p.radius > q.radius; });
            for (std::size_t i = circles.size(); i-- > 0;) {
                std::vector<Point> own;
                for (const Cell& cell : m_cells) {
                    const auto holdsCell = [&](const Circle& circle) { return holds(circle, cell); };
                    if (!cell.hull.empty() && holdsCell(circles[i]) && std::ranges::count_if(circles, holdsCell) == 1) {
                        own.insert(own.end(), cell.hull.begin(), cell.hull.end());
                    }
                }
                if (own.empty()) {
                    circles.erase(circles.begin() + static_cast<std::ptrdiff_t>(i));
                } else {
                    circles[i] = enclosingCircle(std::move(own));
                }
            }
        }
    }

    Point m_corner;
    int m_cellSize;
    std::vector<Cell> m_cells;
    CellRows m_solid{};
};

} // namespace

std::vector<Circle> coverWithCircles(const BitMask& mask, int count)
{
    const auto box = mask.bounds();
    return box && count > 0 ? CircleCover(mask, *box).fit(static_cast<std::size_t>(count)) : std::vector<Circle>();
}

} // namespace hitscope
