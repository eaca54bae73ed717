#include "core/analysis/motion/error_map.h"

#include "core/analysis/diagnosis/tested.h"
#include "core/analysis/motion/moving_pair.h"
#include "core/analysis/motion/pose_batches.h"
#include "core/analysis/motion/shift_shortcuts.h"
#include "core/analysis/reference/reference.h"
#include "core/analysis/stopwatch.h"
#include "core/collision/flash/display_object.h"
#include "core/collision/mask.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

/// Adds the whole shifts at which `b` meets `a`, touching included.
void addMeetingShifts(std::optional<PixelRect>& shifts, const std::optional<Rect>& a, const std::optional<Rect>& b,
                      double slack)
{
    if (!a || !b) {
        return;
    }
    const Rect range =
        Rect{a->left - b->right, a->top - b->bottom, a->right - b->left, a->bottom - b->top}.grown(slack);
    const PixelRect whole{toPixel(std::ceil(range.left)), toPixel(std::ceil(range.top)),
                          toPixel(std::floor(range.right) + 1), toPixel(std::floor(range.bottom) + 1)};
    if (!whole.isEmpty()) {
        unite(shifts, whole);
    }
}

/// How far rounding to twips can put a moved B from where the shift says.
double twipSlack(const MapRequest& request)
{
    const Matrix parent = stageMatrix(request.scene, request.scene.parent(request.pair.b));
    const Point origin = request.scene.node(request.pair.b).placement.toMatrix().origin();
    const bool staysOnGrid = parent.isTranslation() && length(flash::toPixels(flash::toTwips(origin)) - origin) < 1e-7;
    if (staysOnGrid || request.method->family == Method::Family::Ours) {
        return 0;
    }
    if (parent.isTranslation()) {
        return 1 / flash::twipsPerPixel;
    }
    // Where positions are then cut to whole pixels, a twip can grow into a pixel.
    return 4 * (1 + parent.largestScale()) / flash::twipsPerPixel + (request.method->id == "bitmap" ? 1 : 0);
}

PixelRect shiftsToMap(const MapRequest& request)
{
    constexpr double noise = 1e-7;
    const auto [a, b] = request.pair;
    std::optional<PixelRect> shifts;
    addMeetingShifts(shifts, figureOf(request.scene, a).box(), figureOf(request.scene, b).box(), noise);
    const Query query{request.scene, a, b};
    addMeetingShifts(shifts, testedBox(*request.method, query, a, request.values),
                     testedBox(*request.method, query, b, request.values), noise + twipSlack(request));
    const std::string& id = request.method->id;
    if (id == "bounds" || id == "grid" || request.method->family == Method::Family::Published) {
        // These search Flash's boxes, which rounding can make larger than the art's.
        addMeetingShifts(shifts, flash::hitBox(request.scene, a), flash::hitBox(request.scene, b),
                         noise + twipSlack(request));
    }
    return shifts.value_or(PixelRect{});
}

Answer answerIn(const Scene& scene, const MapRequest& request, const std::stop_token& stop)
{
    return request.method->run({.scene = scene, .a = request.pair.a, .b = request.pair.b, .stop = stop},
                               request.values);
}

Error notApplicableError(const std::string& methodId, std::string reason)
{
    if (reason.ends_with('.')) {
        reason.pop_back();
    }
    return {.cause = methodId + " does not apply. " + reason};
}

void fillBlock(BitMask& mask, const PixelRect& block, bool hit)
{
    for (int y = block.top; y < std::min(block.bottom, mask.area().bottom); ++y) {
        hit ? mask.setRun(y, block.left, block.right) : mask.clearRun(y, block.left, block.right);
    }
}

/// Gives `to` the value `hit` wherever `from` has it in the block.
void copyWhere(bool hit, BitMask& to, const BitMask& from, const PixelRect& block)
{
    const PixelRect inside = block.intersected(to.area());
    for (int y = inside.top; y < inside.bottom; ++y) {
        for (int x = inside.left; x < inside.right; ++x) {
            if (from.test(x, y) == hit && to.test(x, y) != hit) {
                fillBlock(to, {x, y, x + 1, y + 1}, hit);
            }
        }
    }
}

