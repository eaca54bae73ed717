#include "core/geometry/slide.h"

#include <limits>
#include <map>

// Everything is turned so that the motion runs along x, and cut into bands at the height of every corner. Within a band
// each set is a row of trapezoids, and two trapezoids overlap over one span of distances, which their corners give.
namespace hitscope {
namespace {

/// The heights of all corners, with those that differ only by rounding taken as one.
class Levels {
public:
    Levels(const Polylines& first, const Polylines& second)
    {
        for (const Polylines* rings : {&first, &second}) {
            forEachEdge(*rings, true, [&](Point from, Point) { m_heights.push_back(from.y); });
        }
        std::ranges::sort(m_heights);
        const auto same = [](double kept, double next) { return next - kept < slideTolerance; };
        m_heights.erase(std::unique(m_heights.begin(), m_heights.end(), same), m_heights.end());
    }

    [[nodiscard]] std::size_t count() const { return m_heights.size(); }
    [[nodiscard]] double height(std::size_t level) const { return m_heights[level]; }
    [[nodiscard]] std::size_t levelOf(double y) const
    {
        return static_cast<std::size_t>(std::ranges::upper_bound(m_heights, y) - m_heights.begin()) - 1;
    }

private:
    std::vector<double> m_heights;
};

/// Where a trapezoid meets the top or the bottom of its band.
struct Chord {
    double left = 0;
    double right = 0;
};

struct Trapezoid {
    Chord top;
    Chord bottom;
};

using Band = std::vector<Trapezoid>;

class BandCutter {
public:
    BandCutter(const Polylines& rings, const Levels& levels) : m_levels(levels)
    {
        forEachEdge(rings, true, [&](Point from, Point to) {
            if (from.y > to.y) {
                std::swap(from, to);
            }
            const Side side{levels.levelOf(from.y), levels.levelOf(to.y), from.x, to.x};
            if (side.top != side.bottom) {
                m_waiting.push_back(side);
            }
        });
        std::ranges::sort(m_waiting, std::greater(), &Side::top);
    }

    /// The band below `level`, from left to right. Levels must be asked for in order, and none left out.
    Band below(std::size_t level)
    {
        std::erase_if(m_active, [&](const Side& side) { return side.bottom <= level; });
        for (; !m_waiting.empty() && m_waiting.back().top == level; m_waiting.pop_back()) {
            m_active.push_back(m_waiting.back());
        }
        std::vector<std::pair<double, double>> crossings(m_active.size());
        std::ranges::transform(m_active, crossings.begin(),
                               [&](const Side& side) { return std::pair(xAt(side, level), xAt(side, level + 1)); });
        std::ranges::sort(crossings, {}, [](const auto& ends) { return ends.first + ends.second; });
        Band band;
        for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
            band.push_back(
                {{crossings[i].first, crossings[i + 1].first}, {crossings[i].second, crossings[i + 1].second}});
        }
        return band;
    }

private:
    struct Side {
        std::size_t top;
        std::size_t bottom;
        double topX;
        double bottomX;
    };

    [[nodiscard]] double xAt(const Side& side, std::size_t level) const
    {
        const double top = m_levels.height(side.top);
        return std::lerp(side.topX, side.bottomX,
                         (m_levels.height(level) - top) / (m_levels.height(side.bottom) - top));
    }

    const Levels& m_levels;
    std::vector<Side> m_waiting;
    std::vector<Side> m_active;
};

class SlideRecorder {
public:
    /// Pairs the trapezoids of one band.
    void addBand(const Band& still, const Band& moving, double top, double bottom)
    {
        if (moving.empty()) {
            return;
        }
        const Trapezoid all{{moving.front().top.left, moving.back().top.right},
                            {moving.front().bottom.left, moving.back().bottom.right}};
        for (const Trapezoid& p : still) {
            // Ragged art soon overlaps over one long span, and most pairs can then add nothing.
            if (isKnown(spanOf(p, all))) {
                continue;
            }
            for (const Trapezoid& q : moving) {
                if (const SlideSpan span = spanOf(p, q); span.to >= -slideTolerance) {
                    const bool topFirst = p.top.left - q.top.right <= p.bottom.left - q.bottom.right;
                    addTouch(span.from, topFirst ? Point{p.top.left, top} : Point{p.bottom.left, bottom});
                    addOverlap(span);
                }
            }
        }
    }

