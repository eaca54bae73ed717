#include "core/raster/texture.h"

#include "core/raster/disc_bounds.h"
#include "core/raster/outline_trace.h"
#include "core/support/limits.h"
#include "core/support/memo.h"

#include <atomic>

namespace hitscope {

struct Texture::Prepared {
    /// Whatever the image, the limits have room for one outline and two silhouettes.
    explicit Prepared(std::int64_t texels)
        : outlines(6, std::max(limits::cacheBytes, 128 * texels),
                   [](const AlphaSet&, const Polygons& all) { return bytesOf(all); }),
          silhouettes(12, std::max(limits::cacheBytes, 3 * texels),
                      [](const int&, const Silhouette& one) { return one.bytes(); })
    {
    }

    Memo<AlphaSet, Polygons> outlines;
    Memo<int, Silhouette> silhouettes;
    Memo<int, DiscBounds> discBounds{12};
};

Texture::Texture(Image image)
    : m_image(std::move(image)), m_alpha(m_image.width(), m_image.height()),
      m_prepared(std::make_unique<Prepared>(m_image.area().area()))
{
    static std::atomic<std::uint64_t> made = 0;
    m_serial = ++made;
    forEachPixel(m_alpha.area(),
                 [this](int x, int y) { m_alpha.at(x, y) = static_cast<std::uint8_t>(alphaOf(m_image.at(x, y))); });
}

Texture::~Texture() = default;

BitMask Texture::texelsWith(const AlphaSet& alphas) const
{
    return maskWhere(m_alpha.area(), [&](int x, int y) { return alphas[m_alpha.at(x, y)]; });
}

std::shared_ptr<const Polygons> Texture::outlines(const AlphaSet& alphas) const
{
    return m_prepared->outlines.get(alphas, [&] { return traceOutlines(texelsWith(alphas)); });
}

std::shared_ptr<const Silhouette> Texture::silhouette(int threshold) const
{
    return m_prepared->silhouettes.get(threshold, [&] { return Silhouette(m_alpha, threshold); });
}

std::shared_ptr<const DiscBounds> Texture::discBounds(int threshold) const
{
    return m_prepared->discBounds.get(threshold, [&] { return DiscBounds(*silhouette(threshold)); });
}

} // namespace hitscope
