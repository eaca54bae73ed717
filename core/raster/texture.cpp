#include "core/raster/texture.h"

#include "core/raster/outline_trace.h"
#include "core/raster/silhouette.h"
#include "core/support/memo.h"

namespace hitscope {

struct Texture::Prepared {
    /// A search for a fix tries about ten thresholds. Huge images keep fewer.
    explicit Prepared(std::int64_t texels) : silhouettes(texels > (8 << 20) ? 2 : 12) {}

    Memo<AlphaSet, Polygons> outlines{6};
    Memo<int, Silhouette> silhouettes;
};

Texture::Texture(Image image)
    : m_image(std::move(image)), m_alpha(m_image.width(), m_image.height()),
      m_prepared(std::make_unique<Prepared>(m_image.area().area()))
{
    for (int y = 0; y < height(); ++y) {
        for (int x = 0; x < width(); ++x) {
            m_alpha.at(x, y) = static_cast<std::uint8_t>(alphaOf(m_image.at(x, y)));
        }
    }
}

Texture::~Texture() = default;

BitMask Texture::texelsWith(const AlphaSet& alphas) const
{
    BitMask mask(m_alpha.area());
    for (int y = 0; y < height(); ++y) {
        for (int x = 0; x < width(); ++x) {
            if (alphas[m_alpha.at(x, y)]) {
                mask.set(x, y);
            }
        }
    }
    return mask;
}

std::shared_ptr<const Polygons> Texture::outlines(const AlphaSet& alphas) const
{
    return m_prepared->outlines.get(alphas, [&] { return traceOutlines(texelsWith(alphas)); });
}

std::shared_ptr<const Silhouette> Texture::silhouette(int threshold) const
{
    return m_prepared->silhouettes.get(threshold, [&] { return Silhouette(m_alpha, threshold); });
}

} // namespace hitscope
