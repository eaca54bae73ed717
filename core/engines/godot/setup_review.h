#pragma once

#include "core/collision/method.h"

namespace hitscope::engines::godot {

/// The faults of the two shapes that come nearest to being a hit. There is none of a switch while any two are one.
std::vector<SetupFault> reviewSetup(const Query& query);

} // namespace hitscope::engines::godot
