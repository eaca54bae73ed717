#pragma once

#include "core/geometry/matrix.h"
#include "core/raster/image.h"

namespace hitscope::bench {

/// An alpha plane with three spare bytes at its end, so that any texel can be read as part of a 32-bit word.
struct ScannedSprite {
    explicit ScannedSprite(const AlphaPlane& plane) : area(plane.area()), alphas(plane.values())
    {
        alphas.resize(alphas.size() + 3);
    }

    PixelRect area;
    std::vector<std::uint8_t> alphas;
};

/// The baseline for the hard cases: looks up both sprites at each pixel of their boxes' overlap, a vector at a time and
/// in floats, until one has alpha 128 or more in both.
bool plainScan(const ScannedSprite& a, const Matrix& toStageA, const ScannedSprite& b, const Matrix& toStageB);

} // namespace hitscope::bench
