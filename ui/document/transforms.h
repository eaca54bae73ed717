#pragma once

#include "core/scene/scene.h"

// Moving nodes as they are seen on the stage, whatever groups they lie in. A node inside a group of scale 0 stays.
namespace hitscope {

void moveOnStage(Scene& scene, const NodeIds& ids, Point shift);

/// Applies `map` after each node's own stage matrix.
void transformOnStage(Scene& scene, const NodeIds& ids, const Matrix& map);

/// The united stage boxes.
std::optional<Rect> stageBoxOf(const Scene& scene, const NodeIds& ids);

/// The nearest multiple of `step`.
double snapped(double value, double step);
Point snapped(Point point, double step);

} // namespace hitscope
