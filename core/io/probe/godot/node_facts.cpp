#include "core/io/probe/godot/node_facts.h"

namespace hitscope::probe {
namespace {

/// 0 if there is none.
ThingId nearestBodyAbove(const GodotNodes& nodes, const GodotNode& node)
{
    const auto found =
        std::ranges::find_if(node.ancestors, [&](ThingId id) { return nodes.contains(id) && nodes.at(id).isBody; });
    return found != node.ancestors.end() ? *found : 0;
}

/// A hurt box lies on its owner's art. An attack box, a sensor and a wall in front of a backdrop do not.
bool liesOnArt(const World::Side& side)
{
    const auto areaOf = [](const std::optional<Rect>& box) { return box ? box->width() * box->height() : 0; };
    const double common = areaOf(intersection(side.picture, side.shape.box));
    return common >= 0.7 * areaOf(side.shape.box) && common >= 0.15 * areaOf(side.picture) && common > 0;
}

} // namespace

void assignArt(World& world, const GodotNodes& nodes)
{
    std::unordered_map<ThingId, std::vector<ThingId>> byBody;
    std::unordered_map<ThingId, std::vector<ThingId>> byParent;
    for (const auto& [id, node] : nodes) {
        const Thing* thing = world.find(id);
        if (thing != nullptr && node.isBody && thing->look.isUnseen) {
            byBody[id].push_back(id);
        } else if (thing != nullptr && !node.isBody && thing->tiles.isEmpty()) {
            byBody[nearestBodyAbove(nodes, node)].push_back(id);
            byParent[node.ancestors.empty() ? 0 : node.ancestors.front()].push_back(id);
        }
    }
    for (const auto& [id, node] : nodes) {
        Thing* thing = world.find(id);
        if (thing == nullptr || !thing->body || thing->body->isRay()) {
            continue;
        }
        if (byBody.contains(id) || node.ancestors.empty()) {
            thing->parts = byBody[id];
            continue;
        }
        const ThingId parent = node.ancestors.front();
        const ThingId owner = nearestBodyAbove(nodes, node);
        const Thing* parentThing = world.find(parent);
        std::vector<ThingId> around = owner != 0 ? byBody[owner] : byParent[parent];
        if (owner == 0 && parentThing != nullptr && parentThing->tiles.isEmpty()) {
            around.push_back(parent);
        }
        // A level's own pictures are the art of none of the walls and triggers beside them.
        const bool isLevel = owner == 0 && around.size() > 4;
        const bool hadThem = std::exchange(thing->parts, around) == around;
        if (isLevel || (!hadThem && !liesOnArt(world.sideOf(*thing)))) {
            thing->parts.clear();
        }
    }
}

bool areOfOneCharacter(const GodotNodes& nodes, ThingId a, ThingId b)
{
    const GodotNode& first = nodes.at(a);
    const GodotNode& second = nodes.at(b);
    const ThingId owner = nearestBodyAbove(nodes, first);
    return std::ranges::count(first.ancestors, b) + std::ranges::count(second.ancestors, a) > 0 ||
           (owner != 0 && owner == nearestBodyAbove(nodes, second));
}

} // namespace hitscope::probe
