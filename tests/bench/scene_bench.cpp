#include "core/analysis/inspection.h"
#include "core/analysis/method_table.h"
#include "core/io/image_codec.h"
#include "tests/bench/workload.h"

#include <chrono>

// Work on whole scenes.
namespace hitscope::bench {
namespace {

/// What the window does after each move: the reference, the listed methods, and the causes of the chosen one.
void timeExplanation(benchmark::State& state, int side, const std::string& chosen)
{
    InspectionRequest request;
    const auto addSprite = [&](const Bitmap& sprite) {
        const QImage image =
            viewAsQImage(sprite.texture->image()).scaled(side, side, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        return request.scene.add(NodeId::Stage, {.content = Bitmap::of(fromQImage(image))});
    };
    request.pair = {addSprite(sprites(1)[0]), addSprite(sprites(1)[1])};
    request.explained = request.traced = {*findMethod(chosen)};
    for (const Method& method : methods()) {
        if (method.isListedAtFirst() || method.id == chosen) {
            request.methods.push_back(&method);
        }
    }
    // Each pose is brought to where the art is 1 px apart, so that most methods are wrong.
    std::vector<Scene> scenes;
    const Rect box = Rect::fromSize(0, 0, side, side);
    for (const Pose& pose : turnedPoses(box, box, 40)) {
        Scene scene = request.scene;
        scene.edit(request.pair.a).placement.matrix = pose[0];
        scene.edit(request.pair.b).placement.matrix = pose[1];
        if (const auto gap = referenceFor(scene, request.pair)->nearest) {
            const Point across = gap->from - gap->to;
            scene.edit(request.pair.b).placement.matrix =
                Matrix::translation(across * (1 - 1 / length(across))) * pose[1];
        }
        scenes.push_back(scene);
    }
    double wrong = 0;
    const auto inspectAll = [&] {
        double worst = 0;
        wrong = 0;
        for (const Scene& scene : scenes) {
            request.scene = scene;
            const auto start = std::chrono::steady_clock::now();
            wrong += inspect(request).find(chosen)->diagnosis ? 1 : 0;
            worst = std::max(
                worst, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        }
        return worst;
    };
    inspectAll(); // What is cached for each asset is made at the first move.
    while (state.KeepRunningBatch(std::ssize(scenes))) {
        state.counters["worst ms"] = inspectAll();
    }
    state.counters["wrong share"] = wrong / static_cast<double>(scenes.size());
}

} // namespace

void addSceneBenchmarks()
{
    for (const int side : {256, 1024}) {
        for (const std::string chosen : {"bounds", "grid", "blend", "blend-original"}) {
            add("reference and causes", "hitscope", std::to_string(side) + " px, " + chosen,
                [=](benchmark::State& state) { timeExplanation(state, side, chosen); });
        }
    }
}

} // namespace hitscope::bench
