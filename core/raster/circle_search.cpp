#include "core/raster/circle_search.h"

#include "core/raster/set_encloser.h"

#include <bit>
#include <random>

// A trial changes one circle, so most of the others are left with the points that they had. Sets of points are
// therefore bits, and all that follows from one set is worked out once.
namespace hitscope {
namespace {

/// Circles, by their numbers in a CoverSearch.
using Cover = std::vector<std::size_t>;

class CoverSearch {
public:
    explicit CoverSearch(const std::vector<Point>& points)
        : m_points(points), m_columns(points), m_encloser(points, m_columns), m_words(m_columns.words()),
          m_strays(m_words), m_kept(m_words), m_own(m_words)
    {
        // About as many as a search meets.
        m_known.reserve(4096);
        m_sets.reserve(2 * m_words * m_known.capacity());
    }

    [[nodiscard]] const Circle& circle(std::size_t number) const { return m_known[number].circle; }

    /// Returns its number.
    std::size_t add(const Circle& circle)
    {
        const std::size_t number = makeRoom({circle});
        m_columns.findInside(circle, setsOf(number), m_own.data());
        return number;
    }
    /// Makes the circle number `number`, in place of the last trial's. It is a change of the circle `like`.
    void setTrial(std::size_t number, const Circle& circle, std::size_t like)
    {
        m_known[number] = {circle, m_known[like].rim};
        m_columns.findInside(circle, setsOf(number), m_own.data());
    }

    /// Grows the circles over the points that they have lost, then shrinks each to the points that only it holds.
    /// `last` is shrunk last, so it keeps what it has gained.
    void repair(Cover& cover, std::size_t last)
    {
        const std::size_t words = m_words;
        std::rotate(cover.begin(), cover.begin() + static_cast<std::ptrdiff_t>(last) + 1, cover.end());
        shareOutPoints(cover);
        // Row i of m_heldFrom has the points of circle i and of all after it.
        m_heldFrom.resize(m_held.size() + words);
        std::fill_n(m_heldFrom.rbegin(), words, 0);
        for (std::size_t i = m_held.size(); i-- > 0;) {
            m_heldFrom[i] = m_held[i] | m_heldFrom[i + words];
        }
        std::ranges::fill(m_kept, 0);
        std::size_t count = 0;
        for (std::size_t i = 0; i < cover.size(); ++i) {
            const PointWord* held = m_held.data() + i * words;
            const PointWord* heldLater = m_heldFrom.data() + (i + 1) * words;
            const PointSet fitted = fittedTo(cover[i]);
            PointWord anyOwn = 0;
            PointWord anyChanged = 0;
            for (std::size_t word = 0; word < words; ++word) {
                const PointWord own = m_own[word] = held[word] & ~(m_kept[word] | heldLater[word]);
                anyOwn |= own;
                anyChanged |= own ^ fitted[word];
            }
            if (anyOwn == 0) {
                continue;
            }
            const std::size_t shrunk = anyChanged == 0 ? cover[i] : circleAround(m_own, cover[i]);
            const PointSet inside = pointsIn(shrunk);
            for (std::size_t word = 0; word < words; ++word) {
                m_kept[word] |= held[word] & inside[word];
            }
            cover[count++] = shrunk;
        }
        cover.resize(count);
    }

    /// The union's area, and a small price for each circle so that none is kept for nothing. It may give any cost above
    /// `limit` for one that is above it.
    double costOf(const Cover& cover, double limit = std::numeric_limits<double>::max())
    {
        m_circles.resize(cover.size());
        std::ranges::transform(cover, m_circles.begin(), [&](std::size_t number) {
            return Circle{circle(number).centre, circle(number).radius + 0.6};
        });
        const double price = 1 + 0.002 * static_cast<double>(cover.size());
        const double rough = m_area.roughly(m_circles) * price;
        return rough * (1 - 1e-9) > limit ? rough : m_area.exactly() * price;
    }

private:
    struct Known {
        Circle circle;
        SetEncloser::Rim rim{};
    };

    std::size_t makeRoom(const Known& known)
    {
        m_known.push_back(known);
        m_sets.resize(m_sets.size() + 2 * m_words);
        return m_known.size() - 1;
    }