    /// Pairs one set's trapezoids above a level with the other's below it. Those can only graze.
    void addGrazes(const Band& still, Chord Trapezoid::*stillSide, const Band& moving, Chord Trapezoid::*movingSide,
                   double y)
    {
        for (const Trapezoid& trapezoid : still) {
            const Chord p = trapezoid.*stillSide;
            // The last chord that has not yet passed this one is the first to reach it.
            const auto past = std::ranges::partition_point(
                moving, [&](const Trapezoid& q) { return (q.*movingSide).left <= p.right + slideTolerance; });
            if (past != moving.begin()) {
                const Chord q = (*std::prev(past)).*movingSide;
                addTouch(p.left - q.right, {std::max(p.left, q.left), y});
            }
        }
    }

    [[nodiscard]] Slide result() const
    {
        Slide found;
        for (const auto& [from, to] : m_spans) {
            if (to > slideTolerance && to - from > 2 * slideTolerance) {
                found.overlaps.push_back({from, to});
            }
        }
        if (std::isfinite(m_firstTouch)) {
            found.firstTouch = m_firstTouch;
            if (found.overlaps.empty() || !found.overlaps.front().holds(0)) {
                found.touchPoint = m_touchPoint;
            }
        }
        return found;
    }

private:
    static SlideSpan spanOf(const Trapezoid& p, const Trapezoid& q)
    {
        return {std::min(p.top.left - q.top.right, p.bottom.left - q.bottom.right),
                std::max(p.top.right - q.top.left, p.bottom.right - q.bottom.left)};
    }

    [[nodiscard]] bool isKnown(const SlideSpan& span) const
    {
        const auto next = m_spans.upper_bound(span.from);
        return next != m_spans.begin() && std::prev(next)->second >= span.to;
    }

    void addTouch(double distance, Point point)
    {
        distance = distance > slideTolerance ? distance : 0;
        if (distance < m_firstTouch) {
            m_firstTouch = distance;
            m_touchPoint = point;
        }
    }

    /// Spans that only meet stay apart: at that distance the shapes fit together without overlapping.
    void addOverlap(SlideSpan span)
    {
        if (isKnown(span)) {
            return;
        }
        auto next = m_spans.upper_bound(span.from);
        if (next != m_spans.begin() && std::prev(next)->second > span.from + slideTolerance) {
            --next;
        }
        while (next != m_spans.end() && (next->first < span.to - slideTolerance || next->second <= span.to)) {
            span = {std::min(span.from, next->first), std::max(span.to, next->second)};
            next = m_spans.erase(next);
        }
        m_spans[span.from] = span.to;
    }

    double m_firstTouch = std::numeric_limits<double>::infinity();
    Point m_touchPoint;
    /// Each span's end, by its start.
    std::map<double, double> m_spans;
};

} // namespace

Slide slide(const Polylines& still, const Polylines& moving, Point direction, const std::stop_token& stop)
{
    if (still.empty() || moving.empty()) {
        return {};
    }
    const Point origin = still.front().points.front();
    const auto turned = [&](Polylines rings) {
        for (Polyline& ring : rings) {
            for (Point& point : ring.points) {
                point = {dot(direction, point - origin), cross(direction, point - origin)};
            }
        }
        return rings;
    };
    const Polylines p = turned(still);
    const Polylines q = turned(moving);
    const Levels levels(p, q);
    BandCutter cutP(p, levels);
    BandCutter cutQ(q, levels);
    SlideRecorder recorder;
    Band aboveP;
    Band aboveQ;
    for (std::size_t level = 0; level + 1 < levels.count() && !stop.stop_requested(); ++level) {
        Band bandP = cutP.below(level);
        Band bandQ = cutQ.below(level);
        const double y = levels.height(level);
        recorder.addGrazes(aboveP, &Trapezoid::bottom, bandQ, &Trapezoid::top, y);
        recorder.addGrazes(bandP, &Trapezoid::top, aboveQ, &Trapezoid::bottom, y);
        recorder.addBand(bandP, bandQ, y, levels.height(level + 1));
        aboveP = std::move(bandP);
        aboveQ = std::move(bandQ);
    }
    Slide result = recorder.result();
    if (auto& point = result.touchPoint) {
        point = origin + direction * point->x + Point{-direction.y, direction.x} * point->y;
    }
    return result;
}

} // namespace hitscope
