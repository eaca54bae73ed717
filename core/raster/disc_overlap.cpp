#include "core/raster/disc_bounds.h"

#include <bit>

// Highway compiles this file once for each instruction set, and picks the best when it is first called.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/raster/disc_overlap.cpp"
#include <hwy/foreach_target.h>
// This must follow that.
#include "core/raster/lane_bits.inc"

HWY_BEFORE_NAMESPACE();
namespace hitscope::HWY_NAMESPACE {

using DiscFloats = hn::CappedTag<float, DiscBounds::count>;
using DiscVector = hn::Vec<DiscFloats>;

/// Past any window.
constexpr float far = 0x1p40F;

/// One object's discs in stage pixels, counted from A's origin. If two inner ones meet, a pixel's sample lies
/// in the art of both. If no two outer ones meet, none does.
struct StageDiscs {
    HWY_INLINE StageDiscs(const DiscBounds& discs, const DiscPose& pose, Point origin, float rounding)
    {
        // A disc of this radius holds a sample wherever it lies.
        constexpr float sampleReach = 0.7072F;
        const DiscFloats floats;
        const auto all = [&](auto value) HWY_ATTR { return hn::Set(floats, static_cast<float>(value)); };
        const Matrix& map = pose.toStage;
        const DiscVector slack = all(rounding);
        for (std::size_t i = 0; i < DiscBounds::count; i += hn::Lanes(floats)) {
            const DiscVector localX = hn::Load(floats, discs.x.data() + i);
            const DiscVector localY = hn::Load(floats, discs.y.data() + i);
            hn::Store(hn::MulAdd(localX, all(map.a), hn::MulAdd(localY, all(map.c), all(origin.x))), floats,
                      x.data() + i);
            hn::Store(hn::MulAdd(localX, all(map.b), hn::MulAdd(localY, all(map.d), all(origin.y))), floats,
                      y.data() + i);
            hn::Store(hn::MulAdd(hn::Load(floats, discs.outer.data() + i), all(pose.mostScale), slack), floats,
                      outer.data() + i);
            const DiscVector negated = hn::NegMulAdd(hn::Load(floats, discs.inner.data() + i), all(pose.leastScale),
                                                     hn::Add(slack, all(sampleReach)));
            hn::Store(hn::IfThenElse(hn::Lt(negated, hn::Zero(floats)), negated, all(far)), floats,
                      minusInner.data() + i);
        }
    }

