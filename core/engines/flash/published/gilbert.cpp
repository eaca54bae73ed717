#include "core/collision/published/gilbert.h"

#include "core/collision/blend.h"
#include "core/collision/box_stage.h"
#include "core/collision/flash/display_object.h"
#include "core/engines/flash/published/kept_drawings.h"
#include "core/scene/node_path.h"
#include "core/scene/tree.h"

namespace hitscope {
namespace {

constexpr Color opaqueBlack = 0xFF000000;
constexpr int redShift = 16;
constexpr int greenShift = 8;

Color bitsOf(double tolerance)
{
    return static_cast<Color>(tolerance > 0 ? std::lround(255 * std::min(tolerance, 1.0)) : 1);
}

/// An opaque bitmap of the window, with the object's alpha in the channel at `shift`.
flash::BitmapData alphaInChannel(const Query& query, NodeId id, const flash::TwipMatrix& fromStage, const Rect& window,
                                 int shift, Color bits)
{
    const int width = toPixel(sizeOf(window).x);
    const int height = toPixel(sizeOf(window).y);
    flash::BitmapData drawn(width, height, true, 0);
    flash::draw(drawn, query.scene, id, intoWindow(fromStage * flash::concatenatedMatrix(query.scene, id), window), {},
                flash::BlendMode::Normal, qualityFor(query));
    flash::BitmapData channel(width, height, false, opaqueBlack);
    const bool asThreshold = query.corrected.has(Cause::AlphaBitmask);
    for (int i = 0; i < width * height; ++i) {
        const Color alpha = drawn.stored().at(i % width, i / width) >> 24;
        channel.setPixel32(i % width, i / width, (asThreshold && alpha >= bits ? 255 : alpha) << shift);
    }
    return channel;
}

void traceChannels(Trace& trace, Image red, const Image& merged, const Answer& answer, Color bits)
{
    const Color wanted = (bits << redShift) | (bits << greenShift);
    Image found =
        imageOver(merged.area(), [&](int x, int y) { return (merged.at(x, y) & wanted) == wanted ? 0xFF00FFFF : 0; });
    const std::int64_t matches = std::ranges::count(found.values(), 0xFF00FFFF);
    const auto add = [&](Image image, Role role, StepRange steps) {
        trace.images.push_back({std::make_shared<const Image>(std::move(image)),
                                Matrix::translation(answer.window->topLeft()), role, steps});
    };
    const std::int64_t drawA = trace.beginStep("A is drawn, and its alpha is copied to red.").from;
    add(std::move(red), Role::Window, {drawA, drawA + 1});
    add(merged, Role::Window,
        trace.beginStep("B's alpha is copied to green, and merged in by lighten: both give yellow."));
    add(std::move(found), Role::Found,
        trace.beginStep(describeFound(answer, matches,
                                      bits == 1 ? "odd in both alphas"
                                                : "set in every bit of " + std::to_string(bits) + " in both alphas")));
    trace.swatches = {
        {opaqueBlack, "neither"}, {0xFFFF0000, "A"}, {0xFF00FF00, "B"}, {0xFFFFFF00, "both"}, {0xFF00FFFF, "found"}};
}

/// With `kept`, the answer has only `hit`.
Answer testInContainer(const Query& query, const GilbertOptions& options, KeptDrawings* kept = nullptr)
{
    const Scene& scene = query.scene;
    const auto overlap =
        intersectBoxes(query.trace, flash::getBounds(scene, query.a, options.container),
                       flash::getBounds(scene, query.b, options.container),
                       options.container == NodeId::Stage ? "In the world" : "In the container's space");
    if (!overlap || !options.pixels) {
        return {.hit = overlap.has_value(), .rect = overlap};
    }
    const Point size = sizeOf(*overlap);
    const Rect window = Rect::fromSize(overlap->left, overlap->top, std::ceil(size.x), std::ceil(size.y));
    if (query.trace != nullptr) {
        traceWindow(*query.trace, window, "that overlap, with its size rounded up");
    }
    if (const auto refusal = refuseBitmapSize(window, options.player)) {
        return *refusal;
    }
    const flash::TwipMatrix fromStage =
        flash::concatenatedMatrix(scene, options.container).inverse().value_or(flash::TwipMatrix{});
    if (kept != nullptr) {
        return kept->search(query, window, options.player, fromStage);
    }
    const Color bits = bitsOf(options.tolerance);
    flash::BitmapData scratch = alphaInChannel(query, query.a, fromStage, window, redShift, bits);
    if (query.stop.stop_requested()) {
        return Answer::cancelled();
    }
    Image red = query.trace != nullptr ? scratch.stored() : Image();
    scratch.draw(alphaInChannel(query, query.b, fromStage, window, greenShift, bits), flash::BlendMode::Lighten);
    const Color wanted = (bits << redShift) | (bits << greenShift);
    Answer answer = findColor(query, scratch, window, wanted, wanted);
    answer.scratchBytes *= 4; // Each object takes two bitmaps.
    if (query.trace != nullptr) {
        traceChannels(*query.trace, std::move(red), scratch.stored(), answer, bits);
    }
    return answer;
}

Result<GilbertOptions> gilbertOptionsFrom(const Query& query, const OptionValues& values)
{
    const auto container = findNode(
        query.scene, query.corrected.has(Cause::MixedSpaces) ? "" : valueOr<std::string>(values, "container", {}));
    if (!container) {
        return container.error();
    }
    const GilbertOptions initial;
    return GilbertOptions{valueOr(values, "tolerance", initial.tolerance), valueOr(values, "pixels", initial.pixels),
                          *container, playerFrom(values)};
}

Answer runGilbert(const Query& query, const OptionValues& values)
{
    const auto options = gilbertOptionsFrom(query, values);
    return options ? testGilbert(query, *options)
                   : Answer::notApplicable("The container is unknown: " + options.error().cause);
}

AlphaSet alphasWithBits(Color bits)
{
    AlphaSet alphas;
    for (Color alpha = bits; alpha < alphas.size(); ++alpha) {
        alphas[alpha] = (alpha & bits) == bits;
    }
    return alphas;
}

MovedTest prepareGilbertMoves(const Query& query, const OptionValues& values)
{
    const auto options = gilbertOptionsFrom(query, values);
    const auto kept = options ? KeptDrawings::of(query, {}, alphasWithBits(bitsOf(options->tolerance))) : nullptr;
    if (!kept) {
        return nullptr;
    }
    return [kept, chosen = *options](const Query& moved) { return testInContainer(moved, chosen, kept.get()).hit; };
}

SolidRule gilbertRule(const Query& query, NodeId object, const OptionValues& values)
{
    const auto options = gilbertOptionsFrom(query, values);
    if (!options) {
        return {};
    }
    const Color bits = bitsOf(options->tolerance);
    if (!options->pixels || bits == 0) {
        const Matrix toStage = stageMatrix(query.scene, options->container);
        const Matrix toContainer = toStage.inverse().value_or(Matrix{}) * stageMatrix(query.scene, object);
        const auto own = mappedBox(query.scene, object, {});
        return SolidRule::box(own ? std::optional(toContainer.mapBox(*own)) : std::nullopt, toStage);
    }
    return drawnRule(query.corrected.has(Cause::AlphaBitmask) ? alphasFrom(static_cast<int>(bits))
                                                              : alphasWithBits(bits));
}

} // namespace

Answer testGilbert(const Query& query, const GilbertOptions& options)
{
    Answer answer = testInContainer(query, options);
    const Matrix toStage = flash::concatenatedMatrix(query.scene, options.container).inPixels();
    for (std::optional<Rect>* rect : {&answer.rect, &answer.window}) {
        *rect = *rect ? std::optional(toStage.mapBox(**rect)) : std::nullopt;
    }
    if (query.trace != nullptr) {
        for (TraceBox& box : query.trace->boxes) {
            box.toStage = toStage;
        }
        for (TraceImage& image : query.trace->images) {
            image.toStage = toStage * image.toStage;
        }
    }
    return answer;
}

Method gilbertMethod()
{
    return {.id = "gilbert",
            .title = "Troy Gilbert's routine",
            .summary = "A pixel test for Flash that compares alphas bit by bit: at tolerance 0, only odd alphas hit.",
            .family = Method::Family::Published,
            .options = {{.id = "tolerance",
                         .title = "Tolerance",
                         .help = "From 0 to 1. Both alphas must hold every bit of 255 times this, so it is a threshold "
                                 "only at 128/255, 192/255, 224/255 and so on.",
                         .initial = GilbertOptions().tolerance,
                         .most = 1,
                         .effect = Option::Effect::AlphaBits},
                        pixelTestOption(),
                        {.id = "container",
                         .title = "Container",
                         .help = "The path of the node in whose space the test is made. Empty is the world.",
                         .kind = Option::Kind::NodePath,
                         .initial = std::string(),
                         .remedy = std::string()},
                        playerOption()},
            .test = runGilbert,
            .solid = gilbertRule,
            .causes = scratchCauses | Causes{Cause::MixedSpaces, Cause::AlphaBitmask},
            .searchBox = flash::hitBox,
            .windowMayStray = true,
            .prepareMoves = prepareGilbertMoves};
}

} // namespace hitscope
