#include "core/raster/run_rows.h"

#include <array>

// A strand has one run in each of some consecutive rows, and each run shares a column with the next. The sum of two
// strands is again a strand, so only its two ends have to be found in each row. Each end is a min-plus convolution,
// which runs on 16-bit vector lanes. A sprite has a handful of strands, whatever its size.
namespace hitscope {
namespace {

using Column = std::int16_t;
constexpr int widestStrand = 8191;
/// Added to any end, it stays above every sum of two ends and does not overflow.
constexpr Column noEnd = 2 * widestStrand + 1;
constexpr int blockRows = 16;

/// The first column of a run, and minus its last, so that the outermost is the least on both sides.
struct RunEnds {
    Column first = noEnd;
    Column negatedLast = noEnd;
};

struct Strand {
    int top = 0;
    int rows = 0;
    /// Where its first row lies in Strands::ends.
    int start = 0;
};

class Strands {
public:
    explicit Strands(const RunRows& shape)
    {
        m_owners.reserve(shape.count());
        std::size_t firstAbove = 0;
        for (int y = 0; y < shape.height(); ++y) {
            const std::size_t firstHere = m_owners.size();
            linkRow(y, shape.row(y), y > 0 ? shape.row(y - 1) : std::span<const PixelRun>(), firstAbove);
            firstAbove = firstHere;
        }
    }

    [[nodiscard]] const std::vector<Strand>& list() const { return m_list; }
    [[nodiscard]] const RunEnds* endsOf(const Strand& strand) const { return m_ends.data() + strand.start; }

    /// Stores each strand's ends in a row, with a block of empty rows on both sides.
    void layOut(const RunRows& shape)
    {
        int size = blockRows;
        for (Strand& strand : m_list) {
            strand.start = size;
            size += strand.rows + blockRows;
        }
        m_ends.resize(static_cast<std::size_t>(size));
        auto owner = m_owners.begin();
        for (int y = 0; y < shape.height(); ++y) {
            for (const PixelRun run : shape.row(y)) {
                const Strand& strand = m_list[*owner++];
                const int index = strand.start + y - strand.top;
                m_ends[static_cast<std::size_t>(index)] = {static_cast<Column>(run.first),
                                                           static_cast<Column>(-run.last)};
            }
        }
    }

private:
    void linkRow(int y, std::span<const PixelRun> runs, std::span<const PixelRun> above, std::size_t firstAbove)
    {
        std::size_t next = 0;
        for (const PixelRun run : runs) {
            while (next < above.size() && above[next].last < run.first) {
                ++next;
            }
            std::size_t owner = m_list.size();
            if (next < above.size() && above[next].first <= run.last) {
                owner = m_owners[firstAbove + next++];
            } else {
                m_list.push_back({.top = y});
            }
            ++m_list[owner].rows;
            m_owners.push_back(owner);
        }
    }

    std::vector<Strand> m_list;
    /// The strand of each run, in reading order.
    std::vector<std::size_t> m_owners;
    std::vector<RunEnds> m_ends;
};

/// Entry k holds the least of p[i] + q[k - i], for i below `count`. The compiler keeps the block in vector registers.
std::array<RunEnds, blockRows> outermostSums(const RunEnds* p, const RunEnds* q, int count)
{
    std::array<RunEnds, blockRows> least{};
    for (int i = 0; i < count; ++i) {
        const RunEnds own = p[i];
        const RunEnds* other = q - i;
#pragma GCC unroll 1
        for (std::size_t k = 0; k < least.size(); ++k) {
            least[k] = {std::min(least[k].first, static_cast<Column>(own.first + other[k].first)),
                        std::min(least[k].negatedLast, static_cast<Column>(own.negatedLast + other[k].negatedLast))};
        }
    }
    return least;
}

void addStrandSum(const Strand& p, const RunEnds* pEnds, const Strand& q, const RunEnds* qEnds, const SumTarget& target)
{
    const int rows = p.rows + q.rows - 1;
    for (int top = 0; top < rows; top += blockRows) {
        const int from = std::max(0, top - q.rows + 1);
        const int to = std::min(p.rows, top + blockRows);
        const auto block = outermostSums(pEnds + from, qEnds + top - from, to - from);
        for (int k = 0; k < std::min(blockRows, rows - top); ++k) {
            const RunEnds ends = block[static_cast<std::size_t>(k)];
            target.mask.setRun(target.top + p.top + q.top + top + k, target.left + ends.first,
                               target.left - ends.negatedLast + 1);
        }
    }
}

} // namespace

bool sumByStrands(const RunRows& p, const RunRows& q, const SumTarget& target)
{
    if (std::max(p.width(), q.width()) > widestStrand) {
        return false;
    }
    Strands ofP(p);
    Strands ofQ(q);
    // Rough nanoseconds: for the runs that are written and the ends that are compared, against summing by rows.
    const auto times = [](auto first, auto second) { return static_cast<double>(first) * static_cast<double>(second); };
    const double cost = 8 * (times(ofP.list().size(), q.count()) + times(ofQ.list().size(), p.count())) +
                        times(p.count(), q.count()) / 8;
    if (cost > 100 * times(p.height(), q.height())) {
        return false;
    }
    ofP.layOut(p);
    ofQ.layOut(q);
    for (const Strand& first : ofP.list()) {
        if (target.stop.stop_requested()) {
            break;
        }
        for (const Strand& second : ofQ.list()) {
            if (first.rows <= second.rows) {
                addStrandSum(first, ofP.endsOf(first), second, ofQ.endsOf(second), target);
            } else {
                addStrandSum(second, ofQ.endsOf(second), first, ofP.endsOf(first), target);
            }
        }
    }
    return true;
}

} // namespace hitscope
