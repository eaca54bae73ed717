#pragma once

#include "core/collision/published/scratch_bitmap.h"

namespace hitscope {

struct GilbertOptions {
    /// 0..1. It works as a bit mask: both alphas must hold every bit of round(255 * tolerance), or at 0 the lowest bit.
    double tolerance = 0;
    /// Without the pixel test, the answer is the boxes' overlap.
    bool pixels = true;
    /// The node in whose space the test is made.
    NodeId container = NodeId::Stage;
    Player player = Player::Nine;
};

/// Troy Gilbert's getCollisionRect: copies A's alpha to red and B's to green, and looks for pixels with both.
/// `rect` and `window` are the stage boxes of what it finds in the container's space. Where the routine returns an
/// empty rectangle for a miss, `rect` is absent.
Answer testGilbert(const Query& query, const GilbertOptions& options = {});

Method gilbertMethod();

} // namespace hitscope
