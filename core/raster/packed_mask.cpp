#include "core/raster/packed_mask.h"

#include <bit>

namespace hitscope {
namespace {

PixelRect boxOfSolid(const AlphaPlane& alpha, int threshold)
{
    const auto isSolid = [threshold](int value) { return value >= threshold; };
    std::optional<PixelRect> box;
    for (int y = 0; y < alpha.height() && alpha.width() > 0; ++y) {
        const std::uint8_t* row = &alpha.at(0, y);
        const std::uint8_t* end = row + alpha.width();
        if (const std::uint8_t* first = std::find_if(row, end, isSolid); first != end) {
            const std::uint8_t* last =
                std::find_if(std::reverse_iterator(end), std::reverse_iterator(first), isSolid).base();
            unite(box, {static_cast<int>(first - row), y, static_cast<int>(last - row), y + 1});
        }
    }
    return box.value_or(PixelRect{});
}

} // namespace

PackedMask::PackedMask(const AlphaPlane& alpha, int threshold) : m_box(boxOfSolid(alpha, threshold))
{
    if (!isPacked()) {
        return;
    }
    const int strips = (m_box.width() + 63) / 64;
    m_stride = m_box.height() + spareRows;
    m_bits.resize(static_cast<std::size_t>(startOf(strips + 1)));
    m_extents.assign(static_cast<std::size_t>(m_stride), static_cast<std::int16_t>(m_box.width()));
    m_extents.resize(2 * m_extents.size(), 0);
    for (int y = 0; y < m_box.height(); ++y) {
        const std::uint8_t* row = &alpha.at(m_box.left, m_box.top + y);
        std::int16_t* left = m_extents.data() + y;
        for (int number = 0; number < strips; ++number) {
            const int from = number * 64;
            std::uint64_t word = 0;
            for (int x = std::min(from + 64, m_box.width()) - 1; x >= from; --x) {
                word = word * 2 + (row[x] >= threshold ? 1 : 0);
            }
            m_bits[static_cast<std::size_t>(startOf(number) + y)] = word;
            if (word != 0) {
                *left = std::min(*left, static_cast<std::int16_t>(from + std::countr_zero(word)));
                left[m_stride] = static_cast<std::int16_t>(from + 64 - std::countl_zero(word));
            }
        }
    }
}

} // namespace hitscope
