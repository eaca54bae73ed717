#pragma once

#include "core/geometry/polyline.h"
#include "core/raster/bit_mask.h"
#include "core/raster/silhouette.h"
#include "core/scene/art.h"

namespace hitscope {

/// An image's solid pixels, ready to be measured against another's, many thousand times a second.
class SolidImage {
public:
    explicit SolidImage(Bitmap bitmap);

    [[nodiscard]] const Bitmap& bitmap() const { return m_bitmap; }
    [[nodiscard]] const BitMask& pixels() const { return m_pixels; }
    /// Of the solid pixels.
    [[nodiscard]] Rect box() const { return m_packed.box().toRect(); }
    /// The solid pixels as polygons, which are traced when they are first asked for.
    [[nodiscard]] const Polygons& polygons() const;
    /// Whether so little of what shows is solid that the solid pixels do not stand for what a player sees.
    [[nodiscard]] bool isTranslucent() const { return m_isTranslucent; }
    [[nodiscard]] std::int64_t bytes() const { return 6 * m_pixels.area().area() + 8 * std::ssize(m_outline); }

    /// In these three, the other image's corner lies on this one's pixel (dx, dy).
    [[nodiscard]] bool overlaps(const SolidImage& other, int dx, int dy) const;
    /// The shortest distance between the two, which must both have solid pixels and not overlap.
    [[nodiscard]] double gapTo(const SolidImage& other, int dx, int dy) const;
    /// The side of the largest square within their overlap.
    [[nodiscard]] int overlapThickness(const SolidImage& other, int dx, int dy) const;

private:
    struct Pixel {
        int x;
        int y;
    };

    Bitmap m_bitmap;
    BitMask m_pixels;
    PackedMask m_packed;
    /// The solid pixels that have a clear neighbour.
    std::vector<Pixel> m_outline;
    mutable std::optional<Polygons> m_polygons;
    bool m_isTranslucent = false;
};

} // namespace hitscope
