#include "core/analysis/motion/error_map.h"

#include "core/analysis/diagnosis/tested.h"
#include "core/analysis/motion/moving_pair.h"
#include "core/analysis/motion/shift_shortcuts.h"
#include "core/analysis/reference/reference.h"
#include "core/collision/flash/display_object.h"
#include "core/collision/mask.h"
#include "core/support/text.h"

#include <bit>
#include <chrono>

namespace hitscope {
namespace {

using MapClock = std::chrono::steady_clock;

double secondsSince(MapClock::time_point start)
{
    return std::chrono::duration<double>(MapClock::now() - start).count();
}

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

void copyBlock(BitMask& to, const BitMask& from, const PixelRect& block)
{
    const PixelRect inside = block.intersected(to.area());
    for (int y = inside.top; y < inside.bottom; ++y) {
        for (int x = inside.left; x < inside.right; ++x) {
            if (const bool hit = from.test(x, y); hit != to.test(x, y)) {
                fillBlock(to, {x, y, x + 1, y + 1}, hit);
            }
        }
    }
}

/// Calls `test(block)` once for each pose, which is the block's top left. Each pass halves the blocks.
Status fillCoarseToFine(ErrorMap& map, const MapWatch& watch, const std::function<Status(const PixelRect&)>& test)
{
    constexpr double secondsBetweenShows = 0.15;
    const PixelRect area = map.area();
    const int coarsest = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(area.width(), area.height()))));
    auto shown = MapClock::now();
    double done = 0;
    for (int step = coarsest; step >= 1; step /= 2) {
        for (int y = 0; y < area.height(); y += step) {
            // Every other pose of every other row was tested by an earlier pass.
            const bool halfDone = step < coarsest && y % (2 * step) == 0;
            for (int x = halfDone ? step : 0; x < area.width(); x += halfDone ? 2 * step : step) {
                Status status = test({area.left + x, area.top + y, area.left + x + step, area.top + y + step});
                if (!status || watch.stop.stop_requested()) {
                    return status;
                }
                map.progress = ++done / static_cast<double>(area.area());
                if (watch.show && secondsSince(shown) > secondsBetweenShows) {
                    watch.show(map);
                    shown = MapClock::now();
                }
            }
        }
    }
    return Done{};
}

Status fillFrom(const Answer& answer, const std::string& methodId, BitMask& mask, const PixelRect& block)
{
    if (!answer.hit) {
        return notApplicableError(methodId, answer.reason);
    }
    fillBlock(mask, block, *answer.hit);
    return Done{};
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

    const auto start = MapClock::now();
    ErrorMap map{.reference = reference(watch.stop)};
    map.tested = shortcut ? shortcut(watch.stop) : map.reference;
    if (!shortcut && !isMapReference(request)) {
        Scene scene = request.scene;
        const Status filled = fillCoarseToFine(map, watch, [&](const PixelRect& block) {
            scene.edit(request.pair.b).placement =
                shiftedPlacement(request.scene, request.pair.b, block.toRect().topLeft());
            const Answer answer = answerIn(scene, request, watch.stop);
            if (answer.hit == map.reference.test(block.left, block.top)) {
                // The block is taken to be right throughout, or every edge of the reference would show as errors.
                copyBlock(map.tested, map.reference, block);
                return Status(Done{});
            }
            return fillFrom(answer, request.method->id, map.tested, block);
        });
        if (!filled) {
            return filled.error();
        }
    }
    map.seconds = secondsSince(start);
    return map;
}

Result<ErrorMap> mapRotations(const MapRequest& request, const MapWatch& watch)
{
    if (const auto movable = checkMovable(request.scene, request.pair); !movable) {
        return movable.error();
    }
    const auto start = MapClock::now();
    const PixelRect degrees{-180, 0, 180, 1};
    ErrorMap map{BitMask(degrees), BitMask(degrees)};
    Scene scene = request.scene;
    const Status filled = fillCoarseToFine(map, watch, [&](const PixelRect& block) {
        scene.edit(request.pair.b).placement = withRotation(request.scene.node(request.pair.b).placement, block.left);
        const Answer answer = answerIn(scene, request, watch.stop);
        const Status tested = fillFrom(answer, request.method->id, map.tested, block);
        const Query query{scene, request.pair.a, request.pair.b};
        return tested ? fillFrom(isMapReference(request) ? answer : testMask(query), "mask", map.reference, block)
                      : tested;
    });
    if (!filled) {
        return filled.error();
    }
    map.seconds = secondsSince(start);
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
