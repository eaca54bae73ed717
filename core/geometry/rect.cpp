#include "core/geometry/rect.h"

#include "core/support/text.h"

namespace hitscope {
namespace {

template <class Box> Box united(const Box& p, const Box& q)
{
    return {std::min(p.left, q.left), std::min(p.top, q.top), std::max(p.right, q.right), std::max(p.bottom, q.bottom)};
}

} // namespace

void unite(std::optional<Rect>& box, const std::optional<Rect>& other)
{
    if (other) {
        box = box ? united(*box, *other) : *other;
    }
}

void unite(std::optional<Rect>& box, Point point)
{
    unite(box, Rect::spanning(point, point));
}

void unite(std::optional<PixelRect>& box, const PixelRect& other)
{
    box = box ? united(*box, other) : other;
}

std::optional<Rect> intersection(const std::optional<Rect>& first, const std::optional<Rect>& second)
{
    if (!first || !second) {
        return std::nullopt;
    }
    const Rect common{std::max(first->left, second->left), std::max(first->top, second->top),
                      std::min(first->right, second->right), std::min(first->bottom, second->bottom)};
    return common.left <= common.right && common.top <= common.bottom ? std::optional(common) : std::nullopt;
}

std::string describe(const Rect& rect)
{
    return formatNumber(rect.left) + ", " + formatNumber(rect.top) + ", " + formatNumber(rect.width()) + " × " +
           formatNumber(rect.height());
}

std::string describe(Point point)
{
    return "(" + formatNumber(point.x) + ", " + formatNumber(point.y) + ")";
}

PixelRect PixelRect::covering(const Rect& rect)
{
    constexpr double noise = 1e-7;
    return {toPixel(std::floor(rect.left + noise)), toPixel(std::floor(rect.top + noise)),
            toPixel(std::ceil(rect.right - noise)), toPixel(std::ceil(rect.bottom - noise))};
}

} // namespace hitscope
