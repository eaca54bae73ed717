#pragma once

#include "core/geometry/polyline.h"
#include "core/raster/alpha_set.h"
#include "core/raster/image.h"

#include <memory>

namespace hitscope {

class BitMask;
struct DiscBounds;
struct Silhouette;

/// The pixels of a bitmap, prepared for testing. It never changes, so nodes and threads share one.
class Texture {
public:
    explicit Texture(Image image);
    ~Texture();

    [[nodiscard]] int width() const { return m_image.width(); }
    [[nodiscard]] int height() const { return m_image.height(); }
    [[nodiscard]] Rect box() const { return m_image.area().toRect(); }
    [[nodiscard]] const Image& image() const { return m_image; }
    [[nodiscard]] const AlphaPlane& alpha() const { return m_alpha; }
    /// No other texture of this process has the same, even once this one is gone.
    [[nodiscard]] std::uint64_t serial() const { return m_serial; }

    [[nodiscard]] BitMask texelsWith(const AlphaSet& alphas) const;
    /// Those texels as polygons. The last few results are remembered.
    [[nodiscard]] std::shared_ptr<const Polygons> outlines(const AlphaSet& alphas) const;

    /// The texels from alpha `threshold` up, prepared for fast tests. The last few results are remembered.
    [[nodiscard]] std::shared_ptr<const Silhouette> silhouette(int threshold) const;
    /// The discs that bound that silhouette. The last few results are remembered.
    [[nodiscard]] std::shared_ptr<const DiscBounds> discBounds(int threshold) const;

private:
    struct Prepared;

    Image m_image;
    AlphaPlane m_alpha;
    std::unique_ptr<Prepared> m_prepared;
    std::uint64_t m_serial = 0;
};

} // namespace hitscope
