#include "app/inputs.h"
#include "app/progress.h"
#include "core/analysis/colliders/body_frames.h"
#include "core/analysis/colliders/collider_fit.h"
#include "core/analysis/reference/reference.h"
#include "core/io/collider_export.h"
#include "core/io/godot/godot_write.h"
#include "core/scene/node_path.h"
#include "core/scene/sprite_edits.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

FitOptions fitOptionsFrom(const Arguments& arguments)
{
    arguments.require("as");
    const auto* kind = std::ranges::find(fitKindNames, arguments.text("as").toStdString());
    if (kind == fitKindNames.end()) {
        refuse("--as", "expected box, circles, capsule, hull or polygon, not \"" + arguments.text("as") + "\"");
    }
    FitOptions options{static_cast<FitOptions::Kind>(kind - fitKindNames.begin())};
    options.circles = arguments.integer("circles", options.circles, 1, 256);
    options.error = arguments.number("error", options.error, 0, 1e6);
    options.mostCorners = arguments.integer("convex", 0, 3, 1000);
    options.leastWidth = arguments.number("min-width", options.leastWidth, 0, 1e4);
    options.isBest = arguments.has("best");
    if (options.isBest && !options.hasBestFit()) {
        refuse("--best", "it applies to a box, a circle or a capsule");
    }
    if (arguments.has("min-width") && options.mostCorners == 0) {
        refuse("--min-width", "it applies to convex pieces, so add --convex 8");
    }
    return options;
}

std::string describeFit(const FitError& error)
{
    return "adds " + formatMeasure(error.addedArea) + " px², leaves out " + formatMeasure(error.leftOutArea) + " px²";
}

Json areasOf(const FitError& error)
{
    return {{"artArea", tidy(error.artArea)},
            {"addedArea", tidy(error.addedArea)},
            {"leftOutArea", tidy(error.leftOutArea)}};
}

Json fitOne(const Arguments& arguments, Scene& scene, NodeId id, Report& report)
{
    const std::string path = pathOf(scene, id);
    const QString file = arguments.text("FILE");
    const QString place = QString::fromStdString(path);
    const std::vector<Node> colliders = accept(fitColliders(scene, id, fitOptionsFrom(arguments)), file, place);
    const FitError error = accept(measureFit(scene, id, colliders), file, place);
    const Json shapes = accept(withRegions({}, [&] { return collidersToJson(colliders); }), file, place);
    if (colliders.empty()) {
        report.warn(
            Error{file.toStdString(), path,
                  "nothing is solid at alpha " + std::to_string(scene.solidAlpha()) + ", so there is nothing to fit"}
                .message());
    }
    applyFit(scene, usualColliderScopeOf(scene, id), colliders);
    report.addLine((path.empty() ? "/" : path) + ": " + formatCount(std::ssize(colliders), "shape") + " for " +
                   formatMeasure(error.artArea) + " px² of art; " + describeFit(error));
    for (const Json& shape : arguments.has("each") ? Json::array() : shapes) {
        report.addLine("  " + shape.dump());
    }
    Json fit{{"node", path}, {"shapes", shapes}};
    fit.update(areasOf(error));
    return fit;
}

