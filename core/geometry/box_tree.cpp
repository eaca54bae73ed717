#include "core/geometry/box_tree.h"

namespace hitscope {
namespace {

/// The low 16 bits, with a zero after each.
std::uint64_t spreadBits(std::uint64_t bits)
{
    bits = (bits | bits << 8) & 0x00FF00FF;
    bits = (bits | bits << 4) & 0x0F0F0F0F;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

Rect boxAroundAll(std::span<const Rect> boxes)
{
    std::optional<Rect> all;
    for (const Rect& box : boxes) {
        unite(all, box);
    }
    return all.value_or(Rect{});
}

} // namespace

// The boxes are sorted along a Z curve.
BoxTree::BoxTree(std::span<const Rect> boxes)
{
    const Rect all = boxAroundAll(boxes);
    const double toCells = 0xFFFF / std::max({all.width(), all.height(), 1.0});
    const auto cellOf = [&](double offset) {
        return spreadBits(static_cast<std::uint64_t>(std::clamp(toPixel(offset * toCells), 0, 0xFFFF)));
    };
    std::vector<std::uint64_t> keys(boxes.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Point offset = boxes[i].centre() - all.topLeft();
        keys[i] = (cellOf(offset.y) << 1 | cellOf(offset.x)) << 32 | i;
    }
    std::ranges::stable_sort(keys);
    std::vector<Rect> level;
    level.reserve(keys.size());
    for (const std::uint64_t key : keys) {
        m_order.push_back(static_cast<std::uint32_t>(key));
        level.push_back(boxes[m_order.back()]);
    }
    m_levels.push_back(std::move(level));
    while (m_levels.back().size() > runLength) {
        const std::span<const Rect> below = m_levels.back();
        std::vector<Rect> above;
        for (std::size_t first = 0; first < below.size(); first += runLength) {
            above.push_back(boxAroundAll(below.subspan(first, std::min(runLength, below.size() - first))));
        }
        m_levels.push_back(std::move(above));
    }
}

} // namespace hitscope
