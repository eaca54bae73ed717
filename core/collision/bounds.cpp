#include "core/collision/bounds.h"

#include "core/collision/box_stage.h"
#include "core/collision/flash/display_object.h"
#include "core/scene/tree.h"

namespace hitscope {

Answer testBounds(const Query& query)
{
    const auto overlap =
        compareBoxes(query.trace, flash::hitBox(query.scene, query.a), flash::hitBox(query.scene, query.b));
    if (query.trace != nullptr) {
        for (TraceBox& box : query.trace->boxes) {
            box.steps = {}; // Here the boxes are the result, so they stay.
        }
    }
    return {.hit = overlap.has_value(), .rect = overlap};
}

Method boundsMethod()
{
    return {.id = "bounds",
            .title = "Bounding boxes",
            .summary = "hitTestObject: do the upright stage boxes meet?",
            .family = Method::Family::Flash,
            .test = [](const Query& query, const OptionValues&) { return testBounds(query); },
            .solid = [](const Query& query, NodeId object,
                        const OptionValues&) { return SolidRule::box(stageBox(query.scene, object)); },
            .causes = {Cause::TwipRounding}};
}

} // namespace hitscope
