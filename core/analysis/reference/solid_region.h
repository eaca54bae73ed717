#pragma once

#include "core/analysis/reference/region.h"
#include "core/scene/figure.h"

#include <functional>

namespace hitscope {

/// Above this many parts, merging their outlines is avoided where it can be, and has a limit.
inline constexpr std::int64_t manyParts = 100;

/// How far, in stage pixels, the outline of a region may stray from the true curve.
inline constexpr double regionTolerance = 0.004;

/// A figure, and which of its art is solid.
struct SolidArt {
    Figure figure{};
    AlphaSet texels{};
    /// Of fills and strokes.
    AlphaSet paints{};

    /// What a player sees of an object, at the scene's solidAlpha.
    static SolidArt visible(const Scene& scene, NodeId id);
};

/// The solid art on the stage. With `near`, parts whose boxes miss that box are left out.
Region regionOf(const SolidArt& art, const std::optional<Rect>& near = std::nullopt);

/// The same for one part. It is much quicker for a part that no mask clips.
Polygons polygonsOf(const Part& part, const AlphaSet& texels, const AlphaSet& paints);

/// Gives the region of any one part of the art, which must outlive it. A mask of a few shapes is merged once, and any
/// other only near each part.
std::function<Region(const Part&)> regionsOfParts(const SolidArt& art);

} // namespace hitscope
