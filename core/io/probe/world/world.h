#pragma once

#include "core/io/probe/world/thing.h"

#include <unordered_map>

namespace hitscope::probe {

/// The things of a game as they now are, and the tests of the frame that is being gathered.
class World {
public:
    /// A body or a tile with its art, as one side of a test.
    struct Side : CallSide {
        std::string name{};
        /// Around its shapes and its pictures, and as far as it could get in two frames.
        Rect reach{};
    };

    /// Makes it if it is new. Throws a ReadFailure past the limit on objects.
    Thing& add(ThingId id);
    /// Null if there is none.
    Thing* find(ThingId id);
    [[nodiscard]] const Thing* find(ThingId id) const;
    [[nodiscard]] const std::map<ThingId, Thing>& things() const { return m_things; }
    void remove(ThingId id) { m_things.erase(id); }
    /// As when a page is loaded again. No object's id is used twice.
    void clear() { m_things.clear(); }
    ObjectId newObjectId() { return static_cast<ObjectId>(++m_objects); }

    /// The thing must have a body. With `pose`, it is tested there, and its art goes along.
    [[nodiscard]] Side sideOf(const Thing& thing, const std::optional<Matrix>& pose = {}) const;
    /// The layer's tiles that have bodies and reach into `box`. Each has the others as parts, since a player sees one
    /// floor. A miss must not keep them, or it would be blamed for touching a neighbour.
    [[nodiscard]] static std::vector<Side> tilesNear(const Thing& layer, const Rect& box);
    /// Of those that `side` touches, the one that it is most squarely against. Nothing if it touches none.
    [[nodiscard]] static std::optional<Side> tileTouchedBy(const Side& side, const Thing& layer, std::uint32_t mask);

    void addTest(SiteId site, bool hit, const Side& a, const Side& b);
    /// The frame, with the tests since the last one. Of the tiles, it has those that are in view or were tested.
    GameFrame takeFrame(const std::optional<Rect>& view);

private:
    /// None if some of the body's art cannot be shown.
    [[nodiscard]] std::vector<const Thing*> picturesOf(const Thing& body) const;

    std::map<ThingId, Thing> m_things;
    std::uint32_t m_objects = 0;
    std::vector<Call> m_calls;
    /// The names of the objects in those calls.
    std::map<ObjectId, std::string> m_tested;
};

/// Whether the two could have met since the last frame, or could by the next.
inline bool areNear(const World::Side& a, const World::Side& b)
{
    return intersection(a.reach, b.reach).has_value();
}

/// The layers that a body is on, and those that it looks for.
std::uint32_t layersOf(const RecordedBody& body);
std::uint32_t maskOf(const RecordedBody& body);
bool isOneWay(const RecordedBody& body);

} // namespace hitscope::probe
