#pragma once

#include "core/raster/window_search.h"

// The window search's way through areas in which its cells drop almost nothing, as between combs or noise.
namespace hitscope {

/// Whether an area of the window lies within the range of scanArea's fixed-point numbers.
bool canScan(const FieldView& view, const PixelRect& window, const PixelRect& area);

/// Looks up every pixel of the area in both silhouettes. At the first one that `search.isHit` accepts, it sets
/// `search.found` and returns true. canScan must hold for both views.
bool scanArea(const FieldView& a, const FieldView& b, const PixelRect& window, const PixelRect& area,
              WindowSearch& search);

} // namespace hitscope
