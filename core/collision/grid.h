#pragma once

#include "core/collision/sample_search.h"

namespace hitscope {

/// Cuts the overlap of Flash's stage boxes into cells of `precision` px from its top left, the last row and column
/// cut short, and looks for a cell whose centre hits the shapes of both objects. `point` is that centre.
Answer testGrid(const Query& query, double precision = defaultPrecision);

Method gridMethod();

} // namespace hitscope
