#pragma once

#include "core/collision/method.h"

// What Arcade Physics does with two objects that their pictures do not show.
namespace hitscope::engines::phaser {

/// The faults of the two bodies that come nearest to being a hit.
std::vector<SetupFault> reviewArcadeSetup(const Query& query, const OptionValues& values);

/// Begins the words on a cause with the quirks of Arcade Physics that bear on it.
std::string rewordArcadeCause(const Query& query, const OptionValues& values, Cause cause, const std::string& general);

} // namespace hitscope::engines::phaser
