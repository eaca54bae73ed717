#pragma once

#include "core/io/probe/godot/deaf_handlers.h"

namespace hitscope::probe {

/// What Godot itself has reported for one physics frame. Each pair is a node and what it met.
struct GodotContacts {
    using Pair = std::pair<ThingId, ThingId>;

    /// From when a signal says that the second entered, until one says that it left.
    std::set<Pair> overlaps{};
    /// The areas that have ever signalled an overlap.
    std::set<ThingId> signallers{};
    std::set<Pair> slides{};
    /// A ray that hit nothing met 0.
    std::set<Pair> rays{};
};

/// Adds the frame's tests to the world: Godot's hits, and the misses of whatever came close without one.
void addGodotTests(World& world, const GodotNodes& nodes, const GodotContacts& contacts, DeafHandlers& handlers);

} // namespace hitscope::probe
