#include "core/geometry/path.h"

#include <numbers>

namespace hitscope {
namespace {

/// Calls `visit` with each root of a t² + b t + c that lies strictly between 0 and 1.
template <class Visit> void forEachInnerRoot(double a, double b, double c, Visit visit)
{
    const double discriminant = b * b - 4 * a * c;
    if (discriminant < 0) {
        return;
    }
    const double q = -(b + std::copysign(std::sqrt(discriminant), b)) / 2;
    for (const double t : {a != 0 ? q / a : 0, q != 0 ? c / q : 0}) {
        if (t > 0 && t < 1) {
            visit(t);
        }
    }
}

void uniteExtrema(std::optional<Rect>& box, Point start, const Segment& segment)
{
    const auto include = [&](double t) { unite(box, segment.at(start, t)); };
    for (const auto axis : {&Point::x, &Point::y}) {
        const double first = segment.control1.*axis - start.*axis;
        const double second = segment.control2.*axis - start.*axis;
        const double end = segment.end.*axis - start.*axis;
        if (segment.kind == Segment::Kind::Cubic) {
            forEachInnerRoot(end + 3 * (first - second), 2 * (second - 2 * first), first, include);
        } else {
            const double w = segment.weight;
            forEachInnerRoot(end * (w - 1), end - 2 * w * first, w * first, include);
        }
    }
}

} // namespace

Point Segment::at(Point start, double t) const
{
    const double s = 1 - t;
    const Point first = control1 - start;
    const Point last = end - start;
    switch (kind) {
    case Kind::Conic:
        return start + (first * (2 * s * t * weight) + last * (t * t)) / (s * s + 2 * s * t * weight + t * t);
    case Kind::Cubic:
        return start + first * (3 * s * s * t) + (control2 - start) * (3 * s * t * t) + last * (t * t * t);
    case Kind::Line:
        break;
    }
    return start + last * t;
}

Path Path::rectangle(const Rect& box)
{
    const auto corner = box.corners();
    return {{{corner[0], {Segment::line(corner[1]), Segment::line(corner[2]), Segment::line(corner[3])}, true}}};
}

Path Path::ellipse(const Rect& box)
{
    const auto corner = box.corners();
    Subpath outline{(corner[3] + corner[0]) / 2, {}, true};
    for (std::size_t i = 0; i < corner.size(); ++i) {
        outline.segments.push_back(
            Segment::conic(corner[i], (corner[i] + corner[(i + 1) % 4]) / 2, std::numbers::sqrt2 / 2));
    }
    return {{outline}};
}

std::optional<Rect> Path::bounds() const
{
    std::optional<Rect> box;
    for (const Subpath& subpath : subpaths) {
        if (subpath.isLoneMove()) {
            continue;
        }
        Point start = subpath.start;
        unite(box, start);
        for (const Segment& segment : subpath.segments) {
            unite(box, segment.end);
            if (segment.kind != Segment::Kind::Line) {
                uniteExtrema(box, start, segment);
            }
            start = segment.end;
        }
    }
    return box;
}

Path Path::mapped(const std::function<Point(Point)>& map) const
{
    Path copy = *this;
    for (Subpath& subpath : copy.subpaths) {
        subpath.start = map(subpath.start);
        for (Segment& segment : subpath.segments) {
            segment = {segment.kind, map(segment.control1), map(segment.control2), map(segment.end), segment.weight};
        }
    }
    return copy;
}

void appendArc(Subpath& subpath, const Matrix& ellipse, double from, double sweep)
{
    const auto onCircle = [](double angle) { return Point{std::cos(angle), std::sin(angle)}; };
    const int pieces = std::max(1, static_cast<int>(std::ceil(std::abs(sweep) / (std::numbers::pi / 2) - 1e-9)));
    const double step = sweep / pieces;
    const double weight = std::cos(step / 2);
    for (int i = 0; i < pieces; ++i) {
        subpath.segments.push_back(Segment::conic(ellipse.map(onCircle(from + step * (i + 0.5)) / weight),
                                                  ellipse.map(onCircle(from + step * (i + 1))), weight));
    }
}

} // namespace hitscope