/// Runs the method at each shift that no bracket settles.
Status runShifts(ErrorMap& map, const MapRequest& request, const MapWatch& watch)
{
    const auto judge = [&](Scene& scene, int x, int y) -> Result<PoseVerdict> {
        scene.edit(request.pair.b).placement =
            shiftedPlacement(request.scene, request.pair.b, {static_cast<double>(x), static_cast<double>(y)});
        const Answer answer = answerIn(scene, request, watch.stop);
        if (!answer.hit) {
            return notApplicableError(request.method->id, answer.reason);
        }
        return PoseVerdict{*answer.hit, map.reference.test(x, y)};
    };
    const auto record = [&](const PixelRect& block, PoseVerdict verdict) {
        // A right answer speaks only for its own side of the reference's edge. The other keeps the earlier guess.
        verdict.tested == verdict.reference ? copyWhere(verdict.tested, map.tested, map.reference, block)
                                            : fillBlock(map.tested, block, verdict.tested);
    };
    PoseBatches batches(request.scene, map, watch, {judge, record});
    const auto bracket = bracketFor(request, map.area(), watch.stop);
    if (!bracket) {
        return batches.runCoarseToFine();
    }
    map.tested &= bracket->open;
    map.tested |= bracket->hits;
    return batches.runEach(bracket->open);
}

} // namespace

MapCounts ErrorMap::counts() const
{
    BitMask both = tested;
    both &= reference;
    const std::int64_t hits = tested.count();
    const std::int64_t trueHits = both.count();
    return {hits, hits - trueHits, reference.count() - trueHits};
}

Result<ErrorMap> mapShifts(const MapRequest& request, const MapWatch& watch)
{
    if (const auto movable = checkMovable(request.scene, request.pair); !movable) {
        return movable.error();
    }
    const PixelRect shifts = shiftsToMap(request);
    if (shifts.area() > mostMapShifts) {
        return Error{.cause = "the map would hold " + formatCount(shifts.area(), "shift") + "; the limit is " +
                              formatCount(mostMapShifts, "shift")};
    }
    if (const Answer here = answerIn(request.scene, request, watch.stop); !here.hit) {
        return notApplicableError(request.method->id, here.reason);
    }
    if (shifts.isEmpty()) {
        return ErrorMap{};
    }
    const ShiftShortcut reference = pixelShortcut(request, shifts, Hidden::LeftOut, request.scene.solidAlpha());
    const ShiftShortcut shortcut = isMapReference(request) ? ShiftShortcut() : shortcutFor(request, shifts);

    const Stopwatch mapping;
    ErrorMap map{.reference = reference(watch.stop)};
    map.tested = shortcut ? shortcut(watch.stop) : map.reference;
    if (!shortcut && !isMapReference(request)) {
        if (const Status filled = runShifts(map, request, watch); !filled) {
            return filled.error();
        }
    }
    map.seconds = mapping.seconds();
    return map;
}

Result<ErrorMap> mapRotations(const MapRequest& request, const MapWatch& watch)
{
    if (const auto movable = checkMovable(request.scene, request.pair); !movable) {
        return movable.error();
    }
    const Stopwatch mapping;
    const PixelRect degrees{-180, 0, 180, 1};
    ErrorMap map{BitMask(degrees), BitMask(degrees)};
    const auto judge = [&](Scene& scene, int rotation, int) -> Result<PoseVerdict> {
        scene.edit(request.pair.b).placement = withRotation(request.scene.node(request.pair.b).placement, rotation);
        const Answer answer = answerIn(scene, request, watch.stop);
        if (!answer.hit) {
            return notApplicableError(request.method->id, answer.reason);
        }
        const Answer mask = isMapReference(request) ? answer : testMask({scene, request.pair.a, request.pair.b});
        if (!mask.hit) {
            return notApplicableError("mask", mask.reason);
        }
        return PoseVerdict{*answer.hit, *mask.hit};
    };
    const auto record = [&](const PixelRect& block, PoseVerdict verdict) {
        fillBlock(map.tested, block, verdict.tested);
        fillBlock(map.reference, block, verdict.reference);
    };
    if (const Status filled = PoseBatches(request.scene, map, watch, {judge, record}).runCoarseToFine(); !filled) {
        return filled.error();
    }
    map.seconds = mapping.seconds();
    return map;
}

std::optional<MapVerdict> judgeInPlace(const MapRequest& request, const std::stop_token& stop)
{
    const Answer tested = answerIn(request.scene, request, stop);
    const Answer mask = maskMethod().run({request.scene, request.pair.a, request.pair.b});
    if (!tested.hit || !mask.hit) {
        return std::nullopt;
    }
    MapVerdict verdict{tested.isHit(), mask.isHit()};
    if (const auto exact = referenceFor(request.scene, request.pair, stop); exact && exact->hit != verdict.mask) {
        (exact->hit ? verdict.exactArea : verdict.exactGap) = exact->hit ? exact->area : exact->gap().value_or(0);
    }
    return verdict;
}

} // namespace hitscope
