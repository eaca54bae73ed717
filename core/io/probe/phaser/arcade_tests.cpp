#include "core/io/probe/phaser/arcade_tests.h"

#include "core/analysis/recorded/call_geometry.h"
#include "core/io/probe/probe_reader.h"

namespace hitscope::probe {
namespace {

/// Null unless that thing is known, and has a body.
const Thing* bodyNumbered(const World& world, double number)
{
    const Thing* thing = world.find(toPixel(number));
    return thing != nullptr && thing->body ? thing : nullptr;
}

World::Side sideMovedTo(const World& world, const Thing& thing, Point origin)
{
    return world.sideOf(thing, Matrix::translation(origin - thing.pose.origin()) * thing.pose);
}

/// A body with an open side lets things through on purpose.
bool couldCollide(const World::Side& a, const World::Side& b)
{
    return a.object != b.object && a.hasArt() && b.hasArt() && !isOneWay(*a.body) && !isOneWay(*b.body) &&
           (maskOf(*a.body) & layersOf(*b.body)) != 0 && (maskOf(*b.body) & layersOf(*a.body)) != 0;
}

/// Derives the misses of one frame. Arcade looks only at bodies whose boxes meet, so it reports none.
class ArcadeMisses {
public:
    ArcadeMisses(World& world, const std::vector<double>& hits) : m_world(world)
    {
        for (std::size_t i = 0; i < hits.size(); i += 7) {
            m_done.insert({toPixel(hits[i]), std::minmax({toPixel(hits[i + 1]), toPixel(hits[i + 4])})});
        }
    }

    void addScan(int siteNumber, SiteId site, const std::vector<double>& first, const std::vector<double>& second)
    {
        const std::vector<NumberedSide> others = sidesOf(second);
        for (const auto& [id, side] : sidesOf(first)) {
            for (const auto& [otherId, other] : others) {
                if (--m_comparisonsLeft > 0 && areNear(*side, *other) && couldCollide(*side, *other) &&
                    m_done.insert({siteNumber, std::minmax(id, otherId)}).second &&
                    !shapesOverlapDeeply({{}, false, *side, *other})) {
                    m_world.addTest(site, false, *side, *other);
                }
            }
            if (m_comparisonsLeft <= 0) {
                return;
            }
        }
        for (const auto& [bodies, layers] : {std::pair(&first, &second), {&second, &first}}) {
            for (const double number : *layers) {
                if (const Thing* layer = m_world.find(toPixel(number)); layer != nullptr && !layer->tiles.isEmpty()) {
                    addTileMisses(site, *bodies, *layer);
                }
            }
        }
    }

private:
    using NumberedSide = std::pair<ThingId, const World::Side*>;

    std::vector<NumberedSide> sidesOf(const std::vector<double>& numbers)
    {
        std::vector<NumberedSide> sides;
        for (const double number : numbers) {
            if (const Thing* thing = bodyNumbered(m_world, number)) {
                const auto [entry, isNew] = m_sides.try_emplace(toPixel(number));
                entry->second = isNew ? m_world.sideOf(*thing) : entry->second;
                sides.emplace_back(entry->first, &entry->second);
            }
        }
        return sides;
    }

    /// Only what is fast can get through a tile, and only that is worth recording.
    void addTileMisses(SiteId site, const std::vector<double>& bodies, const Thing& layer)
    {
        constexpr double slowest = 8;
        for (const auto& [id, side] : sidesOf(bodies)) {
            if (m_world.find(id)->speed() < slowest || --m_comparisonsLeft <= 0) {
                continue;
            }
            const Point step = m_world.find(id)->pose.origin() - m_world.find(id)->poseBefore.value().origin();
            const Rect before = side->shape.box.moved(-step);
            // Tiles have no faces toward each other, so what starts inside a wall goes on through it at any speed.
            if (!World::tilesNear(layer, before.grown(-1)).empty()) {
                continue;
            }
            std::optional<Rect> way = before;
            unite(way, side->shape.box.moved(step * 1.5));
            for (World::Side& tile : World::tilesNear(layer, way->grown(-1))) {
                tile.parts.clear();
                if (couldCollide(*side, tile)) {
                    m_world.addTest(site, false, *side, tile);
                }
            }
        }
    }

    World& m_world;
    std::map<ThingId, World::Side> m_sides;
    std::set<std::pair<int, std::pair<ThingId, ThingId>>> m_done;
    std::int64_t m_comparisonsLeft = 5'000'000;
};

void addPointerTests(JsonFields& test, World& world)
{
    const Point at{test.number("x", 0), test.number("y", 0)};
    const World::Side pointer{{{}, {TestedShape::Kind::Point, Rect::spanning(at, at)}}};
    const std::vector<double> hits = numberRows(test, "hit");
    const std::set<double> wasHit(hits.begin(), hits.end());
    for (const double number : numberRows(test, "tested")) {
        if (const Thing* area = bodyNumbered(world, number); area != nullptr && area->origin != SiteId::None) {
            if (const World::Side side = world.sideOf(*area); side.reach.contains(at)) {
                world.addTest(area->origin, wasHit.contains(number), pointer, side);
            }
        }
    }
}

} // namespace

std::vector<double> numberRows(JsonFields& fields, std::string_view key, std::size_t stride)
{
    std::vector<double> numbers;
    for (const Json& number : fields.list(key)) {
        // JSON has null in place of a number that is not finite.
        if (!number.is_number() && !number.is_null()) {
            failOnGarbledProbe();
        }
        numbers.push_back(number.is_null() ? 0 : std::clamp(number.get<double>(), -1e9, 1e9));
    }
    if (numbers.size() % stride != 0) {
        failOnGarbledProbe();
    }
    return numbers;
}

void addArcadeHits(JsonFields& message, World& world, const WorldFacts& facts)
{
    // The site; a body and where it was; and the same of another, or a layer and the middle of its tile.
    const std::vector<double> hits = numberRows(message, "hits", 7);
    for (const double* hit = hits.data(); hit != hits.data() + hits.size(); hit += 7) {
        const SiteId site = facts.site(toPixel(hit[0]));
        const Thing* first = bodyNumbered(world, hit[1]);
        const Thing* second = world.find(toPixel(hit[4]));
        if (first == nullptr || second == nullptr || site == SiteId::None) {
            continue;
        }
        const World::Side side = sideMovedTo(world, *first, {heldToStage(hit[2]), heldToStage(hit[3])});
        const Point place{heldToStage(hit[5]), heldToStage(hit[6])};
        if (second->body) {
            world.addTest(site, true, side, sideMovedTo(world, *second, place));
        } else if (const auto tiles = World::tilesNear(*second, side.shape.box.grown(1)); !tiles.empty()) {
            world.addTest(site, true, side, *std::ranges::min_element(tiles, {}, [&](const World::Side& tile) {
                              return length(tile.shape.box.centre() - place);
                          }));
        }
    }
}

void addArcadeMisses(JsonFields& message, World& world, const WorldFacts& facts)
{
    ArcadeMisses misses(world, numberRows(message, "hits", 7));
    message.forEachItem("scans", [&](JsonFields& scan) {
        const int number = numberAt(scan, "site");
        if (const SiteId site = facts.site(number); site != SiteId::None) {
            misses.addScan(number, site, numberRows(scan, "a"), numberRows(scan, "b"));
        }
    });
    message.forEachItem("points", [&](JsonFields& test) { addPointerTests(test, world); });
}

} // namespace hitscope::probe
