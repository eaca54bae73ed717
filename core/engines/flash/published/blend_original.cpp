#include "core/collision/published/blend_original.h"

#include "core/collision/box_stage.h"
#include "core/collision/flash/display_object.h"
#include "core/engines/flash/published/kept_drawings.h"
#include "core/scene/tree.h"

namespace hitscope {
namespace {

/// `search(window)` looks for cyan.
template <class Search> Answer runBlendOriginal(const Query& query, const BlendOptions& options, Search search)
{
    const Scene& scene = query.scene;
    if (!compareBoxes(query.trace, flash::hitBox(scene, query.a), flash::hitBox(scene, query.b))) {
        return {};
    }
    const auto boxOf = [&](NodeId id) {
        return flash::getBounds(scene, id, query.corrected.has(Cause::MixedSpaces) ? NodeId::Stage : scene.parent(id));
    };
    const auto overlap =
        intersectBoxes(query.trace, boxOf(query.a), boxOf(query.b), "Taken again, each in its own parent's space");
    if (!overlap) {
        return {.work = {2}};
    }
    const Point size = sizeOf(*overlap);
    const Rect window =
        query.corrected.has(Cause::ShortWindow)
            ? PixelRect::covering(*overlap).toRect()
            : Rect::fromSize(std::floor(overlap->left), std::floor(overlap->top), std::ceil(size.x), std::ceil(size.y));
    if (query.trace != nullptr) {
        traceWindow(*query.trace, window, "that overlap, corner rounded down and size up, read as world coordinates");
    }
    if (!options.pixels) {
        return {.hit = true, .rect = window, .window = window, .work = {2}};
    }
    return search(window);
}

MovedTest prepareBlendOriginalMoves(const Query& query, const OptionValues& values)
{
    const BlendOptions options = BlendOptions::from(values);
    const auto kept = KeptDrawings::forCyan(query, options.tolerance);
    const auto test = [kept, options, player = playerFrom(values)](const Query& moved) {
        return runBlendOriginal(moved, options, [&](const Rect& window) { return kept->search(moved, window, player); })
            .hit;
    };
    return kept ? MovedTest(test) : nullptr;
}

} // namespace

Answer testBlendOriginal(const Query& query, const BlendOptions& options, Player player)
{
    return runBlendOriginal(
        query, options, [&](const Rect& window) { return searchForCyan(query, window, options.tolerance, player); });
}

Method blendOriginalMethod()
{
    return {
        .id = "blend-original",
        .title = "Difference blend, as published",
        .summary =
            "A 2008 Flash tutorial's blend. It mixes local and world coordinates, so it can search in the wrong place.",
        .family = Method::Family::Published,
        .options = {toleranceOption(), pixelTestOption(), playerOption()},
        .test =
            [](const Query& query, const OptionValues& values) {
                return testBlendOriginal(query, BlendOptions::from(values), playerFrom(values));
            },
        .solid =
            [](const Query& query, NodeId object, const OptionValues& values) {
                const BlendOptions options = BlendOptions::from(values);
                return options.pixels ? cyanRule(options.tolerance) : SolidRule::box(stageBox(query.scene, object));
            },
        .causes = scratchCauses | Causes{Cause::MixedSpaces, Cause::ShortWindow},
        .searchBox = flash::hitBox,
        .windowMayStray = true,
        .prepareMoves = prepareBlendOriginalMoves};
}

} // namespace hitscope
