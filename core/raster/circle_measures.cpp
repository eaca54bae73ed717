#include "core/raster/circle_measures.h"

#include "core/geometry/rect.h"

#include <bit>
#include <limits>

// Highway compiles this file once for each instruction set, and picks the best when it is first called.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/raster/circle_measures.cpp"
#include <hwy/foreach_target.h>
// This must follow that.
#include "core/raster/lane_bits.inc"

// Products and sums are kept apart, so that every processor rounds as plain code does.
HWY_BEFORE_NAMESPACE();
namespace hitscope::HWY_NAMESPACE {

using Doubles = hn::CappedTag<double, UnionArea::bandRows>;

void findPointsInside(std::span<const double> x, const double* y, const Circle& circle, std::uint64_t* inside,
                      std::uint64_t* clear)
{
    const Doubles doubles;
    const auto centreX = hn::Set(doubles, circle.centre.x);
    const auto centreY = hn::Set(doubles, circle.centre.y);
    const auto rim = hn::Set(doubles, circle.squaredReach());
    const auto nearRim = hn::Set(doubles, circle.squaredReach() * (1 - 1e-6));
    for (std::size_t first = 0; first < x.size(); first += 64) {
        std::uint64_t insideBits = 0;
        std::uint64_t clearBits = 0;
        HWY_UNROLL(8)
        for (std::size_t i = 0; i < 64; i += hn::Lanes(doubles)) {
            const auto across = hn::Sub(hn::LoadU(doubles, x.data() + first + i), centreX);
            const auto down = hn::Sub(hn::LoadU(doubles, y + first + i), centreY);
            const auto squared = hn::Add(hn::Mul(across, across), hn::Mul(down, down));
            insideBits |= std::uint64_t{bitsOf(doubles, hn::Le(squared, rim))} << i;
            clearBits |= std::uint64_t{bitsOf(doubles, hn::Lt(squared, nearRim))} << i;
        }
        inside[first / 64] = insideBits;
        clear[first / 64] = clearBits;
    }
}

std::size_t findNearestCircle(std::span<const double> numbers, double x, double y)
{
    const Doubles doubles;
    std::size_t nearest = 0;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t first = 0; 3 * first < numbers.size(); first += hn::Lanes(doubles)) {
        const double* xs = numbers.data() + CircleColumns::placeOf(first);
        const auto across = hn::Sub(hn::Set(doubles, x), hn::LoadU(doubles, xs));
        const auto down = hn::Sub(hn::Set(doubles, y), hn::LoadU(doubles, xs + CircleColumns::groupSize));
        const auto gaps = hn::Sub(hn::Sqrt(hn::Add(hn::Mul(across, across), hn::Mul(down, down))),
                                  hn::LoadU(doubles, xs + 2 * CircleColumns::groupSize));
        const auto leastHere = hn::MinOfLanes(doubles, gaps);
        const auto lane = static_cast<std::size_t>(std::countr_zero(bitsOf(doubles, hn::Eq(gaps, leastHere))));
        nearest = hn::GetLane(leastHere) < least ? first + lane : nearest;
        least = std::min(least, hn::GetLane(leastHere));
    }
    return nearest;
}

/// Sorts a circle's chords into those of a band, of which each row has `count`. A row that it misses gets an empty one
/// at the far right.
HWY_INLINE void insertChords(const Circle& circle, int top, std::size_t count, double* starts, double* ends)
{
    const Doubles doubles;
    const auto all = [&](double value) HWY_ATTR { return hn::Set(doubles, value); };
    for (std::size_t lane = 0; lane < UnionArea::bandRows; lane += hn::Lanes(doubles)) {
        const auto rows = hn::Add(hn::Iota(doubles, 0), all(top + static_cast<int>(lane)));
        const auto apart = hn::Sub(rows, all(circle.centre.y));
        const auto half =
            hn::Sqrt(hn::Max(hn::Sub(all(circle.radius * circle.radius), hn::Mul(apart, apart)), hn::Zero(doubles)));
        const auto crosses = hn::And(hn::Ge(rows, all(circle.centre.y - circle.radius)),
                                     hn::Lt(rows, all(circle.centre.y + circle.radius)));
        auto start = hn::IfThenElse(crosses, hn::Sub(all(circle.centre.x), half), all(1e300));
        auto end = hn::IfThenElse(crosses, hn::Add(all(circle.centre.x), half), all(1e300));
        std::size_t at = lane;
        for (; at < count * UnionArea::bandRows; at += UnionArea::bandRows) {
            const auto otherStart = hn::LoadU(doubles, starts + at);
            const auto otherEnd = hn::LoadU(doubles, ends + at);
            const auto comesFirst = hn::Lt(start, otherStart);
            hn::StoreU(hn::Min(start, otherStart), doubles, starts + at);
            hn::StoreU(hn::IfThenElse(comesFirst, end, otherEnd), doubles, ends + at);
            start = hn::Max(start, otherStart);
            end = hn::IfThenElse(comesFirst, otherEnd, end);
        }
        hn::StoreU(start, doubles, starts + at);
        hn::StoreU(end, doubles, ends + at);
    }
}

