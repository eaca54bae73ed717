#include "core/analysis/colliders/collider_fit.h"
#include "core/analysis/method_table.h"
#include "core/analysis/motion/error_map.h"
#include "core/analysis/remedy/remedy.h"
#include "core/analysis/stopwatch.h"
#include "core/io/image/image_codec.h"
#include "core/scene/collider.h"
#include "tests/bench/workload.h"

#include <random>

// The tools that a person waits for: error maps, fitting, and every test on a large group.
namespace hitscope::bench {
namespace {

/// Two sprites of 128 px, of which B is rotated. Each has a box for the tests of bodies.
MapRequest mapRequestFor(const Method& method)
{
    MapRequest request{.method = &method};
    const auto addSprite = [&](const Bitmap& sprite, const Placement& placement) {
        const QImage image =
            viewAsQImage(sprite.texture->image()).scaled(128, 128, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        return request.scene.add(NodeId::Stage, {.content = Bitmap::of(fromQImage(image)),
                                                 .placement = placement,
                                                 .colliders = {boxCollider({16, 16, 112, 112})}});
    };
    request.pair = {addSprite(sprites(1)[0], {}),
                    addSprite(sprites(1)[1], {.position = {150.3, 90.6}, .rotation = 20, .pivot = {64, 64}})};
    return request;
}

void timeErrorMap(benchmark::State& state, const Method& method)
{
    const MapRequest request = mapRequestFor(method);
    while (state.KeepRunning()) {
        const Stopwatch mapping;
        std::optional<double> firstPicture;
        const auto map = mapShifts(
            request, {.show = [&](const ErrorMap&) { firstPicture = firstPicture.value_or(mapping.seconds()); }});
        if (!map) {
            state.SkipWithError(map.error().cause.c_str());
            return;
        }
        state.counters["first picture ms"] = firstPicture.value_or(mapping.seconds()) * 1000;
        state.counters["shifts"] = static_cast<double>(map->area().area());
    }
}

/// The baseline for a map: the method is run at one shift in 64, on one thread, and that time is multiplied up.
void timeEveryShift(benchmark::State& state, const Method& method)
{
    const MapRequest request = mapRequestFor(method);
    const PixelRect shifts = shiftsToMap(request);
    Scene scene = request.scene;
    while (state.KeepRunning()) {
        const Stopwatch sampling;
        forEachPixel({0, 0, shifts.width() / 8, shifts.height() / 8}, [&](int x, int y) {
            const Point shift = shifts.toRect().topLeft() + Point{8.0 * x + 4, 8.0 * y + 4};
            scene.edit(request.pair.b).placement = shiftedPlacement(request.scene, request.pair.b, shift);
            benchmark::DoNotOptimize(method.run(request.query(scene, {})));
        });
        state.SetIterationTime(sampling.seconds() * 64);
    }
}

void timeFit(benchmark::State& state, const Bitmap& sprite, FitOptions::Kind kind)
{
    while (state.KeepRunning()) {
        // A new texture each time, since fits and outlines are remembered.
        Scene scene;
        const NodeId id = scene.add(NodeId::Stage, {.content = Bitmap::of(sprite.texture->image())});
        benchmark::DoNotOptimize(fitColliders(scene, id, {.kind = kind}));
    }
}

/// A is 10,000 rotated sprites in a square of this side. B lies `shift` px to the right of its middle.
struct GroupCase {
    enum class Other { Sprite, Beam, Group };

    std::string name;
    double side = 0;
    Other b = Other::Sprite;
    double shift = 0;
};

InspectionRequest groupRequestFor(const GroupCase& layout)
{
    std::mt19937 random(1);
    std::uniform_real_distribution unit(0.0, 1.0);
    const SpritePair art{Bitmap::of(sprites(1)[0].texture->image()), Bitmap::of(sprites(1)[1].texture->image())};
    InspectionRequest request;
    const auto addGroup = [&](double x) {
        const NodeId group = request.scene.add(NodeId::Stage, {.placement = {.position = {x, 0}}});
        for (std::size_t i = 0; i < 10'000; ++i) {
            request.scene.add(group, {.content = art.at(i % 2),
                                      .placement = {.position = Point{unit(random), unit(random)} * layout.side,
                                                    .rotation = unit(random) * 360}});
        }
        return group;
    };
    Node single{.content = art[0], .placement = {.position = Point{0.5, 0.5} * layout.side + Point{layout.shift, 0}}};
    if (layout.b == GroupCase::Other::Beam) {
        single.content = Shape{Geometry::rect({12'000, 3})};
        single.placement.pivot = {6'000, 0};
        single.placement.rotation = 40;
    }
    request.pair = {addGroup(0), layout.b == GroupCase::Other::Group ? addGroup(layout.shift)
                                                                     : request.scene.add(NodeId::Stage, single)};
    return request;
}

/// What `hitscope test` does once the scene is loaded, with nothing remembered from an earlier run.
void timeTestOfGroup(benchmark::State& state, const GroupCase& layout, bool withEveryMethod)
{
    while (state.KeepRunning()) {
        InspectionRequest request = groupRequestFor(layout);
        for (const Method& method : methods()) {
            if (withEveryMethod || method.isDefault) {
                request.methods.push_back(&method);
            }
        }
        request.explained = request.methods;
        const Stopwatch testing;
        const Inspection inspection = inspect(request);
        std::vector<const MethodRun*> wrong;
        for (const MethodRun& run : inspection.runs) {
            if (needsRemedy(run)) {
                wrong.push_back(&run);
            }
        }
        benchmark::DoNotOptimize(findRemedies(inspection, wrong));
        state.SetIterationTime(testing.seconds());
        state.counters["wrong verdicts"] = static_cast<double>(wrong.size());
        state.counters["references refused"] = inspection.reference ? 0 : 1;
    }
}

} // namespace

void addToolBenchmarks()
{
    for (const Method& method : methods()) {
        add("error map", "hitscope", method.id, [&method](benchmark::State& state) {
            timeErrorMap(state, method);
        })->UseRealTime();
        addCounted("error map", "a run at every shift", method.id, 1, [&method](benchmark::State& state) {
            timeEveryShift(state, method);
        })->UseManualTime();
    }
    for (const std::size_t sprite : {0U, 1U}) {
        for (const auto kind : {FitOptions::Kind::Circles, FitOptions::Kind::Polygon}) {
            add("fitting circles", kind == FitOptions::Kind::Circles ? "hitscope" : "a polygon",
                sprite == 0 ? "first sprite" : "second sprite",
                [=](benchmark::State& state) { timeFit(state, sprites(1).at(sprite), kind); });
        }
    }
    using enum GroupCase::Other;
    for (const GroupCase& layout :
         {GroupCase{"scattered", 14'000}, GroupCase{"dense", 2'000}, GroupCase{"piled", 400},
          GroupCase{"piled, with the sprite beside", 400, Sprite, 330},
          GroupCase{"dense, with the sprite far off", 2'000, Sprite, 9'000},
          GroupCase{"scattered, under a beam", 14'000, Beam}, GroupCase{"two groups, mixed", 14'000, Group},
          GroupCase{"two groups, side by side", 14'000, Group, 14'700}}) {
        for (const bool withEveryMethod : {true, false}) {
            addCounted("group of 10,000", withEveryMethod ? "hitscope" : "mask alone", layout.name, 1,
                       [=](benchmark::State& state) { timeTestOfGroup(state, layout, withEveryMethod); })
                ->UseManualTime();
        }
    }
}

} // namespace hitscope::bench
