#pragma once

#include "core/collision/body.h"
#include "core/scene/tree.h"

#include <benchmark/benchmark.h>

// The sprites and poses that every benchmark and its peer work on, and the tally of their answers.
namespace hitscope::bench {

using SpritePair = std::array<Bitmap, 2>;
/// Local space to stage space, for each of the two.
using Pose = std::array<Matrix, 2>;

inline constexpr std::array zooms{1, 4, 10};
inline constexpr int threshold = Scene::defaultSolidAlpha;

/// Two public ships if ../shared is there, else the project's own art, enlarged with smoothing.
const SpritePair& sprites(int zoom);
std::string spriteNames();
Bitmap paintedBitmap(int width, int height, const std::function<bool(int, int)>& isSolid);

/// Ground of 16 px tiles from the tenth row down, with a low wall every 23 columns, and a 32 px player just above it.
struct Level {
    Scene scene;
    NodePair pair{};
};
Level tileLevel(int columns, int rows);

/// Seeded poses at which the two figures' boxes overlap. Moved ones lie on whole pixels, with the first at the origin.
std::vector<Pose> turnedPoses(const Rect& boxA, const Rect& boxB, std::size_t count = 4096);
std::vector<Pose> movedPoses(const SpritePair& pair, std::size_t count = 4096);

/// Times `test` over the poses, round and round, and reports the share that hit.
template <class Test> void timePoses(benchmark::State& state, const std::vector<Pose>& poses, Test test)
{
    std::int64_t hits = 0;
    while (state.KeepRunningBatch(std::ssize(poses))) {
        for (const Pose& pose : poses) {
            hits += test(pose) ? 1 : 0;
        }
    }
    state.counters["hit share"] = static_cast<double>(hits) / static_cast<double>(state.iterations());
}

/// Adds a benchmark, named GROUP/SUBJECT/SIZE. In the summary, each subject stands against the group's "hitscope".
benchmark::internal::Benchmark* add(const std::string& group, const std::string& subject, const std::string& size,
                                    std::function<void(benchmark::State&)> run);
/// The same, for work that is too long to repeat until a time is up.
benchmark::internal::Benchmark* addCounted(const std::string& group, const std::string& subject,
                                           const std::string& size, int iterations,
                                           std::function<void(benchmark::State&)> run);

void addPairBenchmarks();
void addPygameBenchmarks();
void addHardCaseBenchmarks();
void addSceneBenchmarks();
void addToolBenchmarks();
void addLevelBenchmarks();
void addEditorBenchmarks();
void addRecordingBenchmarks();
void addProbeBenchmarks();

} // namespace hitscope::bench
