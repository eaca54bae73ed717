#pragma once

#include "core/collision/flash/twips.h"
#include "core/geometry/box_tree.h"
#include "core/geometry/edge_index.h"
#include "core/scene/scene.h"

#include <deque>
#include <map>
#include <unordered_map>

namespace hitscope::flash {

/// hitTestPoint with the shape flag, prepared for many points.
///
/// In a leaf's own space, right and top edges are in, left and bottom edges out. Alpha and visibility play no part:
/// a clear fill hits, and a bitmap is its rotated rectangle. A stroke is at least one stage pixel wide, and closes an
/// open path that has a fill. A masked node is hit only where its mask is too; a mask itself is never hit.
class ShapeTester {
public:
    ShapeTester(const Scene& scene, NodeId id);
    ShapeTester(const ShapeTester&) = delete;
    ShapeTester(ShapeTester&&) = default;

    [[nodiscard]] bool hits(Point stage) const;
    /// The topmost leaf that the stage point hits.
    [[nodiscard]] std::optional<NodeId> leafAt(Point stage) const;
    /// A stage box that holds every point that can hit.
    [[nodiscard]] std::optional<Rect> reach() const;

private:
    /// A leaf's art in its own twips. Bitmaps of one size share one.
    struct Outline {
        std::optional<EdgeIndex> fill{};
        FillRule rule = FillRule::EvenOdd;
        std::optional<EdgeIndex> stroke{};
        double strokeRadius = 0;
        Rect box{};

        [[nodiscard]] bool hits(Point point) const;
    };
    struct Item {
        NodeId node = NodeId::Stage;
        /// Holds every stage point, in twips, that can hit.
        std::optional<Rect> reach{};
        const Outline* outline = nullptr;
        TwipMatrix toLocal{};
        /// Those that have a reach. If they are many, `tree` holds their reaches.
        std::vector<const Item*> children{};
        const BoxTree* tree = nullptr;
        const Item* mask = nullptr;
    };

    const Item* prepare(const Scene& scene, NodeId id);
    void prepareLeaf(Item& item, const Content& content, const TwipMatrix& toStage);
    const Outline* prepareOutline(const Shape& shape, const TwipMatrix& toLocal);
    void indexChildren(Item& group);
    enum class Wanted { AnyLeaf, Topmost };
    static std::optional<NodeId> find(const Item& item, Point stageTwips, Wanted wanted);

    std::deque<Item> m_items;
    std::deque<Outline> m_outlines;
    std::deque<BoxTree> m_trees;
    std::unordered_map<NodeId, const Item*> m_masks;
    std::map<std::pair<int, int>, const Outline*> m_bitmapOutlines;
    const Item* m_root = nullptr;
};

} // namespace hitscope::flash
