#pragma once

#include "core/geometry/rect.h"

#include <span>
#include <vector>

namespace hitscope {

/// Finds boxes by place, among many that do not change.
class BoxTree {
public:
    explicit BoxTree(std::span<const Rect> boxes = {});

    [[nodiscard]] std::size_t size() const { return m_order.size(); }

    /// Whether `accept` is true of the position of some box of which `meets` is true. They are tried in no set order.
    /// `meets` must be true of every box around one of which it is true.
    template <class Meets, class Accept> [[nodiscard]] bool hasAny(const Meets& meets, const Accept& accept) const
    {
        return !m_order.empty() && hasAnyInRun(m_levels.size() - 1, 0, meets, accept);
    }
    /// The positions of all such boxes, in no set order.
    template <class Meets> [[nodiscard]] std::vector<std::uint32_t> all(const Meets& meets) const
    {
        std::vector<std::uint32_t> found;
        static_cast<void>(hasAny(meets, [&](std::uint32_t position) {
            found.push_back(position);
            return false;
        }));
        return found;
    }

private:
    static constexpr std::size_t runLength = 8;

    template <class Meets, class Accept>
    [[nodiscard]] bool hasAnyInRun(std::size_t level, std::size_t first, const Meets& meets, const Accept& accept) const
    {
        const std::vector<Rect>& boxes = m_levels[level];
        for (std::size_t i = first; i < std::min(first + runLength, boxes.size()); ++i) {
            if (meets(boxes[i]) &&
                (level == 0 ? accept(m_order[i]) : hasAnyInRun(level - 1, i * runLength, meets, accept))) {
                return true;
            }
        }
        return false;
    }

    /// Positions, ordered so that neighbours lie together.
    std::vector<std::uint32_t> m_order;
    /// The first level has the boxes in that order. Each next level unites runs of the one before.
    std::vector<std::vector<Rect>> m_levels;
};

} // namespace hitscope
