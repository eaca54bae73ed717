#pragma once

#include "core/io/probe/godot/node_facts.h"
#include "core/io/probe/godot/project_text.h"

namespace hitscope::probe {

/// Finds the handlers of areas that nothing in a game can set off, however it is played.
class DeafHandlers {
public:
    /// For each frame.
    void watch(const World& world, const GodotNodes& nodes);
    void noteSignal(SiteId site) { m_handlers[site].hasRun = true; }

    /// It leaves a handler out if there is any doubt.
    [[nodiscard]] std::vector<SiteId> find(const GodotProjectText& project) const;

private:
    /// Of all the areas that are connected to it.
    struct Handler {
        std::uint32_t bodiesMask = 0;
        std::uint32_t areasMask = 0;
        bool hasLooked = false;
        bool hasMoved = false;
        bool hasRun = false;
    };
    /// Of the things in the run. Still areas are those that have not moved.
    struct LayersSeen : GodotProjectText::Layers {
        std::uint32_t stillAreas = 0;
    };

    void watchBody(const Thing& thing, const GodotNode& node);

    std::map<SiteId, Handler> m_handlers;
    LayersSeen m_switchedOn;
    LayersSeen m_switchedOff;
    std::set<std::string> m_scenes;
};

/// Whether a script is told when something enters this area.
bool waitsForEntries(const RecordedBody& body);

} // namespace hitscope::probe
