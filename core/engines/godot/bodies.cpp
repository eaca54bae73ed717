#include "core/engines/godot/bodies.h"

#include "core/scene/tree.h"

namespace hitscope::engines::godot {
namespace {

using KindOfBody = BodyTraits::Kind;

bool hasKindOfBody(const Scene& scene, NodeId id)
{
    return scene.node(id).body->kind != KindOfBody::Unspecified;
}

struct ShapeGatherer {
    const Scene& scene;
    std::vector<BodyShape> shapes{};

    /// `body` is the body that the node's parent belongs to.
    void add(NodeId id, const Matrix& toStage, std::optional<NodeId> body, bool takesInnerBodies)
    {
        body = hasKindOfBody(scene, id) ? id : body;
        std::size_t index = 0;
        forEachCollider(scene, id, [&](const Node& collider) {
            if (auto placed = StageShape::of(collider, toStage)) {
                const NodeId holder = body.value_or(id);
                shapes.push_back({&collider, {id, index}, holder, &*scene.node(holder).body, std::move(*placed)});
            }
            ++index;
        });
        for (const NodeId child : scene.children(id)) {
            if (takesInnerBodies || !hasKindOfBody(scene, child)) {
                add(child, toStage * scene.node(child).placement.toMatrix(), body, takesInnerBodies);
            }
        }
    }
};

} // namespace

std::vector<BodyShape> shapesOfObject(const Scene& scene, NodeId object)
{
    std::optional<NodeId> body;
    for (const NodeId id : lineage(scene, object)) {
        body = hasKindOfBody(scene, id) ? id : body;
    }
    ShapeGatherer gatherer{scene};
    if (hasKindOfBody(scene, object)) {
        gatherer.add(object, stageMatrix(scene, object), body, /*takesInnerBodies=*/false);
    }
    if (gatherer.shapes.empty()) {
        gatherer.add(object, stageMatrix(scene, object), body, /*takesInnerBodies=*/true);
    }
    return std::move(gatherer.shapes);
}

Sighting Sighting::of(const BodyShape& ofA, const BodyShape& ofB)
{
    const bool onlyBWatches = ofB.is(KindOfBody::Area) ? !ofA.is(KindOfBody::Area) && !ofA.is(KindOfBody::Unspecified)
                                                       : ofA.is(KindOfBody::Static) && !ofB.is(KindOfBody::Static);
    return onlyBWatches ? Sighting{&ofB, &ofA} : Sighting{&ofA, &ofB};
}

bool Sighting::isNotMonitoring() const
{
    return watcher->is(KindOfBody::Area) && !watcher->traits->monitoring;
}

bool Sighting::isNotMonitorable() const
{
    return target->is(KindOfBody::Area) && !target->traits->monitorable;
}

bool Sighting::isStaticToStatic() const
{
    return watcher->is(KindOfBody::Area) && !watcher->traits->monitorable && target->is(KindOfBody::Static);
}

Causes Sighting::blockers() const
{
    Causes found;
    for (const auto& [cause, applies] :
         {std::pair(Cause::Layers, !watcher->collider->traits->sees(*target->collider->traits)),
          std::pair(Cause::Disabled, !watcher->collider->visible || !target->collider->visible),
          std::pair(Cause::NotMonitoring, isNotMonitoring() || isNotMonitorable() || isStaticToStatic())}) {
        found = applies ? found | Causes{cause} : found;
    }
    return found;
}

} // namespace hitscope::engines::godot
