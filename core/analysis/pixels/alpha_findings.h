#pragma once

#include "core/raster/bit_mask.h"
#include "core/scene/figure.h"

// What in a leaf's alpha is likely to surprise a collision test.
namespace hitscope {

struct AlphaFinding {
    enum class Kind {
        /// No texel or paint reaches the threshold.
        NothingSolid,
        /// Every texel has alpha 255.
        NoTransparency,
        /// Specks of at most 16 texels, and a twentieth of the largest piece, outside the box of the other art.
        StrayPixels,
        /// Faint texels more than 2 texels from solid ones, which is past any smoothed edge.
        Halo,
        /// A paint that is too faint to be solid beside one that is, or is solid and nearly invisible.
        FaintPaint,
        /// Whole rows or columns of alpha 0 at the edges.
        Padding,
    };

    Kind kind{};
    /// What it is, with the numbers.
    std::string text{};
    /// The texels that it is about. For a shape, the mask has no area and the whole shape is meant.
    BitMask texels{};
    /// In local space: the box that the art would have without those texels, and the middle of each stray speck.
    std::optional<Rect> innerBox{};
    std::vector<Point> spots{};
};

/// "Nothing solid", "Faint halo", and so on.
std::string_view titleOf(AlphaFinding::Kind kind);

/// In the order of their kinds. `threshold` is 1..255.
std::vector<AlphaFinding> findingsOf(const AlphaPlane& alpha, int threshold);
std::vector<AlphaFinding> findingsOf(const Shape& shape, double opacity, int threshold);

} // namespace hitscope
