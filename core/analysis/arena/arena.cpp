#include "core/analysis/arena/arena.h"

#include "core/analysis/method_table.h"
#include "core/support/limits.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

/// Holds what a detector found against the pairs that really overlap.
Judgement judgementOf(PairSearch found, const IndexPairs& truth, const Poses& poses, const Detector& detector)
{
    Judgement judgement{std::move(found)};
    IndexPairs differing;
    std::ranges::set_symmetric_difference(judgement.found.hits, truth, std::back_inserter(differing));
    for (const IndexPair& pair : differing) {
        const bool overlaps = std::ranges::binary_search(truth, pair);
        const bool answered = !std::ranges::binary_search(judgement.found.unanswered, pair);
        const Verdict verdict = verdictOf(answered ? std::optional(!overlaps) : std::nullopt, overlaps);
        if (verdict == Verdict::FalsePositive) {
            judgement.falsePositives.push_back(pair);
        } else if (verdict == Verdict::FalseNegative) {
            judgement.falseNegatives.push_back(pair);
            if (detector.proximity &&
                !detector.proximity->areNeighbours(poses[pair.first].origin(), poses[pair.second].origin())) {
                judgement.lost.push_back(pair);
            }
        }
    }
    return judgement;
}

} // namespace

FrameTester::FrameTester(std::shared_ptr<const Prefabs> prefabs, std::size_t count)
    : m_prefabs(std::move(prefabs)), m_count(count), m_bodies(makeBodies(m_prefabs->solidAlpha()))
{
    m_scene.setSolidAlpha(m_prefabs->solidAlpha());
}

std::vector<Body> FrameTester::makeBodies(int threshold) const
{
    std::vector<Body> bodies;
    bodies.reserve(m_count);
    for (std::size_t i = 0; i < m_count; ++i) {
        bodies.push_back(i < m_prefabs->kinds() ? Body(m_prefabs->figure(i), threshold)
                                                : bodies[i % m_prefabs->kinds()]);
    }
    return bodies;
}

Result<PairSearch> FrameTester::detect(const Poses& poses, const Detector& detector, const std::stop_token& stop)
{
    if (const auto threshold = detector.bodyThreshold(m_scene)) {
        const bool isOther = *threshold != m_scene.solidAlpha();
        if (isOther && std::exchange(m_otherThreshold, threshold) != threshold) {
            m_otherBodies = makeBodies(*threshold);
        }
        return findPairs(isOther ? m_otherBodies : m_bodies, poses, detector.proximity, stop);
    }
    for (std::size_t i = m_scene.children(NodeId::Stage).size(); i < m_count; ++i) {
        m_prefabs->addTo(m_scene, i);
    }
    const NodeIds objects = m_scene.children(NodeId::Stage);
    for (std::size_t i = 0; i < m_count; ++i) {
        m_scene.edit(objects[i]).placement = m_prefabs->placement(i, poses[i]);
    }
    return findPairs(m_scene, objects, detector, stop);
}

Result<Judgement> FrameTester::test(const Poses& poses, const Detector& detector, const std::stop_token& stop)
{
    auto found = detect(poses, detector, stop);
    if (!found) {
        return found.error();
    }
    if (!detector.proximity && detector.bodyThreshold(m_scene) == m_scene.solidAlpha()) {
        return Judgement{std::move(*found)};
    }
    const auto truth = findPairs(m_bodies, poses, std::nullopt, stop);
    if (!truth) {
        return truth.error();
    }
    return judgementOf(std::move(*found), truth->hits, poses, detector);
}

Result<Arena> Arena::create(const ArenaSetup& setup)
{
    if (setup.count < ArenaSetup::leastCount || setup.count > ArenaSetup::mostCount ||
        !(setup.scale >= ArenaSetup::leastScale && setup.scale <= ArenaSetup::mostScale)) {
        return Error{.cause = "the count or the scale is out of range"};
    }
    const auto count = static_cast<std::size_t>(setup.count);
    auto prefabs = Prefabs::of(setup.source, setup.scale, count);
    if (!prefabs) {
        return prefabs.error();
    }
    if (const std::int64_t nodes = prefabs->nodesFor(count); nodes > limits::nodes) {
        return Error{.cause = "that many of these objects have " + formatCount(nodes, "node") + "; the limit is " +
                              formatCount(limits::nodes, "")};
    }
    Arena arena(setup, std::make_shared<const Prefabs>(std::move(*prefabs)));
    if (arena.walls().right * std::max(2.0, setup.scale) > limits::stageCoordinate) {
        return Error{.cause = "these objects are too large for that many to fit within the limit on coordinates"};
    }
    return arena;
}

