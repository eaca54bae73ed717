#pragma once

#include "core/analysis/diagnosis/blame.h"
#include "core/analysis/diagnosis/experiment.h"
#include "core/analysis/diagnosis/faults.h"
#include "core/engines/engine.h"

namespace hitscope {

/// A proven cause, told with this scene's numbers.
struct Finding {
    Cause cause = Cause::Hidden;
    std::string text{};
    /// What to look at on the stage: an area, and a box or window that plays a part.
    Polygons area{};
    std::optional<Rect> box{};
};

/// `cause` is one of `proven`, which `experiments` found. Can throw a RegionFailure.
Finding describeCause(const Case& wrong, Experiments& experiments, Cause cause, Causes proven);

/// A method and options that were run on the pair, and gave the right answer.
struct Fix {
    /// Never null.
    const Method* method = nullptr;
    /// The options to set; the others stay.
    OptionValues changes{};
    /// "Set the sample spacing to 4 px." or "Use the pixel mask test, the cheapest that is right here."
    std::string text{};
};

/// Why a verdict is wrong, and what to do about it.
struct Diagnosis {
    /// A smallest set that together corrects the verdict.
    std::vector<Finding> findings{};
    /// Nothing if only `exact` is right, or if the set-up is the cause.
    std::optional<Fix> fix{};
    /// Whose shape is at fault, if one is.
    std::vector<Blame> blames{};
};

/// "Set the sample spacing to 4 px." `range`, such as " or lower", follows the value of each alpha option.
std::string describeSettings(const Method& method, const OptionValues& changes, const std::string& range = {});

/// The case's answer must differ from its reference. `settings` are those with which other methods may be offered, and
/// with an `engine` only its own are. It fails if it is cancelled, or if an outline is past the limit.
Result<Diagnosis> diagnose(const Case& wrong, const MethodSettings& settings = {}, const Engine* engine = nullptr);

} // namespace hitscope