    PointWord* setsOf(std::size_t number) { return m_sets.data() + 2 * number * m_words; }
    [[nodiscard]] PointSet pointsIn(std::size_t number) const
    {
        return {m_sets.data() + 2 * number * m_words, m_words};
    }
    /// The points of which it is the enclosing circle. Empty for any other circle.
    [[nodiscard]] PointSet fittedTo(std::size_t number) const { return {pointsIn(number).data() + m_words, m_words}; }

    /// Fills m_held with each circle's points. A point that none contains goes to the nearest.
    void shareOutPoints(const Cover& cover)
    {
        const std::size_t words = m_words;
        m_held.resize(cover.size() * words);
        m_circles.resize(cover.size());
        std::ranges::fill(m_strays, ~PointWord{0});
        m_strays.back() >>= words * 64 - m_points.size();
        for (std::size_t i = 0; i < cover.size(); ++i) {
            const PointSet inside = pointsIn(cover[i]);
            for (std::size_t word = 0; word < words; ++word) {
                m_strays[word] &= ~(m_held[i * words + word] = inside[word]);
            }
            m_circles[i] = circle(cover[i]);
        }
        m_circleColumns.assign(m_circles);
        forEachMember(m_strays, [&](std::size_t point) {
            m_held[m_circleColumns.nearestTo(m_points[point]) * words + point / 64] |= PointWord{1} << (point % 64);
        });
    }

    /// The number of the set's enclosing circle, which is likely near the circle `like`.
    std::size_t circleAround(PointSet set, std::size_t like)
    {
        std::uint64_t hash = 0;
        for (const PointWord word : set) {
            hash = std::rotl((hash + word) * 0x9E3779B97F4A7C15, 29);
        }
        auto& [knownHash, number] = m_byHash[hash % m_byHash.size()];
        if (knownHash != hash ||
            !std::ranges::equal(set, fittedTo(number), [](PointWord p, PointWord q) { return p == q; })) {
            knownHash = hash;
            number = makeRoom(m_known[like]);
            m_known.back().circle = m_encloser.enclose(set, m_known.back().rim, setsOf(number));
            std::ranges::copy(set, setsOf(number) + m_words);
        }
        return number;
    }

    const std::vector<Point>& m_points;
    PointColumns m_columns;
    SetEncloser m_encloser;
    UnionArea m_area;
    std::size_t m_words;

    std::vector<Known> m_known;
    /// For each known circle, pointsIn and then fittedTo.
    std::vector<PointWord> m_sets;
    /// The latest circle for each hash of a set.
    std::array<std::pair<std::uint64_t, std::size_t>, 1024> m_byHash{};

    // Scratch space, kept so that a trial allocates little.
    std::vector<PointWord> m_held;
    std::vector<PointWord> m_heldFrom;
    std::vector<PointWord> m_strays;
    std::vector<PointWord> m_kept;
    std::vector<PointWord> m_own;
    std::vector<Circle> m_circles;
    CircleColumns m_circleColumns;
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
    const std::size_t tried = search.add({});
    double cost = search.costOf(cover);
    double leastCost = cost;
    const std::size_t rounds = count == 1 ? 0 : 16000 / std::max<std::size_t>(count, 8);
    for (std::size_t round = 0; round < rounds; ++round) {
        trial = cover;
        std::size_t changed = random() % trial.size();
        const std::size_t like = trial[changed];
        const Circle old = search.circle(like);
        if (random() % 3 != 0) {
            const double reach = (old.radius + 2) * fraction() * 0.6;
            search.setTrial(tried,
                            {old.centre + Point{fraction() - 0.5, fraction() - 0.5} * reach,
                             std::max(0.0, old.radius + (fraction() - 0.5) * reach)},
                            like);
        } else {
            if (trial.size() < count) {
                changed = trial.size();
                trial.emplace_back();
            }
            search.setTrial(tried, {points[random() % points.size()], (old.radius + 1) * fraction()}, like);
        }
        trial[changed] = tried;
        search.repair(trial, changed);
        // Slightly worse trials are taken at first, to get out of dead ends.
        const double limit = cost * (1 + 0.012 * static_cast<double>(rounds - round) / static_cast<double>(rounds));
        const double trialCost = std::ranges::is_permutation(trial, cover) ? cost : search.costOf(trial, limit);
        if (trialCost < limit) {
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
