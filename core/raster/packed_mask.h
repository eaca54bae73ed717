#pragma once

#include "core/raster/image.h"

namespace hitscope {

/// Solid texels as bits, laid out for testing two masks that are only moved against each other.
///
/// It holds just their box, in strips of 64 columns. A strip's rows follow one another, so one vector instruction
/// takes several rows with one shift. Each row's extent lets most rows be passed over without reading their bits.
class PackedMask {
public:
    /// Empty rows before a strip's first and past its last, so that a whole vector can always be read.
    static constexpr int spareRows = 16;

    PackedMask(const AlphaPlane& alpha, int threshold);

    /// Of the solid texels; empty if there are none.
    [[nodiscard]] const PixelRect& box() const { return m_box; }
    /// From here on, columns and rows count from the box's corner. Strips -1 and one past the last are empty.
    [[nodiscard]] const std::uint64_t* strip(int number) const { return m_bits.data() + startOf(number); }
    /// For each row, its first solid column and the one after its last. An empty row has them the wrong way round.
    [[nodiscard]] const std::int16_t* lefts() const { return m_extents.data(); }
    [[nodiscard]] const std::int16_t* rights() const { return m_extents.data() + m_stride; }
    [[nodiscard]] std::int64_t bytes() const { return std::ssize(m_bits) * 8 + std::ssize(m_extents) * 2; }

    /// Wider masks do not fit the extents, and hold only their box.
    [[nodiscard]] bool isPacked() const { return m_box.width() <= 16'384; }

private:
    [[nodiscard]] std::ptrdiff_t startOf(int strip) const { return spareRows + (strip + 1) * m_stride; }

    PixelRect m_box;
    std::ptrdiff_t m_stride = 0;
    std::vector<std::uint64_t> m_bits;
    std::vector<std::int16_t> m_extents;
};

/// Whether a solid texel of `a` meets one of `b`, when b's texel (0, 0) lies on a's texel (dx, dy). Both must be
/// packed.
bool overlaps(const PackedMask& a, const PackedMask& b, int dx, int dy);

} // namespace hitscope
