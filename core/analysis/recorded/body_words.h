#pragma once

#include "core/analysis/recorded/body_fault.h"
#include "core/analysis/recorded/recording_audit.h"

namespace hitscope {

/// A body's fault in one of its states, with what a sentence on it needs.
struct FaultInState {
    BodyState::Key key{};
    BodyFault fault{};
    /// False if the mended body would not fit in some other state, so that the remedy holds only for this one.
    bool suitsAllStates = true;
    /// Whether its place has other animations or pictures, so that this one is worth naming.
    bool hasOtherAnimations = false;
};

/// Fills in the headline and the reason of a finding whose site and tally are set, and the words of its remedy.
void putIntoWords(RecordedFinding& finding, const FaultInState& found, const Recording& recording);

} // namespace hitscope
