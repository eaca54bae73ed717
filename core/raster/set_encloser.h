#pragma once

#include "core/raster/circle_measures.h"

#include <array>
#include <bit>

namespace hitscope {

using PointWord = std::uint64_t;
/// One bit for each point.
using PointSet = std::span<const PointWord>;

/// Calls `visit` with the position of each set bit, in order.
template <class Visit> void forEachMember(PointSet set, Visit visit)
{
    for (std::size_t word = 0; word < set.size(); ++word) {
        for (PointWord left = set[word]; left != 0; left &= left - 1) {
            visit(word * 64 + static_cast<std::size_t>(std::countr_zero(left)));
        }
    }
}

/// Finds what enclosingCircle does for a set of points, from a few of them. It adds the farthest point outside the
/// circle until there is none.
class SetEncloser {
public:
    /// Up to three points on a circle's rim. The rest repeat the first.
    using Rim = std::array<std::size_t, 3>;

    SetEncloser(const std::vector<Point>& points, const PointColumns& columns)
        : m_points(points), m_columns(columns), m_clear(columns.words()), m_chosen(columns.words()),
          m_turns(points.size() + 1)
    {
    }

    /// `rim` is a guess, and is replaced. `inside` gets all the points in the circle, of the set or not.
    Circle enclose(PointSet set, Rim& rim, PointWord* inside)
    {
        // Each step gives a larger circle, so only rounding could make it take this many.
        constexpr int mostSteps = 40;
        start(set, rim);
        Circle circle = enclosing::inOrder(m_taken);
        for (int step = 0; step < mostSteps; ++step) {
            m_columns.findInside(circle, inside, m_clear.data());
            const Point* outside = farthestOf(chooseFrom(set, inside), circle.centre);
            if (outside == nullptr) {
                return circleInTurn(set, chooseFrom(set, m_clear.data()), rim);
            }
            circle = enclosing::through(*outside, m_taken);
            m_taken.insert(m_taken.begin(), *outside);
        }
        circle = circleInTurn(set, set, rim);
        m_columns.findInside(circle, inside, m_clear.data());
        return circle;
    }

private:
    void start(PointSet set, const Rim& guess)
    {
        m_taken.clear();
        for (const std::size_t point : guess) {
            if (((set[point / 64] >> (point % 64)) & 1U) != 0) {
                m_taken.push_back(m_points[point]);
            }
        }
        for (std::size_t word = 0; m_taken.empty(); ++word) {
            if (set[word] != 0) {
                m_taken.push_back(m_points[word * 64 + static_cast<std::size_t>(std::countr_zero(set[word]))]);
            }
        }
    }

    /// The set without those in `but`. It is good until the next call.
    PointSet chooseFrom(PointSet set, const PointWord* but)
    {
        for (std::size_t word = 0; word < set.size(); ++word) {
            m_chosen[word] = set[word] & ~but[word];
        }
        return m_chosen;
    }

    [[nodiscard]] const Point* farthestOf(PointSet set, Point centre) const
    {
        const Point* farthest = nullptr;
        double most = -1;
        forEachMember(set, [&](std::size_t point) {
            const double squared = dot(m_points[point] - centre, m_points[point] - centre);
            farthest = squared > most ? &m_points[point] : farthest;
            most = std::max(most, squared);
        });
        return farthest;
    }

    /// The circle around some of a set, taken in the order that enclosingCircle has for the whole set.
    Circle circleInTurn(PointSet set, PointSet some, Rim& rim)
    {
        m_inTurn.clear();
        std::size_t members = 0;
        for (std::size_t word = 0; word < set.size(); ++word) {
            forEachMember(some.subspan(word, 1), [&](std::size_t bit) {
                const auto before = static_cast<std::size_t>(std::popcount(set[word] & ((PointWord{1} << bit) - 1)));
                m_inTurn.emplace_back(members + before, word * 64 + bit);
            });
            members += static_cast<std::size_t>(std::popcount(set[word]));
        }
        if (m_turns[members].empty()) {
            m_turns[members] = enclosing::turnsOf(members);
        }
        for (auto& entry : m_inTurn) {
            entry.first = m_turns[members][entry.first];
        }
        std::ranges::sort(m_inTurn);
        m_taken.clear();
        rim.fill(m_inTurn.front().second);
        for (const auto& [turn, point] : m_inTurn) {
            rim[m_taken.size() % rim.size()] = point;
            m_taken.push_back(m_points[point]);
        }
        return enclosing::inOrder(m_taken);
    }

    const std::vector<Point>& m_points;
    const PointColumns& m_columns;
    std::vector<PointWord> m_clear;
    std::vector<PointWord> m_chosen;
    std::vector<Point> m_taken;
    /// For each chosen point, its turn and its position.
    std::vector<std::pair<std::size_t, std::size_t>> m_inTurn;
    /// For each size of set, once it is needed.
    std::vector<std::vector<std::uint32_t>> m_turns;
};

} // namespace hitscope
