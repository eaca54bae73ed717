#include "tests/bench/plain_scan.h"

// Highway compiles this file once for each instruction set, and picks the best when it is first called.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/bench/plain_scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hitscope::bench::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::ScalableTag<float>;

/// The alphas under a vector of pixels' centres.
HWY_INLINE auto alphasAt(const ScannedSprite& sprite, const Matrix& toLocal, hn::Vec<Floats> columns, double row)
{
    const Floats floats;
    const hn::RebindToSigned<Floats> ints;
    const auto all = [&](double value) HWY_ATTR { return hn::Set(floats, static_cast<float>(value)); };
    const auto x = hn::MulAdd(columns, all(toLocal.a), all(toLocal.c * row + toLocal.tx));
    const auto y = hn::MulAdd(columns, all(toLocal.b), all(toLocal.d * row + toLocal.ty));
    const auto inside =
        hn::RebindMask(ints, hn::And(hn::Ge(hn::Min(x, y), all(0)),
                                     hn::And(hn::Lt(x, all(sprite.area.right)), hn::Lt(y, all(sprite.area.bottom)))));
    const auto offset =
        hn::Add(hn::Mul(hn::ConvertTo(ints, y), hn::Set(ints, sprite.area.right)), hn::ConvertTo(ints, x));
    return hn::IfThenElseZero(inside,
                              hn::GatherOffset(ints, reinterpret_cast<const std::int32_t*>(sprite.alphas.data()),
                                               hn::IfThenElseZero(inside, offset)));
}

bool scanRows(const ScannedSprite& a, const Matrix& toA, const ScannedSprite& b, const Matrix& toB,
              const PixelRect& window)
{
    const Floats floats;
    const hn::RebindToSigned<Floats> ints;
    const auto lanes = hn::Iota(floats, 0.5F);
    for (int y = window.top; y < window.bottom; ++y) {
        for (int x = window.left; x < window.right; x += static_cast<int>(hn::Lanes(floats))) {
            const auto columns = hn::Add(lanes, hn::Set(floats, static_cast<float>(x)));
            const auto both = hn::And(alphasAt(a, toA, columns, y + 0.5), alphasAt(b, toB, columns, y + 0.5));
            if (!hn::AllFalse(ints, hn::TestBit(both, hn::Set(ints, 128)))) {
                return true;
            }
        }
    }
    return false;
}

} // namespace hitscope::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hitscope::bench {

HWY_EXPORT(scanRows);

bool plainScan(const ScannedSprite& a, const Matrix& toStageA, const ScannedSprite& b, const Matrix& toStageB)
{
    const auto window = intersection(toStageA.mapBox(a.area.toRect()), toStageB.mapBox(b.area.toRect()));
    return window && HWY_DYNAMIC_DISPATCH(scanRows)(a, toStageA.inverse().value(), b, toStageB.inverse().value(),
                                                    PixelRect::covering(*window));
}

} // namespace hitscope::bench
#endif
