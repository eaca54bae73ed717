#pragma once

#include "core/geometry/path.h"

#include <QPainterPath>

namespace hitscope {

inline QPointF toQt(Point point)
{
    return {point.x, point.y};
}

/// A subpath without length gets a trace of one, so that its caps are drawn.
QPainterPath toQt(const Path& path, FillRule rule);

} // namespace hitscope
