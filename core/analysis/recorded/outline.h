#pragma once

#include "core/geometry/edge_index.h"
#include "core/recording/recorded_body.h"

namespace hitscope {

/// Areas, lines and points in the world, ready to have their distance from others measured many times a frame.
class Outline {
public:
    /// Of the colliders that are switched on or, if none is, of them all.
    static Outline ofBody(const RecordedBody& body, const Matrix& pose);

    /// Closed lines bound one area, by the even-odd rule. An open line may be a single point.
    void add(const Polylines& lines, const Matrix& pose);

    /// Nothing if it is empty.
    [[nodiscard]] const std::optional<Rect>& box() const { return m_box; }
    /// 0 if the two touch or overlap, and infinite if one is empty.
    [[nodiscard]] double gapTo(const Outline& other) const;
    /// How far a point lies from the nearest edge: below 0 inside an area.
    [[nodiscard]] double signedDistanceTo(Point point) const;
    /// About `count` points, spread evenly along the edges.
    [[nodiscard]] std::vector<Point> samples(int count) const;

private:
    /// A few edges that follow one another, and so lie close together.
    struct Stretch {
        std::size_t first = 0;
        std::size_t end = 0;
        Rect box{};
    };
    struct Area {
        std::size_t firstEdge = 0;
        std::size_t endEdge = 0;
    };

    [[nodiscard]] bool holds(Point point) const;
    [[nodiscard]] bool holdsAnyOf(const Outline& other) const;

    std::vector<Edge> m_edges;
    std::vector<Stretch> m_stretches;
    std::vector<Area> m_areas;
    /// One point of each line.
    std::vector<Point> m_starts;
    std::optional<Rect> m_box;
};

/// The shortest distance between two boxes.
double gapBetween(const Rect& p, const Rect& q);

} // namespace hitscope
