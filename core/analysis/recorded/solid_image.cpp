#include "core/analysis/recorded/solid_image.h"

#include "core/raster/outline_trace.h"
#include "core/scene/scene.h"

namespace hitscope {

SolidImage::SolidImage(Bitmap bitmap)
    : m_bitmap(std::move(bitmap)), m_pixels(m_bitmap.texture->texelsWith(alphasFrom(Scene::defaultSolidAlpha))),
      m_packed(m_bitmap.texture->alpha(), Scene::defaultSolidAlpha)
{
    constexpr int visibleAlpha = 32;
    m_pixels.forEachRun([&](int y, int from, int to) {
        for (int x = from; x < to; ++x) {
            if (x == from || x == to - 1 || !m_pixels.test(x, y - 1) || !m_pixels.test(x, y + 1)) {
                m_outline.push_back({x, y});
            }
        }
    });
    m_isTranslucent = m_pixels.count() * 4 <= m_bitmap.texture->texelsWith(alphasFrom(visibleAlpha)).count();
}

const Polygons& SolidImage::polygons() const
{
    if (!m_polygons) {
        m_polygons = traceOutlines(m_pixels);
    }
    return *m_polygons;
}

bool SolidImage::overlaps(const SolidImage& other, int dx, int dy) const
{
    return intersection(box(), other.box().moved({static_cast<double>(dx), static_cast<double>(dy)})) &&
           hitscope::overlaps(m_packed, other.m_packed, dx, dy);
}

double SolidImage::gapTo(const SolidImage& other, int dx, int dy) const
{
    // The square of the distance between a pixel of this image and a box of pixels of the other.
    const auto apart = [&](Pixel own, const PixelRect& others) {
        const double x = std::max({0.0, 1.0 * others.left + dx - own.x - 1, 1.0 * own.x - others.right - dx});
        const double y = std::max({0.0, 1.0 * others.top + dy - own.y - 1, 1.0 * own.y - others.bottom - dy});
        return x * x + y * y;
    };
    const PixelRect& whole = other.m_packed.box();
    double least = std::numeric_limits<double>::infinity();
    const auto tryFrom = [&](Pixel own) {
        for (const Pixel& pixel : other.m_outline) {
            least = std::min(least, apart(own, {pixel.x, pixel.y, pixel.x + 1, pixel.y + 1}));
        }
    };
    // A good first guess lets most of the outline be passed over.
    const PixelRect middle = PixelRect::covering(Rect::spanning(other.box().centre(), other.box().centre()).grown(0.5));
    tryFrom(std::ranges::min(m_outline, {}, [&](Pixel own) { return apart(own, middle); }));
    for (const Pixel& own : m_outline) {
        if (apart(own, whole) < least) {
            tryFrom(own);
        }
    }
    return std::sqrt(least);
}

int SolidImage::overlapThickness(const SolidImage& other, int dx, int dy) const
{
    const PixelRect& box = other.m_packed.box();
    const PixelRect window = m_packed.box().intersected({box.left + dx, box.top + dy, box.right + dx, box.bottom + dy});
    // For each column, the side of the largest square that ends there, in the row above and in this one.
    std::vector<int> sides(static_cast<std::size_t>(window.width()) + 1);
    int largest = 0;
    for (int y = window.top; y < window.bottom; ++y) {
        int aboveLeft = 0;
        for (int x = window.left; x < window.right; ++x) {
            const auto column = static_cast<std::size_t>(x - window.left) + 1;
            const bool isBoth = m_pixels.test(x, y) && other.m_pixels.test(x - dx, y - dy);
            aboveLeft =
                std::exchange(sides[column], isBoth ? 1 + std::min({aboveLeft, sides[column], sides[column - 1]}) : 0);
            largest = std::max(largest, sides[column]);
        }
    }
    return largest;
}

} // namespace hitscope
