#pragma once

#include <bitset>

namespace hitscope {

/// The alphas, 0..255, that count as solid.
using AlphaSet = std::bitset<256>;

inline AlphaSet alphasFrom(int threshold)
{
    return ~AlphaSet() << static_cast<std::size_t>(threshold);
}

/// 256 for the empty set.
inline int lowestOf(const AlphaSet& alphas)
{
    std::size_t alpha = 0;
    while (alpha < alphas.size() && !alphas[alpha]) {
        ++alpha;
    }
    return static_cast<int>(alpha);
}

} // namespace hitscope
