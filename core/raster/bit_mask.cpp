#include "core/raster/bit_mask.h"

#include <bit>
#include <functional>

namespace hitscope {

BitMask::BitMask(const PixelRect& area)
    : m_area(area.isEmpty() ? PixelRect{} : area),
      m_rowWords((static_cast<std::size_t>(m_area.width()) + wordBits - 1) / wordBits),
      m_words(m_rowWords * static_cast<std::size_t>(m_area.height()))
{
}

template <bool Value> void BitMask::fillRun(int y, int from, int to)
{
    from = std::max(from, m_area.left);
    to = std::min(to, m_area.right);
    if (y < m_area.top || y >= m_area.bottom || from >= to) {
        return;
    }
    const auto fill = [](Word& word, Word bits) { word = Value ? word | bits : word & ~bits; };
    const std::size_t last = wordOf(to - 1, y);
    Word bits = ~Word{0} << bitOf(from);
    for (std::size_t word = wordOf(from, y); word < last; ++word) {
        fill(m_words[word], bits);
        bits = ~Word{0};
    }
    fill(m_words[last], bits & (~Word{0} >> (wordBits - 1 - bitOf(to - 1))));
}

void BitMask::setRun(int y, int from, int to)
{
    fillRun<true>(y, from, to);
}

void BitMask::clearRun(int y, int from, int to)
{
    fillRun<false>(y, from, to);
}

BitMask& BitMask::operator&=(const BitMask& other)
{
    std::transform(m_words.begin(), m_words.end(), other.m_words.begin(), m_words.begin(), std::bit_and<>());
    return *this;
}

BitMask& BitMask::operator|=(const BitMask& other)
{
    std::transform(m_words.begin(), m_words.end(), other.m_words.begin(), m_words.begin(), std::bit_or<>());
    return *this;
}

std::int64_t BitMask::count() const
{
    std::int64_t total = 0;
    for (const Word word : m_words) {
        total += std::popcount(word);
    }
    return total;
}

std::optional<PixelRect> BitMask::bounds() const
{
    std::optional<PixelRect> box;
    forEachRun([&](int y, int from, int to) { unite(box, {from, y, to, y + 1}); });
    return box;
}

int BitMask::next(bool value, int x, int y) const
{
    for (; x < m_area.right; x += wordBits - bitOf(x)) {
        const Word word = m_words[wordOf(x, y)];
        const Word ahead = (value ? word : ~word) >> bitOf(x);
        if (ahead != 0) {
            return std::min(x + std::countr_zero(ahead), m_area.right);
        }
    }
    return m_area.right;
}

} // namespace hitscope
