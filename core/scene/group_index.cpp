#include "core/scene/group_index.h"

#include "core/geometry/circle.h"
#include "core/scene/sprite.h"
#include "core/support/memo.h"

#include <limits>
#include <unordered_map>

namespace hitscope {
namespace {

/// No side of a box grows by more than this factor.
double stretchBound(const Matrix& m)
{
    return std::max(std::abs(m.a) + std::abs(m.c), std::abs(m.b) + std::abs(m.d));
}

std::optional<Rect> colliderBoxIn(const Node& collider, const Matrix& map)
{
    const auto box = boundsOf(collider.content);
    return box ? std::optional((map * collider.placement.toMatrix()).mapBox(*box)) : std::nullopt;
}

} // namespace

class GroupIndex::Builder {
public:
    Builder(const Scene& scene, GroupIndex& index) : m_scene(scene), m_index(index) {}

    void build()
    {
        const NodeIds& children = m_scene.children(m_index.m_group);
        m_boxes.reserve(children.size());
        for (; m_child < children.size(); ++m_child) {
            m_box.reset();
            m_isSpecial = false;
            const auto cornersBefore = std::ssize(m_corners);
            visit(children[m_child], {});
            if (m_isSpecial) {
                // What is hidden or clipped must not stand for the edge of the visible art.
                m_corners.erase(m_corners.begin() + cornersBefore, m_corners.end());
                m_index.m_landmarks.push_back(m_child);
            }
            m_boxes.push_back(m_box.value_or(Rect{}));
            if (m_corners.size() > m_mostCorners) {
                keepHullCorners();
            }
        }
        keepHullCorners();
        for (const Corner& corner : m_corners) {
            m_index.m_landmarks.push_back(corner.child);
        }
        m_index.m_tree = BoxTree(m_boxes);
    }

private:
    struct Corner {
        Point at;
        std::uint32_t child;
    };

    void visit(NodeId id, const Matrix& outer)
    {
        const Node& node = m_scene.node(id);
        const Matrix own = node.placement.toMatrix();
        const Matrix map = outer * own;
        m_isSpecial = m_isSpecial || !node.visible || node.alpha != 1 || m_scene.isMask(id) || m_scene.maskOf(id);
        noteTraits(node, own);
        for (const Node& collider : node.colliders) {
            unite(m_box, colliderBoxIn(collider, map));
        }
        if (const auto box = boundsOf(node.content)) {
            addLeaf(node, *box, map);
        } else {
            for (const NodeId child : m_scene.children(id)) {
                visit(child, map);
            }
        }
    }

    void addLeaf(const Node& node, const Rect& box, const Matrix& map)
    {
        unite(m_box, map.mapBox(box));
        for (const Point corner : box.corners()) {
            m_corners.push_back({map.map(corner), m_child});
        }
        const double scale = stretchBound(map);
        const double extent = std::max({-box.left, -box.top, box.right, box.bottom}) +
                              std::max(std::abs(node.placement.pivot.x), std::abs(node.placement.pivot.y));
        m_index.m_childReach = std::max(m_index.m_childReach, 3 * extent * std::max(scale, 1.0));
        if (node.shows) {
            const std::uint64_t key = static_cast<std::uint64_t>(node.shows.sprite) << 32 | node.shows.frame;
            const auto [entry, isNew] = m_frameUses.try_emplace(key, m_index.m_frames.size());
            if (isNew) {
                m_index.m_frames.push_back({node.shows, m_child});
            }
            FrameUse& use = m_index.m_frames[entry->second];
            use.scale = std::max(use.scale, scale);
        }
    }

    void noteTraits(const Node& node, const Matrix& own)
    {
        const auto* bitmap = std::get_if<Bitmap>(&node.content);
        const auto* shape = std::get_if<Shape>(&node.content);
        const Placement& placement = node.placement;
        const std::array traits{placement.scale.x < 0 || placement.scale.y < 0 || own.determinant() < 0,
                                placement.rotation != 0,
                                std::abs(placement.scale.x) != 1 || std::abs(placement.scale.y) != 1,
                                placement.matrix.has_value(),
                                placement.pivot != Point{},
                                shape != nullptr && shape->stroke,
                                std::ranges::any_of(node.colliders, &Node::visible),
                                bitmap != nullptr && bitmap->source && !bitmap->source->problem.empty()};
        for (std::size_t i = 0; i < traits.size(); ++i) {
            if (traits[i] && (m_seenTraits >> i & 1U) == 0) {
                m_seenTraits |= 1U << i;
                m_index.m_landmarks.push_back(m_child);
            }
        }
        // Dropping a group's transform swings all that is in it.
        if (node.isGroup() && (!own.isTranslation() || placement.pivot != Point{})) {
            m_index.m_childReach = std::numeric_limits<double>::infinity();
        }
    }

