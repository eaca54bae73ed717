#include "core/analysis/colliders/body_frames.h"

#include "core/scene/collider.h"
#include "core/scene/tree.h"

namespace hitscope {
namespace {

void collectAnimatedArt(const Scene& scene, NodeId group, NodeIds& found)
{
    for (const NodeId id : scene.children(group)) {
        const Node& node = scene.node(id);
        if (node.hidesItself() || !node.body.isDefault()) {
            continue;
        }
        if (node.shows && !scene.sprite(node.shows.sprite).animations.empty()) {
            found.push_back(id);
        }
        collectAnimatedArt(scene, id, found);
    }
}

} // namespace

bool isBodyGroup(const Node& node)
{
    return node.isGroup() && !node.colliders.empty() && node.body->kind != BodyTraits::Kind::Unspecified;
}

std::optional<NodeId> frameHolderOf(const Scene& scene, NodeId id)
{
    if (scene.node(id).shows) {
        return id;
    }
    NodeIds animated;
    if (isBodyGroup(scene.node(id))) {
        collectAnimatedArt(scene, id, animated);
    }
    // By the first frame, so that showing another does not change the choice.
    const auto largest = std::ranges::max_element(animated, {}, [&](NodeId art) {
        const Rect box = scene.sprite(scene.node(art).shows.sprite).frames.front().bitmap.texture->box();
        return box.width() * box.height() * std::abs(stageMatrix(scene, art).determinant());
    });
    return largest != animated.end() ? std::optional(*largest) : std::nullopt;
}

std::vector<FrameRef> framesWornBy(const Scene& scene, NodeId body)
{
    const auto holder = isBodyGroup(scene.node(body)) ? frameHolderOf(scene, body) : std::nullopt;
    if (!holder) {
        return {};
    }
    const FrameRef shown = scene.node(*holder).shows;
    const SpriteAsset& sprite = scene.sprite(shown.sprite);
    std::vector<FrameRef> frames;
    for (std::uint32_t index = 0; index < sprite.frames.size(); ++index) {
        if (index == shown.frame || !sprite.animationsOf(index).empty()) {
            frames.push_back({shown.sprite, index});
        }
    }
    return frames;
}

Scene withFrameShown(Scene scene, NodeId id, FrameRef frame)
{
    setFrame(scene, frameHolderOf(scene, id).value(), frame);
    return scene;
}

NodeId colliderOwnerOf(const Scene& scene, NodeId id)
{
    if (hasColliders(scene, id)) {
        return id;
    }
    for (NodeId above = id; above != NodeId::Stage; above = scene.parent(above)) {
        if (!scene.node(above).body.isDefault()) {
            return isBodyGroup(scene.node(above)) ? above : id;
        }
    }
    return id;
}

} // namespace hitscope
