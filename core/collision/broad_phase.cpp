#include "core/collision/broad_phase.h"

#include "core/collision/proximity.h"

#include <atomic>
#include <numeric>

// Sweep and prune in horizontal strips. A sweep that compares far more boxes than it pairs is abandoned, and its strip
// is split in two as in a segment tree, which bounds the worst case.
namespace hitscope {
namespace {

using StripEntry = BoxSweep::Entry;
using StripEntries = std::vector<StripEntry>;

/// Every list of entries here is in the order of their left edges.
class StripSearch {
public:
    StripSearch(IndexPairs& pairs, std::size_t most) : m_pairs(pairs), m_most(most) {}

    void search(const StripEntries& entries)
    {
        const std::size_t before = m_pairs.size();
        if (!isFull() && !sweep(entries)) {
            m_pairs.resize(before);
            split(entries);
        }
    }

private:
    [[nodiscard]] bool isFull() const { return m_pairs.size() > m_most; }

    /// Appends the pairs that meet, by a sweep along x. Returns false, with the list unfinished, if too few of the
    /// boxes that meet on x also meet on y. That cannot happen if all start in this strip at one height, so splitting
    /// ends.
    bool sweep(const StripEntries& entries)
    {
        constexpr std::size_t comparisonsPerResult = 24;
        const std::size_t before = m_pairs.size();
        std::size_t size = before;
        std::size_t comparisons = 0;
        for (std::size_t i = 0; i < entries.size() && size <= m_most; ++i) {
            if (comparisons > comparisonsPerResult * (entries.size() + size - before)) {
                return false;
            }
            if (m_pairs.size() < size + entries.size()) {
                m_pairs.resize(size + 2 * entries.size());
            }
            const StripEntry one = entries[i];
            std::size_t j = i + 1;
            for (; j < entries.size() && entries[j].box.left <= one.box.right; ++j) {
                // Branchless, since the outcome is unpredictable: the pair is always written, and counted if it meets.
                const StripEntry& other = entries[j];
                m_pairs[size] = {std::min(one.index, other.index), std::max(one.index, other.index)};
                size += static_cast<std::size_t>(other.box.top <= one.box.bottom) &
                        static_cast<std::size_t>(one.box.top <= other.box.bottom) &
                        (static_cast<std::size_t>(!one.guest) | static_cast<std::size_t>(!other.guest));
            }
            comparisons += j - i - 1;
        }
        m_pairs.resize(size);
        return true;
    }

    /// Pairs each of one list with those of the other that it meets along x.
    void sweepAcross(std::span<const StripEntry> first, std::span<const StripEntry> second)
    {
        while (!first.empty() && !second.empty() && !isFull()) {
            if (second.front().box.left < first.front().box.left) {
                std::swap(first, second);
            }
            const StripEntry& one = first.front();
            for (std::size_t j = 0; j < second.size() && second[j].box.left <= one.box.right; ++j) {
                m_pairs.emplace_back(std::minmax(one.index, second[j].index));
            }
            first = first.subspan(1);
        }
    }

    void split(const StripEntries& entries)
    {
        StripEntries startingHere;
        std::ranges::copy_if(entries, std::back_inserter(startingHere),
                             [](const StripEntry& entry) { return !entry.guest; });
        if (startingHere.empty()) {
            return;
        }
        std::vector<double> tops(startingHere.size());
        std::ranges::transform(startingHere, tops.begin(), [](const StripEntry& entry) { return entry.box.top; });
        const auto [first, last] = std::ranges::minmax(tops);
        const auto middle = tops.begin() + std::ssize(tops) / 2;
        std::ranges::nth_element(tops, middle);
        const double splitY = *middle < last || first == last ? *middle : std::nextafter(last, first);

        StripEntries spanning;
        StripEntries upper;
        StripEntries lower;
        for (const StripEntry& entry : entries) {
            if (entry.guest && entry.box.bottom >= last) {
                spanning.push_back(entry);
            } else if (entry.box.top > splitY) {
                lower.push_back(entry);
            } else if (entry.box.bottom >= first) {
                upper.push_back(entry);
                if (entry.box.bottom > splitY && splitY < last) {
                    lower.push_back({entry.box, entry.index, true});
                }
            }
        }
        sweepAcross(spanning, startingHere);
        search(upper);
        search(lower);
    }

