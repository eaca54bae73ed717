#include "core/analysis/colliders/convex_pieces.h"

#include "core/analysis/reference/region.h"

namespace hitscope {
namespace {

using Corners = std::vector<Point>;

double turnAt(const Corners& ring, std::size_t i)
{
    const Point before = ring[i] - ring[(i + ring.size() - 1) % ring.size()];
    const Point after = ring[(i + 1) % ring.size()] - ring[i];
    const double turn = cross(before, after);
    return std::abs(turn) <= 1e-12 * length(before) * length(after) ? 0 : turn;
}

Corners withoutStraightCorners(const Corners& ring)
{
    Corners kept;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (turnAt(ring, i) != 0) {
            kept.push_back(ring[i]);
        }
    }
    return kept;
}

/// The two rings joined across the edge, which `first` runs along and `second` against.
Corners joinedAcross(Corners first, Corners second, const Edge& edge)
{
    std::rotate(first.begin(), std::ranges::find(first, edge.to), first.end());
    std::rotate(second.begin(), std::ranges::find(second, edge.from), second.end());
    first.insert(first.end(), second.begin() + 1, second.end() - 1);
    return first;
}

bool isConvexWithin(const Corners& ring, int mostCorners)
{
    int corners = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (turnAt(ring, i) < 0) {
            return false;
        }
        corners += turnAt(ring, i) > 0 ? 1 : 0;
    }
    return corners <= mostCorners;
}

std::array<double, 4> keyOfEdge(Point from, Point to)
{
    return {from.x, from.y, to.x, to.y};
}

} // namespace

Polylines splitIntoConvex(const Polygons& polygons, int mostCorners)
{
    // Hertel and Mehlhorn's method: triangulate, then drop each inner edge that leaves a convex piece, longest first.
    Polylines pieces = Region(polygons).triangles();
    std::map<std::array<double, 4>, std::size_t> owners;
    std::vector<Edge> edges;
    const auto claimEdges = [&](std::size_t piece) {
        forEachEdge({pieces[piece]}, true, [&](Point from, Point to) { owners[keyOfEdge(from, to)] = piece; });
    };
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (turnAt(pieces[i].points, 0) < 0) {
            std::ranges::reverse(pieces[i].points);
        }
        claimEdges(i);
        forEachEdge({pieces[i]}, true, [&](Point from, Point to) { edges.push_back({from, to}); });
    }
    std::ranges::stable_sort(edges, std::greater(), [](const Edge& edge) { return length(edge.to - edge.from); });
    for (const Edge& edge : edges) {
        const auto first = owners.find(keyOfEdge(edge.from, edge.to));
        const auto second = owners.find(keyOfEdge(edge.to, edge.from));
        if (first == owners.end() || second == owners.end() || first->second == second->second) {
            continue;
        }
        const std::size_t kept = first->second;
        Corners joined = joinedAcross(pieces[kept].points, pieces[second->second].points, edge);
        if (isConvexWithin(joined, mostCorners)) {
            pieces[kept].points = std::move(joined);
            pieces[second->second].points.clear();
            owners.erase(first);
            owners.erase(second);
            claimEdges(kept);
        }
    }
    for (Polyline& piece : pieces) {
        piece.points = withoutStraightCorners(piece.points);
    }
    std::erase_if(pieces, [](const Polyline& piece) { return piece.points.size() < 3; });
    return pieces;
}

} // namespace hitscope
