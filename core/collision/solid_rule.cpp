#include "core/collision/solid_rule.h"

namespace hitscope {

SolidRule SolidRule::box(const std::optional<Rect>& rect, const Matrix& toStage)
{
    SolidRule rule{.hidden = Hidden::Counted, .standIn = StandIn{{}, {Cause::EmptyBox}}};
    if (rect) {
        rule.standIn->figure.parts.push_back(standInPart(Geometry::rect({rect->width(), rect->height()}),
                                                         toStage * Matrix::translation(rect->topLeft())));
    }
    return rule;
}

Part standInPart(Geometry geometry, const Matrix& toStage)
{
    return {.content = Shape{std::move(geometry)}, .toStage = toStage};
}

} // namespace hitscope
