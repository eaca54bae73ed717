#include "core/raster/texture.h"

namespace hitscope {

Texture::Texture(Image image) : m_image(std::move(image)), m_alpha(m_image.width(), m_image.height())
{
    for (int y = 0; y < height(); ++y) {
        for (int x = 0; x < width(); ++x) {
            m_alpha.at(x, y) = static_cast<std::uint8_t>(alphaOf(m_image.at(x, y)));
        }
    }
}

} // namespace hitscope
