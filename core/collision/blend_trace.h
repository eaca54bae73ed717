#pragma once

#include "core/collision/trace.h"
#include "core/raster/bit_mask.h"

// The difference blend as a picture: on white, A is drawn red, then B white by difference.
namespace hitscope {

namespace blend_color {
inline constexpr Color neither = 0xFFFFFFFF;
inline constexpr Color onlyA = 0xFFFF0000;
inline constexpr Color onlyB = 0xFF000000;
inline constexpr Color both = 0xFF00FFFF;
} // namespace blend_color

/// The scratch image after each of the two draws, and where it lies.
struct BlendImages {
    Image afterA{};
    Image afterB{};
    Matrix toStage{};
};

/// The images for two masks of one area. A very large area is shown reduced, keeping every cyan spot.
BlendImages blendImagesOf(const BitMask& a, const BitMask& b);

/// Adds the steps after the window's: A drawn, B drawn, and cyan found. `found` is the last caption.
void traceBlend(Trace& trace, BlendImages images, const std::string& found);

/// Adds the steps of a method that compares two masks of one area: A's pixels, B's pixels, and those of both.
void traceMasks(Trace& trace, const BitMask& a, const BitMask& b);

} // namespace hitscope
