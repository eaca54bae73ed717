#include "core/collision/proximity.h"

namespace hitscope {

bool ProximityGrid::areNeighbours(Point first, Point second) const
{
    const Point apart = cellOf(first) - cellOf(second);
    return std::abs(apart.x) <= 1 && std::abs(apart.y) <= 1;
}

Rect ProximityGrid::neighbourhood(Point point) const
{
    const Point at = cellOf(point);
    return Rect::fromSize(at.x, at.y, 1, 1);
}

Point registrationPoint(const Node& node)
{
    return node.placement.matrix ? node.placement.matrix->origin() : node.placement.position;
}

} // namespace hitscope
