#include "core/analysis/recorded/outline.h"

#include "core/geometry/crossing.h"

namespace hitscope {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

double squaredGapToEdge(Point point, const Edge& edge)
{
    const Point along = edge.to - edge.from;
    const double span = dot(along, along);
    const Point away =
        point - edge.from - along * (span > 0 ? std::clamp(dot(point - edge.from, along) / span, 0.0, 1.0) : 0);
    return dot(away, away);
}

double squaredGapOfEdges(const Edge& p, const Edge& q)
{
    return crossingOf(p, q) ? 0
                            : std::min({squaredGapToEdge(p.from, q), squaredGapToEdge(p.to, q),
                                        squaredGapToEdge(q.from, p), squaredGapToEdge(q.to, p)});
}

double squaredGapOfBoxes(const Rect& p, const Rect& q)
{
    const Point apart{std::max({0.0, p.left - q.right, q.left - p.right}),
                      std::max({0.0, p.top - q.bottom, q.top - p.bottom})};
    return dot(apart, apart);
}

} // namespace

double gapBetween(const Rect& p, const Rect& q)
{
    return std::sqrt(squaredGapOfBoxes(p, q));
}

Outline Outline::ofBody(const RecordedBody& body, const Matrix& pose)
{
    Outline outline;
    for (std::size_t i = 0; i < body.colliders.size(); ++i) {
        if (body.colliders[i].visible || !body.isSwitchedOn()) {
            outline.add(body.outlines[i], pose);
        }
    }
    return outline;
}

void Outline::add(const Polylines& lines, const Matrix& pose)
{
    constexpr std::size_t edgesInAStretch = 12;
    const std::size_t first = m_edges.size();
    for (const Polyline& line : lines) {
        m_starts.push_back(pose.map(line.points.front()));
        Point from = m_starts.back();
        for (std::size_t i = 1; i < line.points.size(); ++i) {
            m_edges.push_back({from, pose.map(line.points[i])});
            from = m_edges.back().to;
        }
        if (line.closed || line.points.size() == 1) {
            m_edges.push_back({from, m_starts.back()});
        }
    }
    for (std::size_t start = first; start < m_edges.size(); start += edgesInAStretch) {
        const std::size_t end = std::min(start + edgesInAStretch, m_edges.size());
        std::optional<Rect> box;
        for (std::size_t i = start; i < end; ++i) {
            unite(box, Rect::spanning(m_edges[i].from, m_edges[i].to));
        }
        m_stretches.push_back({start, end, *box});
        unite(m_box, box);
    }
    if (!lines.empty() && lines.front().closed) {
        m_areas.push_back({first, m_edges.size()});
    }
}

bool Outline::holds(Point point) const
{
    return m_box && m_box->contains(point) && std::ranges::any_of(m_areas, [&](const Area& area) {
               bool isInside = false;
               for (std::size_t i = area.firstEdge; i < area.endEdge; ++i) {
                   const auto [from, to] = m_edges[i];
                   isInside = isInside != ((from.y > point.y) != (to.y > point.y) &&
                                           point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x));
               }
               return isInside;
           });
}

bool Outline::holdsAnyOf(const Outline& other) const
{
    return std::ranges::any_of(other.m_starts, [this](Point start) { return holds(start); });
}

double Outline::gapTo(const Outline& other) const
{
    if (!m_box || !other.m_box) {
        return endless;
    }
    if (holdsAnyOf(other) || other.holdsAnyOf(*this)) {
        return 0;
    }
    // Trying the nearest stretches first lets most of the others be passed over.
    std::vector<std::pair<double, const Stretch*>> byGap;
    for (const Stretch& own : m_stretches) {
        byGap.emplace_back(squaredGapOfBoxes(own.box, *other.m_box), &own);
    }
    std::ranges::sort(byGap);
    double least = endless;
    const auto measure = [&](const Stretch& own, const Stretch& theirs) {
        for (std::size_t i = own.first; i < own.end; ++i) {
            if (squaredGapOfBoxes(Rect::spanning(m_edges[i].from, m_edges[i].to), theirs.box) < least) {
                for (std::size_t k = theirs.first; k < theirs.end; ++k) {
                    least = std::min(least, squaredGapOfEdges(m_edges[i], other.m_edges[k]));
                }
            }
        }
    };
    for (std::size_t i = 0; i < byGap.size() && byGap[i].first < least; ++i) {
        const Stretch& own = *byGap[i].second;
        const auto gapOf = [&](const Stretch& theirs) { return squaredGapOfBoxes(own.box, theirs.box); };
        if (i == 0) {
            measure(own, std::ranges::min(other.m_stretches, {}, gapOf));
        }
        for (const Stretch& theirs : other.m_stretches) {
            if (gapOf(theirs) < least) {
                measure(own, theirs);
            }
        }
    }
    return std::sqrt(least);
}

double Outline::signedDistanceTo(Point point) const
{
    double least = endless;
    for (const Edge& edge : m_edges) {
        least = std::min(least, squaredGapToEdge(point, edge));
    }
    return holds(point) ? -std::sqrt(least) : std::sqrt(least);
}

std::vector<Point> Outline::samples(int count) const
{
    double whole = 0;
    for (const Edge& edge : m_edges) {
        whole += length(edge.to - edge.from);
    }
    if (whole == 0) {
        return m_starts;
    }
    std::vector<Point> points;
    double next = 0;
    for (const Edge& edge : m_edges) {
        const double span = length(edge.to - edge.from);
        for (; next < span; next += whole / count) {
            points.push_back(edge.from + (edge.to - edge.from) * (next / span));
        }
        next -= span;
    }
    return points;
}

} // namespace hitscope
