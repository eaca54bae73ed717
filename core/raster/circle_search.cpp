#include "core/raster/circle_search.h"

#include "core/geometry/rect.h"

#include <bit>
#include <random>
#include <span>
#include <unordered_map>

// A trial changes one circle, so most of the others are left with the points that they had. Sets of points are
// therefore bits, and all that follows from one set is worked out once.
namespace hitscope {
namespace {

using PointWord = std::uint64_t;
/// One bit for each point.
using PointSet = std::span<const PointWord>;
/// Circles, by their numbers in a CoverSearch.
using Cover = std::vector<std::size_t>;

/// Calls `visit` with the position of each set bit, in order.
template <class Visit> void forEachMember(PointSet set, Visit visit)
{
    for (std::size_t word = 0; word < set.size(); ++word) {
        for (PointWord left = set[word]; left != 0; left &= left - 1) {
            visit(word * 64 + static_cast<std::size_t>(std::countr_zero(left)));
        }
    }
}

class CoverSearch {
public:
    explicit CoverSearch(const std::vector<Point>& points) : m_points(points), m_words((points.size() + 63) / 64)
    {
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (i % pointsInARun == 0) {
                m_runBoxes.emplace_back();
            }
            unite(m_runBoxes.back(), points[i]);
        }
    }

    [[nodiscard]] const Circle& circle(std::size_t number) const { return m_known[number].circle; }

    /// Returns its number.
    std::size_t add(const Circle& circle)
    {
        m_known.push_back({circle});
        m_sets.resize(m_sets.size() + 2 * m_words);
        PointWord* inside = m_sets.data() + m_sets.size() - 2 * m_words;
        const Rect reach = Rect::spanning(circle.centre, circle.centre).grown(std::abs(circle.radius) * 1.001 + 0.001);
        for (std::size_t run = 0; run < m_runBoxes.size(); ++run) {
            const Rect& box = *m_runBoxes[run];
            if (box.bottom < reach.top || box.top > reach.bottom) {
                continue;
            }
            const std::size_t from = run * pointsInARun;
            PointWord bits = 0;
            for (std::size_t i = std::min(from + pointsInARun, m_points.size()); i-- > from;) {
                bits = 2 * bits + (circle.contains(m_points[i]) ? 1 : 0);
            }
            inside[from / 64] |= bits << (from % 64);
        }
        return m_known.size() - 1;
    }

    /// Grows the circles over the points that they have lost, then shrinks each to the points that only it holds.
    /// `last` is shrunk last, so it keeps what it has gained.
    void repair(Cover& cover, std::size_t last)
    {
        std::rotate(cover.begin(), cover.begin() + static_cast<std::ptrdiff_t>(last) + 1, cover.end());
        shareOutPoints(cover);
        // Row i of m_heldFrom has the points of circle i and of all after it.
        m_heldFrom.assign(m_held.size() + m_words, 0);
        for (std::size_t i = m_held.size(); i-- > 0;) {
            m_heldFrom[i] = m_held[i] | m_heldFrom[i + m_words];
        }
        m_kept.assign(m_words, 0);
        m_own.resize(m_words);
        std::size_t count = 0;
        for (std::size_t i = 0; i < cover.size(); ++i) {
            const PointWord* held = m_held.data() + i * m_words;
            PointWord anyOwn = 0;
            for (std::size_t word = 0; word < m_words; ++word) {
                m_own[word] = held[word] & ~(m_kept[word] | m_heldFrom[(i + 1) * m_words + word]);
                anyOwn |= m_own[word];
            }
            if (anyOwn == 0) {
                continue;
            }
            const std::size_t shrunk = std::ranges::equal(m_own, fittedTo(cover[i])) ? cover[i] : circleAround(m_own);
            for (std::size_t word = 0; word < m_words; ++word) {
                m_kept[word] |= held[word] & pointsIn(shrunk)[word];
            }
            cover[count++] = shrunk;
        }
        cover.resize(count);
    }

