#include "core/raster/window_scan.h"

#include <span>

// Highway compiles this file once for each instruction set, and picks the best when it is first called.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/raster/window_scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hitscope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A block is 4 × 4 pixels, in reading order.
constexpr std::size_t blockPixels = 16;
using BlockInts = hn::CappedTag<std::int32_t, blockPixels>;
using BlockVector = hn::Vec<BlockInts>;

/// Places in a field are in 16.16 fixed point, and off by less than `fixedError` of its steps.
constexpr int fixedBits = 16;
constexpr int fixedError = 4;

/// Where the pixels of an area lie along one axis of a field.
class FieldAxis {
public:
    FieldAxis(double first, double right, double down)
        : m_first(toWide(first)), m_right(toWide(right)), m_down(toWide(down))
    {
        for (int i = 0; i < static_cast<int>(blockPixels); ++i) {
            m_offsets[i] = toFixed((i & 3) * m_right + (i >> 2) * m_down);
        }
        for (std::size_t lane = 0; lane < blockPixels; lane += hn::Lanes(BlockInts())) {
            const auto [least, most] = std::ranges::minmax(std::span(m_offsets).subspan(lane, hn::Lanes(BlockInts())));
            m_leastOffsets[lane] = least;
            m_spread = std::max(m_spread, most - least);
        }
    }

    /// Of the pixel (x, y) of the area.
    [[nodiscard]] int placeOf(int x, int y) const { return toFixed(m_first + x * m_right + y * m_down); }
    /// Of one vector of a block's pixels, from `lane` on, if the block's first pixel lies at `place`.
    [[nodiscard]] HWY_INLINE BlockVector placesFrom(int place, std::size_t lane) const
    {
        return hn::Add(hn::Set(BlockInts(), place), hn::Load(BlockInts(), m_offsets.data() + lane));
    }
    /// The lowest texel that they fall on.
    [[nodiscard]] int firstTexel(int place, std::size_t lane) const
    {
        return (place + m_leastOffsets[lane]) >> fixedBits;
    }
    /// Whether any vector of pixels falls on at most this many consecutive texels.
    [[nodiscard]] bool spansAtMost(std::size_t texels) const
    {
        return m_spread <= (static_cast<int>(texels) - 1) << fixedBits;
    }

private:
    /// 32.32 fixed point, so that the steps across an area add no error that matters.
    static std::int64_t toWide(double value) { return static_cast<std::int64_t>(value * 0x1p32); }
    static int toFixed(std::int64_t wide) { return static_cast<int>(wide >> (32 - fixedBits)); }

    alignas(64) std::array<int, blockPixels> m_offsets{};
    std::array<int, blockPixels> m_leastOffsets{};
    std::int64_t m_first;
    std::int64_t m_right;
    std::int64_t m_down;
    int m_spread = 0;
};

/// The texels under an area as bits, so that those under one vector of pixels take one load and no gather.
/// It holds strips of 32 columns that start 16 apart, each with its rows one after the other.
class NearbyBits {
public:
    static constexpr int longestSide = 128;
    static constexpr int stripStep = 16;

    /// The sides of `texels` must be at most longestSide.
    void copy(const PackedMask& mask, const PixelRect& texels)
    {
        const hn::CappedTag<std::uint64_t, 8> words;
        const hn::Rebind<std::uint32_t, decltype(words)> halves;
        const int bottom = std::min(texels.bottom, mask.box().height());
        for (int strip = 0; strip * stripStep < texels.width(); ++strip) {
            std::uint32_t* rows = m_bits.data() + strip * stride;
            std::fill_n(rows, stride, 0);
            const int left = texels.left + strip * stripStep;
            if (left < -64 || left >= mask.box().width()) {
                continue;
            }
            for (int y = std::max(texels.top, 0); y < bottom; y += static_cast<int>(hn::Lanes(words))) {
                const auto low = hn::LoadU(words, mask.strip(left >> 6) + y);
                const auto high = hn::LoadU(words, mask.strip((left >> 6) + 1) + y);
                // A shift by 64 is undefined, so the high word is moved in two steps.
                const auto bits = hn::Or(hn::ShiftRightSame(low, left & 63),
                                         hn::ShiftLeftSame(hn::ShiftLeft<1>(high), 63 - (left & 63)));
                hn::StoreU(hn::TruncateTo(halves, bits), halves, rows + (y - texels.top));
            }
        }
    }

