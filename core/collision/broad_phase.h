#pragma once

#include "core/geometry/rect.h"

#include <vector>

namespace hitscope {

/// Two positions in a list, the lower first.
using IndexPair = std::pair<std::uint32_t, std::uint32_t>;

/// Every two boxes that meet, touching included, in ascending order.
std::vector<IndexPair> meetingBoxes(const std::vector<std::optional<Rect>>& boxes);

} // namespace hitscope
