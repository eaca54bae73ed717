#pragma once

#include "core/geometry/matrix.h"
#include "core/raster/distance_field.h"
#include "core/raster/packed_mask.h"

namespace hitscope {

/// The solid texels of an image, prepared once for any number of fast tests.
struct Silhouette {
    static constexpr int blockSide = 8;

    Silhouette(const AlphaPlane& alpha, int threshold)
        : bits(alpha, threshold), texels(alpha, threshold, bits.box()), blocks(texels.ofBlocks(blockSide))
    {
    }

    /// Whether a local point falls on a solid texel.
    [[nodiscard]] bool contains(Point local) const
    {
        const PixelRect& box = bits.box();
        return local.x >= box.left && local.x < box.right && local.y >= box.top && local.y < box.bottom &&
               texels.at(static_cast<int>(local.x) - box.left, static_cast<int>(local.y) - box.top) == 0;
    }
    [[nodiscard]] std::int64_t bytes() const { return bits.bytes() + texels.bytes() + blocks.bytes(); }

    PackedMask bits;
    /// Both start at the corner of the solid texels' box. The blocks reach farther, and stay in the cache.
    DistanceField texels;
    DistanceField blocks;
};

} // namespace hitscope
