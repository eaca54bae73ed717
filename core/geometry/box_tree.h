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

    /// Calls `visit` with the position of each box of which `meets` is true, in no set order, until it returns true.
    /// `meets` must be true of every box around one of which it is true. Returns whether the search was ended.
    template <class Meets, class Visit> bool search(const Meets& meets, const Visit& visit) const
    {
        return !m_order.empty() && searchRun(m_levels.size() - 1, 0, meets, visit);
    }

private:
    static constexpr std::size_t runLength = 8;

    template <class Meets, class Visit>
    bool searchRun(std::size_t level, std::size_t first, const Meets& meets, const Visit& visit) const
    {
        const std::vector<Rect>& boxes = m_levels[level];
        for (std::size_t i = first; i < std::min(first + runLength, boxes.size()); ++i) {
            if (meets(boxes[i]) &&
                (level == 0 ? visit(m_order[i]) : searchRun(level - 1, i * runLength, meets, visit))) {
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
