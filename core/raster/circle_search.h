#pragma once

#include "core/geometry/circle.h"

namespace hitscope {

/// Improves circles that cover `points`: moves, resizes and adds them, up to `count`, to lower the area of their
/// union. They still cover the points, each of which stands for about a unit square. The search is seeded.
std::vector<Circle> tightenCover(std::vector<Circle> circles, const std::vector<Point>& points, std::size_t count);

} // namespace hitscope
