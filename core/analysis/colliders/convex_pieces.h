#pragma once

#include "core/geometry/polyline.h"

namespace hitscope {

/// Convex polygons of at most `mostCorners` (3 or more) that make up the area exactly. Can throw a RegionFailure.
Polylines splitIntoConvex(const Polygons& polygons, int mostCorners);

} // namespace hitscope
