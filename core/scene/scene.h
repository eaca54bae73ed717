#pragma once

#include "core/scene/art.h"
#include "core/scene/placement.h"
#include "core/support/boxed.h"

#include <map>

namespace hitscope {

class MemoSet;
struct SpriteAsset;

/// Names a node for as long as it exists, in a scene and in every copy of it. The stage is the root group.
enum class NodeId : std::uint32_t { Stage = 0 };

using NodeIds = std::vector<NodeId>;

/// Names a sprite in one scene and in every copy of it.
enum class SpriteId : std::uint32_t { None = 0 };

/// One frame of one of a scene's sprites, or none.
struct FrameRef {
    SpriteId sprite = SpriteId::None;
    /// An index into SpriteAsset::frames.
    std::uint32_t frame = 0;

    explicit operator bool() const { return sprite != SpriteId::None; }

    friend bool operator==(FrameRef, FrameRef) = default;
};

/// What a collider is for, and what it meets.
struct ColliderTraits {
    static constexpr std::uint32_t allLayers = 0xFFFFFFFF;

    /// A free word, such as "hit" or "hurt".
    std::string tag{};
    /// Bit masks: the layers that it is on, and those that it looks for.
    std::uint32_t layer = allLayers;
    std::uint32_t collidesWith = allLayers;
    /// Solid only from its local top.
    bool oneWay = false;

    /// One direction only: engines differ in whether `other` must see this one too.
    [[nodiscard]] bool sees(const ColliderTraits& other) const { return (collidesWith & other.layer) != 0; }

    friend bool operator==(const ColliderTraits&, const ColliderTraits&) = default;
};

/// The physics object that a node's colliders make up, for engines in which its kind decides what it meets.
struct BodyTraits {
    enum class Kind { Unspecified, Area, Static, Character, Rigid };

    Kind kind = Kind::Unspecified;
    /// Of an area: whether it looks for others, and whether other areas can find it.
    bool monitoring = true;
    bool monitorable = true;
    /// The signals that something is connected to, such as "body_entered".
    std::vector<std::string> connectedSignals{};

    friend bool operator==(const BodyTraits&, const BodyTraits&) = default;
};

/// What a node is, apart from its place in the tree.
struct Node {
    std::string name{};
    Content content{};
    Placement placement{};
    bool visible = true;
    double alpha = 1;
    /// Keys from a scene file that have no field here, as a JSON object, so that saving keeps them.
    std::string otherKeys{};
    /// Shapes in this node's local space that a game tests in place of its art. They are not art themselves.
    /// Its sprite may add more: see collidersOf.
    std::vector<Node> colliders{};
    /// Of a node that is a collider.
    Boxed<ColliderTraits> traits{};
    /// If set, `content` is that frame's bitmap. The functions of sprite_edits.h keep the two in step.
    FrameRef shows{};
    /// Of a node that has colliders.
    Boxed<BodyTraits> body{};

    [[nodiscard]] bool isGroup() const { return std::holds_alternative<Group>(content); }
    /// Null unless this is a group that is linked to an SVG file.
    [[nodiscard]] std::shared_ptr<const std::string> drawing() const
    {
        return isGroup() ? std::get<Group>(content).drawing : nullptr;
    }
    [[nodiscard]] bool hidesItself() const { return !visible || alpha == 0; }

    friend bool operator==(const Node&, const Node&) = default;
};

/// An expectation that is saved with a scene. `a` and `b` are node paths.
struct Check {
    std::string a{};
    std::string b{};
    /// The rest of the check, as a JSON object.
    std::string otherKeys{};

    friend bool operator==(const Check&, const Check&) = default;
};

/// How one scene differs from another.
struct SceneChanges {
    /// Nodes were added, removed or moved in the tree, or a mask was set.
    bool structure = false;
    /// `solidAlpha`, the checks or the layer names differ.
    bool settings = false;
    /// The nodes of both scenes whose Node differs.
    NodeIds edited;
    /// The sprites that were added, removed or edited. An edit of a sprite's colliders changes no Node.
    std::vector<SpriteId> sprites{};

    [[nodiscard]] bool any() const { return structure || settings || !edited.empty() || !sprites.empty(); }
};

/// A tree of nodes. Later children are drawn on top.
///
/// A copy is a snapshot: it shares every unchanged node with the original, and another thread may read it while the
/// original is edited. Functions that take a NodeId throw std::out_of_range if the scene has no such node.
class Scene {
public:
    static constexpr int defaultSolidAlpha = 128;
    static constexpr std::size_t atEnd = static_cast<std::size_t>(-1);

    Scene();

    [[nodiscard]] bool contains(NodeId id) const { return find(id) != nullptr; }
    [[nodiscard]] const Node& node(NodeId id) const { return record(id).node; }
    /// The stage is its own parent.
    [[nodiscard]] NodeId parent(NodeId id) const { return record(id).parent; }
    [[nodiscard]] const NodeIds& children(NodeId id) const { return record(id).children; }
    /// The sibling that clips this node.
    [[nodiscard]] std::optional<NodeId> maskOf(NodeId id) const { return record(id).mask; }
    /// Whether the node clips a sibling, and so is not drawn.
    [[nodiscard]] bool isMask(NodeId id) const { return record(id).maskUses > 0; }

