#pragma once

#include "core/geometry/path.h"
#include "core/support/result.h"

#include <string_view>

namespace hitscope {

/// Reads SVG path data, with every command. Blank text is an empty path. An error's place is a character number.
Result<Path> parsePathData(std::string_view data);

/// SVG path data for straight lines through `points`, which read back exactly.
std::string polylineData(const std::vector<Point>& points, bool closed);

} // namespace hitscope
