#pragma once

#include "core/analysis/arena/crowd.h"
#include "core/analysis/arena/pair_search.h"
#include "core/analysis/arena/prefabs.h"
#include "core/analysis/judge.h"

#include <deque>

namespace hitscope {

/// One frame's verdicts, held against `mask` at solidAlpha over all pairs. Lists are in ascending order.
struct Judgement {
    PairSearch found{};
    IndexPairs falsePositives{};
    /// The overlaps that the method missed or never saw. Those to which it does not apply are left out.
    IndexPairs falseNegatives{};
    /// Those of them that the proximity grid never handed on.
    IndexPairs lost{};
};

/// A wrong verdict that the exact reference confirms, as a scene of its own.
struct WrongVerdict {
    Scene scene{};
    NodePair pair{};
    Verdict verdict = Verdict::FalsePositive;
    /// The grid, if it lost the pair before the method saw it.
    std::optional<ProximityGrid> lostBy{};
    /// As describe(Contact) gives it.
    std::string truth{};
};

/// Runs detectors on `count` instances of the prefabs, in given poses. For one thread at a time.
class FrameTester {
public:
    FrameTester(std::shared_ptr<const Prefabs> prefabs, std::size_t count);

    /// Fails as findPairs does.
    Result<Judgement> test(const Poses& poses, const Detector& detector, const std::stop_token& stop = {});
    /// As they were last placed.
    [[nodiscard]] std::span<const Body> bodies() const { return m_bodies; }

private:
    [[nodiscard]] std::vector<Body> makeBodies(int threshold) const;
    Result<PairSearch> detect(const Poses& poses, const Detector& detector, const std::stop_token& stop);

    std::shared_ptr<const Prefabs> m_prefabs;
    std::size_t m_count;
    std::vector<Body> m_bodies;
    /// For `mask` with a threshold of its own.
    std::vector<Body> m_otherBodies;
    std::optional<int> m_otherThreshold;
    /// For the other methods. Filled when one is first used.
    Scene m_scene;
};

struct ArenaSetup {
    static constexpr int leastCount = 2;
    static constexpr int mostCount = 10'000;
    static constexpr double leastScale = 0.1;
    static constexpr double mostScale = 10;

    /// Its objects are repeated until there are `count`.
    Scene source{};
    int count = 60;
    /// Enlarges the objects, and not the walls, which depend on the count.
    double scale = 1;
    bool spin = true;
    std::uint32_t seed = 1;
};

struct ArenaFrame {
    /// From 1.
    std::int64_t number = 0;
    /// Where the objects were when they were tested.
    std::shared_ptr<const Poses> poses{};
    Judgement judgement{};
};

/// Frames to test again. It does not refer back to the arena.
struct Replay {
    static constexpr std::size_t mostFrames = 30;

    std::shared_ptr<const Prefabs> prefabs{};
    std::deque<std::shared_ptr<const Poses>> frames{};
};

/// Objects that bounce off the walls, and off each other when a detector says that they hit.
class Arena {
public:
    /// Fails if the source shows nothing, art is missing, or the arena would be past a limit.
    static Result<Arena> create(const ArenaSetup& setup);

    [[nodiscard]] const Rect& walls() const { return m_crowd.walls(); }
    /// The latest frames.
    [[nodiscard]] const Replay& replay() const { return m_replay; }

    /// Tests the objects where they are, and then moves them on. If it fails or is stopped, nothing moves.
    Result<ArenaFrame> step(const Detector& detector, const std::stop_token& stop = {});
    /// Tests a frame again, and moves nothing.
    Result<ArenaFrame> retest(const ArenaFrame& frame, const Detector& detector, const std::stop_token& stop = {});
    /// The first of a frame's wrong verdicts that is also wrong against `exact`.
    [[nodiscard]] std::optional<WrongVerdict> confirm(const ArenaFrame& frame, const Detector& detector,
                                                      const std::stop_token& stop = {}) const;

private:
    Arena(const ArenaSetup& setup, const std::shared_ptr<const Prefabs>& prefabs);

    Crowd m_crowd;
    FrameTester m_tester;
    Replay m_replay;
    std::int64_t m_frames = 0;
};

/// One method's sums over some frames.
struct ArenaTotals {
    const Method* method = nullptr;
    std::int64_t frames = 0;
    double seconds = 0;
    std::int64_t tested = 0;
    std::int64_t hits = 0;
    std::int64_t falsePositives = 0;
    std::int64_t falseNegatives = 0;
    std::int64_t lost = 0;
    std::int64_t unanswered = 0;
    /// Why the method did not apply, the first time.
    std::string reason{};

    void add(const Judgement& judgement);
    [[nodiscard]] double secondsPerFrame() const { return frames > 0 ? seconds / static_cast<double>(frames) : 0; }
};

using Comparison = std::vector<ArenaTotals>;

/// Tests the same frames with every method, each through Method::run, and times the narrow phase alone.
/// Verdicts are held against the exact overlap. `progress` gets the sums so far after each frame.
Result<Comparison> compareMethods(const Replay& replay, const MethodSettings& settings,
                                  const std::optional<ProximityGrid>& proximity, const std::stop_token& stop = {},
                                  const std::function<void(const Comparison&)>& progress = {});

} // namespace hitscope
