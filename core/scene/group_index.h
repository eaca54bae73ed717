#pragma once

#include "core/geometry/box_tree.h"
#include "core/scene/scene.h"

#include <functional>

namespace hitscope {

/// Whether a box meets an area. It must be true of every box around one of which it is true.
using AreaTest = std::function<bool(const Rect&)>;

/// Finds the children of a large group by place. All boxes are in the group's local space.
class GroupIndex {
public:
    /// The group must be large. Its index is built once for each of its revisions.
    static std::shared_ptr<const GroupIndex> of(const Scene& scene, NodeId group);
    GroupIndex(const Scene& scene, NodeId group);

    /// In drawing order: at least the children whose art or colliders meet the area, hidden or not.
    [[nodiscard]] NodeIds near(const Scene& scene, const AreaTest& meets) const;
    /// The same, with the children on which facts about the whole group depend: those that decide its box under any
    /// transform, all that are hidden, faded or clipped, and the first that is flipped, that is rotated, that is
    /// scaled, that has a pivot, that has a stroke, that has colliders, and whose art is missing.
    [[nodiscard]] NodeIds nearWithLandmarks(const Scene& scene, const AreaTest& meets) const;
    [[nodiscard]] NodeIds landmarks(const Scene& scene) const
    {
        return nearWithLandmarks(scene, [](const Rect&) { return false; });
    }
    /// How far a child's art can move if its own flip, rotation, scale or pivot is dropped.
    [[nodiscard]] double childReach() const { return m_childReach; }

private:
    class Builder;
    /// The first child that shows a frame, and the most that any child enlarges that frame.
    struct FrameUse {
        FrameRef frame;
        std::uint32_t child = 0;
        double scale = 0;
    };

    [[nodiscard]] std::vector<std::uint32_t> search(const Scene& scene, const AreaTest& meets) const;
    [[nodiscard]] NodeIds idsOf(const Scene& scene, std::vector<std::uint32_t> places) const;

    NodeId m_group;
    /// Of the children's boxes, in drawing order.
    BoxTree m_tree;
    /// Places in the list of children.
    std::vector<std::uint32_t> m_landmarks;
    /// A sprite's colliders are not in the boxes, so editing them builds no new index.
    std::vector<FrameUse> m_frames;
    double m_childReach = 0;
};

} // namespace hitscope
