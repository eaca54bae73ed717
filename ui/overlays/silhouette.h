#pragma once

#include "core/scene/figure.h"
#include "ui/overlays/overlay_canvas.h"

namespace hitscope {

/// Draws where a figure is solid from `threshold` up: hatched in `color` and outlined, so that art shows through.
/// `slant`, 1 or -1, is the direction of the hatching.
void paintSilhouette(const OverlayCanvas& canvas, const Figure& figure, int threshold, const QColor& color, int slant);

} // namespace hitscope
