#include "core/collision/published/gilbert.h"

#include "core/collision/blend.h"
#include "core/collision/box_stage.h"
#include "core/collision/flash/display_object.h"
#include "core/collision/flash/draw.h"
#include "core/scene/node_path.h"

namespace hitscope {
namespace {

constexpr Color opaqueBlack = 0xFF000000;
constexpr int redShift = 16;
constexpr int greenShift = 8;

/// An opaque bitmap of the window, with the object's alpha in the channel at `shift`.
flash::BitmapData alphaInChannel(const Scene& scene, NodeId id, const flash::TwipMatrix& fromStage, const Rect& window,
                                 int shift)
{
    const int width = toPixel(sizeOf(window).x);
    const int height = toPixel(sizeOf(window).y);
    flash::BitmapData drawn(width, height, true, 0);
    flash::draw(drawn, scene, id, intoWindow(fromStage * flash::concatenatedMatrix(scene, id), window));
    flash::BitmapData channel(width, height, false, opaqueBlack);
    for (int i = 0; i < width * height; ++i) {
        channel.setPixel32(i % width, i / width, (drawn.stored().at(i % width, i / width) >> 24) << shift);
    }
    return channel;
}

void traceChannels(Trace& trace, Image red, const Image& merged, const Answer& answer, Color bits)
{
    const Color wanted = (bits << redShift) | (bits << greenShift);
    Image found(merged.width(), merged.height());
    std::int64_t matches = 0;
    for (int y = 0; y < found.height(); ++y) {
        for (int x = 0; x < found.width(); ++x) {
            if ((merged.at(x, y) & wanted) == wanted) {
                found.at(x, y) = 0xFF00FFFF;
                ++matches;
            }
        }
    }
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

Answer testInContainer(const Query& query, const GilbertOptions& options)
{
    const Scene& scene = query.scene;
    const auto overlap =
        intersectBoxes(query.trace, flash::getBounds(scene, query.a, options.container),
                       flash::getBounds(scene, query.b, options.container),
                       options.container == NodeId::Stage ? "On the stage" : "In the container's space");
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
    flash::BitmapData scratch = alphaInChannel(scene, query.a, fromStage, window, redShift);
    if (query.stop.stop_requested()) {
        return Answer::cancelled();
    }
    Image red = query.trace != nullptr ? scratch.stored() : Image();
    scratch.draw(alphaInChannel(scene, query.b, fromStage, window, greenShift), flash::BlendMode::Lighten);
    const auto bits =
        static_cast<Color>(options.tolerance > 0 ? std::lround(255 * std::min(options.tolerance, 1.0)) : 1);
    const Color wanted = (bits << redShift) | (bits << greenShift);
    Answer answer = findColor(scratch, window, wanted, wanted);
    answer.scratchBytes *= 4; // Each object takes two bitmaps.
    if (query.trace != nullptr) {
        traceChannels(*query.trace, std::move(red), scratch.stored(), answer, bits);
    }
    return answer;
}

Answer runGilbert(const Query& query, const OptionValues& values)
{
    const auto container = findNode(query.scene, valueOr<std::string>(values, "container", {}));
    if (!container) {
        return Answer::notApplicable("The container is unknown: " + container.error().cause);
    }
    const GilbertOptions initial;
    return testGilbert(query, {valueOr(values, "tolerance", initial.tolerance),
                               valueOr(values, "pixels", initial.pixels), *container, playerFrom(values)});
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
            .summary = "Puts the two alphas in red and green. Its tolerance is a bit mask: at 0, only odd alphas hit.",
            .family = Method::Family::Published,
            .options = {{.id = "tolerance",
                         .title = "Tolerance",
                         .help = "From 0 to 1. Both alphas must hold every bit of 255 times this, so it is a threshold "
                                 "only at 128/255, 192/255, 224/255 and so on.",
                         .initial = GilbertOptions().tolerance,
                         .most = 1},
                        pixelTestOption(),
                        {.id = "container",
                         .title = "Container",
                         .help = "The path of the node in whose space the test is made. Empty is the stage.",
                         .kind = Option::Kind::NodePath,
                         .initial = std::string()},
                        playerOption()},
            .test = runGilbert};
}

} // namespace hitscope
