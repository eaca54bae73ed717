#pragma once

#include "core/collision/options.h"
#include "core/collision/query.h"
#include "core/collision/solid_rule.h"

namespace hitscope {

/// One row of the method table. Panels, overlays and flags are all built from these.
struct Method {
    enum class Family { Flash, Composite, Ours, Engine, Published };

    std::string id{};
    std::string title{};
    /// One sentence on what it computes.
    std::string summary{};
    Family family = Family::Composite;
    std::vector<Option> options{};
    Answer (*test)(const Query&, const OptionValues&) = nullptr;
    /// What it takes as solid in `object`, which is one of the query's two.
    SolidRule (*solid)(const Query&, NodeId object, const OptionValues&) = nullptr;
    /// The causes to try, besides those that follow from `solid`.
    Causes causes{};

    /// The others are folded away, and not run, until they are wanted.
    [[nodiscard]] bool isListedAtFirst() const { return family != Family::Published && family != Family::Engine; }
    /// Runs `test`, unless an object lies past the limit on coordinates.
    [[nodiscard]] Answer run(const Query& query, const OptionValues& values = {}) const;
    [[nodiscard]] const Option* findOption(std::string_view optionId) const;
    /// This method's part of `settings`.
    [[nodiscard]] const OptionValues& valuesIn(const MethodSettings& settings) const;
};

/// The option "threshold", which is the scene's solidAlpha unless it is set.
Option solidThresholdOption();

} // namespace hitscope
