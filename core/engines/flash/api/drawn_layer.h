#pragma once

#include "core/collision/flash/draw.h"

// The first half of flash::draw, for pixels at any coordinates.
namespace hitscope::flash {

/// The node, flattened, as `draw` would blend it into these pixels. The area's corner becomes pixel (0, 0).
BitmapData drawnLayer(const Scene& scene, NodeId id, const TwipMatrix& matrix, const ColorTransform& transform,
                      Quality quality, const PixelRect& area);

/// A box that holds every pixel that `draw` can change, if there are any.
std::optional<PixelRect> drawnArea(const Scene& scene, NodeId id, const TwipMatrix& matrix);

} // namespace hitscope::flash
