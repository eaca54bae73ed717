#include "core/analysis/pixels/pixel_history.h"

#include "core/collision/blend_trace.h"
#include "core/raster/scan_convert.h"
#include "core/scene/solid.h"

namespace hitscope {
namespace {

void sampleTexel(std::vector<ArtSample>& samples, NodeId leaf, const Bitmap& bitmap, const Matrix& toStage, Pixel pixel)
{
    const auto lattice = PixelLattice::of(toStage);
    if (!lattice) {
        return;
    }
    forEachSampledTexel(*lattice, bitmap.texture->image(), pixel.area(), [&](int column, int row, Color color) {
        const Pixel texel = Pixel::containing(lattice->toLocal({lattice->xOf(column), lattice->yOf(row)}));
        ArtSample sample{.leaf = leaf, .color = color, .texel = texel};
        if (const auto& source = bitmap.source; source && (source->crop || source->atlasFrame)) {
            // Trimmed texels are clear, and lie on no sheet.
            const bool isStored = source->crop || alphaOf(color) > 0;
            sample.sourceTexel =
                isStored ? std::optional(Pixel::containing(source->toSheet.map({texel.x + 0.5, texel.y + 0.5})))
                         : std::nullopt;
        }
        samples.push_back(sample);
    });
}

void samplePaints(std::vector<ArtSample>& samples, NodeId leaf, const Shape& shape, const Matrix& toStage, Pixel pixel)
{
    for (const bool stroke : {false, true}) {
        Shape alone = shape;
        (stroke ? alone.fill : alone.stroke).reset();
        const auto color = stroke ? shape.stroke : shape.fill;
        if (color && solidPixels({{{leaf, alone, toStage}}, {}}, 0, pixel.area()).count() > 0) {
            samples.push_back({leaf, stroke ? ArtSample::Paint::Stroke : ArtSample::Paint::Fill, *color});
        }
    }
}

void noteWhatCovers(ArtSample& sample, const Scene& scene, Pixel pixel)
{
    for (const NodeId id : lineage(scene, sample.leaf)) {
        sample.opacity *= scene.node(id).alpha;
        if (!sample.hiddenBy && (scene.node(id).hidesItself() || scene.isMask(id))) {
            sample.hiddenBy = id;
        }
        if (const auto mask = scene.maskOf(id); mask && !sample.clippedBy) {
            const Figure stencil = stencilOf(scene, *mask, stageMatrix(scene, scene.parent(id)));
            sample.clippedBy = solidPixels(stencil, 1, pixel.area()).count() == 0 ? mask : std::nullopt;
        }
    }
}

} // namespace

PixelHistory historyOf(const Scene& scene, NodeId object, Pixel pixel, int threshold)
{
    PixelHistory history{.object = object, .threshold = threshold};
    forEachNode(scene, object, [&](NodeId id) {
        const Content& content = scene.node(id).content;
        if (const auto* bitmap = std::get_if<Bitmap>(&content)) {
            sampleTexel(history.samples, id, *bitmap, stageMatrix(scene, id), pixel);
        } else if (const auto* shape = std::get_if<Shape>(&content)) {
            samplePaints(history.samples, id, *shape, stageMatrix(scene, id), pixel);
        }
    });
    for (ArtSample& sample : history.samples) {
        noteWhatCovers(sample, scene, pixel);
    }
    std::ranges::reverse(history.samples);
    std::ranges::stable_sort(history.samples, std::greater(), [&](const ArtSample& sample) {
        return std::tuple(sample.isSolid(threshold), !scene.isMask(sample.hiddenBy.value_or(NodeId::Stage)),
                          sample.reaches(threshold), sample.reaches(1));
    });

    for (const NodeId id : lineage(scene, history.samples.empty() ? object : history.samples.front().leaf)) {
        const auto toLocal = stageMatrix(scene, id).inverse();
        history.steps.push_back(
            {id, toLocal ? std::optional(toLocal->map(pixel.area().toRect().centre())) : std::nullopt});
    }
    return history;
}

Color blendColorOf(bool solidA, bool solidB)
{
    if (solidA) {
        return solidB ? blend_color::both : blend_color::onlyA;
    }
    return solidB ? blend_color::onlyB : blend_color::neither;
}

} // namespace hitscope
