#include "core/geometry/circle.h"

#include <array>
#include <numeric>
#include <random>

namespace hitscope {
namespace {

Circle circleOn(Point p, Point q)
{
    return {(p + q) / 2, length(q - p) / 2};
}

Circle circleOn(Point p, Point q, Point r)
{
    const Point u = q - p;
    const Point v = r - p;
    if (cross(u, v) == 0) {
        return std::ranges::max(std::array{circleOn(p, q), circleOn(p, r), circleOn(q, r)}, {}, &Circle::radius);
    }
    const Point offset =
        Point{v.y * dot(u, u) - u.y * dot(v, v), u.x * dot(v, v) - v.x * dot(u, u)} / (2 * cross(u, v));
    return {p + offset, length(offset)};
}

/// The same shuffle everywhere. Drawing its numbers takes as long as finding a small circle, so the first are kept.
template <class Item> void shuffleAlike(std::vector<Item>& items)
{
    struct FirstSwaps {
        std::array<std::uint16_t, 2048> partners{};
        std::minstd_rand random;
    };
    static const FirstSwaps first = [] {
        FirstSwaps swaps;
        for (std::size_t i = 1; i < swaps.partners.size(); ++i) {
            swaps.partners[i] = static_cast<std::uint16_t>(swaps.random() % (i + 1));
        }
        return swaps;
    }();
    std::minstd_rand random = first.random;
    for (std::size_t i = 1; i < items.size(); ++i) {
        std::swap(items[i], items[i < first.partners.size() ? first.partners[i] : random() % (i + 1)]);
    }
}

} // namespace

std::vector<std::uint32_t> enclosing::turnsOf(std::size_t count)
{
    std::vector<std::uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    shuffleAlike(order);
    std::vector<std::uint32_t> turns(count);
    for (std::uint32_t turn = 0; turn < count; ++turn) {
        turns[order[turn]] = turn;
    }
    return turns;
}

[[gnu::flatten]] Circle enclosing::through(Point onRim, std::span<const Point> points)
{
    Circle circle{onRim};
    for (std::size_t j = 0; j < points.size(); ++j) {
        if (circle.contains(points[j])) {
            continue;
        }
        circle = circleOn(onRim, points[j]);
        for (std::size_t k = 0; k < j; ++k) {
            circle = circle.contains(points[k]) ? circle : circleOn(onRim, points[j], points[k]);
        }
    }
    return circle;
}

Circle enclosing::inOrder(std::span<const Point> points)
{
    Circle circle{points.front()};
    for (std::size_t i = 1; i < points.size(); ++i) {
        circle = circle.contains(points[i]) ? circle : through(points[i], points.first(i));
    }
    return circle;
}

Circle enclosingCircle(std::vector<Point> points)
{
    // The incremental method takes linear time on points in random order.
    shuffleAlike(points);
    return enclosing::inOrder(points);
}

std::vector<Point> convexHull(std::vector<Point> points)
{
    std::sort(points.begin(), points.end(), [](Point p, Point q) { return p.x != q.x ? p.x < q.x : p.y < q.y; });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 3) {
        return points;
    }
    std::vector<Point> hull;
    for (int half = 0; half < 2; ++half) {
        const std::size_t start = hull.size();
        for (const Point point : points) {
            while (hull.size() >= start + 2 && cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::reverse(points.begin(), points.end());
    }
    return hull;
}

} // namespace hitscope
