#include "core/raster/outline_trace.h"

#include <numeric>
#include <utility>

namespace hitscope {
namespace {

class OutlineTracer {
public:
    explicit OutlineTracer(const BitMask& mask)
        : m_mask(mask), m_rowStarts(static_cast<std::size_t>(mask.area().height()) + 1)
    {
        mask.forEachRun([this](int y, int from, int to) {
            m_runs.push_back({y, from, to, m_runs.size()});
            ++m_rowStarts[rowOf(y) + 1];
        });
        std::partial_sum(m_rowStarts.begin(), m_rowStarts.end(), m_rowStarts.begin());
        joinRuns();
    }

    Polygons trace()
    {
        // A piece's root is its first run, whose left edge lies on the outer ring.
        Polygons polygons;
        std::vector<std::size_t> polygonOf(m_runs.size());
        for (std::size_t run = 0; run < m_runs.size(); ++run) {
            if (pieceOf(run) == run) {
                polygonOf[run] = polygons.size();
                polygons.emplace_back();
            }
            if (!m_runs[run].traced) {
                polygons[polygonOf[pieceOf(run)]].push_back(ringFrom(run));
            }
        }
        return polygons;
    }

private:
    struct Run {
        int y;
        int from;
        int to;
        std::size_t joinedTo;
        bool traced = false;
    };

    [[nodiscard]] std::size_t rowOf(int y) const { return static_cast<std::size_t>(y - m_mask.area().top); }

    /// The pixel must be set.
    [[nodiscard]] std::size_t runAt(int x, int y) const
    {
        const Run* found =
            std::partition_point(m_runs.data() + m_rowStarts[rowOf(y)], m_runs.data() + m_rowStarts[rowOf(y) + 1],
                                 [x](const Run& run) { return run.to <= x; });
        return static_cast<std::size_t>(found - m_runs.data());
    }

    std::size_t pieceOf(std::size_t run)
    {
        while (m_runs[run].joinedTo != run) {
            run = m_runs[run].joinedTo = m_runs[m_runs[run].joinedTo].joinedTo;
        }
        return run;
    }

    void joinRuns()
    {
        for (std::size_t row = 1; row + 1 < m_rowStarts.size(); ++row) {
            std::size_t above = m_rowStarts[row - 1];
            for (std::size_t below = m_rowStarts[row]; above < m_rowStarts[row] && below < m_rowStarts[row + 1];) {
                if (m_runs[above].from < m_runs[below].to && m_runs[below].from < m_runs[above].to) {
                    const std::size_t first = pieceOf(above);
                    const std::size_t second = pieceOf(below);
                    m_runs[std::max(first, second)].joinedTo = std::min(first, second);
                }
                ++(m_runs[above].to < m_runs[below].to ? above : below);
            }
        }
    }

    /// Walks with the piece on the right hand, starting up the run's left edge.
    Polyline ringFrom(std::size_t start)
    {
        Polyline ring{.closed = true};
        int x = m_runs[start].from;
        int y = m_runs[start].y + 1;
        for (int dx = 0, dy = -1;;) {
            if (dy < 0 && std::exchange(m_runs[runAt(x, y - 1)].traced, true)) {
                return ring;
            }
            x += dx;
            y += dy;
            const int leftX = x + (dx + dy - 1) / 2;
            const int leftY = y + (dy - dx - 1) / 2;
            const bool right = m_mask.test(leftX - dy, leftY + dx);
            const bool left = m_mask.test(leftX, leftY) && (right || pieceOf(runAt(leftX, leftY)) == pieceOf(start));
            if (left || !right) {
                ring.points.push_back({static_cast<double>(x), static_cast<double>(y)});
                dx = left ? std::exchange(dy, -dx) : -std::exchange(dy, dx);
            }
        }
    }

    const BitMask& m_mask;
    std::vector<Run> m_runs;
    std::vector<std::size_t> m_rowStarts;
};

} // namespace

Polygons traceOutlines(const BitMask& mask)
{
    return OutlineTracer(mask).trace();
}

} // namespace hitscope
