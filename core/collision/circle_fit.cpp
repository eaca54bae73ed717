#include "core/collision/circle_fit.h"

#include "core/raster/circle_cover.h"
#include "core/scene/solid.h"
#include "core/scene/tree.h"
#include "core/support/memo.h"

namespace hitscope {
namespace {

/// The shear and non-uniform scale of a matrix. It is rounded, so that rotating, flipping, moving or uniformly scaling
/// the matrix gives exactly the same result.
Matrix distortionOf(const Matrix& m)
{
    const double squared = m.a * m.a + m.b * m.b;
    const double shear = (m.a * m.c + m.b * m.d) / squared;
    return {1, 0, std::round(shear * 0x1p24) * 0x1p-24, static_cast<float>(std::abs(m.determinant()) / squared), 0, 0};
}

/// As Figure::mapped, but without a copy where no mask is shared. A level's figure is tens of megabytes.
Figure mappedInPlace(Figure figure, const Matrix& map)
{
    if (std::ranges::any_of(figure.parts, [](const Part& part) { return !part.clips.empty(); })) {
        return figure.mapped(map);
    }
    std::ranges::for_each(figure.parts, [&](Part& part) { part.toStage = map * part.toStage; });
    return figure;
}

std::vector<Circle> fitFigure(Figure figure, int count, int threshold)
{
    const auto box = figure.box();
    if (!box || !box->hasArea()) {
        return {};
    }
    // Small art is sampled at a whole multiple, and large art texel for texel while that is affordable.
    const double side = std::max(box->width(), box->height());
    const double zoom = side <= 448 ? std::floor(448 / side) : std::min(1.0, 2048 / side);
    const Matrix toPixels = Matrix::scaling(zoom, zoom) * Matrix::translation(-box->topLeft());
    const PixelRect area = PixelRect::covering(toPixels.mapBox(*box));
    std::vector<Circle> circles =
        coverWithCircles(solidPixels(mappedInPlace(std::move(figure), toPixels), threshold, area), count);
    for (Circle& circle : circles) {
        // Art can reach a little past the last pixel whose centre it covers.
        circle = {box->topLeft() + circle.centre / zoom, (circle.radius + 0.5) / zoom};
    }
    return circles;
}

std::vector<Circle> localFit(const Scene& scene, NodeId id, const Matrix& distortion, int count, int threshold)
{
    // Keyed by a hash, so that scenes share fits and no entry keeps art alive.
    static Memo<std::uint64_t, std::vector<Circle>> recent(64);
    const auto fit = [&] {
        Figure figure = mappedInPlace(localFigureOf(scene, id), distortion);
        const std::uint64_t key = hashAll(figure.hash(), count, threshold);
        return *recent.get(key, [&] { return fitFigure(std::move(figure), count, threshold); });
    };
    if (!scene.isLarge(id) || isHidden(scene, id) || !outerMasksOf(scene, id).empty()) {
        return fit();
    }
    // Just collecting and hashing the figure of a large group takes milliseconds.
    auto& recentLarge = scene.memos().of<std::tuple<int, int, int, Matrix, std::uint64_t>, std::vector<Circle>>(4U);
    return *recentLarge.get({count, threshold, scene.solidAlpha(), distortion, scene.revisionOf(id)}, fit);
}

} // namespace

std::vector<Circle> fitCircles(const Scene& scene, NodeId id, int count, int threshold)
{
    const Matrix toStage = stageMatrix(scene, id);
    if (!toStage.inverse()) {
        return {};
    }
    const Matrix distortion = distortionOf(toStage);
    const Matrix similarity = toStage * distortion.inverse().value_or(Matrix{});
    // The circles cover all of a level, also where a scene is cut down to one place in it.
    std::vector<Circle> circles = localFit(scene.whole(), id, distortion, count, threshold);
    for (Circle& circle : circles) {
        circle = {similarity.map(circle.centre), circle.radius * similarity.largestScale()};
    }
    return circles;
}

} // namespace hitscope
