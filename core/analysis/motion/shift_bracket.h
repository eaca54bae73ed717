#pragma once

#include "core/analysis/reference/solid_region.h"
#include "core/raster/bit_mask.h"

namespace hitscope {

/// What rasters can tell about two regions at many shifts. At any shift in neither mask, they do not overlap.
struct ShiftBracket {
    BitMask hits;
    /// A thin band along the edge of contact, where only the polygons can decide.
    BitMask open;
};

/// For `b` moved by each of the whole-pixel `shifts`. Fails if an outline is past its limit, or `stop` is triggered.
Result<ShiftBracket> bracketShifts(const SolidArt& a, const SolidArt& b, const PixelRect& shifts,
                                   const std::stop_token& stop);

} // namespace hitscope
