#include "ui/document/transforms.h"

#include "core/scene/tree.h"

namespace hitscope {

void moveOnStage(Scene& scene, const NodeIds& ids, Point shift)
{
    for (const NodeId id : outermost(scene, ids)) {
        if (const auto toParent = stageMatrix(scene, scene.parent(id)).inverse()) {
            Placement& placement = scene.edit(id).placement;
            placement = placement.movedBy(toParent->mapVector(shift));
        }
    }
}

void transformOnStage(Scene& scene, const NodeIds& ids, const Matrix& map)
{
    for (const NodeId id : outermost(scene, ids)) {
        if (const auto toParent = stageMatrix(scene, scene.parent(id)).inverse()) {
            const Matrix wanted = *toParent * map * stageMatrix(scene, id);
            Placement& placement = scene.edit(id).placement;
            placement = placement.matching(wanted);
        }
    }
}

std::optional<Rect> stageBoxOf(const Scene& scene, const NodeIds& ids)
{
    std::optional<Rect> box;
    for (const NodeId id : ids) {
        // A large group's own box is remembered, so one that is dragged need not be measured again.
        const Matrix toStage = stageMatrix(scene, id);
        const bool isOnlyMoved = scene.isLarge(id) && toStage.isTranslation();
        const auto own = mappedBox(scene, id, isOnlyMoved ? Matrix{} : toStage);
        unite(box, own && isOnlyMoved ? own->moved(toStage.origin()) : own);
    }
    return box;
}

double snapped(double value, double step)
{
    return tidy(std::round(value / step) * step);
}

Point snapped(Point point, double step)
{
    return {snapped(point.x, step), snapped(point.y, step)};
}

} // namespace hitscope
