#pragma once

#include "core/raster/bit_mask.h"
#include "core/raster/image.h"
#include "core/raster/pixel_lattice.h"

#include <functional>

namespace hitscope {

/// Anti-aliasing: how much of each pixel of `area` some art covers, from 0 to 255, measured on 16 × 16 samples.
/// Only a pixel with every sample covered gets 255. `scan` draws the art with one of the scan functions, and may be
/// called for several parts of the area.
AlphaPlane coverageOf(const PixelRect& area, const Matrix& toPixels,
                      const std::function<void(BitMask&, const PixelLattice&)>& scan);

/// The same without anti-aliasing: 255 where the art covers a pixel's centre, else 0.
AlphaPlane hardCoverageOf(const PixelRect& area, const Matrix& toPixels,
                          const std::function<void(BitMask&, const PixelLattice&)>& scan);

} // namespace hitscope
