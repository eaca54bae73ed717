#include "core/collision/broad_phase.h"

namespace hitscope {

std::vector<IndexPair> meetingBoxes(const std::vector<std::optional<Rect>>& boxes)
{
    std::vector<std::uint32_t> order;
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
        if (boxes[i]) {
            order.push_back(i);
        }
    }
    std::ranges::sort(order, {}, [&](std::uint32_t i) { return boxes[i]->left; });
    std::vector<IndexPair> pairs;
    for (auto first = order.begin(); first != order.end(); ++first) {
        for (auto second = first + 1; second != order.end() && boxes[*second]->left <= boxes[*first]->right; ++second) {
            if (intersection(boxes[*first], boxes[*second])) {
                pairs.emplace_back(std::minmax(*first, *second));
            }
        }
    }
    std::ranges::sort(pairs);
    return pairs;
}

} // namespace hitscope
