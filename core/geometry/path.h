#pragma once

#include "core/geometry/matrix.h"

#include <functional>
#include <vector>

namespace hitscope {

enum class FillRule { EvenOdd, NonZero };

inline bool isFilled(int winding, FillRule rule)
{
    return rule == FillRule::EvenOdd ? winding % 2 != 0 : winding != 0;
}

/// A piece of outline that starts where the previous one ended.
struct Segment {
    /// A conic of weight 1 is a quadratic Bézier curve. A lower weight gives a true elliptical arc.
    enum class Kind { Line, Conic, Cubic };

    Kind kind = Kind::Line;
    Point control1{};
    Point control2{};
    Point end{};
    double weight = 1;

    static Segment line(Point end) { return {Kind::Line, end, end, end, 1}; }
    static Segment conic(Point control, Point end, double weight = 1)
    {
        return {Kind::Conic, control, control, end, weight};
    }
    static Segment cubic(Point first, Point second, Point end) { return {Kind::Cubic, first, second, end, 1}; }

    /// The point at parameter `t` in 0..1.
    [[nodiscard]] Point at(Point start, double t) const;
};

struct Subpath {
    Point start{};
    std::vector<Segment> segments{};
    /// Whether a stroke returns to the start. A fill always does.
    bool closed = false;

    /// A lone move-to draws nothing and has no extent.
    [[nodiscard]] bool isLoneMove() const { return segments.empty() && !closed; }
};

struct Path {
    std::vector<Subpath> subpaths;

    static Path rectangle(const Rect& box);
    static Path ellipse(const Rect& box);

    /// The box of the curves themselves, not of their control points. Nothing for a path that draws nothing.
    [[nodiscard]] std::optional<Rect> bounds() const;
    /// A copy with every end and control point replaced.
    [[nodiscard]] Path mapped(const std::function<Point(Point)>& map) const;
};

/// Appends the arc of the unit circle from angle `from` through `sweep` (radians), as mapped by `ellipse`.
void appendArc(Subpath& subpath, const Matrix& ellipse, double from, double sweep);

} // namespace hitscope