    alignas(64) DiscBounds::Numbers x;
    alignas(64) DiscBounds::Numbers y;
    alignas(64) DiscBounds::Numbers outer;
    /// The inner radius, negated. For a disc that is too small to hold a sample, it is `far`.
    alignas(64) DiscBounds::Numbers minusInner;
};

/// From each of a vector of centres to centre `j` of `other`.
HWY_INLINE DiscVector squaredDistances(DiscVector x, DiscVector y, const StageDiscs& other, std::size_t j)
{
    const DiscVector across = hn::Sub(x, hn::Set(DiscFloats(), other.x[j]));
    const DiscVector down = hn::Sub(y, hn::Set(DiscFloats(), other.y[j]));
    return hn::MulAdd(across, across, hn::Mul(down, down));
}

/// Bit n is set if lane n is negative.
HWY_INLINE unsigned signsOf(DiscVector lanes)
{
    const hn::RebindToSigned<DiscFloats> ints;
    return bitsOf(ints, hn::Lt(hn::BitCast(ints, lanes), hn::Zero(ints)));
}

/// The pixels of the window that hold every overlap of two outer discs. Those of B that meet any are in `meetingOfB`.
HWY_INLINE PixelRect whereOuterDiscsMeet(const StageDiscs& a, const StageDiscs& b, unsigned meetingOfB, Point origin,
                                         const PixelRect& window)
{
    const DiscFloats floats;
    float left = far;
    float top = far;
    float right = -far;
    float bottom = -far;
    for (; meetingOfB != 0; meetingOfB &= meetingOfB - 1) {
        const auto j = static_cast<std::size_t>(std::countr_zero(meetingOfB));
        unsigned meetingOfA = 0;
        for (std::size_t i = 0; i < DiscBounds::count; i += hn::Lanes(floats)) {
            const DiscVector reach = hn::Add(hn::Load(floats, a.outer.data() + i), hn::Set(floats, b.outer[j]));
            meetingOfA |= signsOf(hn::NegMulAdd(reach, reach,
                                                squaredDistances(hn::Load(floats, a.x.data() + i),
                                                                 hn::Load(floats, a.y.data() + i), b, j)))
                          << i;
        }
        for (; meetingOfA != 0; meetingOfA &= meetingOfA - 1) {
            const auto i = static_cast<std::size_t>(std::countr_zero(meetingOfA));
            left = std::min(left, std::max(a.x[i] - a.outer[i], b.x[j] - b.outer[j]));
            top = std::min(top, std::max(a.y[i] - a.outer[i], b.y[j] - b.outer[j]));
            right = std::max(right, std::min(a.x[i] + a.outer[i], b.x[j] + b.outer[j]));
            bottom = std::max(bottom, std::min(a.y[i] + a.outer[i], b.y[j] + b.outer[j]));
        }
    }
    // Pixel n has its sample at n + 0.5.
    const Point corner = origin - window.toRect().topLeft() + Point{0.5, 0.5};
    const auto columnFrom = [&](float x) {
        return window.left + static_cast<int>(std::clamp<double>(corner.x + x, 0, window.width()));
    };
    const auto rowFrom = [&](float y) {
        return window.top + static_cast<int>(std::clamp<double>(corner.y + y, 0, window.height()));
    };
    return {columnFrom(left), rowFrom(top), columnFrom(right), rowFrom(bottom)};
}

DiscVerdict compareAllDiscs(const DiscBounds& discsOfA, const DiscPose& poseOfA, const DiscBounds& discsOfB,
                            const DiscPose& poseOfB, PixelRect& window)
{
    const DiscFloats floats;
    // The boxes of the two meet, so no place is much farther out than the sum of their extents. This is well over the
    // floats' rounding of such numbers.
    const float rounding = 1e-5F * (discsOfA.extent * poseOfA.mostScale + discsOfB.extent * poseOfB.mostScale) + 1e-3F;
    const StageDiscs a(discsOfA, poseOfA, {}, rounding);
    const StageDiscs b(discsOfB, poseOfB, poseOfB.toStage.origin() - poseOfA.toStage.origin(), rounding);
    // The discs of B that meet one of A.
    unsigned outerMeeting = 0;
    unsigned innerMeeting = 0;
    for (std::size_t j = 0; j < DiscBounds::count; j += hn::Lanes(floats)) {
        const DiscVector x = hn::Load(floats, b.x.data() + j);
        const DiscVector y = hn::Load(floats, b.y.data() + j);
        const DiscVector outer = hn::Load(floats, b.outer.data() + j);
        const DiscVector minusInner = hn::Load(floats, b.minusInner.data() + j);
        // Only the signs of these count. A lane turns negative once two discs meet.
        DiscVector outerSigns = hn::Zero(floats);
        DiscVector innerSigns = hn::Zero(floats);
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < DiscBounds::count; ++i) {
            const DiscVector squared = squaredDistances(x, y, a, i);
            const DiscVector outerReach = hn::Add(outer, hn::Set(floats, a.outer[i]));
            const DiscVector minusReach = hn::Add(minusInner, hn::Set(floats, a.minusInner[i]));
            outerSigns = hn::Or(outerSigns, hn::NegMulAdd(outerReach, outerReach, squared));
            innerSigns = hn::OrAnd(innerSigns, minusReach, hn::NegMulAdd(minusReach, minusReach, squared));
        }
        outerMeeting |= signsOf(outerSigns) << j;
        innerMeeting |= signsOf(innerSigns) << j;
    }
    // Which of the two sure verdicts it is cannot be predicted, so they are told apart by arithmetic.
    const auto isAny = [](unsigned discs) { return (discs + (1U << DiscBounds::count) - 1) >> DiscBounds::count; };
    const auto verdict = static_cast<DiscVerdict>(isAny(outerMeeting) + isAny(innerMeeting));
    // Where many discs meet, as in noise, narrowing costs more than it saves.
    constexpr int fewDiscs = 5;
    if (verdict == DiscVerdict::Unsure && std::popcount(outerMeeting) <= fewDiscs) {
        window = whereOuterDiscsMeet(a, b, outerMeeting, poseOfA.toStage.origin(), window);
    }
    return verdict;
}

} // namespace hitscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitscope {

HWY_EXPORT(compareAllDiscs);

DiscVerdict compareDiscs(const DiscBounds& a, const DiscPose& poseOfA, const DiscBounds& b, const DiscPose& poseOfB,
                         PixelRect& window)
{
    return HWY_DYNAMIC_DISPATCH(compareAllDiscs)(a, poseOfA, b, poseOfB, window);
}

} // namespace hitscope
#endif
