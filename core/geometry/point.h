#pragma once

#include <algorithm>
#include <cmath>

namespace hitscope {

/// A point or a vector. y points down.
struct Point {
    double x = 0;
    double y = 0;

    friend bool operator==(Point, Point) = default;
    friend Point operator+(Point p, Point q) { return {p.x + q.x, p.y + q.y}; }
    friend Point operator-(Point p, Point q) { return {p.x - q.x, p.y - q.y}; }
    friend Point operator-(Point p) { return {-p.x, -p.y}; }
    friend Point operator*(Point p, double factor) { return {p.x * factor, p.y * factor}; }
    friend Point operator/(Point p, double divisor) { return {p.x / divisor, p.y / divisor}; }
};

inline double dot(Point p, Point q)
{
    return p.x * q.x + p.y * q.y;
}

inline double cross(Point p, Point q)
{
    return p.x * q.y - p.y * q.x;
}

inline double length(Point p)
{
    return std::sqrt(dot(p, p));
}

/// The point of the segment from `from` to `to` that is nearest to `point`. The segment may have no length.
inline Point nearestOnSegment(Point point, Point from, Point to)
{
    const Point along = to - from;
    const double squared = dot(along, along);
    return squared == 0 ? from : from + along * std::clamp(dot(point - from, along) / squared, 0.0, 1.0);
}

} // namespace hitscope
