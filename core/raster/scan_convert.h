#pragma once

#include "core/geometry/polyline.h"
#include "core/raster/bit_mask.h"
#include "core/raster/image.h"
#include "core/raster/pixel_lattice.h"

// Each function sets the pixels of `mask` whose sample point falls on the art, which is given in local space.
// A pixel's value never depends on the mask's area.
namespace hitscope {

/// Open lines are closed.
void scanFill(BitMask& mask, const PixelLattice& lattice, const Polylines& outline, FillRule rule);

/// The ellipse that fits `box`, without flattening.
void scanEllipse(BitMask& mask, const PixelLattice& lattice, const Rect& box);

/// Everything within `width` / 2 of the lines: round caps and joins.
void scanStroke(BitMask& mask, const PixelLattice& lattice, const Polylines& lines, double width);

/// The texels with alpha >= `threshold`. Texel (x, y) is the local unit square at (x, y).
void scanTexels(BitMask& mask, const PixelLattice& lattice, const AlphaPlane& alpha, int threshold);

/// Calls `visit(column, row, texel)` for each pixel of `area` whose sample point falls on a texel.
template <class T, class Visit>
void forEachSampledTexel(const PixelLattice& lattice, const Plane<T>& texels, const PixelRect& area, Visit visit)
{
    const Rect box = texels.area().toRect();
    const PixelRect pixels = lattice.pixelsOf(box).intersected(area);
    for (int row = pixels.top; row < pixels.bottom; ++row) {
        for (int column = pixels.left; column < pixels.right; ++column) {
            const Point at = lattice.sampleOf(column, row);
            if (at.x >= 0 && at.x < box.right && at.y >= 0 && at.y < box.bottom) {
                visit(column, row, texels.at(static_cast<int>(at.x), static_cast<int>(at.y)));
            }
        }
    }
}

} // namespace hitscope