    /// The union's area, summed over unit rows, and a small price for each circle so that none is kept for nothing.
    double costOf(const Cover& cover)
    {
        int top = std::numeric_limits<int>::max();
        int bottom = -top;
        for (const std::size_t number : cover) {
            top = std::min(top, m_known[number].top);
            bottom = std::max(bottom, m_known[number].bottom);
        }
        // From left to right, the chords of a row come nearly in order.
        m_byLeft = cover;
        std::ranges::sort(m_byLeft, {}, [&](std::size_t number) { return circle(number).centre.x; });
        const auto rows = static_cast<std::size_t>(std::max(0, bottom - top));
        m_rowSizes.assign(rows, 0);
        m_rows.resize(std::max(m_rows.size(), rows * cover.size()));
        for (const std::size_t number : m_byLeft) {
            const Known& known = m_known[number];
            const double* half = m_halfChords.data() + known.firstChord;
            for (int y = known.top; y < known.bottom; ++y, ++half) {
                const auto row = static_cast<std::size_t>(y - top);
                insertInOrder(&m_rows[row * cover.size()], m_rowSizes[row]++,
                              {known.circle.centre.x - *half, known.circle.centre.x + *half});
            }
        }
        double area = 0;
        for (std::size_t row = 0; row < rows; ++row) {
            double covered = std::numeric_limits<double>::lowest();
            for (const Chord& chord : std::span(m_rows).subspan(row * cover.size(), m_rowSizes[row])) {
                const double from = std::max(chord.from, covered);
                covered = std::max(chord.to, from);
                area += covered - from;
            }
        }
        return area * (1 + 0.002 * static_cast<double>(cover.size()));
    }

private:
    static constexpr std::size_t pointsInARun = 16;

    struct Known {
        Circle circle;
        /// Of a circle from circleAround: the unit rows that it crosses, and where they start in m_halfChords.
        int top = 0;
        int bottom = 0;
        std::size_t firstChord = 0;
    };
    struct Chord {
        double from;
        double to;
    };

    static void insertInOrder(Chord* row, std::size_t size, Chord chord)
    {
        for (; size > 0 && row[size - 1].from > chord.from; --size) {
            row[size] = row[size - 1];
        }
        row[size] = chord;
    }

    [[nodiscard]] PointSet pointsIn(std::size_t number) const
    {
        return {m_sets.data() + 2 * number * m_words, m_words};
    }
    /// The points of which it is the enclosing circle. Empty for any other circle.
    [[nodiscard]] PointSet fittedTo(std::size_t number) const { return {pointsIn(number).data() + m_words, m_words}; }

    /// Fills m_held with each circle's points. A point that none contains goes to the nearest.
    void shareOutPoints(const Cover& cover)
    {
        m_held.resize(cover.size() * m_words);
        m_strays.assign(m_words, ~PointWord{0});
        m_strays.back() >>= m_words * 64 - m_points.size();
        for (std::size_t i = 0; i < cover.size(); ++i) {
            for (std::size_t word = 0; word < m_words; ++word) {
                m_held[i * m_words + word] = pointsIn(cover[i])[word];
                m_strays[word] &= ~pointsIn(cover[i])[word];
            }
        }
        forEachMember(m_strays, [&](std::size_t point) {
            std::size_t nearest = 0;
            double least = std::numeric_limits<double>::infinity();
            for (std::size_t i = 0; i < cover.size(); ++i) {
                const double gap = length(m_points[point] - circle(cover[i]).centre) - circle(cover[i]).radius;
                nearest = gap < least ? i : nearest;
                least = std::min(least, gap);
            }
            m_held[nearest * m_words + point / 64] |= PointWord{1} << (point % 64);
        });
    }

