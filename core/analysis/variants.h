#pragma once

#include "core/analysis/inspection.h"

namespace hitscope {

struct VariantOutcome {
    /// Nothing if the method does not apply.
    std::optional<bool> hit{};
    bool wrong = false;
};

/// What the request's first method says with each of `variants`, such as an animation's frames, in place of `node`.
/// The list is cut short if `stop` is triggered.
std::vector<VariantOutcome> testVariants(InspectionRequest request, NodeId node, const std::vector<Node>& variants,
                                         const std::stop_token& stop = {});

} // namespace hitscope
