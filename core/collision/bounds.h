#pragma once

#include "core/collision/method.h"

namespace hitscope {

/// Flash's hitTestObject: do the stage boxes meet? Touching counts, and so do hidden objects. `rect` is the overlap.
Answer testBounds(const Query& query);

Method boundsMethod();

} // namespace hitscope
