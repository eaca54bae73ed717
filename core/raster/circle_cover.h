#pragma once

#include "core/geometry/circle.h"
#include "core/raster/bit_mask.h"

namespace hitscope {

/// At most `count` circles that together cover every set pixel whole, and stick out as little as a short search can
/// manage. They are in the mask's coordinates. An empty mask gives none.
std::vector<Circle> coverWithCircles(const BitMask& mask, int count);

} // namespace hitscope
