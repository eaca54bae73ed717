#pragma once

#include "core/geometry/circle.h"
#include "core/geometry/rect.h"

#include <random>

// The search of tightenCover, working out every trial from nothing.
namespace hitscope::testing {

/// The union's area, summed over unit rows, and a small price for each circle so that none is kept for nothing.
inline double plainCostOf(const std::vector<Circle>& circles)
{
    struct Chord {
        int row;
        double from;
        double to;
    };
    std::vector<Chord> chords;
    for (const Circle& circle : circles) {
        const double radius = circle.radius + 0.6;
        for (int row = toPixel(std::ceil(circle.centre.y - radius)); row < circle.centre.y + radius; ++row) {
            const double half =
                std::sqrt(std::max(0.0, radius * radius - (row - circle.centre.y) * (row - circle.centre.y)));
            chords.push_back({row, circle.centre.x - half, circle.centre.x + half});
        }
    }
    std::sort(chords.begin(), chords.end(),
              [](const Chord& p, const Chord& q) { return p.row != q.row ? p.row < q.row : p.from < q.from; });
    double area = 0;
    for (std::size_t i = 0; i < chords.size(); ++i) {
        if (i > 0 && chords[i].row == chords[i - 1].row) {
            chords[i].from = std::max(chords[i].from, chords[i - 1].to);
            chords[i].to = std::max(chords[i].to, chords[i].from);
        }
        area += chords[i].to - chords[i].from;
    }
    return area * (1 + 0.002 * static_cast<double>(circles.size()));
}

/// Grows the circles over the points that they have lost, then shrinks each to the points that only it holds.
/// `last` is shrunk last, so it keeps what it has gained.
inline void plainRepair(std::vector<Circle>& circles, const std::vector<Point>& points, std::size_t last)
{
    std::rotate(circles.begin(), circles.begin() + static_cast<std::ptrdiff_t>(last) + 1, circles.end());
    std::vector<int> holders(points.size());
    std::vector<std::vector<std::size_t>> held(circles.size());
    for (std::size_t p = 0; p < points.size(); ++p) {
        for (std::size_t c = 0; c < circles.size(); ++c) {
            if (circles[c].contains(points[p])) {
                held[c].push_back(p);
                ++holders[p];
            }
        }
        if (holders[p] == 0) {
            const auto nearest = std::ranges::min_element(
                circles, {}, [&](const Circle& circle) { return length(points[p] - circle.centre) - circle.radius; });
            held[static_cast<std::size_t>(nearest - circles.begin())].push_back(p);
            holders[p] = 1;
        }
    }
    std::vector<Circle> repaired;
    std::vector<Point> own;
    for (const auto& indexes : held) {
        own.clear();
        for (const std::size_t p : indexes) {
            if (holders[p] == 1) {
                own.push_back(points[p]);
            }
        }
        if (!own.empty()) {
            repaired.push_back(enclosingCircle(own));
        }
        for (const std::size_t p : indexes) {
            holders[p] -= own.empty() || !repaired.back().contains(points[p]) ? 1 : 0;
        }
    }
    circles = std::move(repaired);
}

inline std::vector<Circle> plainTighterCover(std::vector<Circle> circles, const std::vector<Point>& points,
                                             std::size_t count)
{
    std::minstd_rand random;
    const auto fraction = [&] { return static_cast<double>(random() % 1024) / 1024; };
    plainRepair(circles, points, 0);
    std::vector<Circle> best = circles;
    double cost = plainCostOf(circles);
    double leastCost = cost;
    const std::size_t rounds = count == 1 ? 0 : 16000 / std::max<std::size_t>(count, 8);
    for (std::size_t round = 0; round < rounds; ++round) {
        std::vector<Circle> trial = circles;
        std::size_t changed = random() % trial.size();
        const Circle old = trial[changed];
        if (random() % 3 != 0) {
            const double reach = (old.radius + 2) * fraction() * 0.6;
            trial[changed] = {old.centre + Point{fraction() - 0.5, fraction() - 0.5} * reach,
                              std::max(0.0, old.radius + (fraction() - 0.5) * reach)};
        } else {
            if (trial.size() < count) {
                changed = trial.size();
                trial.emplace_back();
            }
            trial[changed] = {points[random() % points.size()], (old.radius + 1) * fraction()};
        }
        plainRepair(trial, points, changed);
        // Slightly worse trials are taken at first, to get out of dead ends.
        const double trialCost = plainCostOf(trial);
        if (trialCost < cost * (1 + 0.012 * static_cast<double>(rounds - round) / static_cast<double>(rounds))) {
            circles = std::move(trial);
            cost = trialCost;
            best = cost < leastCost ? circles : best;
            leastCost = std::min(leastCost, cost);
        }
    }
    return best;
}

} // namespace hitscope::testing
