#pragma once

#include "app/inputs.h"
#include "core/analysis/arena/pair_search.h"

// The flags that choose a method and a broad phase.
namespace hitscope {

/// `own`, followed by --method, --broad-phase, --cell and the methods' options.
std::vector<Flag> withDetectorFlags(std::vector<Flag> own);

/// Throws a Refusal for a bad value. The default is `mask` with the broad phase that loses nothing.
Detector detectorFrom(const Arguments& arguments, Report& report);

} // namespace hitscope
