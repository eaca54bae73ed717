#include "core/recording/recording.h"
#include "core/scene/node_path.h"

namespace hitscope {
namespace {

/// The width of the art that stands for a point or a ray.
constexpr double speck = 0.02;
constexpr Color ink = 0xFFFFFFFF;

/// Stands for a side without art: a speck for a point, and otherwise the faint outline of what was tested.
Node nodeOfBareShape(const TestedShape& shape)
{
    const Rect box = shape.kind == TestedShape::Kind::Point ? shape.box.grown(speck / 2) : shape.box;
    const Point size{box.width(), box.height()};
    Shape art{shape.kind == TestedShape::Kind::Circle ? Geometry::ellipse(size) : Geometry::rect(size), ink};
    if (shape.kind != TestedShape::Kind::Point) {
        art = {art.geometry, std::nullopt, FillRule::EvenOdd, ink, 0};
    }
    return {.content = art, .placement = {.position = box.topLeft()}};
}

std::vector<Node> collidersOfSide(const CallSide& side, const Rect& image)
{
    const auto toImage = side.pose.inverse();
    const Rect box = toImage ? toImage->mapBox(side.shape.box) : image;
    if (side.shape.kind == TestedShape::Kind::Circle && box.hasArea()) {
        return {circleCollider({box.centre(), box.width() / 2})};
    }
    const bool isOwnBox = side.shape.kind == TestedShape::Kind::Box && box != image && box.hasArea();
    return isOwnBox ? std::vector{boxCollider(box)} : std::vector<Node>();
}

std::string validNodeName(const std::string& name)
{
    return checkName(name) ? name : "object";
}

/// Makes the scene of one frame. An image that is damaged throws its Error.
class FrameSceneBuilder {
public:
    FrameSceneBuilder(const Recording& recording, const GameFrame& frame) : m_recording(recording), m_frame(frame)
    {
        for (const ShownObject& object : frame.objects) {
            m_objects[object.object] = object;
        }
        m_made.scene.setLayerNames(recording.about().layerNames);
    }

    FrameScene build(const std::vector<const CallSide*>& sides) &&
    {
        std::ranges::for_each(sides, [this](const CallSide* side) { poseAs(*side); });
        // A picture can be the art of several bodies, and a node has one parent. The call's sides choose first.
        std::ranges::for_each(sides, [&](const CallSide* side) { gatherParts(side->object, sides); });
        for (const ShownObject& object : m_frame.objects) {
            gatherParts(object.object, sides);
        }
        std::vector<ShownObject*> shown;
        for (auto& [id, object] : m_objects) {
            if (isDrawn(object) || object.body || m_groups.contains(id)) {
                // Names are numbered by age, so that they do not change places when the drawing order does.
                object.name = m_names.take(validNodeName(object.name));
                shown.push_back(&object);
            }
        }
        std::ranges::stable_sort(shown, {}, &ShownObject::depth);
        std::ranges::for_each(shown, [this](const ShownObject* object) { add(*object); });
        NodeIds pair;
        std::ranges::transform(sides, std::back_inserter(pair), [this](const CallSide* side) { return nodeOf(*side); });
        if (pair.size() == 2 && pair[0] != pair[1]) {
            m_made.pair = {pair[0], pair[1]};
        }
        return std::move(m_made);
    }

    struct Damage {
        Error error;
    };

private:
    static bool isDrawn(const ShownObject& object) { return object.isVisible && object.image != ImageId::None; }

    ShownObject& poseAs(const PosedImage& posed)
    {
        const ShownObject unknown{posed, "object", std::numeric_limits<double>::max()};
        ShownObject& object = m_objects.try_emplace(posed.object, unknown).first->second;
        static_cast<PosedImage&>(object) = posed;
        object.isVisible = true;
        return object;
    }

