#include "core/collision/published/skinner.h"

#include "core/collision/blend.h"
#include "core/collision/box_stage.h"
#include "core/collision/flash/display_object.h"
#include "core/engines/flash/published/kept_drawings.h"

namespace hitscope {
namespace {

/// `search(window)` looks for cyan.
template <class Search> Answer runSkinner(const Query& query, Search search)
{
    const auto overlap = compareBoxes(query.trace, flash::getBounds(query.scene, query.a, NodeId::Stage),
                                      flash::getBounds(query.scene, query.b, NodeId::Stage));
    if (!overlap) {
        return {};
    }
    const Point full = sizeOf(*overlap);
    const Point size =
        query.corrected.has(Cause::ShortWindow) ? Point{std::ceil(full.x), std::ceil(full.y)} : flash::wholePixel(full);
    const Rect window = Rect::fromSize(overlap->left, overlap->top, size.x, size.y);
    if (query.trace != nullptr) {
        traceWindow(*query.trace, window, "that overlap, with its size truncated to whole pixels");
    }
    if (window.hasArea()) {
        return search(window);
    }
    if (query.trace != nullptr) {
        query.trace->beginStep(
            "The searched area holds no pixel: a miss. A literal port to ActionScript 3 throws here.");
    }
    return {.window = window};
}

MovedTest prepareSkinnerMoves(const Query& query, const OptionValues& values)
{
    const auto kept = KeptDrawings::forCyan(query, BlendOptions::from(values).tolerance);
    const auto test = [kept, player = playerFrom(values)](const Query& moved) {
        return runSkinner(moved, [&](const Rect& window) { return kept->search(moved, window, player); }).hit;
    };
    return kept ? MovedTest(test) : nullptr;
}

} // namespace

Answer testSkinner(const Query& query, int tolerance, Player player)
{
    return runSkinner(query, [&](const Rect& window) { return searchForCyan(query, window, tolerance, player); });
}

Method skinnerMethod()
{
    return {
        .id = "skinner",
        .title = "Grant Skinner's routine",
        .summary =
            "A 2005 difference blend for Flash. Its searched area starts between pixels, and its size is truncated.",
        .family = Method::Family::Published,
        .options = {toleranceOption(), playerOption()},
        .test =
            [](const Query& query, const OptionValues& values) {
                return testSkinner(query, BlendOptions::from(values).tolerance, playerFrom(values));
            },
        .solid = [](const Query&, NodeId,
                    const OptionValues& values) { return cyanRule(BlendOptions::from(values).tolerance); },
        .causes = scratchCauses | Causes{Cause::ShortWindow},
        .searchBox = flash::hitBox,
        .windowMayStray = true,
        .prepareMoves = prepareSkinnerMoves};
}

} // namespace hitscope