    /// `parent` must be a group. Keeping names unique among siblings is up to the caller.
    NodeId add(NodeId parent, Node node, std::size_t index = atEnd);
    /// The reference is good until the scene is next copied or changed.
    Node& edit(NodeId id) { return ownRecord(id).node; }
    /// Removes a node with its descendants, and unmasks the siblings that it clipped.
    void remove(NodeId id);
    /// Moves a node in the tree, and leaves its placement as it is. `index` counts the new siblings without it.
    /// `parent` must be a group outside the node. A move to another parent ends the node's mask relations.
    void move(NodeId id, NodeId parent, std::size_t index = atEnd);
    /// Fails, and changes nothing, unless `mask` is a sibling that does not lead back to `id`.
    Status setMask(NodeId id, std::optional<NodeId> mask);
    /// Leaves the node neither masked nor a mask.
    void endMaskRelations(NodeId id);

    /// The least alpha, 1..255, at which art counts as solid.
    [[nodiscard]] int solidAlpha() const { return m_solidAlpha; }
    void setSolidAlpha(int alpha) { m_solidAlpha = alpha; }
    [[nodiscard]] const std::vector<Check>& checks() const { return m_checks; }
    void setChecks(std::vector<Check> checks) { m_checks = std::move(checks); }
    /// The game's own names for collision layers, by number from 1 to 32.
    [[nodiscard]] const std::map<int, std::string>& layerNames() const { return m_layerNames; }
    void setLayerNames(std::map<int, std::string> names) { m_layerNames = std::move(names); }

    /// In the order in which they were added. The functions below throw std::out_of_range for any other id.
    [[nodiscard]] std::vector<SpriteId> sprites() const;
    [[nodiscard]] const SpriteAsset& sprite(SpriteId id) const;
    /// Gives the sprite a number after its name if another has that name.
    SpriteId addSprite(SpriteAsset sprite);
    /// For its colliders, pivots and animations; replaceSprite changes its frames. The reference is good until the
    /// scene is next copied or changed.
    SpriteAsset& editSprite(SpriteId id);
    /// No node may show it.
    void removeSprite(SpriteId id);

    /// Costs by the number of changed nodes if both scenes come from one original.
    [[nodiscard]] SceneChanges changesSince(const Scene& earlier) const;

    /// From this many children up a group is large: results for it are remembered, and it has a spatial index.
    static constexpr std::size_t largeGroup = 2000;
    [[nodiscard]] bool isLarge(NodeId id) const { return children(id).size() >= largeGroup; }
    /// Of a large group: a number that changes with each edit of a node inside it, and that no other group has. It is
    /// the key to a remembered result. The group's own values and the scene's sprites do not count.
    [[nodiscard]] std::uint64_t revisionOf(NodeId group) const { return m_revisions.at(group); }

    /// Leaves a group with only these of its children, which must be in drawing order. It costs by their number. The
    /// others can still be read by id, so the scene is then fit only for analysis: see neighbourhood.h.
    void keepChildren(NodeId group, NodeIds kept);
    /// The scene as it was before the first keepChildren.
    [[nodiscard]] const Scene& whole() const { return m_whole ? *m_whole : *this; }

    /// Caches that all copies of this scene share, and that are freed with the last of them. An entry may hold the
    /// scene's art, but not a Scene, which would never be freed: see Subtree::of.
    [[nodiscard]] MemoSet& memos() const { return *m_memos; }

private:
    friend struct Subtree;

    struct Record {
        Node node{};
        NodeIds children{};
        NodeId parent = NodeId::Stage;
        std::optional<NodeId> mask{};
        int maskUses = 0;
    };
    static constexpr std::size_t pageSize = 128;
    using Page = std::array<std::shared_ptr<Record>, pageSize>;
    /// Pages are shared in books, so that a snapshot of a large map copies few pointers.
    static constexpr std::size_t bookSize = 64;
    using Book = std::array<std::shared_ptr<Page>, bookSize>;

    [[nodiscard]] const Page* findPage(std::size_t page) const;
    [[nodiscard]] const Record* find(NodeId id) const;
    [[nodiscard]] const Record& record(NodeId id) const;
    std::shared_ptr<Record>& ownSlot(NodeId id);
    Record& ownRecord(NodeId id);
    /// Gives a new revision to each large group from `group` up.
    void revise(NodeId group);
    void link(NodeId id, NodeId parent, std::size_t index);
    void unlink(NodeId id);
    void assignMask(NodeId id, std::optional<NodeId> mask);

    std::vector<std::shared_ptr<Book>> m_books;
    std::uint32_t m_nextId = 1;
    int m_solidAlpha = defaultSolidAlpha;
    std::vector<Check> m_checks;
    std::map<int, std::string> m_layerNames;
    std::shared_ptr<MemoSet> m_memos;
    /// By id. Null for SpriteId::None, and for a sprite that was removed.
    std::vector<std::shared_ptr<SpriteAsset>> m_sprites{nullptr};
    std::map<NodeId, std::uint64_t> m_revisions;
    std::shared_ptr<const Scene> m_whole;
};

} // namespace hitscope
