#include "core/io/probe/world/world.h"

#include "core/analysis/recorded/call_geometry.h"
#include "core/io/recording/recording_index.h"
#include "core/io/text/read_failure.h"
#include "core/support/text.h"

namespace hitscope::probe {
namespace {

PosedImage posedTile(const Thing& layer, const Tile& tile)
{
    const TileKind& kind = *tile.kind;
    return {tile.object, layer.showsTiles ? kind.look.image : ImageId::None,
            layer.pose * Matrix::translation(tile.middle) * kind.look.place, kind.origin, kind.body};
}

std::vector<const Tile*> tilesInWorldBox(const Thing& layer, const Rect& box)
{
    const auto toLayer = layer.pose.inverse();
    return toLayer ? layer.tiles.near(toLayer->mapBox(box)) : std::vector<const Tile*>();
}

/// Of two things at one depth, the newer is on top.
double depthInFrame(const Thing& thing)
{
    return thing.depth + static_cast<std::uint32_t>(thing.object) * 1e-9;
}

std::uint32_t unitedBits(const RecordedBody& body, std::uint32_t ColliderTraits::*bits)
{
    std::uint32_t all = 0;
    for (const Node& collider : body.colliders) {
        all |= (*collider.traits).*bits;
    }
    return all;
}

} // namespace

Thing& World::add(ThingId id)
{
    const auto [entry, isNew] = m_things.try_emplace(id);
    if (m_things.size() > limits::recordedObjectsInAFrame / 2) {
        throw ReadFailure{
            {.cause = "the game has more than " + formatCount(limits::recordedObjectsInAFrame / 2, "object")}};
    }
    entry->second.object = isNew ? newObjectId() : entry->second.object;
    return entry->second;
}

Thing* World::find(ThingId id)
{
    const auto found = m_things.find(id);
    return found != m_things.end() ? &found->second : nullptr;
}

const Thing* World::find(ThingId id) const
{
    const auto found = m_things.find(id);
    return found != m_things.end() ? &found->second : nullptr;
}

std::vector<const Thing*> World::picturesOf(const Thing& body) const
{
    std::vector<const Thing*> pictures;
    for (const ThingId id : body.parts) {
        const Thing* part = find(id);
        if (part != nullptr && (part->look.isUnseen || pictures.size() >= limits::recordedParts)) {
            return {};
        }
        if (part != nullptr && part->look.image != ImageId::None && !part->body) {
            pictures.push_back(part);
        }
    }
    return pictures;
}

World::Side World::sideOf(const Thing& thing, const std::optional<Matrix>& pose) const
{
    constexpr double fastest = 4096;
    const Matrix tested = pose.value_or(thing.pose);
    const Matrix along = tested == thing.pose ? Matrix{} : tested * thing.pose.inverse().value_or(Matrix{});
    Side side{{{thing.object, ImageId::None, tested, thing.origin, thing.body},
               {TestedShape::Kind::Body, tested.mapBox(thing.body->box)}},
              thing.name};
    for (const Thing* part : picturesOf(thing)) {
        side.parts.push_back({part->object, part->look.image, along * part->pose * part->look.place});
        unite(side.picture, side.parts.back().pose.mapBox(Rect::spanning({}, part->look.size)));
    }
    std::optional<Rect> reach = side.picture;
    unite(reach, side.shape.box);
    side.reach = reach->grown(thing.speed() < fastest ? 2 * thing.speed() : 0);
    return side;
}

std::vector<World::Side> World::tilesNear(const Thing& layer, const Rect& box)
{
    constexpr std::size_t mostNeighbours = 8;
    std::vector<Side> sides;
    for (const Tile* tile : tilesInWorldBox(layer, box)) {
        if (tile->kind->body) {
            const PosedImage posed = posedTile(layer, *tile);
            const Rect reach = layer.pose.mapBox(tile->kind->reach.moved(tile->middle));
            sides.push_back(
                {{posed, {TestedShape::Kind::Body, posed.pose.mapBox(posed.body->box)}}, tile->kind->name, reach});
        }
    }
    for (Side& side : sides) {
        for (const Side& other : sides) {
            if (side.image != ImageId::None && other.image != ImageId::None && &other != &side &&
                side.parts.size() < mostNeighbours && intersection(side.reach.grown(1), other.reach)) {
                side.parts.push_back(other);
            }
        }
    }
    return sides;
}

std::optional<World::Side> World::tileTouchedBy(const Side& side, const Thing& layer, std::uint32_t mask)
{
    constexpr double margin = 1.5;
    const Outline shape = CallGeometry::shapeOutlineOf(side);
    std::optional<Side> best;
    std::pair bestRank{margin, 0.0};
    for (Side& tile : tilesNear(layer, side.shape.box.grown(margin))) {
        const double gap = shape.gapTo(CallGeometry::shapeOutlineOf(tile));
        const std::pair rank(gap < 0.2 ? 0 : gap, length(tile.shape.box.centre() - side.shape.box.centre()));
        if ((layersOf(*tile.body) & mask) != 0 && rank < bestRank) {
            best = std::move(tile);
            bestRank = rank;
        }
    }
    return best;
}

void World::addTest(SiteId site, bool hit, const Side& a, const Side& b)
{
    if (m_calls.size() >= limits::recordedCallsInAFrame / 10) {
        return;
    }
    m_calls.push_back({site, hit, a, b});
    for (const Side* side : {&a, &b}) {
        m_tested[side->object] = side->name;
        for (const PosedImage& part : side->parts) {
            m_tested.try_emplace(part.object, part.body ? "tile" : side->name);
        }
    }
}

GameFrame World::takeFrame(const std::optional<Rect>& view)
{
    constexpr std::size_t mostWithTiles = limits::recordedObjectsInAFrame / 4;
    GameFrame frame{.view = view, .calls = std::exchange(m_calls, {})};
    const auto show = [&](const PosedImage& posed, const std::string& name, double depth, bool isVisible) {
        frame.objects.push_back({posed, name, depth, isVisible});
    };
    for (auto& [id, thing] : m_things) {
        if (thing.body) {
            show({thing.object, ImageId::None, thing.pose, thing.origin, thing.body}, thing.name, depthInFrame(thing),
                 true);
            std::ranges::transform(picturesOf(thing), std::back_inserter(frame.objects.back().parts), &Thing::object);
        } else if (thing.look.image != ImageId::None) {
            show({thing.object, thing.look.image, thing.pose * thing.look.place}, thing.name, depthInFrame(thing),
                 true);
        }
        if (view && !thing.tiles.isEmpty()) {
            for (const Tile* tile : tilesInWorldBox(thing, *view)) {
                if (frame.objects.size() < mostWithTiles && (thing.showsTiles || tile->kind->body)) {
                    show(posedTile(thing, *tile), tile->kind->name, depthInFrame(thing), thing.showsTiles);
                }
            }
        }
        thing.hasMoved = thing.hasMoved || thing.pose != thing.poseBefore.value_or(thing.pose);
        thing.poseBefore = thing.pose;
    }
    if (!m_tested.empty()) {
        std::ranges::for_each(frame.objects, [this](const ShownObject& object) { m_tested.erase(object.object); });
    }
    m_tested.erase(ObjectId::None);
    for (const auto& [object, name] : std::exchange(m_tested, {})) {
        show({object}, name, 0, false);
    }
    return frame;
}

std::uint32_t layersOf(const RecordedBody& body)
{
    return unitedBits(body, &ColliderTraits::layer);
}

std::uint32_t maskOf(const RecordedBody& body)
{
    return unitedBits(body, &ColliderTraits::collidesWith);
}

bool isOneWay(const RecordedBody& body)
{
    return std::ranges::any_of(body.colliders, [](const Node& collider) { return collider.traits->oneWay; });
}

} // namespace hitscope::probe