Arena::Arena(const ArenaSetup& setup, const std::shared_ptr<const Prefabs>& prefabs)
    : m_crowd(static_cast<std::size_t>(setup.count), prefabs->typicalSize(), setup.spin, setup.seed),
      m_tester(prefabs, static_cast<std::size_t>(setup.count)), m_replay{prefabs}
{
}

Result<ArenaFrame> Arena::step(const Detector& detector, const std::stop_token& stop)
{
    auto frame = retest({m_frames + 1, std::make_shared<const Poses>(m_crowd.poses())}, detector, stop);
    if (!frame) {
        return frame;
    }
    m_frames = frame->number;
    m_crowd.advance(frame->judgement.found.hits, m_tester.bodies());
    m_replay.frames.push_back(frame->poses);
    if (m_replay.frames.size() > Replay::mostFrames) {
        m_replay.frames.pop_front();
    }
    return frame;
}

Result<ArenaFrame> Arena::retest(const ArenaFrame& frame, const Detector& detector, const std::stop_token& stop)
{
    auto judgement = m_tester.test(*frame.poses, detector, stop);
    if (!judgement) {
        return judgement.error();
    }
    return ArenaFrame{frame.number, frame.poses, std::move(*judgement)};
}

std::optional<WrongVerdict> Arena::confirm(const ArenaFrame& frame, const Detector& detector,
                                           const std::stop_token& stop) const
{
    const Judgement& judgement = frame.judgement;
    // False misses are rarer than false hits, so they are offered first.
    for (const IndexPairs* suspects : {&judgement.falseNegatives, &judgement.falsePositives}) {
        for (const IndexPair& suspect : *suspects) {
            if (stop.stop_requested()) {
                return std::nullopt;
            }
            WrongVerdict wrong;
            wrong.scene.setSolidAlpha(m_replay.prefabs->solidAlpha());
            const auto add = [&](std::size_t object) {
                const NodeId id = m_replay.prefabs->addTo(wrong.scene, object);
                wrong.scene.edit(id).placement = m_replay.prefabs->placement(object, (*frame.poses)[object]);
                return id;
            };
            wrong.pair = {add(suspect.first), add(suspect.second)};
            wrong.lostBy = std::ranges::binary_search(judgement.lost, suspect) ? detector.proximity : std::nullopt;
            const Query query{.scene = wrong.scene, .a = wrong.pair.a, .b = wrong.pair.b, .stop = stop};
            const std::optional<bool> hit = wrong.lostBy ? false : detector.method->run(query, detector.values).hit;
            const auto reference = referenceFor(wrong.scene, wrong.pair, stop);
            wrong.verdict = judge(hit, reference);
            if (isWrong(wrong.verdict)) {
                wrong.truth = describe(*reference);
                return wrong;
            }
        }
    }
    return std::nullopt;
}

void ArenaTotals::add(const Judgement& judgement)
{
    ++frames;
    seconds += judgement.found.seconds;
    tested += judgement.found.tested;
    hits += std::ssize(judgement.found.hits);
    falsePositives += std::ssize(judgement.falsePositives);
    falseNegatives += std::ssize(judgement.falseNegatives);
    lost += std::ssize(judgement.lost);
    unanswered += std::ssize(judgement.found.unanswered);
    if (reason.empty()) {
        reason = judgement.found.reason;
    }
}

Result<Comparison> compareMethods(const Replay& replay, const MethodSettings& settings,
                                  const std::optional<ProximityGrid>& proximity, const std::stop_token& stop,
                                  const std::function<void(const Comparison&)>& progress)
{
    if (replay.frames.empty()) {
        return Error{.cause = "there is no frame to replay"};
    }
    FrameTester tester(replay.prefabs, replay.frames.front()->size());
    const auto detectorOf = [&](const Method& method) {
        return Detector{&method, method.valuesIn(settings), proximity, /*mayUseBodies=*/false};
    };
    Comparison comparison;
    for (const Method& method : methods()) {
        comparison.push_back({&method});
        // What a method prepares once for each kind of art, as circles does, is no part of a frame's cost.
        static_cast<void>(tester.test(*replay.frames.front(), detectorOf(method), stop));
    }
    for (const auto& poses : replay.frames) {
        const auto truth = tester.test(*poses, {&methodWith(&Method::isReference)}, stop);
        if (!truth) {
            return truth.error();
        }
        for (ArenaTotals& totals : comparison) {
            const Detector detector = detectorOf(*totals.method);
            auto tested = totals.method->isReference && !proximity ? truth : tester.test(*poses, detector, stop);
            if (!tested) {
                return tested.error();
            }
            tested->found.seconds = tested->found.narrowSeconds;
            totals.add(judgementOf(std::move(tested->found), truth->found.hits, *poses, detector));
        }
        if (progress) {
            progress(comparison);
        }
    }
    return comparison;
}

} // namespace hitscope
