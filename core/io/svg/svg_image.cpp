#include "core/io/svg/svg_image.h"

#include "core/io/image/image_codec.h"
#include "core/io/qt_path.h"
#include "core/io/svg/svg_drawing.h"
#include "core/scene/figure.h"

#include <QPainter>

namespace hitscope {
namespace {

QTransform svgTransform(const Matrix& map)
{
    return {map.a, map.b, map.c, map.d, map.tx, map.ty};
}

/// On the stage.
QPainterPath svgClipOutline(const Figure& clip)
{
    QPainterPath outline;
    for (const Part& part : clip.parts) {
        if (const auto* shape = std::get_if<Shape>(&part.content)) {
            outline |= svgTransform(part.toStage).map(toQt(shape->geometry.path(), shape->fillRule));
        }
    }
    return outline;
}

void paintSvgPart(QPainter& painter, const Part& part)
{
    painter.save();
    for (const auto& clip : part.clips) {
        painter.setClipPath(svgClipOutline(*clip), Qt::IntersectClip);
    }
    painter.setTransform(svgTransform(part.toStage), true);
    painter.setOpacity(part.opacity);
    if (const auto* shape = std::get_if<Shape>(&part.content)) {
        const QPainterPath path = toQt(shape->geometry.path(), shape->fillRule);
        painter.fillPath(path, QColor::fromRgba(shape->fill.value_or(0)));
        if (shape->stroke) {
            painter.strokePath(path, {QColor::fromRgba(*shape->stroke), shape->strokeWidth, Qt::SolidLine, Qt::RoundCap,
                                      Qt::RoundJoin});
        }
    } else {
        painter.drawImage(QPointF(), viewAsQImage(std::get<Bitmap>(part.content).texture->image()));
    }
    painter.restore();
}

} // namespace

Result<SvgImage> rasterizeSvg(const InputFile& file, double scale)
{
    const auto drawing = readSvg(file);
    if (!drawing) {
        return drawing.error();
    }
    const Figure figure = figureOf(drawing->scene, NodeId::Stage);
    const Point size = drawing->size.value_or(figure.box().value_or(Rect{}).bottomRight());
    const int width = std::max(1, toPixel(std::round(size.x * scale)));
    const int height = std::max(1, toPixel(std::round(size.y * scale)));
    if (const Status fits = checkImageSize(width, height); !fits) {
        return fits.error();
    }
    QImage pixels(width, height, QImage::Format_ARGB32_Premultiplied);
    pixels.fill(Qt::transparent);
    QPainter painter(&pixels);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.scale(scale, scale);
    for (const Part& part : figure.parts) {
        paintSvgPart(painter, part);
    }
    painter.end();
    return SvgImage{pixels.convertToFormat(QImage::Format_ARGB32), drawing->warnings};
}

} // namespace hitscope