    [[nodiscard]] HWY_INLINE BlockVector rowsFrom(int strip, int row) const
    {
        return hn::LoadU(BlockInts(), reinterpret_cast<const std::int32_t*>(m_bits.data()) + strip * stride + row);
    }

private:
    static constexpr std::ptrdiff_t stride = longestSide + blockPixels;

    std::array<std::uint32_t, longestSide / stripStep * stride> m_bits;
};

/// One object under the blocks of an area. Its places count from the corner of `m_texels`.
class ScannedField {
public:
    ScannedField(const FieldView& view, const PixelRect& window, const PixelRect& area)
        : ScannedField(*view.silhouette,
                       view.fromPixels * Matrix::translation(area.toRect().topLeft() - window.toRect().topLeft()), area)
    {
    }

    /// Lane for lane, 1 where a pixel of the block at (x, y) of the area may be solid, and else 0.
    [[nodiscard]] HWY_INLINE BlockVector mayBeSolid(int x, int y, std::size_t lane) const
    {
        const BlockInts ints;
        const int placeX = m_across.placeOf(x, y);
        const int placeY = m_down.placeOf(x, y);
        const BlockVector across = m_across.placesFrom(placeX, lane);
        const BlockVector down = m_down.placesFrom(placeY, lane);
        const auto pastEdge = [&](BlockVector places) HWY_ATTR {
            return hn::And(hn::Add(places, hn::Set(ints, fixedError)), hn::Set(ints, (1 << fixedBits) - 1));
        };
        // A pixel that lies within rounding of its texel's edge may belong to a neighbour.
        const auto isAtEdge = hn::Lt(hn::Min(pastEdge(across), pastEdge(down)), hn::Set(ints, 2 * fixedError));
        const BlockVector columns = hn::ShiftRight<fixedBits>(across);
        const BlockVector rows = hn::ShiftRight<fixedBits>(down);
        const BlockVector one = hn::Set(ints, 1);
        if (HWY_UNLIKELY(!m_hasBits || !hn::AllFalse(ints, isAtEdge))) {
            return hn::IfThenZeroElse(hn::Gt(distanceAt(columns, rows), hn::IfThenElseZero(isAtEdge, one)), one);
        }
        const int strip = m_across.firstTexel(placeX, lane) >> 4;
        const int row = m_down.firstTexel(placeY, lane);
        const BlockVector words = hn::TableLookupLanes(m_bits.rowsFrom(strip, row),
                                                       hn::IndicesFromVec(ints, hn::Sub(rows, hn::Set(ints, row))));
        return hn::And(hn::Shr(words, hn::Sub(columns, hn::Set(ints, strip * NearbyBits::stripStep))), one);
    }

private:
    /// `map` takes the area's pixels, counted from its corner, to the field. Blocks reach up to 3 pixels past the area.
    ScannedField(const Silhouette& silhouette, const Matrix& map, const PixelRect& area)
        : m_field(silhouette.texels),
          m_texels(PixelRect::covering(map.mapBox({0, 0, area.width() + 2.0, area.height() + 2.0}).grown(0.5))),
          m_across(map.tx - m_texels.left, map.a, map.c), m_down(map.ty - m_texels.top, map.b, map.d),
          m_hasBits(silhouette.bits.isPacked() && m_across.spansAtMost(NearbyBits::stripStep) &&
                    m_down.spansAtMost(hn::Lanes(BlockInts())) &&
                    std::max(m_texels.width(), m_texels.height()) <= NearbyBits::longestSide)
    {
        if (m_hasBits) {
            m_bits.copy(silhouette.bits, m_texels);
        }
    }