/// One set of colliders for the animation or the sprite of the frame that a node shows.
void fitAcross(const Arguments& arguments, Scene& scene, NodeId node, Report& report)
{
    const QString across = arguments.text("across");
    if ((across != "animation" && across != "sprite") || arguments.has("each")) {
        refuse("--across", "expected animation or sprite, and no --each");
    }
    const NodeIds& children = scene.children(node);
    const NodeId holder = frameHolderOf(scene, node).value_or(children.empty() ? node : children.front());
    const FrameRef shown = scene.node(holder).shows;
    if (!shown) {
        refuse("NODE", "it shows no sprite; open an atlas, or a sheet with --cell");
    }
    ColliderScope scope = ColliderScope::ofSprite(shown.sprite);
    if (across == "animation") {
        const std::vector<std::size_t> animations = scene.sprite(shown.sprite).animationsOf(shown.frame);
        if (animations.empty()) {
            refuse("NODE", "its frame is in no animation");
        }
        scope = ColliderScope::ofAnimation(shown.sprite, animations.front());
    }
    const QString file = arguments.text("FILE");
    const FrameIndices frames = framesIn(scene, scope);
    std::vector<FrameRef> worn = framesWornBy(scene, node);
    const bool isBody = !worn.empty();
    std::erase_if(worn, [&](FrameRef frame) { return std::ranges::count(frames, frame.frame) == 0; });
    const auto colliders = accept(isBody ? fitBodyAcrossFrames(scene, node, worn, fitOptionsFrom(arguments))
                                         : fitAcrossFrames(scene, shown.sprite, frames, fitOptionsFrom(arguments)),
                                  file);
    applyFit(scene, isBody ? ColliderScope::ofNode(node) : scope, colliders);
    report.json = {{"shapes", accept(withRegions({}, [&] { return collidersToJson(colliders); }), file)},
                   {"frames", Json::array()}};
    report.addLine(formatCount(std::ssize(colliders), "shape") + " for " +
                   formatCount(isBody ? std::ssize(worn) : std::ssize(frames), "frame") + ":");
    for (const Json& shape : report.json["shapes"]) {
        report.addLine("  " + shape.dump());
    }
    report.addLine("The frames, worst fitting first:");
    for (const FrameFit& fit : accept(isBody ? rankFramesOfBody(scene, node) : rankFrames(scene, shown.sprite), file)) {
        if (std::ranges::count(frames, fit.frame) > 0) {
            const std::string& name = scene.sprite(shown.sprite).frames.at(fit.frame).name;
            report.addLine("  " + name + ": " + describeFit(fit.error));
            report.json["frames"].push_back(areasOf(fit.error));
            report.json["frames"].back()["frame"] = name;
        }
    }
}

void runFit(const Arguments& arguments, Report& report)
{
    fitOptionsFrom(arguments);
    SceneFile file = loadFile(arguments.text("FILE"), report);
    // Writing back to Godot needs its tile types.
    if (!arguments.has("across") && !comesFromGodot(file.scene)) {
        file = withImportedSpritesResolved(std::move(file));
    }
    const NodeId node = nodeArgument(arguments, file.scene, "NODE");
    if (arguments.has("across")) {
        fitAcross(arguments, file.scene, node, report);
    } else if (arguments.has("each")) {
        const NodeIds children = file.scene.children(node);
        if (children.empty()) {
            refuse("--each", "the node has no children");
        }
        Json fits = Json::array();
        ProgressLine progress("Fitting");
        for (const NodeId child : children) {
            progress.show(static_cast<double>(fits.size()) / static_cast<double>(children.size()));
            fits.push_back(fitOne(arguments, file.scene, child, report));
        }
        report.json["fits"] = fits;
    } else if (node == NodeId::Stage && arguments.has("output")) {
        refuse("NODE", "the scene's root cannot keep colliders; name a node, or add --each");
    } else {
        report.json = fitOne(arguments, file.scene, node, report);
    }
    report.json["as"] = arguments.text("as").toStdString();
    if (arguments.has("output")) {
        writeOutput(arguments, file.scene, formatScene(file, arguments.text("output")), report);
    }
}

} // namespace

Subcommand fitCommand()
{
    return {
        .name = "fit",
        .summary = "Fit colliders to a node's solid art, in its local space.",
        .operands = {"FILE", "NODE"},
        .flags =
            {{"as", "KIND", "box, circles, capsule, hull or polygon. Required."},
             {"circles", "N", "The most circles. The default is 8."},
             {"error", "PX", "How far a polygon may stray from the art. The default is 1."},
             {"convex", "N", "Split a hull or polygon into convex pieces of at most N corners; 8 suits Box2D."},
             {"min-width", "PX", "No convex piece is thinner. The default, 0.7, suits Box2D 3 at 32 px to a metre."},
             {"best",
              {},
              "The box, circle or capsule that adds and leaves out the least, in place of one that covers the art."},
             {"across", "SCOPE", "One fit for all frames of NODE's animation or sprite, which it ranks."},
             {"each", {}, "Fit each child of NODE. With NODE as /, that is every animation frame of an atlas."},
             {"output", "SCENE", "Save a scene that has these colliders.", "o"}},
        .run = runFit};
}

} // namespace hitscope
