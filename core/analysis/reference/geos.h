#pragma once

#include "core/geometry/polyline.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>
#include <memory>
#include <stop_token>

// GEOS's C API with owning pointers, and failures thrown as RegionFailure. Only for use inside hitscope::analysis.
namespace hitscope::geos {

/// This thread's.
GEOSContextHandle_t context();
/// What ends this thread's operations early.
std::stop_token& stopToken();

struct Destroy {
    void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(context(), geometry); }
};
using Owned = std::unique_ptr<GEOSGeometry, Destroy>;

/// Throws if `result` is null, which is how GEOS fails.
void check(const void* result);
Owned own(GEOSGeometry* result);

Owned lineOf(const Polyline& line);
Owned polygonOf(const Polylines& rings, const Matrix& map = {});
/// `type` is GEOS_MULTIPOLYGON or another kind of collection.
Owned collect(int type, std::vector<Owned> parts);

/// The polygons in a geometry, at any depth.
std::vector<const GEOSGeometry*> polygonsIn(const GEOSGeometry* geometry);
Polylines ringsOf(const GEOSGeometry* polygon);
std::vector<Point> pointsOf(const GEOSCoordSequence* sequence);
double areaOf(const GEOSGeometry* geometry);
double lengthOf(const GEOSGeometry* geometry);

} // namespace hitscope::geos
