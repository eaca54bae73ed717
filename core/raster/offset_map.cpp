#include "core/raster/offset_map.h"

#include "core/raster/run_rows.h"

namespace hitscope {

PixelRect overlappingShifts(const PixelRect& a, const PixelRect& b)
{
    if (a.isEmpty() || b.isEmpty()) {
        return {};
    }
    return {a.left - b.right + 1, a.top - b.bottom + 1, a.right - b.left, a.bottom - b.top};
}

BitMask offsetMap(const BitMask& a, const BitMask& b, const PixelRect& shifts, const std::stop_token& stop)
{
    BitMask map(shifts);
    const PixelRect all = overlappingShifts(a.area(), b.area());
    if (all.intersected(shifts).isEmpty()) {
        return map;
    }
    const RunRows ofA(a);
    RunRows ofB(b);
    ofB.mirror();
    const SumTarget target{map, all.left, all.top, stop};
    if (!sumByStrands(ofA, ofB, target)) {
        sumByRows(ofA, ofB, target);
    }
    return map;
}

} // namespace hitscope