    void poseAs(const CallSide& side)
    {
        if (side.object != ObjectId::None) {
            ShownObject& object = poseAs(static_cast<const PosedImage&>(side));
            object.parts.clear();
            for (const PosedImage& part : side.parts) {
                object.parts.push_back(poseAs(part).object);
            }
        }
    }

    /// Takes the object's parts off the stage.
    void gatherParts(ObjectId id, const std::vector<const CallSide*>& sides)
    {
        const auto whole = m_objects.find(id);
        if (whole == m_objects.end() || !whole->second.pose.inverse()) {
            return;
        }
        for (const ObjectId part : std::exchange(whole->second.parts, {})) {
            const auto found = m_objects.find(part);
            if (found != m_objects.end() && part != id && isDrawn(found->second) && !m_groups.contains(part) &&
                std::ranges::count(sides, part, &CallSide::object) == 0) {
                whole->second.depth =
                    m_groups.contains(id) ? std::max(whole->second.depth, found->second.depth) : found->second.depth;
                m_groups[id].push_back(std::move(m_objects.extract(found).mapped()));
            }
        }
    }

    [[nodiscard]] Bitmap bitmapOf(ImageId id) const
    {
        const auto bitmap = m_recording.image(id);
        return bitmap ? bitmap->value() : throw Damage{bitmap.error()};
    }

    void add(const ShownObject& object)
    {
        const auto group = m_groups.find(object.object);
        Node node{.name = object.name, .placement = Placement().matching(object.pose)};
        if (isDrawn(object) && group == m_groups.end()) {
            node.content = bitmapOf(object.image);
        }
        if (object.body) {
            node.colliders = object.body->colliders;
            node.body = object.body->traits;
        }
        const NodeId id = m_made.nodes[object.object] = m_made.scene.add(NodeId::Stage, std::move(node));
        if (group == m_groups.end()) {
            return;
        }
        std::vector<ShownObject>& parts = group->second;
        if (isDrawn(object)) {
            parts.push_back(object);
        }
        std::ranges::stable_sort(parts, {}, &ShownObject::depth);
        NamePool names;
        for (const ShownObject& part : parts) {
            m_made.scene.add(id, {.name = names.take(validNodeName(part.name)),
                                  .content = bitmapOf(part.image),
                                  .placement = Placement().matching(object.pose.inverse().value() * part.pose)});
        }
    }

    NodeId nodeOf(const CallSide& side)
    {
        const auto found = m_made.nodes.find(side.object);
        if (found == m_made.nodes.end()) {
            Node bare = nodeOfBareShape(side.shape);
            bare.name = m_names.take(validNodeName(m_frame.nameOf(side)));
            return m_made.scene.add(NodeId::Stage, std::move(bare));
        }
        Node& node = m_made.scene.edit(found->second);
        if (side.shape.kind != TestedShape::Kind::Body) {
            node.colliders = collidersOfSide(side, boundsOf(node.content).value_or(Rect{}));
        } else if (side.isRay() && node.isGroup()) {
            const Node& ray = side.body->colliders.front();
            const Geometry line = *Geometry::fromPathData(std::get<Shape>(ray.content).geometry.pathData());
            m_made.scene.add(found->second, {.name = "ray",
                                             .content = Shape{line, std::nullopt, FillRule::EvenOdd, ink, speck},
                                             .placement = ray.placement});
        }
        return found->second;
    }

    const Recording& m_recording;
    const GameFrame& m_frame;
    /// Those on the stage, and by each group its parts.
    std::map<ObjectId, ShownObject> m_objects;
    std::map<ObjectId, std::vector<ShownObject>> m_groups;
    NamePool m_names;
    FrameScene m_made;
};

} // namespace

Result<FrameScene> Recording::sceneOf(const GameFrame& frame, const Call* call) const
{
    try {
        return FrameSceneBuilder(*this, frame)
            .build(call != nullptr ? std::vector{&call->a, &call->b} : std::vector<const CallSide*>());
    } catch (const FrameSceneBuilder::Damage& damage) {
        return damage.error;
    }
}

} // namespace hitscope
