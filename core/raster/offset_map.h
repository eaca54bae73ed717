#pragma once

#include "core/raster/bit_mask.h"

#include <stop_token>

namespace hitscope {

/// The shifts of the area `b` at which it shares a pixel with the area `a`. Empty if either is.
PixelRect overlappingShifts(const PixelRect& a, const PixelRect& b);

/// Bit (x, y) is set if `b`, moved by (x, y), has a set pixel in common with `a`. The result's area is `shifts`.
/// It is incomplete if `stop` is triggered.
BitMask offsetMap(const BitMask& a, const BitMask& b, const PixelRect& shifts, const std::stop_token& stop = {});

inline BitMask offsetMap(const BitMask& a, const BitMask& b)
{
    return offsetMap(a, b, overlappingShifts(a.area(), b.area()));
}

} // namespace hitscope
