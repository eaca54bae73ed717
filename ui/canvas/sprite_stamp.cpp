#include "ui/canvas/sprite_stamp.h"

namespace hitscope {
namespace {

constexpr Color evenChannels = 0x00FF00FF;

/// Every channel times `share` / 256.
Color dimmed(Color color, Color share)
{
    return ((color & evenChannels) * share >> 8 & evenChannels) | ((color >> 8 & evenChannels) * share & ~evenChannels);
}

Image halved(const Image& image)
{
    Image half((image.width() + 1) / 2, (image.height() + 1) / 2);
    for (int y = 0; y < half.height(); ++y) {
        for (int x = 0; x < half.width(); ++x) {
            Color even = 0;
            Color odd = 0;
            for (int corner = 0; corner < 4; ++corner) {
                const Color texel = image.at(std::min(2 * x + corner % 2, image.width() - 1),
                                             std::min(2 * y + corner / 2, image.height() - 1));
                even += texel & evenChannels;
                odd += texel >> 8 & evenChannels;
            }
            half.at(x, y) = (even >> 2 & evenChannels) | (odd << 6 & ~evenChannels);
        }
    }
    return half;
}

/// The first pixel of `least`..`most` whose index is above `edge`.
int pixelAfter(double edge, int least, int most)
{
    return edge >= least ? least + static_cast<int>(std::min<double>(edge - least + 1, most - least)) : least;
}

} // namespace

SpriteStamp::SpriteStamp(const Image& image) : m_levels{image}
{
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            m_levels.front().at(x, y) = qPremultiply(image.at(x, y));
        }
    }
    while (m_levels.back().values().size() > 1) {
        m_levels.push_back(halved(m_levels.back()));
    }
}

void SpriteStamp::draw(QImage& target, const PixelRect& area, const Matrix& toTarget, double opacity) const
{
    // Just off the centre, where rounding could leave a pixel to neither of two tiles that meet there.
    constexpr double sampleAt = 0.5003183;
    const Rect whole = m_levels.front().area().toRect();
    const Rect box = toTarget.mapBox(whole);
    const PixelRect pixels{pixelAfter(box.left - sampleAt, area.left, area.right),
                           pixelAfter(box.top - sampleAt, area.top, area.bottom),
                           pixelAfter(box.right - sampleAt, area.left, area.right),
                           pixelAfter(box.bottom - sampleAt, area.top, area.bottom)};
    const auto toTexels = pixels.isEmpty() ? std::nullopt : toTarget.inverse();
    if (!toTexels) {
        return;
    }
    const Image* level = m_levels.data();
    for (double texelArea = std::abs(toTarget.determinant()); texelArea < 0.5 && level != &m_levels.back();
         texelArea *= 4) {
        ++level;
    }
    const Point size{static_cast<double>(level->width()), static_cast<double>(level->height())};
    const Matrix toLevel = Matrix::scaling(size.x / whole.right, size.y / whole.bottom) * *toTexels;
    const auto share = static_cast<Color>(opacity * 256);
    const Color* texels = level->values().data();
    const std::ptrdiff_t texelsInRow = level->width();
    const std::ptrdiff_t pixelsInRow = target.bytesPerLine() / 4;
    Color* row = reinterpret_cast<Color*>(target.bits()) + pixels.top * pixelsInRow;
    for (int y = pixels.top; y < pixels.bottom; ++y, row += pixelsInRow) {
        Point at = toLevel.map({pixels.left + sampleAt, y + sampleAt});
        for (int x = pixels.left; x < pixels.right; ++x, at = at + Point{toLevel.a, toLevel.b}) {
            if (at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y) {
                Color texel = texels[static_cast<int>(at.y) * texelsInRow + static_cast<int>(at.x)];
                texel = share < 256 ? dimmed(texel, share) : texel;
                row[x] = texel >= 0xFF000000 ? texel : texel + dimmed(row[x], 256 - (texel >> 24));
            }
        }
    }
}

} // namespace hitscope
