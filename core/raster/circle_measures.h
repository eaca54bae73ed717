#pragma once

#include "core/geometry/circle.h"

// The measures that tightenCover takes at every trial, with vector instructions.
namespace hitscope {

/// Points, laid out for testing them all against a circle. A set of them has one bit for each, in words of 64.
class PointColumns {
public:
    explicit PointColumns(std::span<const Point> points);

    [[nodiscard]] std::size_t words() const { return m_x.size() / 64; }
    /// Sets `inside` to those that the circle contains, and `clear` to those of them that are clear of its rim.
    void findInside(const Circle& circle, std::uint64_t* inside, std::uint64_t* clear) const;

private:
    std::vector<double> m_x;
    std::vector<double> m_y;
};

/// Circles, laid out for measuring them all against a point.
class CircleColumns {
public:
    void assign(std::span<const Circle> circles);
    /// The first of those whose rim the point lies the least outside.
    [[nodiscard]] std::size_t nearestTo(Point point) const;

    /// A group of circles has all its x, then its y, and then its radii.
    static constexpr std::size_t groupSize = 8;
    static std::size_t placeOf(std::size_t circle) { return circle / groupSize * 3 * groupSize + circle % groupSize; }

private:
    std::vector<double> m_numbers;
};

/// The area of a union of circles, as the sum of its chords on the rows at whole y. It keeps its memory between calls.
class UnionArea {
public:
    /// Within a billionth of `exactly`, which it prepares.
    double roughly(std::span<const Circle> circles);
    /// For the last circles, summed row by row and from left to right.
    [[nodiscard]] double exactly() const;

    /// Rows are measured in bands of this many.
    static constexpr std::size_t bandRows = 8;

private:
    /// Band by band, and in each band chord by chord from the left: what the chord adds in each row.
    std::vector<double> m_lengths;
    std::vector<std::size_t> m_chordsInBand;
    /// Scratch space for the chords' right ends in one band.
    std::vector<double> m_ends;
};

} // namespace hitscope