    /// The number of the set's enclosing circle.
    std::size_t circleAround(PointSet set)
    {
        std::uint64_t hash = 0;
        for (const PointWord word : set) {
            hash = std::rotl((hash + word) * 0x9E3779B97F4A7C15, 29);
        }
        const auto [entry, isNew] = m_byHash.try_emplace(hash);
        if (!isNew && std::ranges::equal(set, fittedTo(entry->second))) {
            return entry->second;
        }
        m_members.clear();
        forEachMember(set, [&](std::size_t point) { m_members.push_back(m_points[point]); });
        entry->second = add(enclosingCircle(m_members));
        std::ranges::copy(set, m_sets.end() - std::ssize(set));
        measureChords(m_known.back());
        return entry->second;
    }

    void measureChords(Known& known)
    {
        const double middle = known.circle.centre.y;
        const double radius = known.circle.radius + 0.6;
        known.firstChord = m_halfChords.size();
        known.top = toPixel(std::ceil(middle - radius));
        for (known.bottom = known.top; known.bottom < middle + radius; ++known.bottom) {
            const double apart = known.bottom - middle;
            m_halfChords.push_back(std::sqrt(std::max(0.0, radius * radius - apart * apart)));
        }
    }

    const std::vector<Point>& m_points;
    std::size_t m_words;
    /// Of each run of consecutive points.
    std::vector<std::optional<Rect>> m_runBoxes;

    std::vector<Known> m_known;
    /// For each known circle, pointsIn and then fittedTo.
    std::vector<PointWord> m_sets;
    std::vector<double> m_halfChords;
    std::unordered_map<std::uint64_t, std::size_t> m_byHash;

    // Scratch space, kept so that a trial allocates little.
    std::vector<PointWord> m_held;
    std::vector<PointWord> m_heldFrom;
    std::vector<PointWord> m_strays;
    std::vector<PointWord> m_kept;
    std::vector<PointWord> m_own;
    std::vector<Point> m_members;
    Cover m_byLeft;
    std::vector<Chord> m_rows;
    std::vector<std::size_t> m_rowSizes;
};

} // namespace

std::vector<Circle> tightenCover(std::vector<Circle> circles, const std::vector<Point>& points, std::size_t count)
{
    if (points.empty()) {
        return {};
    }
    std::minstd_rand random;
    const auto fraction = [&] { return static_cast<double>(random() % 1024) / 1024; };
    CoverSearch search(points);
    Cover cover(circles.size());
    std::ranges::transform(circles, cover.begin(), [&](const Circle& circle) { return search.add(circle); });
    search.repair(cover, 0);
    Cover best = cover;
    Cover trial;
    double cost = search.costOf(cover);
    double leastCost = cost;
    const std::size_t rounds = count == 1 ? 0 : 16000 / std::max<std::size_t>(count, 8);
    for (std::size_t round = 0; round < rounds; ++round) {
        trial = cover;
        std::size_t changed = random() % trial.size();
        const Circle old = search.circle(trial[changed]);
        if (random() % 3 != 0) {
            const double reach = (old.radius + 2) * fraction() * 0.6;
            trial[changed] = search.add({old.centre + Point{fraction() - 0.5, fraction() - 0.5} * reach,
                                         std::max(0.0, old.radius + (fraction() - 0.5) * reach)});
        } else {
            if (trial.size() < count) {
                changed = trial.size();
                trial.emplace_back();
            }
            trial[changed] = search.add({points[random() % points.size()], (old.radius + 1) * fraction()});
        }
        search.repair(trial, changed);
        // Slightly worse trials are taken at first, to get out of dead ends.
        const double trialCost = std::ranges::is_permutation(trial, cover) ? cost : search.costOf(trial);
        if (trialCost < cost * (1 + 0.012 * static_cast<double>(rounds - round) / static_cast<double>(rounds))) {
            cover.swap(trial);
            cost = trialCost;
            best = cost < leastCost ? cover : best;
            leastCost = std::min(leastCost, cost);
        }
    }
    circles.resize(best.size());
    std::ranges::transform(best, circles.begin(), [&](std::size_t number) { return search.circle(number); });
    return circles;
}

} // namespace hitscope
