#pragma once

#include "core/geometry/rect.h"
#include "core/support/workers.h"

#include <limits>
#include <span>
#include <vector>

namespace hitscope {

/// Two positions in a list, the lower first.
using IndexPair = std::pair<std::uint32_t, std::uint32_t>;
using IndexPairs = std::vector<IndexPair>;

/// Finds the boxes that meet, on every core, in O(n log n) plus the pairs found, whatever their sizes and layout.
/// It keeps its memory from one call to the next.
class BoxSweep {
public:
    BoxSweep() = default;
    /// Works on `threads`, and starts none of its own.
    explicit BoxSweep(ParallelFor threads) : m_threads(std::move(threads)) {}

    /// Replaces `pairs` by every two boxes that meet, touching included, in no set order. A box with a NaN meets none.
    /// False, with no pairs, if there are more than `most`.
    bool find(std::span<const std::optional<Rect>> boxes, IndexPairs& pairs,
              std::size_t most = std::numeric_limits<std::size_t>::max());

    /// A box in one horizontal strip of the plane.
    struct Entry {
        Rect box;
        std::uint32_t index;
        /// The box starts in a strip above this one. Two such boxes were already paired there, and are skipped here.
        bool guest;
    };

private:
    struct alignas(64) Strip {
        std::vector<Entry> entries;
        IndexPairs pairs;
    };

    std::size_t fillStrips(std::span<const std::optional<Rect>> boxes);

    ParallelFor m_threads = onAllCores;
    std::vector<Strip> m_strips;
};

/// Every two boxes that meet, touching included, in ascending order.
IndexPairs meetingBoxes(const std::vector<std::optional<Rect>>& boxes);

/// Puts pairs of positions below `count` in ascending order, faster than a general sort.
void sortPairs(IndexPairs& pairs, std::size_t count);

} // namespace hitscope
