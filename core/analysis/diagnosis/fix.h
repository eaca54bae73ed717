#pragma once

#include "core/analysis/diagnosis/experiment.h"

namespace hitscope {

/// A method and options that were run on the pair, and gave the right answer.
struct Fix {
    /// Never null.
    const Method* method = nullptr;
    /// The options to set; the others stay.
    OptionValues changes{};
    /// "Set tolerance 245 or lower." or "Use mask."
    std::string text{};
};

/// A change of the method's options that addresses the causes, or else the cheapest method that is right here with
/// its `settings`. Nothing if only `exact` is right.
std::optional<Fix> findFix(const Case& wrong, Causes causes, const MethodSettings& settings);

} // namespace hitscope
