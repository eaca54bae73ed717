#pragma once

#include "core/collision/broad_phase.h"
#include "core/scene/scene.h"

namespace hitscope {

/// Grant Skinner's ProximityManager. An object goes into the one square cell that holds its registration point, and
/// is tested against those in the 3 × 3 cells around it. Size plays no part, so hits of large objects are lost.
struct ProximityGrid {
    static constexpr double leastCell = 0.01;
    static constexpr double mostCell = 1e9;

    /// A cell's side, in pixels.
    double cell = 100;

    /// Column and row. A cell holds its left and top edges.
    [[nodiscard]] Point cellOf(Point point) const { return {std::floor(point.x / cell), std::floor(point.y / cell)}; }
    [[nodiscard]] bool areNeighbours(Point first, Point second) const;
    /// A box that meets another point's exactly if the two are neighbours.
    [[nodiscard]] Rect neighbourhood(Point point) const;

    friend bool operator==(ProximityGrid, ProximityGrid) = default;
};

/// The node's x and y, in its parent's space.
Point registrationPoint(const Node& node);

} // namespace hitscope
