#pragma once

#include "core/collision/blend.h"
#include "core/collision/published/scratch_bitmap.h"

namespace hitscope {

/// The difference blend as Adventures in ActionScript published it in 2008, with every defect. It takes the window
/// from boxes in each object's parent's space, and then draws there in stage space.
Answer testBlendOriginal(const Query& query, const BlendOptions& options = {}, Player player = Player::Nine);

Method blendOriginalMethod();

} // namespace hitscope
