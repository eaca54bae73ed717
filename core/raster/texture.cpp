#include "core/raster/texture.h"

#include "core/raster/outline_trace.h"
#include "core/support/memo.h"

namespace hitscope {

struct Texture::Prepared {
    Memo<AlphaSet, Polygons> outlines{6};
};

Texture::Texture(Image image)
    : m_image(std::move(image)), m_alpha(m_image.width(), m_image.height()), m_prepared(std::make_unique<Prepared>())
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

} // namespace hitscope
