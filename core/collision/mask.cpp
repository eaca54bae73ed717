#include "core/collision/mask.h"

#include "core/collision/blend_trace.h"
#include "core/collision/box_stage.h"
#include "core/scene/solid.h"
#include "core/support/text.h"

namespace hitscope {

Answer testMask(const Query& query, std::optional<int> threshold)
{
    const Figure figureA = figureOf(query.scene, query.a);
    const Figure figureB = figureOf(query.scene, query.b);
    const auto overlap = compareBoxes(query.trace, figureA.box(), figureB.box());
    const PixelRect window = PixelRect::covering(overlap.value_or(Rect{}));
    if (window.isEmpty()) {
        return {};
    }
    if (const auto refusal = refuseLargeWindow(window)) {
        return *refusal;
    }
    const int least = threshold.value_or(query.scene.solidAlpha());
    const BitMask a = solidPixels(figureA, least, window);
    const BitMask b = solidPixels(figureB, least, window);
    BitMask both = a;
    both &= b;
    const auto common = both.bounds();
    if (query.trace != nullptr) {
        traceWindow(*query.trace, window.toRect(), "that overlap, grown to whole pixels");
        traceMasks(*query.trace, a, b);
    }
    return {.hit = common.has_value(),
            .rect = common ? std::optional(common->toRect()) : std::nullopt,
            .window = window.toRect(),
            .work = {window.area(), "pixel"},
            .scratchBytes = a.bytes() + b.bytes() + both.bytes()};
}

Method maskMethod()
{
    return {.id = "mask",
            .title = "Pixel mask",
            .summary = "Is any stage pixel solid in both? The method to ship in a game.",
            .family = Method::Family::Ours,
            .options = {solidThresholdOption()},
            .test =
                [](const Query& query, const OptionValues& values) {
                    return testMask(query, valueOr(values, "threshold", query.scene.solidAlpha()));
                },
            .solid =
                [](const Query& query, NodeId, const OptionValues& values) {
                    return SolidRule::from(valueOr(values, "threshold", query.scene.solidAlpha()));
                }};
}

} // namespace hitscope
