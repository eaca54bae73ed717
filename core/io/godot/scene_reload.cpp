#include "core/io/godot/scene_reload.h"

#include "core/io/godot/scene_link.h"
#include "core/scene/collider.h"
#include "core/scene/node_path.h"
#include "core/scene/restructure.h"
#include "core/scene/sprite_edits.h"

namespace hitscope::tscn {
namespace {

/// Points that fix a shape's outline in its node's space. A round shape has the centres of its caps, and its radius.
std::vector<Point> landmarksOf(const Node& collider)
{
    const ColliderShape shape = shapeOfCollider(collider);
    std::vector<Point> points;
    for (const Polyline& ring : shape.rings) {
        points.insert(points.end(), ring.points.begin(), ring.points.end());
    }
    const bool isRound = shape.kind == ColliderKind::Circle || shape.kind == ColliderKind::Capsule;
    if (isRound) {
        points = {{shape.radius, shape.radius}, {shape.radius, shape.size.y - shape.radius}};
    } else if (points.empty()) {
        std::ranges::copy(Rect::spanning({}, shape.size).corners(), std::back_inserter(points));
    }
    std::ranges::transform(points, points.begin(), [&](Point point) { return shape.toNode.map(point); });
    if (isRound) {
        const Rect box = shape.toNode.mapBox({0, 0, shape.radius, shape.radius});
        const double largest = shape.radius * shape.toNode.largestScale();
        const double area = std::abs(shape.toNode.determinant()) * shape.radius * shape.radius;
        points.push_back({largest, box.hasArea() ? area / largest : 0});
    }
    return points;
}

bool isAlike(const Node& first, const Node& second)
{
    constexpr double rounding = 0.02;
    if (first == second) {
        return true;
    }
    const std::vector<Point> own = landmarksOf(first);
    const std::vector<Point> other = landmarksOf(second);
    const auto liesIn = [](const std::vector<Point>& points) {
        return [&points](Point p) {
            return std::ranges::any_of(points, [&](Point q) { return length(p - q) < rounding; });
        };
    };
    // A new polygon of a tile has no layers until it is written, and then has those of the TileSet.
    const bool hasSameTraits = first.traits == second.traits || first.traits.isDefault() || second.traits.isDefault();
    return first.visible == second.visible && hasSameTraits && own.size() == other.size() &&
           std::ranges::all_of(own, liesIn(other)) && std::ranges::all_of(other, liesIn(own));
}

const std::vector<Node>& collidersOfTile(const Scene& scene, FrameRef tile)
{
    return collidersIn(scene, ColliderScope::ofFrame(tile));
}

/// Carries the user's edits into a new import.
class EditCarrier {
public:
    EditCarrier(const Scene& edited, const Scene& before, Scene& merged)
        : m_edited(edited), m_before(before), m_merged(merged)
    {
    }

    void carryChildren(NodeId edited, NodeId before, NodeId merged)
    {
        const auto own = childrenByNameOf(m_edited, edited);
        const auto old = childrenByNameOf(m_before, before);
        const Scene after = m_merged;
        const auto fresh = childrenByNameOf(after, merged);
        for (const auto& [name, id] : fresh) {
            if (old.contains(name) && own.contains(name)) {
                carryNode(own.at(name), old.at(name), id);
            } else if (old.contains(name)) {
                m_merged.remove(id);
            }
        }
        NodeIds added;
        std::ranges::copy_if(m_edited.children(edited), std::back_inserter(added),
                             [&](NodeId id) { return !old.contains(m_edited.node(id).name); });
        if (!added.empty() && m_merged.node(merged).isGroup()) {
            orThrow(copyNodes(m_edited, added, m_merged, merged));
        }
    }

    void carryTiles()
    {
        for (const FrameRef old : tileTypesOf(m_before)) {
            const FrameRef own = sameTileIn(m_edited, m_before, old);
            const FrameRef fresh = sameTileIn(m_merged, m_before, old);
            if (own && fresh &&
                keepsOwn(collidersOfTile(m_edited, own), collidersOfTile(m_before, old),
                         collidersOfTile(m_merged, fresh),
                         "tile " + m_before.sprite(old.sprite).frames.at(old.frame).name)) {
                editColliders(m_merged, ColliderScope::ofFrame(fresh)) = collidersOfTile(m_edited, own);
            }
        }
    }

private:
    static bool keepsOwn(const std::vector<Node>& own, const std::vector<Node>& old, const std::vector<Node>& fresh,
                         const std::string& holder)
    {
        if (areAlike(own, old) || areAlike(own, fresh)) {
            return false;
        }
        if (!areAlike(old, fresh)) {
            throw ReadFailure{{.cause = "the shapes of " + holder +
                                        " have been edited both here and in Godot; open it again to take Godot's"}};
        }
        return true;
    }

    void carryNode(NodeId edited, NodeId before, NodeId merged)
    {
        const Node& own = m_edited.node(edited);
        const Node& old = m_before.node(before);
        Node node = m_merged.node(merged);
        const auto carry = [&](auto field) {
            if (node.*field == old.*field) {
                node.*field = own.*field;
            }
        };
        if (own.colliders != old.colliders &&
            keepsOwn(own.colliders, old.colliders, node.colliders, "\"" + pathOf(m_edited, edited) + "\"")) {
            node.colliders = own.colliders;
        }
        // The pivot belongs to the frame, so it only counts as an edit on a node without frames.
        const Point pivot = node.placement.pivot;
        carry(&Node::placement);
        node.placement.pivot = node.shows ? pivot : node.placement.pivot;
        carry(&Node::visible);
        carry(&Node::alpha);
        carry(&Node::body);
        carry(&Node::otherKeys);
        if (const auto link = linkOf(m_merged.node(merged))) {
            setLink(node, *link);
        }
        if (own.shows && old.shows && node.shows && frameNameOf(m_edited, own) != frameNameOf(m_before, old)) {
            if (const auto frame = m_merged.sprite(node.shows.sprite).findFrame(frameNameOf(m_edited, own))) {
                node = withFrame(m_merged, node, {node.shows.sprite, static_cast<std::uint32_t>(*frame)});
            }
        }
        if (node != m_merged.node(merged)) {
            m_merged.edit(merged) = std::move(node);
        }
        if (own.isGroup()) {
            carryChildren(edited, before, merged);
        }
    }

