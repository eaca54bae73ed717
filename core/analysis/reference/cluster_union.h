#pragma once

#include "core/analysis/reference/region.h"

namespace hitscope {

/// As Region::unionOf, but it merges only regions whose boxes meet, directly or through others. For scattered sprites
/// that leaves almost nothing to merge. `boxes` holds a box around each region.
Region unionByClusters(const std::vector<Region>& regions, const std::vector<std::optional<Rect>>& boxes);

} // namespace hitscope
