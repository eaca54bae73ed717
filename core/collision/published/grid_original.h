#pragma once

#include "core/collision/sample_search.h"

namespace hitscope {

/// What the caller passes as each object's top left corner.
enum class Corner {
    /// The node's x and y, as the published example does. That is the corner only if the art starts at its pivot.
    Position,
    /// The corner of its box in its parent's space.
    Box,
};

/// The grid of hitTestPoint samples as its tutorial published it, with every defect. The window comes from corners
/// and sizes in the parents' spaces, and its samples are then taken as stage points.
Answer testGridOriginal(const Query& query, double precision = defaultPrecision, Corner corner = Corner::Position);

Method gridOriginalMethod();

} // namespace hitscope
