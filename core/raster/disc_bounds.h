#pragma once

#include "core/raster/silhouette.h"

// Decides most tests of two rotated sprites without reading a texel: those that are well apart, and those that
// overlap deeply.
namespace hitscope {

/// Discs that bound a silhouette from both sides, in its image's space. Each centre has an outer and an inner radius.
/// Together the outer discs hold every solid texel, and each inner disc holds only solid ones.
struct DiscBounds {
    static constexpr std::size_t count = 16;
    using Numbers = std::array<float, count>;

    explicit DiscBounds(const Silhouette& silhouette);

    alignas(64) Numbers x{};
    alignas(64) Numbers y{};
    alignas(64) Numbers outer{};
    alignas(64) Numbers inner{};
    /// Of the silhouette's box.
    Point middle{};
    Point halfSize{};
    /// The x + y of that box's far corner.
    float extent = 0;
};

/// A map to the stage, with bounds on how far it stretches a length.
struct DiscPose {
    Matrix toStage{};
    float mostScale = 1;
    float leastScale = 1;

    /// Sets the scales. False if the map is so nearly flat that its inverse, which the exact test goes by, may be off
    /// by more than the discs allow for.
    bool measureScales()
    {
        // A plain rotation is the usual case, and its test need not wait for square roots.
        if (toStage.a == toStage.d && toStage.b == -toStage.c && std::abs(toStage.determinant() - 1) < 1e-9) {
            mostScale = leastScale = 1;
            return true;
        }
        // The lengths of these are the sum and the difference of the two scales, in either order.
        const Point turning{toStage.a + toStage.d, toStage.b - toStage.c};
        const Point flipping{toStage.a - toStage.d, toStage.b + toStage.c};
        const float first = std::sqrt(static_cast<float>(dot(turning, turning)));
        const float second = std::sqrt(static_cast<float>(dot(flipping, flipping)));
        mostScale = (first + second) * 0.5F;
        leastScale = std::abs(first - second) * 0.5F;
        return leastScale > 1e-4F * mostScale + 1e-6F;
    }
};

enum class DiscVerdict { Apart, Unsure, Overlapping };

/// Whether some pixel of `window` is solid in both, as far as the discs show. `window` must hold all such pixels.
/// If the verdict is Unsure, it may be narrowed to where outer discs meet.
DiscVerdict compareDiscs(const DiscBounds& a, const DiscPose& poseOfA, const DiscBounds& b, const DiscPose& poseOfB,
                         PixelRect& window);

} // namespace hitscope