    /// No solid texel is fewer king's moves away than this.
    [[nodiscard]] HWY_INLINE BlockVector distanceAt(BlockVector columns, BlockVector rows) const
    {
        const BlockInts ints;
        const auto column = hn::Add(columns, hn::Set(ints, m_texels.left));
        const auto row = hn::Add(rows, hn::Set(ints, m_texels.top));
        const auto nearColumn = hn::Min(hn::Max(column, hn::Zero(ints)), hn::Set(ints, m_field.width() - 1));
        const auto nearRow = hn::Min(hn::Max(row, hn::Zero(ints)), hn::Set(ints, m_field.height() - 1));
        const auto read = hn::GatherOffset(ints, reinterpret_cast<const std::int32_t*>(m_field.cells()),
                                           hn::Add(hn::Mul(nearRow, hn::Set(ints, m_field.width())), nearColumn));
        const auto outside = hn::Max(hn::Abs(hn::Sub(column, nearColumn)), hn::Abs(hn::Sub(row, nearRow)));
        return hn::Max(hn::And(read, hn::Set(ints, 0xFF)), outside);
    }

    const DistanceField& m_field;
    PixelRect m_texels;
    FieldAxis m_across;
    FieldAxis m_down;
    /// False for art that is drawn much smaller than it is. Each of its texels is then looked up in the field.
    bool m_hasBits;
    NearbyBits m_bits;
};

/// Gives the exact test those pixels of the block at (left, top), from `lane` on, whose lanes are not 0.
HWY_NOINLINE bool tryLanes(BlockVector lanes, std::size_t lane, int left, int top, const PixelRect& area,
                           WindowSearch& search)
{
    std::array<std::int32_t, blockPixels> chosen{};
    hn::StoreU(lanes, BlockInts(), chosen.data() + lane);
    for (int i = 0; i < static_cast<int>(blockPixels); ++i) {
        const int x = left + (i & 3);
        const int y = top + (i >> 2);
        if (chosen[i] != 0 && area.contains(x, y) && search.isHit(search.context, x, y)) {
            search.found = {x, y, x + 1, y + 1};
            return true;
        }
    }
    return false;
}

HWY_FLATTEN bool scanWholeArea(const FieldView& viewOfA, const FieldView& viewOfB, const PixelRect& window,
                               const PixelRect& area, WindowSearch& search)
{
    const BlockInts ints;
    const ScannedField a(viewOfA, window, area);
    const ScannedField b(viewOfB, window, area);
    const int width = area.width();
    const int height = area.height();
    for (int y = 0; y < height; y += 4) {
        for (int x = 0; x < width; x += 4) {
            for (std::size_t lane = 0; lane < blockPixels; lane += hn::Lanes(ints)) {
                const BlockVector both = hn::And(a.mayBeSolid(x, y, lane), b.mayBeSolid(x, y, lane));
                if (HWY_UNLIKELY(!hn::AllTrue(ints, hn::Eq(both, hn::Zero(ints)))) &&
                    tryLanes(both, lane, area.left + x, area.top + y, area, search)) {
                    return true;
                }
            }
        }
    }
    return false;
}

} // namespace hitscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitscope {

HWY_EXPORT(scanWholeArea);

bool canScan(const FieldView& view, const PixelRect& window, const PixelRect& area)
{
    // Blocks reach up to 3 pixels past the area, and places count from one of its corners.
    const Rect places = view.fromPixels.mapBox(area.toRect().moved(-window.toRect().topLeft()).grown(3));
    const Rect range = Rect{}.grown(16'000);
    return range.contains(places.topLeft()) && range.contains(places.bottomRight());
}

bool scanArea(const FieldView& a, const FieldView& b, const PixelRect& window, const PixelRect& area,
              WindowSearch& search)
{
    return HWY_DYNAMIC_DISPATCH(scanWholeArea)(a, b, window, area, search);
}

} // namespace hitscope
#endif
