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

/// Calls `visit(row, from, to)` for the cells whose centres lie in a circle about a cell.
template <class Visit> void forEachCoveredRow(const Circle& circle, Visit visit)
{
    const int x = toPixel(circle.centre.x);
    const int y = toPixel(circle.centre.y);
    const int reach = toPixel(circle.radius);
    for (int row = std::max(0, y - reach); row <= std::min(gridSide - 1, y + reach); ++row) {
        const auto half = static_cast<int>(std::sqrt(circle.radius * circle.radius - (row - y) * (row - y)));
        visit(row, std::max(0, x - half), std::min(gridSide, x + half + 1));
    }
}

/// Counts the set cells of any box or circle quickly, from those above and left of each corner of the grid.
class CellCounts {
public:
    explicit CellCounts(const CellRows& cells)
    {
        for (std::size_t y = 0; y < gridSide; ++y) {
            if (cells[y] == 0) {
                m_before[y + 1] = m_before[y];
                continue;
            }
            int inRow = 0;
            for (std::size_t x = 0; x < gridSide; ++x) {
                inRow += static_cast<int>((cells[y] >> x) & 1U);
                m_before[y + 1][x + 1] = m_before[y][x + 1] + inRow;
            }
        }
    }

    [[nodiscard]] int inBoxOf(const Circle& circle) const
    {
        const auto x = static_cast<int>(circle.centre.x);
        const auto y = static_cast<int>(circle.centre.y);
        const auto reach = static_cast<int>(circle.radius);
        return in({std::max(0, x - reach), std::max(0, y - reach), std::min(gridSide, x + reach + 1),
                   std::min(gridSide, y + reach + 1)});
    }
    [[nodiscard]] int inCircle(const Circle& circle) const
    {
        int count = 0;
        forEachCoveredRow(circle, [&](int row, int from, int to) { count += in({from, row, to, row + 1}); });
        return count;
    }

private:
    [[nodiscard]] int in(const PixelRect& box) const
    {
        return m_before[box.bottom][box.right] - m_before[box.bottom][box.left] - m_before[box.top][box.right] +
               m_before[box.top][box.left];
    }

    std::array<std::array<int, gridSide + 1>, gridSide + 1> m_before{};
};

/// For each cell, row by row, the convex hull of its set pixels.
std::vector<std::vector<Point>> cellHulls(const BitMask& mask, const PixelRect& box, int cellSize)
{
    const int columns = (box.width() + cellSize - 1) / cellSize;
    // The set pixels of each column of cells, in each row of pixels, lie in first..second-1.
    Plane<std::pair<int, int>> extents(columns, box.height());
    mask.forEachRun([&](int y, int from, int to) {
        for (int column = (from - box.left) / cellSize; box.left + column * cellSize < to; ++column) {
            const int left = box.left + column * cellSize;
            auto& [first, end] = extents.at(column, y - box.top);
            first = first == end ? std::max(from, left) : first;
            end = std::min(to, left + cellSize);
        }
    });
    std::vector<std::vector<Point>> hulls;
    hulls.reserve(std::size_t{gridSide} * gridSide);
    std::vector<Point> corners;
    forEachPixel({0, 0, columns, (box.height() + cellSize - 1) / cellSize}, [&](int column, int row) {
        corners.clear();
        const int bottom = std::min(box.height(), (row + 1) * cellSize);
        for (int y = row * cellSize, next = y; y < bottom; y = next) {
            const auto extent = extents.at(column, y);
            while (next < bottom && extents.at(column, next) == extent) {
                ++next;
            }
            if (extent.first != extent.second) {
                const auto ofRows =
                    PixelRect{extent.first, box.top + y, extent.second, box.top + next}.toRect().corners();
                corners.insert(corners.end(), ofRows.begin(), ofRows.end());
            }
        }
        hulls.push_back(corners.size() <= 4 ? corners : convexHull(corners));
    });
    return hulls;
}

