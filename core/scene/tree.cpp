#include "core/scene/tree.h"

#include "core/support/limits.h"
#include "core/support/memo.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

std::optional<Rect> boxOfChildren(const Scene& scene, NodeId id, const Matrix& map)
{
    std::optional<Rect> box;
    for (const NodeId child : scene.children(id)) {
        unite(box, mappedBox(scene, child, map * scene.node(child).placement.toMatrix()));
    }
    return box;
}

} // namespace

NodeIds lineage(const Scene& scene, NodeId id)
{
    NodeIds line;
    for (; id != NodeId::Stage; id = scene.parent(id)) {
        line.push_back(id);
    }
    std::reverse(line.begin(), line.end());
    return line;
}

bool isWithin(const Scene& scene, NodeId id, NodeId ancestor)
{
    while (id != ancestor && id != NodeId::Stage) {
        id = scene.parent(id);
    }
    return id == ancestor;
}

std::size_t indexInParent(const Scene& scene, NodeId id)
{
    const NodeIds& siblings = scene.children(scene.parent(id));
    return static_cast<std::size_t>(std::find(siblings.begin(), siblings.end(), id) - siblings.begin());
}

bool showsSprite(const Scene& scene, NodeId id, SpriteId sprite)
{
    return scene.node(id).shows.sprite == sprite ||
           std::ranges::any_of(scene.children(id), [&](NodeId child) { return showsSprite(scene, child, sprite); });
}

NodeIds outermost(const Scene& scene, const NodeIds& ids)
{
    if (ids.size() < 2) {
        return ids;
    }
    std::vector<bool> wanted(static_cast<std::size_t>(std::ranges::max(ids)) + 1);
    for (const NodeId id : ids) {
        wanted[static_cast<std::size_t>(id)] = true;
    }
    NodeIds found;
    for (NodeIds pending{NodeId::Stage}; !pending.empty();) {
        const NodeId id = pending.back();
        pending.pop_back();
        if (const auto index = static_cast<std::size_t>(id); index < wanted.size() && wanted[index]) {
            found.push_back(id);
        } else {
            pending.insert(pending.end(), scene.children(id).rbegin(), scene.children(id).rend());
        }
    }
    return found;
}

NodeIds objectsOf(const Scene& scene)
{
    NodeIds objects{NodeId::Stage};
    while (objects.size() == 1 && scene.node(objects.front()).isGroup() &&
           (scene.node(objects.front()).body.isDefault() || scene.node(objects.front()).colliders.empty())) {
        objects = scene.children(objects.front());
        std::erase_if(objects, [&](NodeId id) { return scene.isMask(id); });
    }
    return objects;
}

std::optional<NodePair> onlyPair(const Scene& scene)
{
    const NodeIds objects = objectsOf(scene);
    return objects.size() == 2 ? std::optional(NodePair{objects[0], objects[1]}) : std::nullopt;
}

bool isHidden(const Scene& scene, NodeId id)
{
    for (; id != NodeId::Stage; id = scene.parent(id)) {
        if (scene.node(id).hidesItself() || scene.isMask(id)) {
            return true;
        }
    }
    return false;
}

NodeIds outerMasksOf(const Scene& scene, NodeId id)
{
    NodeIds masks;
    for (const NodeId step : lineage(scene, id)) {
        for (auto mask = scene.maskOf(step); mask; mask = scene.maskOf(*mask)) {
            masks.push_back(*mask);
        }
    }
    return masks;
}

Matrix stageMatrix(const Scene& scene, NodeId id)
{
    if (id == NodeId::Stage) {
        return {};
    }
    return stageMatrix(scene, scene.parent(id)) * scene.node(id).placement.toMatrix();
}

Placement shiftedPlacement(const Scene& scene, NodeId id, Point shift)
{
    return scene.node(id).placement.movedBy(stageMatrix(scene, scene.parent(id)).inverse().value().mapVector(shift));
}

std::optional<Rect> mappedBox(const Scene& scene, NodeId id, const Matrix& map)
{
    if (const auto own = boundsOf(scene.node(id).content)) {
        return map.mapBox(*own);
    }
    if (!scene.isLarge(id)) {
        return boxOfChildren(scene, id, map);
    }
    auto& recent = scene.memos().of<std::pair<Matrix, std::uint64_t>, std::optional<Rect>>(64U);
    return *recent.get({map, scene.revisionOf(id)}, [&] { return boxOfChildren(scene, id, map); });
}

std::optional<Rect> stageBox(const Scene& scene, NodeId id)
{
    return mappedBox(scene, id, stageMatrix(scene, id));
}

Status checkOnStage(const Scene& scene, NodeId id)
{
    const Rect stage = Rect{}.grown(limits::stageCoordinate);
    const auto fits = [&](const std::optional<Rect>& box) { return !box || liesWithin(*box, stage); };
    // A large group's box is remembered in its own space, so this serves wherever the group is moved.
    const auto local = scene.isLarge(id) ? mappedBox(scene, id, {}) : std::nullopt;
    if (!(local && fits(stageMatrix(scene, id).mapBox(*local).grown(1))) && !fits(stageBox(scene, id))) {
        return Error{.cause = "reaches past the limit of " +
                              formatCount(static_cast<std::int64_t>(limits::stageCoordinate), "pixel") +
                              " from the origin"};
    }
    return Done{};
}

} // namespace hitscope
