#include "core/raster/run_rows.h"

#include <bit>
#include <climits>
#include <map>
#include <utility>

// Each row of the sum is gathered from the pairs of rows that add up to it, 64 pixels at a time. Noise fills a word
// after a few runs, and full words are dropped. Patterns repeat their rows, and a repeated pair is skipped.
namespace hitscope {
namespace {

using Word = BitMask::Word;
constexpr int wordBits = BitMask::wordBits;

/// The bits of columns first..last in the word that starts at column 0.
Word bitsBetween(int first, int last)
{
    if (last < 0 || first >= wordBits || first > last) {
        return 0;
    }
    return (~Word{0} << std::max(first, 0)) & (~Word{0} >> std::max(wordBits - 1 - last, 0));
}

/// For each row, the first row that equals it.
std::vector<int> firstEqualRows(const RunRows& shape)
{
    const auto before = [&](int y, int other) {
        const auto ends = [](PixelRun run) { return std::pair(run.first, run.last); };
        return std::ranges::lexicographical_compare(shape.row(y), shape.row(other), {}, ends, ends);
    };
    std::map<int, int, decltype(before)> seen(before);
    std::vector<int> firsts(static_cast<std::size_t>(shape.height()));
    for (int y = 0; y < shape.height(); ++y) {
        firsts[static_cast<std::size_t>(y)] = seen.emplace(y, y).first->second;
    }
    return firsts;
}

/// A shape's rows, smeared to the right by each power of two up to a word.
class SmearedRows {
public:
    explicit SmearedRows(const RunRows& shape)
    {
        for (int length = 1; length <= wordBits; length *= 2) {
            BitMask& level = m_levels.emplace_back(PixelRect{-margin, 0, shape.width() + 2 * margin, shape.height()});
            for (int y = 0; y < shape.height(); ++y) {
                for (const PixelRun run : shape.row(y)) {
                    level.setRun(y, run.first, run.last + length);
                }
            }
        }
        m_width = shape.width();
    }

    /// The 64 pixels from column `x` on, of the sum of row `y` and `run`.
    [[nodiscard]] Word sumWith(PixelRun run, int y, int x) const
    {
        const auto length = static_cast<unsigned>(std::min(run.last - run.first + 1, wordBits));
        const int piece = static_cast<int>(std::bit_floor(length));
        const auto words = m_levels[static_cast<std::size_t>(std::countr_zero(std::bit_floor(length)))].row(y);
        Word sum = window(words, x - (run.last - piece + 1));
        for (int from = run.first; from + piece <= run.last && sum != ~Word{0}; from += piece) {
            sum |= window(words, x - from);
        }
        return sum;
    }

private:
    static constexpr int margin = 2 * wordBits;

    [[nodiscard]] Word window(std::span<const Word> words, int x) const
    {
        const auto bit = static_cast<std::size_t>(std::clamp(x, -margin, m_width + wordBits) + margin);
        const std::size_t shift = bit % wordBits;
        return (words[bit / wordBits] >> shift) | (words[bit / wordBits + 1] << 1 << (wordBits - 1 - shift));
    }

    int m_width = 0;
    std::vector<BitMask> m_levels;
};

class RowGatherer {
public:
    RowGatherer(const RunRows& p, const RunRows& q, const SumTarget& target)
        : m_p(p), m_q(q), m_target(target), m_smeared(q), m_firstOfP(firstEqualRows(p)), m_firstOfQ(firstEqualRows(q)),
          m_lastPartner(m_firstOfP.size())
    {
    }

    /// `y` counts from the top of the whole sum.
    void gather(int y)
    {
        const PixelRun extent = listPairs(y);
        const std::span<Word> words = m_target.mask.row(m_target.top + y);
        const int start = m_target.mask.area().left - m_target.left;
        const int last = std::min(extent.last, start + m_target.mask.area().width() - 1);
        for (std::size_t i = 0; i < words.size() && !m_pairs.empty(); ++i) {
            const int x = start + static_cast<int>(i) * wordBits;
            const Word wanted = bitsBetween(extent.first - x, last - x);
            words[i] |= wanted & ~stillMissing(wanted, x);
        }
    }

private:
    struct RowPair {
        int ofP;
        int ofQ;
        PixelRun extent;
    };

    /// Returns the extent of all the pairs' sums.
    PixelRun listPairs(int y)
    {
        PixelRun all{INT_MAX, INT_MIN};
        m_pairs.clear();
        for (int row = std::max(0, y - m_q.height() + 1); row <= std::min(y, m_p.height() - 1); ++row) {
            const int ofP = m_firstOfP[static_cast<std::size_t>(row)];
            const int ofQ = m_firstOfQ[static_cast<std::size_t>(y - row)];
            const auto p = m_p.row(ofP);
            const auto q = m_q.row(ofQ);
            const std::pair partner(y + 1, ofQ);
            if (!p.empty() && !q.empty() &&
                std::exchange(m_lastPartner[static_cast<std::size_t>(ofP)], partner) != partner) {
                const PixelRun extent{p.front().first + q.front().first, p.back().last + q.back().last};
                m_pairs.push_back({ofP, ofQ, extent});
                all = {std::min(all.first, extent.first), std::max(all.last, extent.last)};
            }
        }
        return all;
    }

    /// Those of the `missing` bits, in the word at column `x`, that no pair sets.
    [[nodiscard]] Word stillMissing(Word missing, int x) const
    {
        for (auto pair = m_pairs.begin(); pair != m_pairs.end() && missing != 0; ++pair) {
            const Word reachable = bitsBetween(pair->extent.first - x, pair->extent.last - x);
            if ((missing & reachable) == 0) {
                continue;
            }
            const auto runs = m_p.row(pair->ofP);
            const auto other = m_q.row(pair->ofQ);
            const int end = x + wordBits - other.front().first;
            for (auto run = std::ranges::lower_bound(runs, x - other.back().last, {}, &PixelRun::last);
                 run != runs.end() && run->first < end && (missing & reachable) != 0; ++run) {
                missing &= ~m_smeared.sumWith(*run, pair->ofQ, x);
            }
        }
        return missing;
    }

    const RunRows& m_p;
    const RunRows& m_q;
    const SumTarget& m_target;
    SmearedRows m_smeared;
    std::vector<int> m_firstOfP;
    std::vector<int> m_firstOfQ;
    /// For each row of p: the row of the sum, from 1, in which it was last used, and the row of q that it met there.
    std::vector<std::pair<int, int>> m_lastPartner;
    std::vector<RowPair> m_pairs;
};

} // namespace

void sumByRows(const RunRows& p, const RunRows& q, const SumTarget& target)
{
    // The work grows with the runs of the first shape, and with the area of the second.
    const bool swapped = static_cast<double>(p.count()) * q.height() * q.width() >
                         static_cast<double>(q.count()) * p.height() * p.width();
    RowGatherer gatherer(swapped ? q : p, swapped ? p : q, target);
    const PixelRect& area = target.mask.area();
    const int end = std::min(p.height() + q.height() - 1, area.bottom - target.top);
    for (int y = std::max(0, area.top - target.top); y < end && !target.stop.stop_requested(); ++y) {
        gatherer.gather(y);
    }
}

} // namespace hitscope
