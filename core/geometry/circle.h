#pragma once

#include "core/geometry/point.h"

#include <cstdint>
#include <span>
#include <vector>

namespace hitscope {

struct Circle {
    Point centre{};
    double radius = 0;

    /// The rim is in, give or take rounding noise.
    [[nodiscard]] bool contains(Point point) const { return dot(point - centre, point - centre) <= squaredReach(); }
    [[nodiscard]] double squaredReach() const { return radius * radius * (1 + 1e-10); }
    /// Circles that only touch do not overlap.
    [[nodiscard]] bool overlaps(const Circle& other) const
    {
        return length(other.centre - centre) < radius + other.radius;
    }

    friend bool operator==(const Circle&, const Circle&) = default;
};

/// The smallest circle that holds all the points, of which there must be at least one.
Circle enclosingCircle(std::vector<Point> points);

/// The steps of enclosingCircle, for a caller that knows which points may lie on the rim. Those points alone, taken in
/// the same order, give the same circle to the last bit.
namespace enclosing {

/// For each of so many points, its turn in the order in which enclosingCircle takes them.
std::vector<std::uint32_t> turnsOf(std::size_t count);
/// The smallest circle around points that are taken as they stand.
Circle inOrder(std::span<const Point> points);
/// The smallest circle around `points` that has `onRim` on its rim.
Circle through(Point onRim, std::span<const Point> points);

} // namespace enclosing

/// The corners of the convex hull, in order around it.
std::vector<Point> convexHull(std::vector<Point> points);

} // namespace hitscope
