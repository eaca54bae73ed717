#pragma once

#include "core/collision/method.h"

namespace hitscope {

/// pygame's collide_mask, on sprites that are flipped, scaled and rotated in that order.
Method pygameMethod();

} // namespace hitscope
