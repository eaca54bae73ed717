#pragma once

#include "core/geometry/polyline.h"

#include <stop_token>

namespace hitscope {

/// Outlines that are nearer than this touch, and an overlap must be deeper.
inline constexpr double slideTolerance = 1e-7;

/// The distances along a line between `from` and `to`, without the ends.
struct SlideSpan {
    double from = 0;
    double to = 0;

    [[nodiscard]] double length() const { return to - from; }
    [[nodiscard]] bool holds(double distance) const
    {
        return distance > from + slideTolerance && distance < to - slideTolerance;
    }
};

/// What happens as one polygon set slides along a ray past another.
struct Slide {
    /// The least distance at which the two touch or overlap.
    std::optional<double> firstTouch{};
    /// A point where they then touch. Nothing if they overlap at the start.
    std::optional<Point> touchPoint{};
    /// Where they share an area, in order. The first may begin before the start.
    std::vector<SlideSpan> overlaps{};
};

/// Solved, not sampled, so no wall is too thin. The rings are filled even-odd, and those of one set must not cross.
/// `direction` has length 1. The result is incomplete if `stop` is triggered.
Slide slide(const Polylines& still, const Polylines& moving, Point direction, const std::stop_token& stop = {});

} // namespace hitscope
