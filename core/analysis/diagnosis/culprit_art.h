#pragma once

#include "core/analysis/reference/solid_region.h"

namespace hitscope {

/// Art of certain alphas that lies in an area of the stage.
struct CulpritArt {
    NodeId leaf = NodeId::Stage;
    /// 0 for a shape.
    std::int64_t texels = 0;
    /// "fill" or "stroke"; empty for a bitmap.
    std::string paint{};
    int lowestAlpha = 255;
    int highestAlpha = 0;
};

/// The leaves of `art` whose solid texels or paints reach into `area`, which is in stage space.
std::vector<CulpritArt> findCulprits(const SolidArt& art, const Polygons& area);

/// "14 texels of ship.png with alpha 3 to 9" or "the fill of box with alpha 2".
std::string describe(const Scene& scene, const CulpritArt& culprit);

} // namespace hitscope
