#include "core/collision/blend_trace.h"
#include "core/render/colors.h"
#include "core/scene/solid.h"
#include "ui/features/lessons/diagrams/diagram.h"
#include "ui/widgets/plain_text.h"

namespace hitscope {
namespace {

/// The highest threshold at which the pixel is still solid, which is its alpha.
int alphaOfStagePixel(const Figure& figure, const PixelRect& pixel)
{
    int alpha = 0;
    for (int bit = 128; bit > 0; bit /= 2) {
        alpha += solidPixels(figure, alpha + bit, pixel).count() > 0 ? bit : 0;
    }
    return alpha;
}

std::string channelsText(Color color)
{
    const QColor rgb = QColor::fromRgba(color);
    return QStringLiteral("(%1, %2, %3)").arg(rgb.red()).arg(rgb.green()).arg(rgb.blue()).toStdString();
}

std::string blendColorName(Color color)
{
    const std::map<Color, std::string> names{{blend_color::neither, "white"},
                                             {blend_color::onlyA, "red"},
                                             {blend_color::onlyB, "black"},
                                             {blend_color::both, "cyan"}};
    return names.at(color);
}

/// What the difference blend makes of the pixel, once A is drawn and once B is.
Json blendReadings(const PixelRect& pixel, bool isSolidInA, bool isSolidInB)
{
    const BlendImages images = blendImagesOf(maskWhere(pixel, [&](int, int) { return isSolidInA; }),
                                             maskWhere(pixel, [&](int, int) { return isSolidInB; }));
    return {{"rgbAfterA", channelsText(images.afterA.at(0, 0))},
            {"rgbAfterB", channelsText(images.afterB.at(0, 0))},
            {"colorAfterA", blendColorName(images.afterA.at(0, 0))},
            {"colorAfterB", blendColorName(images.afterB.at(0, 0))}};
}

DiagramView computePixel(const DiagramInput& input)
{
    const auto marker = input.node("at");
    if (!marker || !input.pair) {
        return {};
    }
    const Point at = worldPositionOf(input.scene, *marker);
    const int x = toPixel(std::floor(at.x));
    const int y = toPixel(std::floor(at.y));
    const PixelRect pixel{x, y, x + 1, y + 1};
    const int alphaA = alphaOfStagePixel(figureOf(input.scene, input.pair->a), pixel);
    const int alphaB = alphaOfStagePixel(figureOf(input.scene, input.pair->b), pixel);
    const bool isSolidInA = alphaA >= input.leastSolidAlpha(input.pair->a);
    const bool isSolidInB = alphaB >= input.leastSolidAlpha(input.pair->b);
    const auto overlap = intersection(stageBox(input.scene, input.pair->a), stageBox(input.scene, input.pair->b));

    DiagramView view{{{"x", x},
                      {"y", y},
                      {"alphaA", alphaA},
                      {"alphaB", alphaB},
                      {"solidA", isSolidInA},
                      {"solidB", isSolidInB},
                      {"inOverlap", overlap && PixelRect::covering(*overlap).contains(x, y)}}};
    if (view.readings["inOverlap"] == true) {
        view.readings.update(blendReadings(pixel, isSolidInA, isSolidInB));
    }
    if (input.settings["alone"].get<bool>()) {
        view.statement = {{QObject::tr("The pixel in the ring"), toQt(describe(pixel.toRect().topLeft()))},
                          {QObject::tr("Its alpha in the %1's image").arg(toQt(input.scene.node(input.pair->a).name)),
                           QString::number(alphaA)}};
    }
    view.paint = [pixel](OverlayCanvas& canvas) {
        QPainterPath ring;
        const Point centre = pixel.toRect().centre();
        const double radius = 0.7 + 7 / canvas.zoom();
        ring.addEllipse({centre.x, centre.y}, radius, radius);
        canvas.stroke(ring, QPen(colors::selection, 3));
        canvas.strokeBox(pixel.toRect(), QPen(colors::selection, 1));
        canvas.addLegend(QObject::tr("Ring"), QObject::tr("the pixel that is read"),
                         OverlayCanvas::ringSymbol(colors::selection));
    };
    return view;
}

} // namespace

DiagramKind pixelDiagram()
{
    return {"pixel",
            {{"at", ""}, {"alone", false}},
            {"x", "y", "alphaA", "alphaB", "solidA", "solidB", "inOverlap", "rgbAfterA", "rgbAfterB", "colorAfterA",
             "colorAfterB"},
            computePixel};
}

} // namespace hitscope
