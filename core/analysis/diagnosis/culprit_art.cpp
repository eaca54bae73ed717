#include "core/analysis/diagnosis/culprit_art.h"

#include "core/analysis/reference/reference.h"
#include "core/raster/scan_convert.h"
#include "core/scene/node_path.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

CulpritArt texelsIn(const Part& part, const AlphaSet& alphas, const Polylines& rings, const Rect& box)
{
    CulpritArt culprit{part.node};
    const AlphaPlane& alpha = std::get<Bitmap>(part.content).texture->alpha();
    const Matrix toTexels = part.toStage.inverse().value_or(Matrix{});
    BitMask reached(PixelRect::covering(toTexels.mapBox(box)).intersected(alpha.area()));
    const PixelLattice lattice = *PixelLattice::of({});
    Polylines local = rings;
    for (Polyline& ring : local) {
        std::ranges::transform(ring.points, ring.points.begin(), [&](Point point) { return toTexels.map(point); });
    }
    scanFill(reached, lattice, local, FillRule::EvenOdd);
    // A texel reaches in if its centre is within half its side of the outline, or if it holds a corner.
    scanStroke(reached, lattice, local, 0.999);
    forEachEdge(local, true, [&](Point corner, Point) {
        const PixelRect texel = PixelRect::covering(Rect::spanning(corner, corner));
        if (!texel.isEmpty()) {
            reached.setRun(texel.top, texel.left, texel.right);
        }
    });
    reached.forEachRun([&](int y, int from, int to) {
        for (int x = from; x < to; ++x) {
            if (const std::uint8_t value = alpha.at(x, y); alphas[value]) {
                ++culprit.texels;
                culprit.lowestAlpha = std::min<int>(culprit.lowestAlpha, value);
                culprit.highestAlpha = std::max<int>(culprit.highestAlpha, value);
            }
        }
    });
    return culprit;
}

} // namespace

std::vector<CulpritArt> findCulprits(const SolidArt& art, const Polygons& area)
{
    const Polylines rings = allRingsOf(area);
    const auto box = boundsOf(area);
    std::vector<CulpritArt> culprits;
    for (const Part& part : art.figure.parts) {
        const auto own = boundsOf(part.content);
        if (!own || !part.toStage.inverse() || !intersection(box, part.toStage.mapBox(*own))) {
            continue;
        }
        const auto* shape = std::get_if<Shape>(&part.content);
        if (shape == nullptr) {
            if (CulpritArt found = texelsIn(part, art.texels, rings, *box); found.texels > 0) {
                culprits.push_back(std::move(found));
            }
        } else if (regionOf({{{part}, {}}, art.texels, art.paints}).intersected(Region(area)).area() > leastHitArea) {
            const bool isFill = shape->fill && art.paints[*shape->fill >> 24];
            const int alpha = alphaOf(isFill ? *shape->fill : *shape->stroke);
            culprits.push_back({part.node, 0, isFill ? "fill" : "stroke", alpha, alpha});
        }
    }
    return culprits;
}

std::string describe(const Scene& scene, const CulpritArt& culprit)
{
    std::string name = pathOf(scene, culprit.leaf);
    const auto* bitmap = std::get_if<Bitmap>(&scene.node(culprit.leaf).content);
    if (bitmap != nullptr && bitmap->source && !bitmap->source->isEmbedded()) {
        name = bitmap->source->location.substr(bitmap->source->location.rfind('/') + 1);
        name = bitmap->source->atlasFrame ? *bitmap->source->atlasFrame + " in " + name : name;
    }
    const std::string what = culprit.texels > 0 ? formatCount(culprit.texels, "texel") : "the " + culprit.paint;
    return what + " of " + name + " with alpha " + std::to_string(culprit.lowestAlpha) +
           (culprit.highestAlpha > culprit.lowestAlpha ? " to " + std::to_string(culprit.highestAlpha) : "");
}

} // namespace hitscope
