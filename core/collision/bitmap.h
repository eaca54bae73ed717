#pragma once

#include "core/collision/method.h"

namespace hitscope {

/// The least alpha that is solid in each bitmap. At 0, clear pixels hit.
struct BitmapThresholds {
    int a = 1;
    int b = 1;
};

/// Flash's BitmapData.hitTest on two bitmap nodes, each upright and unscaled at the stage position of its corner.
/// It does not apply to other nodes. `point` is the centre of the first pixel that is solid in both.
Answer testBitmap(const Query& query, const BitmapThresholds& thresholds = {});

Method bitmapMethod();

} // namespace hitscope
