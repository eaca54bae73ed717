#pragma once

#include "core/analysis/motion/error_map.h"
#include "core/analysis/motion/shift_bracket.h"
#include "core/scene/figure.h"

// Ways to a method's answers for all shifts of B that are quicker than moving B and running it, and give the same.
namespace hitscope {

/// Everything is prepared, and only the map is left to compute.
using ShiftShortcut = std::function<BitMask(const std::stop_token&)>;

/// For a method that asks whether a stage pixel is solid in both objects. It keeps no reference to `request`.
ShiftShortcut pixelShortcut(const MapRequest& request, const PixelRect& shifts, Hidden hidden, int threshold);

/// Empty if the method has none for this pair. The method must apply, and `request` must outlive the result.
ShiftShortcut shortcutFor(const MapRequest& request, const PixelRect& shifts);

/// For a method that overlaps polygons. Nothing for any other, or if a whole outline is past its limit.
std::optional<ShiftBracket> bracketFor(const MapRequest& request, const PixelRect& shifts, const std::stop_token& stop);

/// Whether the method is `mask` at the scene's solidAlpha.
bool isMapReference(const MapRequest& request);

} // namespace hitscope
