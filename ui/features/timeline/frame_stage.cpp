#include "ui/features/timeline/frame_stage.h"

#include <set>

namespace hitscope {

namespace {

/// The parts of a body, which are all leaves. Nodes that are already there are kept.
void morphParts(const Scene& from, NodeId source, Scene& to, NodeId target)
{
    const NodeIds& wanted = from.children(source);
    while (to.children(target).size() > wanted.size()) {
        to.remove(to.children(target).back());
    }
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        if (i == to.children(target).size()) {
            to.add(target, from.node(wanted[i]));
        } else if (to.node(to.children(target)[i]) != from.node(wanted[i])) {
            to.edit(to.children(target)[i]) = from.node(wanted[i]);
        }
    }
}

} // namespace

void FrameStage::morphInto(const FrameScene& next)
{
    Scene& scene = m_shown.scene;
    scene.setLayerNames(next.scene.layerNames());
    // From the nodes of `next` to those that are shown.
    std::map<NodeId, NodeId> places;
    std::set<NodeId> kept;
    for (const auto& [object, node] : next.nodes) {
        if (const auto known = m_shown.nodes.find(object); known != m_shown.nodes.end()) {
            places[node] = known->second;
            kept.insert(known->second);
        }
    }
    for (const NodeId id : NodeIds(scene.children(NodeId::Stage))) {
        if (!kept.contains(id)) {
            scene.remove(id);
        }
    }
    const NodeIds& order = next.scene.children(NodeId::Stage);
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Node& node = next.scene.node(order[i]);
        const auto [place, isNew] = places.try_emplace(order[i]);
        if (isNew) {
            place->second = scene.add(NodeId::Stage, node, i);
        } else if (scene.node(place->second) != node) {
            scene.edit(place->second) = node;
        }
        morphParts(next.scene, order[i], scene, place->second);
        if (scene.children(NodeId::Stage)[i] != place->second) {
            scene.move(place->second, NodeId::Stage, i);
        }
    }
    m_shown.nodes.clear();
    for (const auto& [object, node] : next.nodes) {
        m_shown.nodes[object] = places.at(node);
    }
    m_shown.pair = next.pair ? std::optional(NodePair{places.at(next.pair->a), places.at(next.pair->b)}) : std::nullopt;
}

std::vector<ObjectId> FrameStage::objectsAt(const NodeIds& nodes) const
{
    std::map<NodeId, ObjectId> owners;
    for (const auto& [object, node] : m_shown.nodes) {
        owners[node] = object;
    }
    std::vector<ObjectId> objects;
    for (const NodeId node : nodes) {
        if (const auto found = owners.find(node); found != owners.end()) {
            objects.push_back(found->second);
        }
    }
    return objects;
}

NodeIds FrameStage::nodesOf(const std::vector<ObjectId>& objects) const
{
    NodeIds nodes;
    for (const ObjectId object : objects) {
        if (const auto found = m_shown.nodes.find(object); found != m_shown.nodes.end()) {
            nodes.push_back(found->second);
        }
    }
    return nodes;
}

} // namespace hitscope
