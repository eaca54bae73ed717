#include "core/raster/packed_mask.h"

// Highway compiles this file once for each instruction set, and picks the best when it is first called.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/raster/packed_overlap.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hitscope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Compares `spareRows` rows, from `rowA` and `rowB` on, in a's columns from..to-1. b's box starts at a's column `x`.
HWY_INLINE bool bitsMeet(const PackedMask& a, const PackedMask& b, int x, int rowA, int rowB, int from, int to)
{
    const hn::CappedTag<std::uint64_t, PackedMask::spareRows> words;
    const int shift = -x & 63;
    auto common = hn::Zero(words);
    for (int strip = from >> 6; strip <= (to - 1) >> 6; ++strip) {
        const int stripB = (strip * 64 - x) >> 6;
        const std::uint64_t* ofA = a.strip(strip) + rowA;
        const std::uint64_t* low = b.strip(stripB) + rowB;
        const std::uint64_t* high = b.strip(stripB + 1) + rowB;
        HWY_UNROLL(4)
        for (std::size_t row = 0; row < PackedMask::spareRows; row += hn::Lanes(words)) {
            // A shift by 64 is undefined, so the high word is moved in two steps.
            const auto ofB = hn::Or(hn::ShiftRightSame(hn::LoadU(words, low + row), shift),
                                    hn::ShiftLeftSame(hn::ShiftLeft<1>(hn::LoadU(words, high + row)), 63 - shift));
            common = hn::OrAnd(common, hn::LoadU(words, ofA + row), ofB);
        }
    }
    return !hn::AllTrue(words, hn::Eq(common, hn::Zero(words)));
}

/// b's box starts at (x, y) of a's, and the two overlap.
HWY_FLATTEN bool packedMasksMeet(const PackedMask& a, const PackedMask& b, int x, int y)
{
    const int top = std::max(0, y);
    const int bottom = std::min(a.box().height(), y + b.box().height());
    const int left = std::max(0, x);
    const int right = std::min(a.box().width(), x + b.box().width());
    // Past the bottom, one of the two has only empty rows.
    const hn::CappedTag<std::int16_t, PackedMask::spareRows> columns;
    const auto shift = hn::Set(columns, static_cast<std::int16_t>(x));
    const auto rowsMeet = [&](int row) HWY_ATTR {
        auto widest = hn::Zero(columns);
        for (std::size_t i = 0; i < PackedMask::spareRows; i += hn::Lanes(columns)) {
            const auto from = hn::Max(hn::LoadU(columns, a.lefts() + row + i),
                                      hn::Add(hn::LoadU(columns, b.lefts() + (row - y) + i), shift));
            const auto to = hn::Min(hn::LoadU(columns, a.rights() + row + i),
                                    hn::Add(hn::LoadU(columns, b.rights() + (row - y) + i), shift));
            widest = hn::Max(widest, hn::SaturatedSub(to, from));
        }
        return !hn::AllTrue(columns, hn::Eq(widest, hn::Zero(columns))) && bitsMeet(a, b, x, row, row - y, left, right);
    };
    // The search goes outward from the middle.
    const int middle = top + (bottom - top) / (2 * PackedMask::spareRows) * PackedMask::spareRows;
    for (int row = middle; row < bottom; row += PackedMask::spareRows) {
        if (rowsMeet(row)) {
            return true;
        }
    }
    for (int row = middle - PackedMask::spareRows; row >= top; row -= PackedMask::spareRows) {
        if (rowsMeet(row)) {
            return true;
        }
    }
    return false;
}

} // namespace hitscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitscope {

HWY_EXPORT(packedMasksMeet);

namespace {

/// Kept apart, so that a test which ends sooner does not pay for the dispatch's registers.
[[gnu::noinline]] bool anyRowsMeet(const PackedMask& a, const PackedMask& b, int x, int y)
{
    return HWY_DYNAMIC_DISPATCH(packedMasksMeet)(a, b, x, y);
}

/// 64 columns of a row.
std::uint64_t bitsFrom(const PackedMask& mask, int column, int row)
{
    return (mask.strip(column >> 6)[row] >> (column & 63)) |
           (mask.strip((column >> 6) + 1)[row] << 1U << (~column & 63));
}

} // namespace

[[gnu::flatten]] bool overlaps(const PackedMask& a, const PackedMask& b, int dx, int dy)
{
    const int x = dx + b.box().left - a.box().left;
    const int y = dy + b.box().top - a.box().top;
    const PixelRect common{std::max(0, x), std::max(0, y), std::min(a.box().width(), x + b.box().width()),
                           std::min(a.box().height(), y + b.box().height())};
    if (common.isEmpty()) {
        return false;
    }
    // Most sprites that meet do so in the middle of their boxes' overlap.
    const int row = (common.top + common.bottom) >> 1;
    const int column = ((common.left + common.right) >> 1) - 32;
    return (bitsFrom(a, column, row) & bitsFrom(b, column - x, row - y)) != 0 || anyRowsMeet(a, b, x, y);
}

} // namespace hitscope
#endif
