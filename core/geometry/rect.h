#pragma once

#include "core/geometry/point.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace hitscope {

/// A closed, axis-aligned box with left <= right and top <= bottom. It may have no area; "no box" is std::nullopt.
struct Rect {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;

    static Rect fromSize(double x, double y, double width, double height) { return {x, y, x + width, y + height}; }
    /// The box with these two opposite corners, in any order.
    static Rect spanning(Point p, Point q)
    {
        return {std::min(p.x, q.x), std::min(p.y, q.y), std::max(p.x, q.x), std::max(p.y, q.y)};
    }

    [[nodiscard]] double width() const { return right - left; }
    [[nodiscard]] double height() const { return bottom - top; }
    [[nodiscard]] bool hasArea() const { return right > left && bottom > top; }
    [[nodiscard]] Point topLeft() const { return {left, top}; }
    [[nodiscard]] Point bottomRight() const { return {right, bottom}; }
    [[nodiscard]] Point centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
    /// Clockwise from the top left.
    [[nodiscard]] std::array<Point, 4> corners() const
    {
        return {{{left, top}, {right, top}, {right, bottom}, {left, bottom}}};
    }
    /// All four edges are inside.
    [[nodiscard]] bool contains(Point p) const { return p.x >= left && p.x <= right && p.y >= top && p.y <= bottom; }
    [[nodiscard]] Rect grown(double margin) const
    {
        return {left - margin, top - margin, right + margin, bottom + margin};
    }
    [[nodiscard]] Rect moved(Point by) const { return {left + by.x, top + by.y, right + by.x, bottom + by.y}; }

    friend bool operator==(const Rect&, const Rect&) = default;
};

/// Edges may coincide.
inline bool liesWithin(const Rect& inner, const Rect& outer)
{
    return outer.contains(inner.topLeft()) && outer.contains(inner.bottomRight());
}

/// Grows `box` to hold `other`.
void unite(std::optional<Rect>& box, const std::optional<Rect>& other);
void unite(std::optional<Rect>& box, Point point);

/// The common part. Boxes that only touch give a Rect without area.
std::optional<Rect> intersection(const std::optional<Rect>& first, const std::optional<Rect>& second);

/// "x, y, width × height"
std::string describe(const Rect& rect);
/// "(x, y)"
std::string describe(Point point);

/// Whole pixels: columns left..right-1 of rows top..bottom-1.
struct PixelRect {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    /// The pixels that `rect` reaches into. An edge within rounding noise of a whole number counts as that number.
    static PixelRect covering(const Rect& rect);

    [[nodiscard]] int width() const { return right - left; }
    [[nodiscard]] int height() const { return bottom - top; }
    [[nodiscard]] bool isEmpty() const { return right <= left || bottom <= top; }
    [[nodiscard]] std::int64_t area() const { return isEmpty() ? 0 : std::int64_t{width()} * height(); }
    [[nodiscard]] bool contains(int x, int y) const { return x >= left && x < right && y >= top && y < bottom; }
    /// The common pixels; all zero if there are none.
    [[nodiscard]] PixelRect intersected(const PixelRect& other) const
    {
        const PixelRect common{std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                               std::min(bottom, other.bottom)};
        return common.isEmpty() ? PixelRect{} : common;
    }
    [[nodiscard]] Rect toRect() const
    {
        return {static_cast<double>(left), static_cast<double>(top), static_cast<double>(right),
                static_cast<double>(bottom)};
    }

    friend bool operator==(const PixelRect&, const PixelRect&) = default;
};

/// Grows `box` to hold `other`.
void unite(std::optional<PixelRect>& box, const PixelRect& other);

/// `whole` as an int, held to a range in which differences cannot overflow. NaN gives the low end.
inline int toPixel(double whole)
{
    constexpr double reach = (1 << 30) - 1;
    return static_cast<int>(whole > -reach ? std::min(whole, reach) : -reach);
}

} // namespace hitscope