class CircleCover {
public:
    CircleCover(const BitMask& mask, const PixelRect& box)
        : m_corner(box.toRect().topLeft()), m_cellSize((std::max(box.width(), box.height()) + gridSide - 1) / gridSide),
          m_columns((box.width() + m_cellSize - 1) / m_cellSize)
    {
        m_cells.reserve(std::size_t{gridSide} * gridSide);
        for (std::vector<Point>& hull : cellHulls(mask, box, m_cellSize)) {
            const int x = static_cast<int>(m_cells.size()) % m_columns;
            const int y = static_cast<int>(m_cells.size()) / m_columns;
            m_solid[static_cast<std::size_t>(y)] |= hull.empty() ? 0 : std::uint64_t{1} << x;
            m_cells.push_back({{static_cast<double>(x), static_cast<double>(y)}, 0, std::move(hull)});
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

    /// It works in half cells, on which the middles of the outline's edges lie.
    void measureDepths()
    {
        constexpr int halfRows = 2 * gridSide + 1;
        // For each column and each half row, the squared distance along that row to the outline.
        Plane<int> along(halfRows, gridSide, std::numeric_limits<int>::max() / 2);
        for (const Cell& cell : m_cells) {
            for (const Point step : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
                if (cell.hull.empty() || has(m_solid, cell.at + step)) {
                    continue;
                }
                const Point edge = cell.at * 2 + step;
                for (int column = 0; column < gridSide; ++column) {
                    const int apart = 2 * column - static_cast<int>(edge.x);
                    int& least = along.at(static_cast<int>(edge.y) + 1, column);
                    least = std::min(least, apart * apart);
                }
            }
        }
        for (Cell& cell : m_cells) {
            const int* ofColumn = &along.at(0, static_cast<int>(cell.at.x));
            const int middle = 2 * static_cast<int>(cell.at.y) + 1;
            int squared = ofColumn[middle];
            for (int apart = 1; apart * apart < squared; ++apart) {
                squared = std::min(squared, apart * apart + std::min(ofColumn[std::max(0, middle - apart)],
                                                                     ofColumn[std::min(halfRows - 1, middle + apart)]));
            }
            cell.depth = (cell.hull.empty() ? -1 : 1) * std::sqrt(squared / 4.0);
            m_greatestDepth = std::max(m_greatestDepth, cell.depth);
        }
    }

    /// Working inward from the tips leaves no slivers behind, as taking the largest circle first would.
    static std::optional<Point> outermostCell(const CellRows& open)
    {
        const auto forEachOpen = [&](auto visit) {
            for (std::size_t y = 0; y < gridSide; ++y) {
                for (std::uint64_t left = open[y]; left != 0; left &= left - 1) {
                    visit(Point{static_cast<double>(std::countr_zero(left)), static_cast<double>(y)});
                }
            }
        };
        Point sum;
        double count = 0;
        forEachOpen([&](Point cell) {
            sum = sum + cell;
            ++count;
        });
        const Point middle = sum / std::max(count, 1.0);
        std::optional<Point> outermost;
        double farthest = -1;
        forEachOpen([&](Point cell) {
            if (const double squared = dot(cell - middle, cell - middle); squared > farthest) {
                farthest = squared;
                outermost = cell;
            }
        });
        return outermost;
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
            const CellCounts counts(open);
            forEachCellNear({*tip, m_greatestDepth + allowance + 1}, [&](std::size_t cell) {
                const Circle candidate{m_cells[cell].at, m_cells[cell].depth + allowance};
                if (candidate.contains(*tip) && candidate.radius > 0 && counts.inBoxOf(candidate) > mostCovered) {
                    const int covered = counts.inCircle(candidate);
                    best = covered > mostCovered ? candidate : best;
                    mostCovered = std::max(mostCovered, covered);
                }
            });
            forEachCoveredRow(best, [&](int row, int from, int to) {
                open[static_cast<std::size_t>(row)] &= ~((std::uint64_t{1} << to) - (std::uint64_t{1} << from));
            });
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
        std::vector<int> holders(m_cells.size());
        const auto countHeld = [&](const Circle& circle, int change) {
            forEachCellHeldBy(circle, [&](std::size_t cell) { holders[cell] += change; });
        };
        std::ranges::for_each(circles, [&](const Circle& circle) { countHeld(circle, 1); });
        for (int pass = 0; pass < 3; ++pass) {
            std::stable_sort(circles.begin(), circles.end(),
                             [](const Circle& p, const Circle& q) { return p.radius > q.radius; });
            for (std::size_t i = circles.size(); i-- > 0;) {
                std::vector<Point> own;
                forEachCellHeldBy(circles[i], [&](std::size_t cell) {
                    if (--holders[cell] == 0) {
                        own.insert(own.end(), m_cells[cell].hull.begin(), m_cells[cell].hull.end());
                    }
                });
                if (own.empty()) {
                    circles.erase(circles.begin() + static_cast<std::ptrdiff_t>(i));
                } else {
                    circles[i] = enclosingCircle(std::move(own));
                    countHeld(circles[i], 1);
                }
            }
        }
    }

    /// Calls `visit`, in order, with the position of each cell that reaches into the box of a circle measured in cells.
    template <class Visit> void forEachCellNear(const Circle& circle, Visit visit) const
    {
        const PixelRect near = PixelRect::covering(Rect::spanning(circle.centre, circle.centre).grown(circle.radius));
        forEachPixel(near.intersected({0, 0, m_columns, static_cast<int>(m_cells.size()) / m_columns}),
                     [&](int x, int y) { visit(static_cast<std::size_t>(y) * m_columns + x); });
    }

    /// The same for each cell of the art that is held by a circle in the mask's coordinates.
    template <class Visit> void forEachCellHeldBy(const Circle& circle, Visit visit) const
    {
        forEachCellNear({(circle.centre - m_corner) / m_cellSize, circle.radius / m_cellSize}, [&](std::size_t cell) {
            if (!m_cells[cell].hull.empty() && holds(circle, m_cells[cell])) {
                visit(cell);
            }
        });
    }

    Point m_corner;
    int m_cellSize;
    int m_columns;
    std::vector<Cell> m_cells;
    CellRows m_solid{};
    double m_greatestDepth = 0;
};

} // namespace

std::vector<Circle> coverWithCircles(const BitMask& mask, int count)
{
    const auto box = mask.bounds();
    return box && count > 0 ? CircleCover(mask, *box).fit(static_cast<std::size_t>(count)) : std::vector<Circle>();
}

} // namespace hitscope