    /// Drops the corners that are not on the convex hull, but for a few.
    void keepHullCorners()
    {
        // The outermost corners in eight directions enclose nearly all the others, which saves sorting those.
        constexpr std::array<Point, 8> directions{
            {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
        if (m_corners.empty()) {
            return;
        }
        std::vector<Corner> kept(directions.size());
        std::ranges::transform(directions, kept.begin(), [&](Point direction) {
            return std::ranges::max(m_corners, {}, [&](const Corner& corner) { return dot(corner.at, direction); });
        });
        for (const Corner& corner : m_corners) {
            for (std::size_t i = 0; i < directions.size(); ++i) {
                if (cross(kept[(i + 1) % directions.size()].at - kept[i].at, corner.at - kept[i].at) < 0) {
                    kept.push_back(corner);
                    break;
                }
            }
        }
        std::vector<Point> points(kept.size());
        std::ranges::transform(kept, points.begin(), &Corner::at);
        m_corners.clear();
        for (const Point point : convexHull(points)) {
            m_corners.push_back(*std::ranges::find(kept, point, &Corner::at));
        }
        m_mostCorners = std::max(m_mostCorners, 2 * m_corners.size());
    }

    const Scene& m_scene;
    GroupIndex& m_index;
    /// The child that is being visited, its box, and whether any of it is hidden, faded or clipped.
    std::uint32_t m_child = 0;
    std::optional<Rect> m_box;
    bool m_isSpecial = false;

    std::vector<Rect> m_boxes;
    std::vector<Corner> m_corners;
    std::size_t m_mostCorners = 4096;
    unsigned m_seenTraits = 0;
    std::unordered_map<std::uint64_t, std::size_t> m_frameUses;
};

std::shared_ptr<const GroupIndex> GroupIndex::of(const Scene& scene, NodeId group)
{
    auto& recent = scene.memos().of<std::uint64_t, GroupIndex>(
        32U, std::int64_t{256} << 20, [](const std::uint64_t&, const GroupIndex& index) {
            return 42 * static_cast<std::int64_t>(index.m_tree.size());
        });
    return recent.get(scene.revisionOf(group), [&] { return GroupIndex(scene, group); });
}

GroupIndex::GroupIndex(const Scene& scene, NodeId group) : m_group(group)
{
    Builder(scene, *this).build();
}

NodeIds GroupIndex::near(const Scene& scene, const AreaTest& meets) const
{
    return idsOf(scene, search(scene, meets));
}

NodeIds GroupIndex::nearWithLandmarks(const Scene& scene, const AreaTest& meets) const
{
    std::vector<std::uint32_t> places = search(scene, meets);
    places.insert(places.end(), m_landmarks.begin(), m_landmarks.end());
    const auto solid = std::ranges::find_if(m_frames, [&](const FrameUse& use) {
        bool found = false;
        scene.sprite(use.frame.sprite).forEachCollider(use.frame.frame, [&](const Node& collider) {
            found = found || collider.visible;
        });
        return found;
    });
    if (solid != m_frames.end()) {
        places.push_back(solid->child);
    }
    return idsOf(scene, std::move(places));
}

std::vector<std::uint32_t> GroupIndex::search(const Scene& scene, const AreaTest& meets) const
{
    // How far any sprite's collider sticks out of its art.
    double overhang = 0;
    for (const FrameUse& use : m_frames) {
        const SpriteAsset& sprite = scene.sprite(use.frame.sprite);
        sprite.forEachCollider(use.frame.frame, [&](const Node& collider) {
            const Rect art = sprite.frames[use.frame.frame].bitmap.texture->box();
            const Rect box = colliderBoxIn(collider, {}).value_or(art);
            const double out =
                std::max({art.left - box.left, art.top - box.top, box.right - art.right, box.bottom - art.bottom});
            overhang = std::max(overhang, out * use.scale);
        });
    }
    return m_tree.all([&](const Rect& box) { return meets(box.grown(overhang)); });
}

NodeIds GroupIndex::idsOf(const Scene& scene, std::vector<std::uint32_t> places) const
{
    std::ranges::sort(places);
    places.erase(std::unique(places.begin(), places.end()), places.end());
    const NodeIds& children = scene.children(m_group);
    NodeIds ids(places.size());
    std::ranges::transform(places, ids.begin(), [&](std::uint32_t place) { return children[place]; });
    return ids;
}

} // namespace hitscope
