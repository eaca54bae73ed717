#include "core/analysis/inspection.h"
#include "core/analysis/method_table.h"
#include "core/collision/hit_finder.h"
#include "core/io/image/image_codec.h"
#include "core/support/text.h"
#include "tests/bench/workload.h"

#include <chrono>
#include <random>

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

/// Each frame places the sprites anew, and finds every two that hit.
void timeCrowd(benchmark::State& state, std::size_t count, const ParallelFor& threads)
{
    const double side = 140 * std::sqrt(static_cast<double>(count));
    std::mt19937 random(1);
    std::uniform_real_distribution unit(0.0, 1.0);
    std::vector<Body> bodies;
    std::vector<std::vector<Matrix>> frames(20);
    for (std::size_t i = 0; i < count; ++i) {
        const Bitmap& sprite = sprites(1).at(i % 2);
        bodies.emplace_back(sprite);
        Placement at{.position = {unit(random) * side, unit(random) * side},
                     .rotation = unit(random) * 360,
                     .pivot = sprite.texture->box().centre()};
        const Point velocity{unit(random) * 8 - 4, unit(random) * 8 - 4};
        for (std::vector<Matrix>& frame : frames) {
            frame.push_back(at.toMatrix());
            at.position = at.position + velocity;
            at.rotation += 3;
        }
    }
    HitFinder finder(threads);
    std::size_t hits = 0;
    while (state.KeepRunningBatch(std::ssize(frames))) {
        for (const std::vector<Matrix>& frame : frames) {
            hits = finder.hits(bodies, frame).size();
        }
    }
    std::vector<std::optional<Rect>> boxes(count);
    std::ranges::transform(bodies, boxes.begin(), [](const Body& body) { return body.box().toRect(); });
    state.counters["boxes that each meets"] =
        2.0 * static_cast<double>(meetingBoxes(boxes).size()) / static_cast<double>(count);
    state.counters["hits"] = static_cast<double>(hits);
}

} // namespace

void addSceneBenchmarks()
{
    for (const int count : {10'000, 100'000}) {
        const std::string size = "a frame of " + formatCount(count, "sprite");
        add("crowd", "hitscope", size, [=](benchmark::State& state) {
            timeCrowd(state, count, onAllCores);
        })->UseRealTime();
        add("crowd", "one thread", size, [=](benchmark::State& state) { timeCrowd(state, count, onCallingThread); });
    }
    for (const int side : {256, 1024}) {
        for (const std::string chosen : {"bounds", "grid", "blend", "blend-original"}) {
            add("reference and causes", "hitscope", std::to_string(side) + " px, " + chosen,
                [=](benchmark::State& state) { timeExplanation(state, side, chosen); });
        }
    }
}

} // namespace hitscope::bench
