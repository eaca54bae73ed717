#include "core/io/probe/godot/deaf_handlers.h"

namespace hitscope::probe {

void DeafHandlers::watch(const World& world, const GodotNodes& nodes)
{
    for (const auto& [id, node] : nodes) {
        const Thing* thing = world.find(id);
        if (thing != nullptr && thing->body) {
            m_scenes.insert(node.scene);
            watchBody(*thing, node);
        } else if (thing != nullptr && !thing->tiles.isEmpty()) {
            m_switchedOn.staticBodies = ColliderTraits::allLayers;
        }
    }
}

void DeafHandlers::watchBody(const Thing& thing, const GodotNode& node)
{
    using Kind = BodyTraits::Kind;
    const RecordedBody& body = *thing.body;
    const bool moves = thing.hasMoved || body.traits.kind == Kind::Character || body.traits.kind == Kind::Rigid;
    LayersSeen& seen = body.isSwitchedOn() && body.traits.monitorable ? m_switchedOn : m_switchedOff;
    if (body.traits.kind == Kind::Area) {
        (moves ? seen.areas : seen.stillAreas) |= layersOf(body);
    } else {
        (moves ? seen.movingBodies : seen.staticBodies) |= layersOf(body);
    }
    for (const SiteId site : {node.bodiesSite, node.areasSite}) {
        if (site != SiteId::None && waitsForEntries(body)) {
            Handler& handler = m_handlers[site];
            (site == node.bodiesSite ? handler.bodiesMask : handler.areasMask) |= maskOf(body);
            handler.hasLooked = handler.hasLooked || (body.isSwitchedOn() && body.traits.monitoring);
            handler.hasMoved = handler.hasMoved || moves;
        }
    }
}

std::vector<SiteId> DeafHandlers::find(const GodotProjectText& project) const
{
    if (project.isEmpty() || project.mayChange(R"(collision_?(layer|mask)|(Area2D|Body2D)\.new\(|PhysicsServer2D)")) {
        return {};
    }
    const bool switchesChange = project.mayChange(R"(\bdisabled|set_disabled|monitoring|monitorable)");
    const LayersSeen elsewhere{project.layersOutside(m_scenes)};
    std::vector<SiteId> deaf;
    for (const auto& entry : m_handlers) {
        const Handler& handler = entry.second;
        const auto couldMeet = [&](const LayersSeen& layers) {
            return (handler.bodiesMask & (layers.movingBodies | (handler.hasMoved ? layers.staticBodies : 0))) != 0 ||
                   (handler.areasMask & (layers.areas | (handler.hasMoved ? layers.stillAreas : 0))) != 0;
        };
        const bool couldRun =
            (handler.hasLooked || switchesChange) &&
            (couldMeet(m_switchedOn) || couldMeet(elsewhere) || (switchesChange && couldMeet(m_switchedOff)));
        if (!handler.hasRun && !couldRun) {
            deaf.push_back(entry.first);
        }
    }
    return deaf;
}

bool waitsForEntries(const RecordedBody& body)
{
    return body.traits.kind == BodyTraits::Kind::Area &&
           std::ranges::any_of(body.traits.connectedSignals,
                               [](const std::string& name) { return name.ends_with("_entered"); });
}

} // namespace hitscope::probe
