#include "core/engines/godot/shape_overlap.h"

#include <limits>
#include <numbers>

namespace hitscope::engines::godot {
namespace {

using ShapeKind = StageShape::Kind;

/// A gap or a depth under this is rounding noise, so the shapes touch.
constexpr double touchNoise = 1e-9;

Point unitOrDown(Point vector)
{
    const double size = length(vector);
    return size > touchNoise ? vector / size : Point{0, 1};
}

Point normalOfEdge(Point from, Point to)
{
    return unitOrDown({to.y - from.y, from.x - to.x});
}

bool isConvexRing(const std::vector<Point>& ring)
{
    bool turnsLeft = false;
    bool turnsRight = false;
    double turned = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point in = ring[(i + 1) % ring.size()] - ring[i];
        const Point out = ring[(i + 2) % ring.size()] - ring[(i + 1) % ring.size()];
        turnsLeft = turnsLeft || cross(in, out) < -touchNoise;
        turnsRight = turnsRight || cross(in, out) > touchNoise;
        turned += std::atan2(cross(in, out), dot(in, out));
    }
    // A star turns one way only, but goes round twice.
    return !(turnsLeft && turnsRight) && std::abs(turned) < 3 * std::numbers::pi;
}

StageShape centredShape(const ColliderShape& shape, const Matrix& toStage)
{
    const Matrix map = toStage * Matrix::translation(shape.size / 2);
    const Rect own = Rect::spanning(-shape.size / 2, shape.size / 2);
    const Point across = unitOrDown({map.a, map.b});
    StageShape placed{.kind = ShapeKind::Round, .radius = shape.radius, .toStage = map, .box = map.mapBox(own)};
    if (shape.kind == ColliderKind::Box) {
        placed.kind = ShapeKind::Rectangle;
        for (const Point corner : own.corners()) {
            placed.points.push_back(map.map(corner));
        }
        placed.faceAxes = {across, unitOrDown({map.c, map.d})};
    } else if (shape.kind == ColliderKind::Capsule) {
        const Point toCap{0, own.bottom - shape.radius};
        placed.points = {map.map(toCap), map.map(-toCap)};
        placed.faceAxes = {across};
    } else {
        placed.points = {map.origin()};
    }
    return placed;
}

std::optional<StageShape> corneredShape(Polylines rings, const Matrix& toStage)
{
    const auto own = boundsOf(Polygons{rings});
    if (!own) {
        return std::nullopt;
    }
    StageShape placed{.toStage = toStage, .box = toStage.mapBox(*own)};
    const bool isConvex = rings.size() == 1 && isConvexRing(rings.front().points);
    for (Polyline& ring : rings) {
        std::ranges::transform(ring.points, ring.points.begin(), [&](Point point) { return toStage.map(point); });
    }
    forEachEdge(rings, true, [&](Point from, Point to) {
        placed.points.push_back(from);
        placed.faceAxes.push_back(normalOfEdge(from, to));
    });
    if (!isConvex && placed.points.size() > 2) {
        placed.kind = ShapeKind::Outline;
        placed.rings = std::move(rings);
    }
    return placed;
}

struct AxisSpan {
    double from = std::numeric_limits<double>::infinity();
    double to = -std::numeric_limits<double>::infinity();
};

AxisSpan spanOnAxis(const StageShape& shape, Point axis)
{
    AxisSpan span;
    for (const Point point : shape.points) {
        span = {std::min(span.from, dot(point, axis)), std::max(span.to, dot(point, axis))};
    }
    const Matrix& map = shape.toStage;
    const double reach =
        shape.radius > 0 ? shape.radius * length({dot({map.a, map.b}, axis), dot({map.c, map.d}, axis)}) : 0;
    return {span.from - reach, span.to + reach};
}

/// Of a rectangle, Godot tries only the corner of the quadrant that the other's centre lies in.
Point cornerInQuadrantOf(const StageShape& rectangle, Point centre)
{
    const Point local = rectangle.toStage.inverse().value_or(Matrix{}).map(centre);
    const std::size_t upper = local.x < 0 ? 0 : 1;
    return rectangle.points[local.y < 0 ? upper : 3 - upper];
}

/// Whether `holds` is true of each axis that `shape` brings to its test against `other`.
template <class Test> bool onEveryAxisOf(const StageShape& shape, const StageShape& other, Test holds)
{
    if (!std::ranges::all_of(shape.faceAxes, holds)) {
        return false;
    }
    return shape.kind != ShapeKind::Round || std::ranges::all_of(shape.points, [&](Point centre) {
               const auto holdsToward = [&](Point corner) { return holds(unitOrDown(corner - centre)); };
               return other.kind == ShapeKind::Rectangle ? holdsToward(cornerInQuadrantOf(other, centre))
                                                         : std::ranges::all_of(other.points, holdsToward);
           });
}

/// The same for the axes that a distorted shape lacks: the normals of its straight sides, and a fan for its curves.
template <class Test> bool onEveryMissingAxisOf(const StageShape& shape, Test holds)
{
    constexpr int fanSteps = 720;
    const Matrix& map = shape.toStage;
    bool all = holds(normalOfEdge({}, {map.a, map.b})) && holds(normalOfEdge({}, {map.c, map.d}));
    for (int step = 0; all && shape.kind == ShapeKind::Round && step < fanSteps; ++step) {
        const double angle = std::numbers::pi * step / fanSteps;
        all = holds(Point{std::cos(angle), std::sin(angle)});
    }
    return all;
}

bool convexShapesOverlap(const StageShape& a, const StageShape& b, OverlapRules rules)
{
    const double leastDepth = rules.touchingHits ? -touchNoise : touchNoise;
    const auto overlapsOn = [&](Point axis) {
        const AxisSpan ofA = spanOnAxis(a, axis);
        const AxisSpan ofB = spanOnAxis(b, axis);
        return std::min(ofA.to - ofB.from, ofB.to - ofA.from) >= leastDepth;
    };
    const auto overlapsAsDrawn = [&](const StageShape& shape) {
        return !rules.undoesDistortion || !shape.isDistorted() || onEveryMissingAxisOf(shape, overlapsOn);
    };
    return onEveryAxisOf(a, b, overlapsOn) && onEveryAxisOf(b, a, overlapsOn) && overlapsAsDrawn(a) &&
           overlapsAsDrawn(b);
}

/// By the even-odd rule.
bool outlineHolds(const StageShape& outline, Point point)
{
    bool isInside = false;
    forEachEdge(outline.rings, true, [&](Point from, Point to) {
        if ((from.y > point.y) != (to.y > point.y) && (cross(to - from, point - from) > 0) == (to.y > from.y)) {
            isInside = !isInside;
        }
    });
    return isInside;
}

bool boxesMeet(const Rect& a, const Rect& b, double margin)
{
    return a.left <= b.right + margin && b.left <= a.right + margin && a.top <= b.bottom + margin &&
           b.top <= a.bottom + margin;
}

/// Godot splits an outline into convex pieces. They meet a shape if the outline's edges do, or it lies inside.
bool outlineOverlaps(const StageShape& outline, const StageShape& shape, OverlapRules rules)
{
    const Point middle = shape.kind == ShapeKind::Outline
                             ? shape.points.front()
                             : (shape.points.front() + shape.points[shape.points.size() / 2]) / 2;
    if (outlineHolds(outline, middle) && (rules.touchingHits || shape.kind != ShapeKind::Outline)) {
        return true;
    }
    bool found = false;
    StageShape edge;
    forEachEdge(outline.rings, true, [&](Point from, Point to) {
        edge.box = Rect::spanning(from, to);
        if (found || !boxesMeet(edge.box, shape.box, touchNoise)) {
            return;
        }
        edge.points = {from, to};
        edge.faceAxes = {normalOfEdge(from, to)};
        // NOLINTNEXTLINE(readability-suspicious-call-argument): a second outline is tested against each edge.
        found = shape.kind == ShapeKind::Outline ? outlineOverlaps(shape, edge, rules)
                                                 : convexShapesOverlap(edge, shape, rules);
    });
    return found;
}

} // namespace

