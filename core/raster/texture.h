#pragma once

#include "core/raster/image.h"

namespace hitscope {

/// The pixels of a bitmap, prepared for testing. It never changes, so nodes and threads share one.
class Texture {
public:
    explicit Texture(Image image);

    [[nodiscard]] int width() const { return m_image.width(); }
    [[nodiscard]] int height() const { return m_image.height(); }
    [[nodiscard]] Rect box() const { return m_image.area().toRect(); }
    [[nodiscard]] const Image& image() const { return m_image; }
    [[nodiscard]] const AlphaPlane& alpha() const { return m_alpha; }

private:
    Image m_image;
    AlphaPlane m_alpha;
};

} // namespace hitscope
