#pragma once

#include "core/analysis/diagnosis/cause_text.h"
#include "core/analysis/diagnosis/fix.h"

namespace hitscope {

/// Why a verdict is wrong, and what to do about it.
struct Diagnosis {
    /// A smallest set that together corrects the verdict.
    std::vector<Finding> findings{};
    /// Nothing if only `exact` is right.
    std::optional<Fix> fix{};
};

/// The case's answer must differ from its reference. `settings` are those with which other methods may be offered.
/// It fails if it is cancelled, or if an outline is past the limit.
Result<Diagnosis> diagnose(const Case& wrong, const MethodSettings& settings = {});

} // namespace hitscope
