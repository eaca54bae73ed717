#include "core/analysis/reference/geos.h"

#include "core/analysis/reference/region.h"

namespace hitscope::geos {
namespace {

struct ThreadState {
    ThreadState()
    {
        // GEOS's own interrupt flag is shared by all threads. An exception from its callback ends only this one's work.
        [[maybe_unused]] static const auto replaced = GEOS_interruptRegisterCallback([] {
            if (stopToken().stop_requested()) {
                throw RegionFailure("cancelled");
            }
        });
        GEOSContext_setErrorMessageHandler_r(
            handle, [](const char* message, void* state) { static_cast<ThreadState*>(state)->lastError = message; },
            this);
    }
    ~ThreadState() { GEOS_finish_r(handle); }
    ThreadState(const ThreadState&) = delete;
    ThreadState& operator=(const ThreadState&) = delete;

    GEOSContextHandle_t handle = GEOS_init_r();
    std::string lastError;
    std::stop_token stop;
};

ThreadState& threadState()
{
    thread_local ThreadState state;
    return state;
}

/// With the first point repeated at the end of a closed line.
GEOSCoordSequence* sequenceOf(const std::vector<Point>& points, bool closed, const Matrix& map)
{
    const std::size_t count = points.size() + (closed ? 1 : 0);
    std::vector<double> numbers;
    numbers.reserve(2 * count);
    for (std::size_t i = 0; i < count; ++i) {
        const Point point = map.map(points[i < points.size() ? i : 0]);
        numbers.insert(numbers.end(), {point.x, point.y});
    }
    GEOSCoordSequence* sequence =
        GEOSCoordSeq_copyFromBuffer_r(context(), numbers.data(), static_cast<unsigned>(count), 0, 0);
    check(sequence);
    return sequence;
}

std::vector<GEOSGeometry*> released(std::vector<Owned> parts)
{
    std::vector<GEOSGeometry*> raw(parts.size());
    std::ranges::transform(parts, raw.begin(), [](Owned& part) { return part.release(); });
    return raw;
}

} // namespace

GEOSContextHandle_t context()
{
    return threadState().handle;
}

std::stop_token& stopToken()
{
    return threadState().stop;
}

void check(const void* result)
{
    if (stopToken().stop_requested()) {
        throw RegionFailure("The test was cancelled.");
    }
    if (result == nullptr) {
        throw RegionFailure("The polygon library failed: " + threadState().lastError);
    }
}

Owned own(GEOSGeometry* result)
{
    Owned owned(result);
    check(result);
    return owned;
}

Owned lineOf(const Polyline& line)
{
    return own(GEOSGeom_createLineString_r(context(), sequenceOf(line.points, line.closed, {})));
}

Owned polygonOf(const Polylines& rings, const Matrix& map)
{
    std::vector<Owned> made;
    for (const Polyline& ring : rings) {
        made.push_back(own(GEOSGeom_createLinearRing_r(context(), sequenceOf(ring.points, true, map))));
    }
    std::vector<GEOSGeometry*> raw = released(std::move(made));
    return own(GEOSGeom_createPolygon_r(context(), raw.front(), raw.data() + 1, static_cast<unsigned>(raw.size() - 1)));
}

Owned collect(int type, std::vector<Owned> parts)
{
    std::vector<GEOSGeometry*> raw = released(std::move(parts));
    return own(GEOSGeom_createCollection_r(context(), type, raw.data(), static_cast<unsigned>(raw.size())));
}

std::vector<const GEOSGeometry*> polygonsIn(const GEOSGeometry* geometry)
{
    const int type = GEOSGeomTypeId_r(context(), geometry);
    if (type == GEOS_POLYGON && GEOSisEmpty_r(context(), geometry) == 0) {
        return {geometry};
    }
    std::vector<const GEOSGeometry*> found;
    if (type == GEOS_MULTIPOLYGON || type == GEOS_GEOMETRYCOLLECTION) {
        for (int i = 0; i < GEOSGetNumGeometries_r(context(), geometry); ++i) {
            const auto inside = polygonsIn(GEOSGetGeometryN_r(context(), geometry, i));
            found.insert(found.end(), inside.begin(), inside.end());
        }
    }
    return found;
}

Polylines ringsOf(const GEOSGeometry* polygon)
{
    Polylines rings;
    for (int i = -1; i < GEOSGetNumInteriorRings_r(context(), polygon); ++i) {
        const GEOSGeometry* ring =
            i < 0 ? GEOSGetExteriorRing_r(context(), polygon) : GEOSGetInteriorRingN_r(context(), polygon, i);
        rings.push_back({pointsOf(GEOSGeom_getCoordSeq_r(context(), ring)), true});
        rings.back().points.pop_back();
    }
    return rings;
}

std::vector<Point> pointsOf(const GEOSCoordSequence* sequence)
{
    GEOSContextHandle_t handle = context();
    unsigned count = 0;
    GEOSCoordSeq_getSize_r(handle, sequence, &count);
    std::vector<Point> points(count);
    for (unsigned i = 0; i < count; ++i) {
        GEOSCoordSeq_getXY_r(handle, sequence, i, &points[i].x, &points[i].y);
    }
    return points;
}

double areaOf(const GEOSGeometry* geometry)
{
    double area = 0;
    GEOSArea_r(context(), geometry, &area);
    return area;
}

double lengthOf(const GEOSGeometry* geometry)
{
    double total = 0;
    GEOSLength_r(context(), geometry, &total);
    return total;
}

} // namespace hitscope::geos
