#pragma once

#include "core/analysis/reference/solid_region.h"
#include "core/geometry/box_tree.h"

namespace hitscope {

/// Compares two objects of many parts, part by part, so that only the few that decide need be turned into polygons.
/// The art must outlive it.
class PartPairs {
public:
    PartPairs(const SolidArt& a, const SolidArt& b);

    /// For each of the two, at least the parts that overlap or touch the other's art, in their order.
    [[nodiscard]] std::array<SolidArt, 2> partsThatMayMeet() const;

    struct Nearest {
        /// From A to B.
        Edge line;
        /// Of the outlines that were compared.
        std::int64_t corners = 0;
    };
    /// The shortest line between the outlines of two objects that do not overlap. Nothing if one has no art, or if so
    /// many pairs of parts are about as near that comparing them all would take seconds. Can throw a RegionFailure.
    [[nodiscard]] std::optional<Nearest> nearest() const;

private:
    class NearestSearch;

    /// The parts of one object that may be solid.
    struct Side {
        explicit Side(const SolidArt& of);

        const SolidArt& art;
        std::vector<const Part*> parts;
        /// For each of those, on the stage: a convex polygon around its solid art, and the box of that within its
        /// masks.
        std::vector<std::vector<Point>> hulls;
        std::vector<Rect> boxes;
        BoxTree tree;
    };

    static SolidArt partsNear(const Side& own, const Side& other);

    Side m_a;
    Side m_b;
};

} // namespace hitscope