std::optional<StageShape> StageShape::of(const Node& collider, const Matrix& ownerToStage)
{
    const auto* art = std::get_if<Shape>(&collider.content);
    const Matrix toStage = ownerToStage * collider.placement.toMatrix();
    if (art == nullptr || !toStage.inverse()) {
        return std::nullopt;
    }
    const ColliderShape shape = shapeOfCollider(collider);
    switch (shape.kind) {
    case ColliderKind::Box:
    case ColliderKind::Circle:
    case ColliderKind::Capsule:
        return centredShape(shape, toStage);
    case ColliderKind::Polygon:
    case ColliderKind::Segment:
        return corneredShape(shape.rings, toStage);
    default:
        return art->stroke ? std::nullopt
                           : corneredShape(flatten(art->geometry.path(), 0.02 / toStage.largestScale()), toStage);
    }
}

void StageShape::moveBy(Point shift)
{
    const auto move = [shift](Point& point) { point = point + shift; };
    std::ranges::for_each(points, move);
    std::ranges::for_each(rings, [&](Polyline& ring) { std::ranges::for_each(ring.points, move); });
    toStage = Matrix::translation(shift) * toStage;
    box = box.moved(shift);
}

bool StageShape::isDistorted() const
{
    constexpr double slack = 1e-4;
    const Point across{toStage.a, toStage.b};
    const Point down{toStage.c, toStage.d};
    const bool isSkewed = std::abs(dot(across, down)) > slack * length(across) * length(down);
    const bool isStretched = std::abs(length(across) - length(down)) > slack * length(down);
    return (kind == Kind::Rectangle && isSkewed) || (kind == Kind::Round && (isSkewed || isStretched));
}

Rect reachOf(const StageShape& shape)
{
    return shape.box.grown((shape.box.width() + shape.box.height()) / 40);
}

bool shapesOverlap(const StageShape& a, const StageShape& b, OverlapRules rules)
{
    if (!boxesMeet(reachOf(a), reachOf(b), 0)) {
        return false;
    }
    if (a.kind != ShapeKind::Outline && b.kind != ShapeKind::Outline) {
        return convexShapesOverlap(a, b, rules);
    }
    return a.kind == ShapeKind::Outline ? outlineOverlaps(a, b, rules) : outlineOverlaps(b, a, rules);
}

WayOut wayOutOf(const StageShape& a, const StageShape& b)
{
    WayOut shortest{.depth = std::numeric_limits<double>::infinity()};
    const auto measure = [&](Point axis) {
        const AxisSpan ofA = spanOnAxis(a, axis);
        const AxisSpan ofB = spanOnAxis(b, axis);
        for (const WayOut way : {WayOut{ofA.to - ofB.from, axis}, WayOut{ofB.to - ofA.from, -axis}}) {
            shortest = way.depth < shortest.depth ? way : shortest;
        }
        return true;
    };
    onEveryAxisOf(a, b, measure);
    onEveryAxisOf(b, a, measure);
    return {std::max(tidy(shortest.depth), 0.0), tidy(shortest.normal) + Point{}};
}

} // namespace hitscope::engines::godot
