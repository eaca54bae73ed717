#pragma once

#include "core/geometry/polyline.h"
#include "core/raster/bit_mask.h"

namespace hitscope {

/// The set pixels, each a unit square, as polygons. Pixels that meet only at a corner are not joined, and no ring
/// touches itself.
Polygons traceOutlines(const BitMask& mask);

} // namespace hitscope
