#pragma once

#include "core/analysis/stopwatch.h"
#include "core/collision/body.h"
#include "core/scene/tree.h"

#include <benchmark/benchmark.h>
#include <numeric>
#include <span>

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

/// The counter that stands for a benchmark's time, if it has one.
inline constexpr const char* quickestSeconds = "quickest seconds";

/// Times `test` over the poses, round and round, and reports the share that hit. Each stretch of poses counts by its
/// quickest round, so that a burst of load on the host weighs on a slow peer no more than on a quick test.
template <class Test> void timePoses(benchmark::State& state, const std::vector<Pose>& poses, Test test)
{
    constexpr std::size_t stretch = 256;
    std::vector<double> quickest((poses.size() + stretch - 1) / stretch, std::numeric_limits<double>::infinity());
    std::int64_t hits = 0;
    while (state.KeepRunningBatch(std::ssize(poses))) {
        for (std::size_t first = 0; first < poses.size(); first += stretch) {
            const Stopwatch testing;
            for (const Pose& pose : std::span(poses).subspan(first, std::min(stretch, poses.size() - first))) {
                hits += test(pose) ? 1 : 0;
            }
            quickest[first / stretch] = std::min(quickest[first / stretch], testing.seconds());
        }
    }
    state.counters["hit share"] = static_cast<double>(hits) / static_cast<double>(state.iterations());
    state.counters[quickestSeconds] = std::reduce(quickest.begin(), quickest.end()) / static_cast<double>(poses.size());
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
