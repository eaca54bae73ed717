#pragma once

#include "core/collision/prepared_shape.h"
#include "core/raster/pixel_lattice.h"
#include "core/raster/window_search.h"

#include <bit>

namespace hitscope {

/// Whether a bitmap that is only moved can be tested by its packed bits.
inline bool hasPackedBits(const Silhouette& bitmap)
{
    return bitmap.bits.isPacked() && !bitmap.bits.box().isEmpty();
}

/// The pixels whose samples fall on a box of texels that `toStage` only moves. Nothing if it does more, or if it puts
/// the texels' edges within rounding of the samples.
inline std::optional<PixelRect> movedBoxOf(const PixelRect& texels, const Matrix& toStage)
{
    // Within this reach, no sum of pixel positions overflows.
    constexpr double reach = 1 << 29;
    // Adding this rounds to a whole number, and leaves that in the low bits. It is quicker than a conversion.
    constexpr Point rounder{0x1.8p52, 0x1.8p52};
    const Point place = toStage.origin() - (pixelSample - Point{0.5, 0.5});
    const Point rounded = place + rounder;
    const Point offWhole = place - (rounded - rounder);
    if (!toStage.isTranslation() || !(std::abs(place.x) + std::abs(place.y) < reach) ||
        std::max(std::abs(offWhole.x), std::abs(offWhole.y)) > 0.5 - 0x1p-36) {
        return std::nullopt;
    }
    const auto x = static_cast<int>(std::bit_cast<std::int64_t>(rounded.x));
    const auto y = static_cast<int>(std::bit_cast<std::int64_t>(rounded.y));
    return PixelRect{x + texels.left, y + texels.top, x + texels.right, y + texels.bottom};
}

/// Whether two bitmaps with these boxes from movedBoxOf overlap.
inline bool movedBitmapsOverlap(const PackedMask& a, const PixelRect& boxOfA, const PackedMask& b,
                                const PixelRect& boxOfB)
{
    return overlaps(a, b, boxOfB.left - boxOfA.left + a.box().left - b.box().left,
                    boxOfB.top - boxOfA.top + a.box().top - b.box().top);
}

/// One bitmap or vector shape on the stage. It owns neither.
struct PlacedArt {
    PlacedArt() = default;
    PlacedArt(const Silhouette& art, const Matrix& toStage) { place(art, toStage); }

    void place(const Silhouette& art, const Matrix& toStage)
    {
        bitmap = &art;
        const auto moved = hasPackedBits(art) ? movedBoxOf(art.bits.box(), toStage) : std::nullopt;
        isMoved = moved.has_value();
        if (!lattice.reset(toStage) || art.bits.box().isEmpty()) {
            box = {};
        } else {
            box = moved ? *moved : lattice.pixelsOf(art.bits.box().toRect());
        }
    }

    [[nodiscard]] bool isSolid(int column, int row) const
    {
        const Point local = lattice.sampleOf(column, row);
        return bitmap != nullptr ? bitmap->contains(local) : shape->contains(local);
    }

    [[nodiscard]] FieldView fieldUnder(const PixelRect& window) const
    {
        Matrix toField = lattice.toLocalFrom(window.left, window.top);
        if (bitmap == nullptr) {
            return {&shape->cover(), shape->toCover() * toField};
        }
        toField.tx -= bitmap->bits.box().left;
        toField.ty -= bitmap->bits.box().top;
        return {bitmap, toField};
    }

    /// Holds every solid pixel. If it is empty, the rest means nothing.
    PixelRect box{};
    PixelLattice lattice{};
    /// One of the two is set.
    const Silhouette* bitmap = nullptr;
    const PreparedShape* shape = nullptr;
    /// Whether the box is from movedBoxOf.
    bool isMoved = false;
};

} // namespace hitscope
