#include "core/render/art_painter.h"
#include "core/render/qt_geometry.h"
#include "core/scene/solid.h"
#include "ui/features/lessons/diagrams/diagram.h"

namespace hitscope {
namespace {

/// Paints the pixels of a node that the chosen test takes as solid.
DiagramView computeSilhouette(const DiagramInput& input)
{
    constexpr double longestSide = 2048;
    const auto node = input.node("of");
    const auto box = node ? stageBox(input.scene, *node) : std::nullopt;
    if (!input.settings["white"].get<bool>() || !box || std::max(box->width(), box->height()) > longestSide) {
        return {};
    }
    const PixelRect area = PixelRect::covering(*box);
    const BitMask solid = solidPixels(figureOf(input.scene, *node), input.leastSolidAlpha(*node), area);
    const auto image =
        std::make_shared<const Image>(imageOver(area, [&](int x, int y) { return solid.test(x, y) ? 0xFFFFFFFF : 0; }));
    return {.paint = [image, area](OverlayCanvas& canvas) {
        QPainter& painter = canvas.painter();
        painter.save();
        painter.setTransform(toQt(canvas.toScreen() * Matrix::translation(area.toRect().topLeft())), true);
        paintTexels(painter, *image);
        painter.restore();
    }};
}

} // namespace

DiagramKind silhouetteDiagram()
{
    return {"silhouette", {{"of", ""}, {"white", false}}, {}, computeSilhouette};
}

} // namespace hitscope