/// Fills the members of a UnionArea, for the bands from row `top` on. Returns the sum of the lengths.
double measureBands(std::span<const Circle> circles, int top, std::span<std::size_t> chordsInBand, double* lengths,
                    double* ends)
{
    const Doubles doubles;
    auto sum = hn::Zero(doubles);
    for (std::size_t& count : chordsInBand) {
        const int bottom = top + static_cast<int>(UnionArea::bandRows);
        count = 0;
        for (const Circle& circle : circles) {
            if (circle.centre.y - circle.radius < bottom && top < circle.centre.y + circle.radius) {
                insertChords(circle, top, count++, lengths, ends);
            }
        }
        for (std::size_t lane = 0; lane < UnionArea::bandRows; lane += hn::Lanes(doubles)) {
            auto covered = hn::Set(doubles, std::numeric_limits<double>::lowest());
            for (std::size_t at = lane; at < count * UnionArea::bandRows; at += UnionArea::bandRows) {
                const auto from = hn::Max(hn::LoadU(doubles, lengths + at), covered);
                covered = hn::Max(hn::LoadU(doubles, ends + at), from);
                hn::StoreU(hn::Sub(covered, from), doubles, lengths + at);
                sum = hn::Add(sum, hn::Sub(covered, from));
            }
        }
        lengths += count * UnionArea::bandRows;
        top = bottom;
    }
    return hn::GetLane(hn::SumOfLanes(doubles, sum));
}

} // namespace hitscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitscope {

HWY_EXPORT(findPointsInside);
HWY_EXPORT(findNearestCircle);
HWY_EXPORT(measureBands);

// No circle contains the padding.
PointColumns::PointColumns(std::span<const Point> points)
    : m_x((points.size() + 63) / 64 * 64, std::numeric_limits<double>::quiet_NaN()), m_y(m_x)
{
    std::ranges::transform(points, m_x.begin(), &Point::x);
    std::ranges::transform(points, m_y.begin(), &Point::y);
}

void PointColumns::findInside(const Circle& circle, std::uint64_t* inside, std::uint64_t* clear) const
{
    HWY_DYNAMIC_DISPATCH(findPointsInside)(m_x, m_y.data(), circle, inside, clear);
}

void CircleColumns::assign(std::span<const Circle> circles)
{
    // The padding is too far away to be the nearest.
    m_numbers.assign((circles.size() + groupSize - 1) / groupSize * 3 * groupSize, -1e100);
    for (std::size_t i = 0; i < circles.size(); ++i) {
        m_numbers[placeOf(i)] = circles[i].centre.x;
        m_numbers[placeOf(i) + groupSize] = circles[i].centre.y;
        m_numbers[placeOf(i) + 2 * groupSize] = circles[i].radius;
    }
}

std::size_t CircleColumns::nearestTo(Point point) const
{
    return HWY_DYNAMIC_DISPATCH(findNearestCircle)(m_numbers, point.x, point.y);
}

double UnionArea::roughly(std::span<const Circle> circles)
{
    double top = std::numeric_limits<double>::max();
    double bottom = -top;
    for (const Circle& circle : circles) {
        top = std::min(top, circle.centre.y - circle.radius);
        bottom = std::max(bottom, circle.centre.y + circle.radius);
    }
    m_chordsInBand.resize(static_cast<std::size_t>(std::max(0, toPixel(bottom) - toPixel(top))) / bandRows + 1);
    m_ends.resize(std::max(m_ends.size(), circles.size() * bandRows));
    m_lengths.resize(std::max(m_lengths.size(), m_ends.size() * m_chordsInBand.size()));
    return HWY_DYNAMIC_DISPATCH(measureBands)(circles, toPixel(top), m_chordsInBand, m_lengths.data(), m_ends.data());
}

double UnionArea::exactly() const
{
    double area = 0;
    const double* band = m_lengths.data();
    for (const std::size_t count : m_chordsInBand) {
        for (std::size_t row = 0; row < bandRows; ++row) {
            for (std::size_t chord = 0; chord < count; ++chord) {
                area += band[chord * bandRows + row];
            }
        }
        band += count * bandRows;
    }
    return area;
}

} // namespace hitscope
#endif