    static const std::string& frameNameOf(const Scene& scene, const Node& node)
    {
        return scene.sprite(node.shows.sprite).frames.at(node.shows.frame).name;
    }

    const Scene& m_edited;
    const Scene& m_before;
    Scene& m_merged;
};

void takeShapes(std::vector<Node>& own, const std::vector<Node>& old, const std::vector<Node>& fresh)
{
    if (areAlike(own, old) || areAlike(own, fresh)) {
        own = fresh;
        return;
    }
    // One shape of a body may have been written, while another changed because it shares that one's resource.
    for (Node& collider : own) {
        const auto before = std::ranges::find(old, collider.name, &Node::name);
        const auto after = std::ranges::find(fresh, collider.name, &Node::name);
        if (before != old.end() && after != fresh.end() && std::ranges::count(fresh, collider.name, &Node::name) == 1 &&
            (isAlike(collider, *before) || isAlike(collider, *after))) {
            collider = *after;
        }
    }
}

void takeShapesBelow(Scene& scene, NodeId id, const Scene& before, NodeId old, const Scene& after, NodeId fresh)
{
    if (scene.node(id).colliders != after.node(fresh).colliders) {
        takeShapes(scene.edit(id).colliders, before.node(old).colliders, after.node(fresh).colliders);
    }
    if (scene.node(id).body == before.node(old).body && scene.node(id).body != after.node(fresh).body) {
        scene.edit(id).body = after.node(fresh).body;
    }
    if (intendedCausesOf(scene.node(id).otherKeys) == intendedCausesOf(before.node(old).otherKeys) &&
        intendedCausesOf(scene.node(id).otherKeys) != intendedCausesOf(after.node(fresh).otherKeys)) {
        scene.edit(id).otherKeys = after.node(fresh).otherKeys;
    }
    const auto olds = childrenByNameOf(before, old);
    const auto freshes = childrenByNameOf(after, fresh);
    for (const NodeId child : NodeIds(scene.children(id))) {
        if (const std::string name = scene.node(child).name; olds.contains(name) && freshes.contains(name)) {
            takeShapesBelow(scene, child, before, olds.at(name), after, freshes.at(name));
        }
    }
}

} // namespace

std::map<std::string_view, NodeId> childrenByNameOf(const Scene& scene, NodeId group)
{
    std::map<std::string_view, NodeId> children;
    for (const NodeId id : scene.children(group)) {
        children.emplace(scene.node(id).name, id);
    }
    return children;
}

bool areAlike(const std::vector<Node>& first, const std::vector<Node>& second)
{
    return first.size() == second.size() && std::ranges::is_permutation(first, second, isAlike);
}

FrameRef sameTileIn(const Scene& searched, const Scene& holder, FrameRef frame)
{
    const SpriteAsset& sprite = holder.sprite(frame.sprite);
    for (const SpriteId id : searched.sprites()) {
        const SpriteAsset& candidate = searched.sprite(id);
        if (candidate.tileset && sprite.tileset && candidate.tileset->name == sprite.tileset->name &&
            candidate.name == sprite.name) {
            if (const auto index = candidate.findFrame(sprite.frames.at(frame.frame).name)) {
                return {id, static_cast<std::uint32_t>(*index)};
            }
        }
    }
    return {};
}

std::vector<FrameRef> tileTypesOf(const Scene& scene)
{
    std::vector<FrameRef> types;
    for (const SpriteId id : scene.sprites()) {
        for (std::uint32_t index = 0; scene.sprite(id).tileset && index < scene.sprite(id).frames.size(); ++index) {
            types.push_back({id, index});
        }
    }
    return types;
}

} // namespace hitscope::tscn

namespace hitscope {

Result<Scene> withGodotSceneReloaded(const Scene& scene, const Scene& before, const Scene& after)
{
    return catchFailure([&] {
        Scene merged = after;
        tscn::EditCarrier carrier(scene, before, merged);
        carrier.carryTiles();
        carrier.carryChildren(NodeId::Stage, NodeId::Stage, NodeId::Stage);
        merged.setSolidAlpha(scene.solidAlpha());
        merged.setChecks(scene.checks());
        return merged;
    });
}

Scene withGodotShapesOf(Scene scene, NodeId root, const Scene& before, const Scene& after)
{
    const NodeId fresh = after.children(NodeId::Stage).front();
    tscn::takeShapesBelow(scene, root, before, before.children(NodeId::Stage).front(), after, fresh);
    tscn::setLink(scene.edit(root), *tscn::linkOf(after.node(fresh)));
    for (const FrameRef tile : tscn::tileTypesOf(after)) {
        const FrameRef own = tscn::sameTileIn(scene, after, tile);
        if (const FrameRef old = tscn::sameTileIn(before, after, tile); own && old) {
            tscn::takeShapes(editColliders(scene, ColliderScope::ofFrame(own)), tscn::collidersOfTile(before, old),
                             tscn::collidersOfTile(after, tile));
        }
    }
    return scene;
}

} // namespace hitscope
