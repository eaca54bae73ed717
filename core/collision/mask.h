#pragma once

#include "core/collision/method.h"

namespace hitscope {

/// Is any stage pixel solid in both objects? Hidden objects miss. `rect` boxes those pixels.
/// Art is solid from alpha `threshold` up; without one, from the scene's solidAlpha.
Answer testMask(const Query& query, std::optional<int> threshold = std::nullopt);

Method maskMethod();

} // namespace hitscope