    IndexPairs& m_pairs;
    std::size_t m_most;
};

/// A bucket sort, finished by insertion. It falls back on a general sort if the entries crowd into a few buckets.
void sortByLeft(StripEntries& entries)
{
    constexpr std::uint32_t fullBucket = 32;
    const auto leftOf = [](const StripEntry& entry) { return entry.box.left; };
    double least = std::numeric_limits<double>::infinity();
    double most = -least;
    for (const StripEntry& entry : entries) {
        least = std::min(least, entry.box.left);
        most = std::max(most, entry.box.left);
    }
    const double perPixel = static_cast<double>(4 * entries.size()) / (most - least);
    if (entries.size() <= fullBucket || !std::isnormal(perPixel)) {
        std::ranges::sort(entries, {}, leftOf);
        return;
    }
    const auto bucketOf = [&](const StripEntry& entry) {
        return static_cast<std::uint32_t>((entry.box.left - least) * perPixel);
    };
    std::vector<std::uint32_t> starts(4 * entries.size() + 2);
    std::uint32_t fullest = 0;
    for (const StripEntry& entry : entries) {
        fullest = std::max(fullest, ++starts[bucketOf(entry) + 1]);
    }
    if (fullest > fullBucket) {
        std::ranges::sort(entries, {}, leftOf);
        return;
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const StripEntry& entry : StripEntries(entries)) {
        entries[starts[bucketOf(entry)]++] = entry;
    }
    for (std::size_t i = 1; i < entries.size(); ++i) {
        for (std::size_t j = i; j > 0 && entries[j].box.left < entries[j - 1].box.left; --j) {
            std::swap(entries[j], entries[j - 1]);
        }
    }
}

bool isProperBox(const std::optional<Rect>& box)
{
    return box && box->left <= box->right && box->top <= box->bottom;
}

} // namespace

std::size_t BoxSweep::fillStrips(std::span<const std::optional<Rect>> boxes)
{
    double top = std::numeric_limits<double>::infinity();
    double bottom = -top;
    double heights = 0;
    double count = 0;
    for (const auto& box : boxes) {
        if (isProperBox(box)) {
            top = std::min(top, box->top);
            bottom = std::max(bottom, box->bottom);
            heights += box->height();
            ++count;
        }
    }
    // Strips of three mean heights hold a third more entries than there are boxes.
    const double wanted = std::min((bottom - top) * count / (3 * heights), std::sqrt(count));
    const double perPixel = wanted / (bottom - top);
    const std::size_t strips = wanted >= 2 && std::isnormal(perPixel) ? static_cast<std::size_t>(wanted) + 1 : 1;
    const auto stripOf = [&](double y) {
        return strips == 1 ? 0 : std::min(static_cast<std::size_t>(static_cast<int>((y - top) * perPixel)), strips - 1);
    };
    m_strips.resize(std::max(m_strips.size(), strips));
    for (Strip& strip : m_strips) {
        strip.entries.clear();
        strip.pairs.clear();
    }
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
        if (isProperBox(boxes[i])) {
            const std::size_t first = stripOf(boxes[i]->top);
            const std::size_t last = stripOf(boxes[i]->bottom);
            for (std::size_t strip = first; strip <= last; ++strip) {
                m_strips[strip].entries.push_back({*boxes[i], i, strip != first});
            }
        }
    }
    return strips;
}

bool BoxSweep::find(std::span<const std::optional<Rect>> boxes, IndexPairs& pairs, std::size_t most)
{
    constexpr std::size_t worthSharing = 1000;
    const std::size_t strips = fillStrips(boxes);
    std::atomic<std::size_t> found = 0;
    forEachOn(m_threads, strips, boxes.size() < worthSharing ? strips : 1, [&](std::size_t i) {
        if (const std::size_t before = found; before <= most) {
            Strip& strip = m_strips[i];
            sortByLeft(strip.entries);
            StripSearch(strip.pairs, most - before).search(strip.entries);
            found += strip.pairs.size();
        }
    });
    pairs.clear();
    if (found > most) {
        return false;
    }
    pairs.reserve(found);
    for (const Strip& strip : m_strips) {
        pairs.insert(pairs.end(), strip.pairs.begin(), strip.pairs.end());
    }
    return true;
}

IndexPairs meetingBoxes(const std::vector<std::optional<Rect>>& boxes)
{
    IndexPairs pairs;
    BoxSweep().find(boxes, pairs);
    sortPairs(pairs, boxes.size());
    return pairs;
}

void sortPairs(IndexPairs& pairs, std::size_t count)
{
    IndexPairs sorted(pairs.size());
    std::vector<std::size_t> starts;
    for (const auto key : {&IndexPair::second, &IndexPair::first}) {
        starts.assign(count + 1, 0);
        for (const IndexPair& pair : pairs) {
            ++starts[pair.*key + 1];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (const IndexPair& pair : pairs) {
            sorted[starts[pair.*key]++] = pair;
        }
        pairs.swap(sorted);
    }
}

bool ProximityGrid::areNeighbours(Point first, Point second) const
{
    const Point apart = cellOf(first) - cellOf(second);
    return std::abs(apart.x) <= 1 && std::abs(apart.y) <= 1;
}

Rect ProximityGrid::neighbourhood(Point point) const
{
    const Point at = cellOf(point);
    return Rect::fromSize(at.x, at.y, 1, 1);
}

Point registrationPoint(const Node& node)
{
    return node.placement.matrix ? node.placement.matrix->origin() : node.placement.position;
}

} // namespace hitscope
