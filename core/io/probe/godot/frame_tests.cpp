#include "core/io/probe/godot/frame_tests.h"

#include "core/analysis/recorded/call_geometry.h"

namespace hitscope::probe {
namespace {

bool isAreaSide(const World::Side& side)
{
    return side.body->traits.kind == BodyTraits::Kind::Area;
}

bool looksFor(const World::Side& a, const World::Side& b)
{
    return a.body->traits.monitoring && a.body->isSwitchedOn() && b.body->isSwitchedOn() &&
           b.body->traits.monitorable && (maskOf(*a.body) & layersOf(*b.body)) != 0;
}

class GodotFrameTests {
public:
    GodotFrameTests(World& world, const GodotNodes& nodes, const GodotContacts& contacts)
        : m_world(world), m_nodes(nodes), m_contacts(contacts)
    {
        for (const auto& [id, node] : nodes) {
            const Thing* thing = world.find(id);
            if (thing != nullptr && thing->body) {
                m_known.try_emplace(id, world.sideOf(*thing, node.lags ? thing->poseBefore : std::nullopt));
            } else if (thing != nullptr && !thing->tiles.isEmpty()) {
                m_layers.push_back(id);
            }
        }
    }

    void add(DeafHandlers& handlers)
    {
        for (const auto& [id, other] : m_contacts.overlaps) {
            if (m_known.contains(id)) {
                handlers.noteSignal(addHit(id, m_known.at(id), other));
            }
        }
        for (const auto& [id, other] : m_contacts.slides) {
            if (m_known.contains(id)) {
                addSlide(id, other);
            }
        }
        for (const auto& [id, other] : m_contacts.rays) {
            if (m_known.contains(id)) {
                other != 0 ? static_cast<void>(addHit(id, m_known.at(id), other)) : addMisses(id);
            }
        }
        for (const auto& [id, side] : m_known) {
            if (waitsForEntries(*side.body)) {
                addMisses(id);
            }
        }
    }

private:
    [[nodiscard]] SiteId siteFor(ThingId id, const World::Side& other) const
    {
        return isAreaSide(other) ? m_nodes.at(id).areasSite : m_nodes.at(id).bodiesSite;
    }

    /// Godot names a layer of tiles, or the TileMap that holds layers, and not the tile.
    [[nodiscard]] std::optional<World::Side> sideMet(const World::Side& side, ThingId other) const
    {
        if (m_known.contains(other)) {
            return m_known.at(other);
        }
        for (const ThingId layer : m_layers) {
            const std::vector<ThingId>& above = m_nodes.at(layer).ancestors;
            if (layer == other || (!above.empty() && above.front() == other)) {
                if (auto tile = World::tileTouchedBy(side, *m_world.find(layer), maskOf(*side.body))) {
                    return tile;
                }
            }
        }
        return std::nullopt;
    }

    /// Returns the site that took it, if any did.
    SiteId addHit(ThingId id, const World::Side& side, ThingId other)
    {
        const auto met = sideMet(side, other);
        const SiteId site = met ? siteFor(id, *met) : m_nodes.at(id).bodiesSite;
        // Things that have lain on each other from the start are part of the level.
        const bool isInPlay = m_world.find(id)->hasMoved || (m_known.contains(other) && m_world.find(other)->hasMoved);
        if (met && site != SiteId::None && isInPlay &&
            !(m_known.contains(other) && areOfOneCharacter(m_nodes, id, other))) {
            m_world.addTest(site, true, side, *met);
        }
        return site;
    }

    /// A character slides from where it is, so it does not lag. It may have slid on, away from what it met.
    void addSlide(ThingId id, ThingId other)
    {
        const World::Side side = m_world.sideOf(*m_world.find(id));
        auto met = sideMet(side, other);
        if (m_known.contains(other) && !CallGeometry::explainsAnswer({{}, true, side, *met})) {
            met = m_world.sideOf(*m_world.find(other));
        }
        if (met && CallGeometry::explainsAnswer({{}, true, side, *met})) {
            m_world.addTest(m_nodes.at(id).bodiesSite, true, side, *met);
        }
    }

    void addMiss(ThingId id, const World::Side& side, const World::Side& other, bool mayBeFiltered)
    {
        const SiteId site = siteFor(id, other);
        const bool isLookedFor = site != SiteId::None && looksFor(side, other);
        // An area that has worked, and is then switched off as a coin is, is meant to be.
        const bool isSwitchedOff = site != SiteId::None && (maskOf(*side.body) & layersOf(*other.body)) != 0;
        const bool isOfInterest = isLookedFor ? (side.hasArt() || side.isRay()) && other.hasArt()
                                              : mayBeFiltered && !(isSwitchedOff && m_contacts.signallers.contains(id));
        if (!isOfInterest) {
            return;
        }
        // An overlap that Godot looks for, and has not reported, is one that it has yet to learn of.
        if (isLookedFor != shapesOverlapDeeply({{}, false, side, other})) {
            const GodotNode& node = m_nodes.at(id);
            m_world.addTest(site != SiteId::None ? site : std::max(node.bodiesSite, node.areasSite), false, side,
                            other);
        }
    }

    void addMisses(ThingId id)
    {
        constexpr double slowestThroughTiles = 8;
        const World::Side& side = m_known.at(id);
        const Thing& thing = *m_world.find(id);
        const auto isApart = [&](ThingId other) {
            return other != id && m_nodes.at(other).world == m_nodes.at(id).world &&
                   !m_contacts.overlaps.contains({id, other});
        };
        for (const auto& [other, otherSide] : m_known) {
            if (areNear(side, otherSide) && !otherSide.isRay() && isApart(other) &&
                (thing.hasMoved || m_world.find(other)->hasMoved) && !areOfOneCharacter(m_nodes, id, other)) {
                addMiss(id, side, otherSide, !side.isRay());
            }
        }
        for (const ThingId layer : m_layers) {
            if (!side.isRay() && thing.speed() >= slowestThroughTiles && isApart(layer)) {
                for (World::Side& tile : World::tilesNear(*m_world.find(layer), side.reach)) {
                    tile.parts.clear();
                    addMiss(id, side, tile, false);
                }
            }
        }
    }

    World& m_world;
    const GodotNodes& m_nodes;
    const GodotContacts& m_contacts;
    /// The bodies, where the physics server has them.
    std::map<ThingId, World::Side> m_known;
    std::vector<ThingId> m_layers;
};

} // namespace

void addGodotTests(World& world, const GodotNodes& nodes, const GodotContacts& contacts, DeafHandlers& handlers)
{
    GodotFrameTests(world, nodes, contacts).add(handlers);
}

} // namespace hitscope::probe
