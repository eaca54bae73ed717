#pragma once

#include "core/geometry/edge_index.h"
#include "core/support/result.h"

#include <memory>
#include <stdexcept>
#include <stop_token>

struct GEOSGeom_t;

namespace hitscope {

/// An operation on regions was cancelled, went past a limit, or failed.
struct RegionFailure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// While it lives, this thread's operations on regions throw a RegionFailure soon after `stop` is triggered.
class RegionInterrupt {
public:
    explicit RegionInterrupt(const std::stop_token& stop);
    ~RegionInterrupt();
    RegionInterrupt(const RegionInterrupt&) = delete;
    RegionInterrupt& operator=(const RegionInterrupt&) = delete;

private:
    std::stop_token m_outer;
};

/// What `work` returns, or the Error of the RegionFailure that it throws. It can be cancelled by `stop`.
template <class Work> Result<std::invoke_result_t<Work>> withRegions(const std::stop_token& stop, Work work)
{
    try {
        const RegionInterrupt interrupt(stop);
        return work();
    } catch (const RegionFailure& failure) {
        return Error{.cause = failure.what()};
    }
}

/// An area of the plane, with straight edges, computed by GEOS. Lines and points have no area and are dropped.
/// A Region stays on one thread; `polygons` gives a value to pass on. Any operation can throw a RegionFailure.
class Region {
public:
    Region();
    /// No ring may cross a ring or touch itself, and the polygons must not overlap.
    explicit Region(const Polygons& polygons, const Matrix& map = {});

    /// The lines may cross, and open ones are closed.
    static Region filled(const Polylines& outline, FillRule rule);
    /// Everything within `width` / 2 of the lines, short of that by at most `tolerance`.
    static Region stroked(const Polylines& lines, double width, double tolerance);
    static Region unionOf(const std::vector<Region>& regions);

    [[nodiscard]] Region intersected(const Region& other) const;
    [[nodiscard]] Region without(const Region& other) const;

    /// With fewer corners, and an outline within `tolerance` of this one. Every piece and hole stays.
    [[nodiscard]] Region simplified(double tolerance) const;
    /// Triangles on the region's own corners that make it up.
    [[nodiscard]] Polylines triangles() const;

    [[nodiscard]] bool isEmpty() const;
    [[nodiscard]] double area() const;
    [[nodiscard]] std::int64_t cornerCount() const;
    /// Without the specks that rounding leaves where edges coincide.
    [[nodiscard]] Polygons polygons() const;
    /// The shortest line from this outline to the other. Neither may be empty.
    [[nodiscard]] Edge nearestTo(const Region& other) const;
    /// The diameter of the largest circle that fits inside, to about 0.02. Any value from `enough` up may stand for
    /// a larger one.
    [[nodiscard]] double thickness(double enough) const;

private:
    explicit Region(std::shared_ptr<GEOSGeom_t> geometry);

    std::shared_ptr<GEOSGeom_t> m_geometry;
};

} // namespace hitscope
