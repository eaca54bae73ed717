#pragma once

#include "core/geometry/point.h"

#include <vector>

namespace hitscope {

struct Circle {
    Point centre{};
    double radius = 0;

    /// The rim is in, give or take rounding noise.
    [[nodiscard]] bool contains(Point point) const
    {
        return dot(point - centre, point - centre) <= radius * radius * (1 + 1e-10);
    }
    /// Circles that only touch do not overlap.
    [[nodiscard]] bool overlaps(const Circle& other) const
    {
        return length(other.centre - centre) < radius + other.radius;
    }

    friend bool operator==(const Circle&, const Circle&) = default;
};

/// The smallest circle that holds all the points, of which there must be at least one.
Circle enclosingCircle(std::vector<Point> points);

/// The corners of the convex hull, in order around it.
std::vector<Point> convexHull(std::vector<Point> points);

} // namespace hitscope
