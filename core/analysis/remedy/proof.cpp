#include "core/analysis/remedy/proof.h"

#include "core/analysis/method_table.h"
#include "core/analysis/motion/moving_pair.h"
#include "core/analysis/pair_neighbourhood.h"
#include "core/collision/body.h"
#include "core/scene/neighbourhood.h"
#include "core/support/memo.h"

namespace hitscope {
namespace {

/// An object with more nodes is a level, of which only the neighbourhood matters.
constexpr std::int64_t mostNodesOfASprite = 64;
constexpr std::int64_t mostShiftsInAProof = std::int64_t{2} << 20;

std::int64_t nodesIn(const Scene& scene, NodeId object)
{
    std::int64_t count = 0;
    forEachNode(scene, object, [&](NodeId) { ++count; });
    return count;
}

Rect smallerReachOf(const Scene& scene, NodePair pair)
{
    const auto areaOf = [&](NodeId object) {
        const Rect box = stageBox(scene, object).value_or(Rect{});
        return box.width() * box.height();
    };
    return testedReachOf(scene, areaOf(pair.a) < areaOf(pair.b) ? pair.a : pair.b).value_or(Rect{});
}

/// How often one test may run, for about a tenth of a second. It goes by size and not by a clock, so that the counts
/// are the same on every machine.
double affordableRuns(const MapRequest& request)
{
    const Rect box = smallerReachOf(request.scene, request.pair);
    const auto nodes = nodesIn(request.scene, request.pair.a) + nodesIn(request.scene, request.pair.b);
    return std::clamp(1e7 / (box.width() * box.height() + 60 * static_cast<double>(nodes)), 100.0, 10'000.0);
}

/// sampledHits for a method that tests as a Body does. The two are prepared once, and only B is placed again.
BitMask sampledHitsOfBodies(const MapRequest& request, int threshold, const PixelRect& lattice, int spacing)
{
    const MovingFigures figures = movingFigures(request.scene, request.pair);
    const auto sample = [&] {
        const Body still(figures.still, threshold);
        Body moving(figures.moving, threshold);
        return maskWhere(lattice, [&](int x, int y) {
            moving.place(Matrix::translation(Point{static_cast<double>(x), static_cast<double>(y)} * spacing));
            return overlaps(still, moving);
        });
    };
    // The proof of each wrong verdict asks for the same truth.
    auto& recent = request.scene.memos().of<std::tuple<std::uint64_t, std::uint64_t, int, PixelRect, int>, BitMask>(8U);
    return *recent.get({figures.still.hash(), figures.moving.hash(), threshold, lattice, spacing}, sample);
}

/// Bit (x, y) is the answer with B moved by `spacing` times (x, y).
Result<BitMask> sampledHits(const MapRequest& request, const PixelRect& lattice, int spacing,
                            const std::stop_token& stop)
{
    if (const auto threshold = request.method->bodyThreshold(request.scene, request.values);
        threshold && lattice.area() > 1) {
        return sampledHitsOfBodies(request, *threshold, lattice, spacing);
    }
    Scene posed = request.scene;
    std::optional<Error> failure;
    BitMask hits = maskWhere(lattice, [&](int x, int y) {
        if (failure) {
            return false;
        }
        const Point shift = Point{static_cast<double>(x), static_cast<double>(y)} * spacing;
        const Placement& start = request.scene.node(request.pair.b).placement;
        posed.edit(request.pair.b).placement =
            shift == Point{} ? start : shiftedPlacement(request.scene, request.pair.b, shift);
        const Answer answer = request.method->run(request.query(posed, stop), request.values);
        if (!answer.hit || stop.stop_requested()) {
            failure = Error{.cause = answer.reason};
        }
        return answer.isHit();
    });
    return failure ? Result<BitMask>(*failure) : std::move(hits);
}

Result<BitMask> mappedHits(const MapRequest& request, const PixelRect& area, const std::stop_token& stop)
{
    const auto map = mapShifts(request, {stop});
    if (!map) {
        return map.error();
    }
    BitMask hits(area);
    map->tested.forEachRun([&](int y, int from, int to) { hits.setRun(y, from, to); });
    return hits;
}

struct ProofPlan {
    ProofScope scope{};
    /// In steps of the spacing.
    PixelRect area{0, 0, 1, 1};
    bool usesShortcuts = false;
};

/// Cuts the requests' levels down to the positions that it chooses.
ProofPlan planProof(std::vector<MapRequest>& requests)
{
    const MapRequest& first = requests.front();
    if (!checkMovable(first.scene, first.pair)) {
        return {{.isOnePose = true}};
    }
    const auto isLevel = [&](NodeId id) {
        return holdsLargeGroup(first.scene, id) || nodesIn(first.scene, id) > mostNodesOfASprite;
    };
    ProofPlan plan{{.isNearby = isLevel(first.pair.a) || isLevel(first.pair.b)}};
    const Rect size = smallerReachOf(first.scene, first.pair);
    const int reach = toPixel(std::max(size.width(), size.height()) + 16);
    std::optional<PixelRect> shifts = plan.area;
    for (MapRequest& request : requests) {
        if (plan.scope.isNearby) {
            request.scene = cutToPair(request.scene, request.pair, 2.0 * reach);
            shifts = {-reach, -reach, reach + 1, reach + 1};
        } else {
            unite(shifts, shiftsToMap(request));
        }
    }
    plan.area = *shifts;
    const double runs = affordableRuns(first);
    const auto positions = static_cast<double>(shifts->area());
    plan.usesShortcuts = !plan.scope.isNearby && shifts->area() <= mostShiftsInAProof &&
                         (positions <= runs || std::ranges::all_of(requests, isQuickToMap));
    if (!plan.usesShortcuts) {
        const double spacing = std::ceil(std::sqrt(positions / runs));
        plan.scope.spacing = toPixel(spacing);
        plan.area = {toPixel(std::ceil(shifts->left / spacing)), toPixel(std::ceil(shifts->top / spacing)),
                     toPixel(std::ceil(shifts->right / spacing)), toPixel(std::ceil(shifts->bottom / spacing))};
    }
    return plan;
}

} // namespace

std::string ProofScope::noun() const
{
    return std::string(spacing > 1 ? "sampled " : "") + (isNearby ? "nearby position" : "position");
}

Result<Proof> proveOverMaps(const std::vector<MapRequest>& requests, const Scene& meant, bool hitsHere,
                            const std::stop_token& stop)
{
    std::vector<MapRequest> all = requests;
    MapRequest truth{meant, requests.front().pair, &methodWith(&Method::isDefault)};
    const bool byOutlines = truth.method->run(truth.query(cutToPair(meant, truth.pair, 2), stop)).hit != hitsHere;
    truth.method = byOutlines ? &methodWith(&Method::isReference) : truth.method;
    all.push_back(truth);

    const ProofPlan plan = planProof(all);
    const auto hitsOf = [&](const MapRequest& request) {
        return plan.usesShortcuts ? mappedHits(request, plan.area, stop)
                                  : sampledHits(request, plan.area, plan.scope.spacing, stop);
    };
    const auto reference = hitsOf(all.back());
    if (!reference) {
        return reference.error();
    }
    Proof proof{plan.scope};
    proof.scope.byOutlines = byOutlines;
    for (std::size_t i = 0; i < requests.size() && !stop.stop_requested(); ++i) {
        auto tested = hitsOf(all[i]);
        proof.maps.push_back(tested ? std::make_shared<const ErrorMap>(ErrorMap{std::move(*tested), *reference})
                                    : nullptr);
    }
    return stop.stop_requested() ? Result<Proof>(Error{.cause = Answer::cancelled().reason}) : std::move(proof);
}

std::int64_t wrongIn(const ErrorMap& map)
{
    const MapCounts counts = map.counts();
    return counts.falsePositives + counts.falseNegatives;
}

} // namespace hitscope
