#pragma once

#include "core/io/probe/world/world.h"

namespace hitscope::probe {

/// What Godot's probe says of a node, beside what its Thing holds.
struct GodotNode {
    /// The nearest first. Some are plain nodes, which are no things.
    std::vector<ThingId> ancestors{};
    /// The file of the scene that it is part of.
    std::string scene{};
    /// Nodes of different worlds never meet.
    int world = 0;
    /// Where its meetings with bodies and with areas go. None if it takes no notice of them.
    SiteId bodiesSite = SiteId::None;
    SiteId areasSite = SiteId::None;
    /// The physics server learns where it is one step after the node does.
    bool lags = false;
    bool isBody = false;
};

using GodotNodes = std::map<ThingId, GodotNode>;

/// Gives each body its art: the pictures below it, or else those around it that its shapes lie on.
void assignArt(World& world, const GodotNodes& nodes);

/// Whether two bodies are parts of one character, which are not meant to meet.
bool areOfOneCharacter(const GodotNodes& nodes, ThingId a, ThingId b);

} // namespace hitscope::probe
