#pragma once

#include "core/analysis/audit/subjects.h"

namespace hitscope::audit {

/// For the frames of a body that has one box, circle or capsule: its colliders with the best shape of that kind in that
/// one's place. Nothing unless that shape fits better, and has no fault on most of the frames. Can throw a
/// RegionFailure.
std::optional<std::vector<Node>> refittedColliders(const std::vector<const Subject*>& frames, int solidAlpha,
                                                   double allowance);

} // namespace hitscope::audit
