#include "core/raster/window_scan.h"

#include <bit>

// Highway compiles this file once for each instruction set, and picks the best when it is first called.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/raster/window_scan.cpp"
#include <hwy/foreach_target.h>
// This must follow that.
#include "core/raster/lane_bits.inc"

// The texels under a tile are a patch of 16 rows of 32 bits, which fits a vector or two. Looking pixels up in it takes
// a shuffle and a shift, where the distance field would take a gather.
HWY_BEFORE_NAMESPACE();
namespace hitscope::HWY_NAMESPACE {

/// A block is 4 × 4 pixels, in reading order.
constexpr int blockSide = 4;
constexpr std::size_t blockPixels = 16;
using BlockInts = hn::CappedTag<std::int32_t, blockPixels>;
using BlockVector = hn::Vec<BlockInts>;
alignas(64) constexpr std::array<int, blockPixels> blockColumns{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
alignas(64) constexpr std::array<int, blockPixels> blockRows{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};

/// A tile's pixels are numbered block by block, and it has one block or four.
constexpr int columnInTile(std::size_t pixel)
{
    return static_cast<int>(pixel / blockPixels % 2) * blockSide + blockColumns[pixel % blockPixels];
}

constexpr int rowInTile(std::size_t pixel)
{
    return static_cast<int>(pixel / blockPixels / 2) * blockSide + blockRows[pixel % blockPixels];
}

constexpr int patchRows = PackedMask::spareRows;
constexpr int patchColumns = 32;

/// Places in a field are in fixed point. Those of tiles are wide, and those of a tile's pixels narrow.
constexpr int wideBits = 43;
constexpr int narrowBits = 20;
constexpr int droppedBits = wideBits - narrowBits;
/// The most that a narrow place is off: by one for each step across a tile, and by the rounding of its start.
constexpr int narrowError = 2 * scannedTileSide + 2;
/// The same for a wide place along an upright axis: by one for each step across an area, and by the rounding of
/// doubles.
constexpr int uprightWideError = 4 * longestScannedCell + 512;

HWY_INLINE std::int64_t toWide(double place)
{
    return static_cast<std::int64_t>(place * (std::int64_t{1} << wideBits));
}

HWY_INLINE int toNarrow(std::int64_t wide)
{
    return static_cast<int>(wide >> droppedBits);
}

/// The texels under some pixels, counted from the lowest under their tile. The two differ only where a pixel lies
/// within rounding of a texel's edge.
struct Texels {
    BlockVector low;
    BlockVector high;
};

/// Upright art often has many samples just past a texel's edge. Coarse places leave the texel of such a sample in
/// doubt. Fine ones do not, but take half as long again.
enum class Places { Coarse, Fine };

/// Where the pixels of an area's tiles lie along one axis of a field. For fine places, one of its steps must be 0.
template <int Side, Places Precision> class TiledAxis {
public:
    /// `first` is the place of the area's first pixel. The steps lead to the pixel on its right and to the one below.
    HWY_INLINE TiledAxis(double first, double stepRight, double stepDown)
        : m_right(toWide(stepRight)), m_down(toWide(stepDown))
    {
        const int back = (Side - 1) * (std::min(toNarrow(m_right), 0) + std::min(toNarrow(m_down), 0));
        m_lowest = toWide(first) + std::int64_t{back - narrowError} * (1 << droppedBits);
        fill(m_offsets, -back, toNarrow(m_right), toNarrow(m_down));
        if constexpr (Precision == Places::Fine) {
            fill(m_droppedOffsets, (narrowError << droppedBits) - uprightWideError, droppedOf(m_right),
                 droppedOf(m_down));
        }
    }

    /// The lowest place under the tile at (x, y) of the area.
    [[nodiscard]] HWY_INLINE std::int64_t startOfTile(int x, int y) const
    {
        return m_lowest + x * m_right + y * m_down;
    }

    /// Under one vector of a tile's pixels, from number `pixel` on.
    [[nodiscard]] HWY_INLINE Texels texelsUnder(std::int64_t tileStart, std::size_t pixel) const
    {
        const BlockInts ints;
        const auto plus = [&](BlockVector places, int more) HWY_ATTR { return hn::Add(places, hn::Set(ints, more)); };
        const BlockVector lowest =
            plus(hn::Load(ints, m_offsets.data() + pixel), toNarrow(tileStart & ((std::int64_t{1} << wideBits) - 1)));
        if constexpr (Precision == Places::Coarse) {
            return {hn::ShiftRight<narrowBits>(lowest), hn::ShiftRight<narrowBits>(plus(lowest, 2 * narrowError))};
        }
        // The bits that narrow places drop are summed apart, and carried in.
        const auto texelsWith = [&](BlockVector dropped) HWY_ATTR {
            return hn::ShiftRight<narrowBits>(hn::Add(lowest, hn::ShiftRight<droppedBits>(dropped)));
        };
        const BlockVector dropped = plus(hn::Load(ints, m_droppedOffsets.data() + pixel), droppedOf(tileStart));
        return {texelsWith(dropped), texelsWith(plus(dropped, 2 * uprightWideError))};
    }

private:
    using Offsets = std::array<int, std::size_t{Side} * Side>;

    static int droppedOf(std::int64_t wide) { return static_cast<int>(wide & ((1 << droppedBits) - 1)); }

    static HWY_INLINE void fill(Offsets& offsets, int first, int right, int down)
    {
        const BlockInts ints;
        for (std::size_t lane = 0; lane < blockPixels; lane += hn::Lanes(ints)) {
            const BlockVector inBlock =
                hn::Add(hn::Mul(hn::Load(ints, blockColumns.data() + lane), hn::Set(ints, right)),
                        hn::Mul(hn::Load(ints, blockRows.data() + lane), hn::Set(ints, down)));
            HWY_UNROLL(4)
            for (std::size_t pixel = 0; pixel < offsets.size(); pixel += blockPixels) {
                const int ofBlock = first + columnInTile(pixel) * right + rowInTile(pixel) * down;
                hn::Store(hn::Add(inBlock, hn::Set(ints, ofBlock)), ints, offsets.data() + pixel + lane);
            }
        }
    }

    /// How far each of a tile's pixels lies past the lowest, as a narrow place and as the bits that this drops.
    alignas(64) Offsets m_offsets;
    alignas(64) Offsets m_droppedOffsets;
    std::int64_t m_right;
    std::int64_t m_down;
    std::int64_t m_lowest = 0;
};

/// False for art that is drawn much smaller than it is, and for vectors that are too short to shuffle a patch.
HWY_INLINE bool fitsPatches(const FieldView& view, int side)
{
    const Matrix& map = view.fromPixels;
    return 2 * hn::Lanes(BlockInts()) >= patchRows && view.silhouette->bits.isPacked() &&
           (side - 1) * (std::abs(map.a) + std::abs(map.c)) < patchColumns - 1.01 &&
           (side - 1) * (std::abs(map.b) + std::abs(map.d)) < patchRows - 1.01;
}

#if HWY_TARGET != HWY_SCALAR
/// The texels under one tile, read from the packed bits.
class PatchOfBits {
public:
    HWY_INLINE PatchOfBits(const Silhouette& silhouette, int left, int top)
    {
        const hn::Repartition<std::uint64_t, BlockInts> words;
        const PackedMask& mask = silhouette.bits;
        const auto rowsFrom = [&](std::size_t row) HWY_ATTR {
            const auto low = hn::LoadU(words, mask.strip(left >> 6) + top + row);
            const auto high = hn::LoadU(words, mask.strip((left >> 6) + 1) + top + row);
            // A shift by 64 is undefined, so the high word is moved in two steps.
            return hn::BitCast(BlockInts(), hn::Or(hn::ShiftRightSame(low, left & 63),
                                                   hn::ShiftLeftSame(hn::ShiftLeft<1>(high), 63 - (left & 63))));
        };
        for (std::size_t row = 0; row < patchRows; row += hn::Lanes(BlockInts())) {
            hn::Store(hn::ConcatEven(BlockInts(), rowsFrom(row + hn::Lanes(words)), rowsFrom(row)), BlockInts(),
                      m_rows.data() + row);
        }
    }

    static bool isOffTheArt(const Silhouette& silhouette, int left, int top)
    {
        const PixelRect& box = silhouette.bits.box();
        return static_cast<unsigned>(left + patchColumns) >= static_cast<unsigned>(box.width() + patchColumns) ||
               static_cast<unsigned>(top + patchRows) >= static_cast<unsigned>(box.height() + patchRows);
    }

    /// The lowest bit of a lane is set if one of its texels is solid.
    [[nodiscard]] HWY_INLINE BlockVector mayBeSolid(const Texels& columns, const Texels& rows) const
    {
        const hn::RebindToUnsigned<BlockInts> words;
        const auto bits = hn::BitCast(words, hn::Or(rowsAt(rows.low), rowsAt(rows.high)));
        return hn::BitCast(BlockInts(), hn::Or(hn::Shr(bits, hn::BitCast(words, columns.low)),
                                               hn::Shr(bits, hn::BitCast(words, columns.high))));
    }

private:
    [[nodiscard]] HWY_INLINE BlockVector rowsAt(BlockVector numbers) const
    {
        const BlockInts ints;
        const auto lookUp = [&](std::size_t first, BlockVector indexes) HWY_ATTR {
            return hn::TableLookupLanes(hn::Load(ints, m_rows.data() + first), hn::IndicesFromVec(ints, indexes));
        };
        if (hn::Lanes(ints) == patchRows) {
            return lookUp(0, numbers);
        }
        const BlockVector inHalf = hn::And(numbers, hn::Set(ints, patchRows / 2 - 1));
        return hn::IfThenElse(hn::Eq(numbers, inHalf), lookUp(0, inHalf), lookUp(patchRows / 2, inHalf));
    }

    alignas(64) std::array<int, patchRows> m_rows;
};
#endif

/// The same, read from the distance field. It is slower, but takes any number of texels.
class PatchOfDistances {
public:
    PatchOfDistances(const Silhouette& silhouette, int left, int top)
        : m_field(silhouette.texels), m_left(left), m_top(top)
    {
    }

    static bool isOffTheArt(const Silhouette& /*silhouette*/, int /*left*/, int /*top*/) { return false; }

    [[nodiscard]] HWY_INLINE BlockVector mayBeSolid(const Texels& columns, const Texels& rows) const
    {
        const BlockInts ints;
        const auto column = hn::Add(columns.low, hn::Set(ints, m_left));
        const auto row = hn::Add(rows.low, hn::Set(ints, m_top));
        const auto nearColumn = hn::Min(hn::Max(column, hn::Zero(ints)), hn::Set(ints, m_field.width() - 1));
        const auto nearRow = hn::Min(hn::Max(row, hn::Zero(ints)), hn::Set(ints, m_field.height() - 1));
        const auto read = hn::GatherOffset(ints, reinterpret_cast<const std::int32_t*>(m_field.cells()),
                                           hn::Add(hn::Mul(nearRow, hn::Set(ints, m_field.width())), nearColumn));
        const auto outside = hn::Max(hn::Abs(hn::Sub(column, nearColumn)), hn::Abs(hn::Sub(row, nearRow)));
        const auto distance = hn::Max(hn::And(read, hn::Set(ints, 0xFF)), outside);
        const auto doubt = hn::Or(hn::Sub(columns.high, columns.low), hn::Sub(rows.high, rows.low));
        return hn::IfThenZeroElse(hn::Gt(distance, doubt), hn::Set(ints, 1));
    }

private:
    const DistanceField& m_field;
    int m_left;
    int m_top;
};

/// One object under the tiles of an area.
template <int Side, Places Precision> struct TiledField {
    /// `corner` is the area's, counted from the window's.
    HWY_INLINE TiledField(const FieldView& view, Point corner)
        : across(view.fromPixels.map(corner).x, view.fromPixels.a, view.fromPixels.c),
          down(view.fromPixels.map(corner).y, view.fromPixels.b, view.fromPixels.d), silhouette(*view.silhouette)
    {
    }

    TiledAxis<Side, Precision> across;
    TiledAxis<Side, Precision> down;
    const Silhouette& silhouette;
};

/// Bit n is set if pixel n of the tile at (x, y) of the area may be solid in both.
template <class Patch, int Side, Places Precision>
HWY_INLINE std::uint64_t candidatesInTile(const TiledField<Side, Precision>& a, const TiledField<Side, Precision>& b,
                                          int x, int y)
{
    const BlockInts ints;
    const auto texelOf = [](std::int64_t place) { return static_cast<int>(place >> wideBits); };
    const std::int64_t leftInA = a.across.startOfTile(x, y);
    const std::int64_t topInA = a.down.startOfTile(x, y);
    const std::int64_t leftInB = b.across.startOfTile(x, y);
    const std::int64_t topInB = b.down.startOfTile(x, y);
    if (Patch::isOffTheArt(a.silhouette, texelOf(leftInA), texelOf(topInA)) ||
        Patch::isOffTheArt(b.silhouette, texelOf(leftInB), texelOf(topInB))) {
        return 0;
    }
    const Patch ofA(a.silhouette, texelOf(leftInA), texelOf(topInA));
    const Patch ofB(b.silhouette, texelOf(leftInB), texelOf(topInB));
    std::uint64_t candidates = 0;
    HWY_UNROLL(4)
    for (std::size_t pixel = 0; pixel < std::size_t{Side} * Side; pixel += hn::Lanes(ints)) {
        const BlockVector both =
            hn::And(ofA.mayBeSolid(a.across.texelsUnder(leftInA, pixel), a.down.texelsUnder(topInA, pixel)),
                    ofB.mayBeSolid(b.across.texelsUnder(leftInB, pixel), b.down.texelsUnder(topInB, pixel)));
        candidates |= std::uint64_t{bitsOf(ints, hn::TestBit(both, hn::Set(ints, 1)))} << pixel;
    }
    return candidates;
}

/// Gives the exact test the candidates of the tile at (left, top).
HWY_NOINLINE bool tryCandidates(std::uint64_t candidates, int left, int top, const PixelRect& area,
                                WindowSearch& search)
{
    for (; candidates != 0; candidates &= candidates - 1) {
        const auto pixel = static_cast<std::size_t>(std::countr_zero(candidates));
        const int x = left + columnInTile(pixel);
        const int y = top + rowInTile(pixel);
        if (area.contains(x, y) && search.isHit(search.context, x, y)) {
            search.found = {x, y, x + 1, y + 1};
            return true;
        }
    }
    return false;
}

template <class Patch, int Side, Places Precision>
HWY_NOINLINE HWY_FLATTEN bool scanInTiles(const FieldView& viewOfA, const FieldView& viewOfB, Point corner,
                                          const ChosenCells& chosen, WindowSearch& search)
{
    const TiledField<Side, Precision> a(viewOfA, corner);
    const TiledField<Side, Precision> b(viewOfB, corner);
    const PixelRect area = chosen.area;
    for (unsigned left = chosen.cells; left != 0; left &= left - 1) {
        const PixelRect cell = chosen.grid.pixelsOf(std::countr_zero(left) % 16, area);
        for (int y = cell.top; y < cell.bottom; y += Side) {
            for (int x = cell.left; x < cell.right; x += Side) {
                const std::uint64_t candidates = candidatesInTile<Patch>(a, b, x - area.left, y - area.top);
                if (HWY_UNLIKELY(candidates != 0) && tryCandidates(candidates, x, y, chosen.area, search)) {
                    return true;
                }
            }
        }
    }
    return false;
}

template <Places Precision>
bool scanWith(const FieldView& a, const FieldView& b, Point corner, const ChosenCells& chosen, WindowSearch& search)
{
#if HWY_TARGET != HWY_SCALAR
    if (fitsPatches(a, scannedTileSide) && fitsPatches(b, scannedTileSide)) {
        return scanInTiles<PatchOfBits, scannedTileSide, Precision>(a, b, corner, chosen, search);
    }
    if (fitsPatches(a, blockSide) && fitsPatches(b, blockSide)) {
        return scanInTiles<PatchOfBits, blockSide, Precision>(a, b, corner, chosen, search);
    }
#endif
    return scanInTiles<PatchOfDistances, blockSide, Precision>(a, b, corner, chosen, search);
}

bool scanChosenCells(const FieldView& a, const FieldView& b, const PixelRect& window, const ChosenCells& chosen,
                     WindowSearch& search)
{
    const auto isUpright = [](const Matrix& map) { return (map.b == 0 && map.c == 0) || (map.a == 0 && map.d == 0); };
    const Point corner = chosen.area.toRect().topLeft() - window.toRect().topLeft();
    return isUpright(a.fromPixels) && isUpright(b.fromPixels) ? scanWith<Places::Fine>(a, b, corner, chosen, search)
                                                              : scanWith<Places::Coarse>(a, b, corner, chosen, search);
}

} // namespace hitscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitscope {

HWY_EXPORT(scanChosenCells);

bool scanCells(const FieldView& a, const FieldView& b, const PixelRect& window, const ChosenCells& chosen,
               WindowSearch& search)
{
    return HWY_DYNAMIC_DISPATCH(scanChosenCells)(a, b, window, chosen, search);
}

} // namespace hitscope
#endif
