#include "core/collision/bitmap.h"

#include "core/collision/box_stage.h"
#include "core/collision/flash/bitmap_data.h"
#include "core/collision/flash/display_object.h"
#include "core/scene/tree.h"

namespace hitscope {
namespace {

/// The image with its solid pixels made opaque and the others clear.
std::shared_ptr<const Image> ghostOf(const flash::PlacedPixels& placed)
{
    Image ghost = placed.pixels;
    for (int y = 0; y < ghost.height(); ++y) {
        for (int x = 0; x < ghost.width(); ++x) {
            ghost.at(x, y) = alphaOf(ghost.at(x, y)) >= placed.threshold ? ghost.at(x, y) | 0xFF000000 : 0;
        }
    }
    return std::make_shared<const Image>(std::move(ghost));
}

void traceBitmaps(Trace& trace, const flash::PlacedPixels& a, const flash::PlacedPixels& b, const Answer& answer)
{
    for (const auto* placed : {&a, &b}) {
        const Role role = placed == &a ? Role::A : Role::B;
        const StepRange steps = trace.beginStep((role == Role::A ? "A's image is put upright and unscaled at "
                                                                 : "B's image is put upright and unscaled at ") +
                                                describe(placed->corner) + "; it is solid from alpha " +
                                                std::to_string(placed->threshold) + ".");
        trace.images.push_back({ghostOf(*placed), Matrix::translation(placed->corner), role, steps});
    }
    if (!answer.window) {
        trace.beginStep("The upright images do not overlap: a miss.");
        return;
    }
    const StepRange steps = traceWindow(trace, *answer.window, "where the upright images overlap");
    if (!answer.point) {
        trace.beginStep("No pixel is solid in both upright images: a miss.");
        return;
    }
    const PixelRect window = PixelRect::covering(*answer.window);
    Image both(window.width(), window.height());
    for (int y = window.top; y < window.bottom; ++y) {
        for (int x = window.left; x < window.right; ++x) {
            both.at(x - window.left, y - window.top) = a.isSolid(x, y) && b.isSolid(x, y) ? 0xFF00FFFF : 0;
        }
    }
    trace.beginStep("The pixel at " + describe(*answer.point - Point{0.5, 0.5}) +
                    " is the first that is solid in both upright images: a hit.");
    trace.images.push_back({std::make_shared<const Image>(std::move(both)),
                            Matrix::translation(answer.window->topLeft()),
                            Role::Found,
                            {steps.from + 1}});
    trace.points.push_back({*answer.point, "first solid in both", {steps.from + 1}});
}

Option thresholdOption(const std::string& id, const std::string& letter)
{
    return {.id = id,
            .title = "Threshold " + letter,
            .help = "The least alpha that is solid in " + letter + "'s bitmap. At 0, clear pixels hit.",
            .kind = Option::Kind::Integer,
            .initial = static_cast<double>(BitmapThresholds().a),
            .most = 255,
            .flag = id,
            .effect = Option::Effect::Threshold};
}

BitmapThresholds thresholdsFrom(const OptionValues& values)
{
    const BitmapThresholds initial;
    return {valueOr(values, "threshold", initial.a), valueOr(values, "threshold-b", initial.b)};
}

Point cornerOnStage(const Scene& scene, NodeId id)
{
    return flash::wholePixel(flash::localToGlobal(scene, id, {}));
}

SolidRule uprightRule(const Query& query, NodeId object, const OptionValues& values)
{
    SolidRule rule = SolidRule::from(object == query.a ? thresholdsFrom(values).a : thresholdsFrom(values).b);
    rule.hidden = Hidden::Counted;
    rule.masks = SolidRule::Masks::None;
    rule.placedAt = Matrix::translation(stageMatrix(query.scene, object).origin());
    rule.roundedBy = cornerOnStage(query.scene, object) - rule.placedAt->origin();
    return rule;
}

} // namespace

Answer testBitmap(const Query& query, const BitmapThresholds& thresholds)
{
    for (const NodeId id : {query.a, query.b}) {
        const Node& node = query.scene.node(id);
        if (!std::holds_alternative<Bitmap>(node.content)) {
            return Answer::notApplicable(
                (id == query.a ? "It needs two bitmaps, and A is " : "It needs two bitmaps, and B is ") +
                std::string(node.isGroup() ? "a group; choose a bitmap inside it." : "a vector shape."));
        }
    }
    const auto place = [&](NodeId id, int threshold) {
        return flash::PlacedPixels{std::get<Bitmap>(query.scene.node(id).content).texture->image(),
                                   cornerOnStage(query.scene, id), threshold};
    };
    const flash::PlacedPixels a = place(query.a, thresholds.a);
    const flash::PlacedPixels b = place(query.b, thresholds.b);
    const flash::PixelSearch search = flash::findCommonPixel(a, b);
    Answer answer{.hit = search.found.has_value()};
    if (search.visited > 0) {
        answer.window = intersection(a.box(), b.box());
        answer.work = {search.visited, "pixel"};
    }
    if (search.found) {
        answer.point = *search.found + Point{0.5, 0.5};
    }
    if (query.trace != nullptr) {
        traceBitmaps(*query.trace, a, b, answer);
    }
    return answer;
}

Method bitmapMethod()
{
    return {.id = "bitmap",
            .title = "Bitmap test",
            .summary = "BitmapData.hitTest: compares two images pixel by pixel, and ignores their rotation and scale.",
            .family = Method::Family::Flash,
            .options = {thresholdOption("threshold", "A"), thresholdOption("threshold-b", "B")},
            .test = [](const Query& query,
                       const OptionValues& values) { return testBitmap(query, thresholdsFrom(values)); },
            .solid = uprightRule,
            .causes = {Cause::RoundedPosition, Cause::TwipRounding}};
}

} // namespace hitscope
