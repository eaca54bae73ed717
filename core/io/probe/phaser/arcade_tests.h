#pragma once

#include "core/io/probe/world/world_facts.h"

// The tests in a frame's message from the Phaser probe. Each function can throw a ReadFailure.
namespace hitscope::probe {

/// Arcade tests before the game updates and draws, so `world` is as the last frame left it.
void addArcadeHits(JsonFields& message, World& world, const WorldFacts& facts);
/// The misses of what Arcade compared and came close, and the pointer's tests. `world` is as this frame leaves it.
void addArcadeMisses(JsonFields& message, World& world, const WorldFacts& facts);

/// The list at `key`, which must hold `stride` numbers for each of its entries.
std::vector<double> numberRows(JsonFields& fields, std::string_view key, std::size_t stride = 1);

} // namespace hitscope::probe
