#pragma once

#include "core/raster/image.h"
#include "core/support/result.h"

namespace hitscope {

/// Reads "#rrggbb", "#rrggbbaa", "#rgb", "#rgba", or "none", which is no paint.
Result<std::optional<Color>> parsePaint(std::string_view text);

/// "#rrggbb" if opaque, else "#rrggbbaa", or "none".
std::string formatPaint(std::optional<Color> paint);

} // namespace hitscope
