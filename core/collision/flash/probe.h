#pragma once

#include "core/scene/scene.h"

namespace hitscope::flash {

/// One hitTestPoint, with its working.
struct Probe {
    struct Step {
        NodeId space;
        Point point;
    };

    bool hit = false;
    /// With the shape flag: the topmost leaf that was hit.
    std::optional<NodeId> leaf{};
    /// The point in each space, from the stage down to the target.
    std::vector<Step> steps{};
};

Probe probe(const Scene& scene, NodeId target, Point stage, bool shapeFlag);

} // namespace hitscope::flash
