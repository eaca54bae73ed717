#pragma once

#include "core/geometry/matrix.h"
#include "core/raster/image.h"

#include <QImage>

namespace hitscope {

/// Draws a small bitmap at a small part of QPainter's cost for a call, and leaves no seams between tiles.
/// For display only: no test reads these pixels.
class SpriteStamp {
public:
    /// A larger bitmap is not worth the copy that a stamp keeps.
    static constexpr int longestSide = 512;

    explicit SpriteStamp(const Image& image);

    /// Blends into `area` of a premultiplied image. No pixel's value depends on `area`.
    void draw(QImage& target, const PixelRect& area, const Matrix& toTarget, double opacity) const;

private:
    /// Premultiplied. Each is half the size of the one before, down to one texel.
    std::vector<Image> m_levels;
};

} // namespace hitscope
