#include "core/analysis/motion/error_map.h"

#include "core/analysis/colliders/placed_collider.h"
#include "core/analysis/diagnosis/tested.h"
#include "core/analysis/method_table.h"
#include "core/analysis/motion/moving_pair.h"
#include "core/analysis/motion/pose_batches.h"
#include "core/analysis/stopwatch.h"
#include "core/raster/offset_map.h"
#include "core/raster/scan_convert.h"
#include "core/scene/solid.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

/// What rasters can tell about two regions at many shifts. At any shift in neither mask, they do not overlap.
struct ShiftBracket {
    BitMask hits;
    /// A thin band along the edge of contact, where only the polygons can decide.
    BitMask open;
};

/// A region on a grid of cells that divide the stage's pixels, counted from the corner of its `box`.
struct RegionCells {
    PixelRect box;
    /// The cells that lie wholly inside it, and all that it may touch.
    BitMask inner;
    BitMask outer;
};

RegionCells cellsOf(const Polygons& polygons, int cellsInAPixel)
{
    const PixelRect pixels = PixelRect::covering(boundsOf(polygons).value_or(Rect{}));
    const Polylines rings = allRingsOf(polygons);
    const Matrix toCells =
        Matrix::scaling(cellsInAPixel, cellsInAPixel) * Matrix::translation(-pixels.toRect().topLeft());
    const PixelLattice lattice = PixelLattice::of(toCells).value();
    const PixelRect area{-1, -1, pixels.width() * cellsInAPixel + 1, pixels.height() * cellsInAPixel + 1};
    RegionCells cells{pixels, BitMask(area), BitMask(area)};
    scanFill(cells.inner, lattice, rings, FillRule::EvenOdd);
    // An edge that crosses a cell comes within half its diagonal of the centre.
    scanStroke(cells.outer, lattice, rings, 1.5 / cellsInAPixel);
    cells.outer.forEachRun([&](int y, int from, int to) { cells.inner.clearRun(y, from, to); });
    cells.outer |= cells.inner;
    return cells;
}

/// For `b` moved by each of the whole-pixel `shifts`. Fails if an outline is past its limit, or `stop` is triggered.
Result<ShiftBracket> bracketShifts(const SolidArt& a, const SolidArt& b, const PixelRect& shifts,
                                   const std::stop_token& stop)
{
    const auto outlines = withRegions(stop, [&] { return std::array{regionOf(a).polygons(), regionOf(b).polygons()}; });
    if (!outlines) {
        return outlines.error();
    }
    ShiftBracket bracket{BitMask(shifts), BitMask(shifts)};
    if ((*outlines)[0].empty() || (*outlines)[1].empty()) {
        return bracket;
    }
    constexpr double mostCellShifts = 64 << 20;
    const int fine = std::clamp(toPixel(std::sqrt(mostCellShifts / static_cast<double>(shifts.area()))), 1, 8);
    const RegionCells ofA = cellsOf((*outlines)[0], fine);
    const RegionCells ofB = cellsOf((*outlines)[1], fine);
    const BitMask sure = offsetMap(ofA.inner, ofB.inner, overlappingShifts(ofA.inner.area(), ofB.inner.area()), stop);
    const BitMask possible = offsetMap(ofA.outer, ofB.outer, sure.area(), stop);
    for (int y = shifts.top; y < shifts.bottom; ++y) {
        const int row = (y + ofB.box.top - ofA.box.top) * fine;
        for (int x = shifts.left; x < shifts.right; ++x) {
            if (const int column = (x + ofB.box.left - ofA.box.left) * fine; possible.test(column, row)) {
                (sure.test(column, row) ? bracket.hits : bracket.open).set(x, y);
            }
        }
    }
    return bracket;
}

// Shortcuts and brackets give the same answers as moving B and running the method, only faster.

/// For a method that asks whether a stage pixel is solid in both objects.
ShiftShortcut pixelShortcut(const MapRequest& request, const PixelRect& shifts, Hidden hidden, int threshold)
{
    const MovingFigures figures = movingFigures(request.scene, request.pair, hidden);
    // Only when both have art does the limit on shifts bound their sizes.
    const bool bothHaveArt = figures.still.box() && figures.moving.box();
    const auto pixelsOf = [&](const Figure& figure) {
        return bothHaveArt ? solidPixels(figure, threshold, PixelRect::covering(*figure.box())) : BitMask();
    };
    return [a = pixelsOf(figures.still), b = pixelsOf(figures.moving), shifts](const std::stop_token& stop) {
        return offsetMap(a, b, shifts, stop);
    };
}

/// Empty if the method has none for this pair. The method must apply.
ShiftShortcut shortcutFor(const MapRequest& request, const PixelRect& shifts)
{
    const Method& method = *request.method;
    if (method.overlap == Method::Overlap::StagePixels) {
        if (const SolidRule rule = method.solid(request.query(), request.pair.a, request.values); !rule.standIn) {
            return pixelShortcut(request, shifts, rule.hidden, lowestOf(rule.texels));
        }
    }
    return method.mapShortcut != nullptr ? method.mapShortcut(request.query(), request.values, shifts) : nullptr;
}

/// For a method that overlaps polygons. Nothing for any other, or if a whole outline is past its limit.
std::optional<ShiftBracket> bracketFor(const MapRequest& request, const PixelRect& shifts, const std::stop_token& stop)
{
    if (request.method->overlap != Method::Overlap::Polygons) {
        return std::nullopt;
    }
    const auto artOf = [&](NodeId object, const Figure& drawn) {
        const SolidRule rule = request.method->solid(request.query(), object, request.values);
        return rule.standIn ? SolidArt{rule.standIn->figure, {}, alphasFrom(0)}
                            : SolidArt{drawn, rule.texels, rule.paints};
    };
    const MovingFigures figures = movingFigures(request.scene, request.pair);
    auto found =
        bracketShifts(artOf(request.pair.a, figures.still), artOf(request.pair.b, figures.moving), shifts, stop);
    if (found && request.method->testsColliders &&
        !allLayersMeet(placedCollidersOf(request.scene, request.pair.a),
                       placedCollidersOf(request.scene, request.pair.b))) {
        // An overlap then proves no hit.
        found->open |= std::exchange(found->hits, BitMask(shifts));
    }
    return found ? std::optional(std::move(*found)) : std::nullopt;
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

/// How far the method's rounding of positions can put a moved B from where the shift says.
double roundingSlack(const MapRequest& request)
{
    const double step = request.method->positionStep;
    const Matrix parent = stageMatrix(request.scene, request.scene.parent(request.pair.b));
    const Point origin = request.scene.node(request.pair.b).placement.toMatrix().origin();
    if (step == 0 || parent.isTranslation()) {
        const bool staysOnGrid =
            step == 0 || length({std::remainder(origin.x, step), std::remainder(origin.y, step)}) < 5e-8;
        return staysOnGrid ? 0 : step;
    }
    // If the rounded position is then truncated to whole pixels, one step can grow into a pixel.
    const Causes bothRoundings{Cause::TwipRounding, Cause::RoundedPosition};
    return 4 * (1 + parent.largestScale()) * step + ((request.method->causes & bothRoundings) == bothRoundings ? 1 : 0);
}

bool isMapReference(const MapRequest& request)
{
    return request.method->bodyThreshold(request.scene, request.values) == request.scene.solidAlpha();
}

/// The method's answer, or an error that says why it does not apply.
Result<bool> hitsIn(const Query& query, const Method& method, const OptionValues& values = {})
{
    Answer answer = method.run(query, values);
    if (answer.hit) {
        return *answer.hit;
    }
    if (answer.reason.ends_with('.')) {
        answer.reason.pop_back();
    }
    return Error{.cause = method.title + " does not apply. " + answer.reason};
}

/// The answers of the request's method and of the maps' reference, with B as it lies in `scene`.
Result<PoseVerdict> testPose(const Scene& scene, const MapRequest& request, const std::stop_token& stop)
{
    const Query query = request.query(scene, stop);
    const auto tested = hitsIn(query, *request.method, request.values);
    const auto reference = !tested || isMapReference(request) ? tested : hitsIn(query, methodWith(&Method::isDefault));
    return reference ? Result(PoseVerdict{*tested, *reference}) : reference.error();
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
    forEachPixel(block.intersected(to.area()), [&](int x, int y) {
        if (from.test(x, y) == hit && to.test(x, y) != hit) {
            fillBlock(to, {x, y, x + 1, y + 1}, hit);
        }
    });
}

/// Runs the method at each shift that no bracket settles.
Status runShifts(ErrorMap& map, const MapRequest& request, const MapWatch& watch)
{
    const auto prepare = request.method->prepareMoves;
    const MovedTest quickTest = prepare != nullptr ? prepare(request.query(), request.values) : nullptr;
    const auto test = [&](Scene& scene, int x, int y) -> Result<PoseVerdict> {
        scene.edit(request.pair.b).placement =
            shiftedPlacement(request.scene, request.pair.b, {static_cast<double>(x), static_cast<double>(y)});
        const Query query = request.query(scene, watch.stop);
        const auto quick = quickTest && checkOnStage(scene, query.b) ? quickTest(query) : std::nullopt;
        const auto hit = quick ? Result(*quick) : hitsIn(query, *request.method, request.values);
        return hit ? Result(PoseVerdict{*hit, map.reference.test(x, y)}) : hit.error();
    };
    const auto record = [&](const PixelRect& block, PoseVerdict verdict) {
        // A right answer is a good guess only for poses where the reference is the same. The others keep their guess.
        verdict.tested == verdict.reference ? copyWhere(verdict.tested, map.tested, map.reference, block)
                                            : fillBlock(map.tested, block, verdict.tested);
    };
    PoseBatches batches(request.scene, map, watch, {test, record});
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

PixelRect shiftsToMap(const MapRequest& request)
{
    constexpr double noise = 1e-7;
    const double slack = noise + roundingSlack(request);
    const Method& method = *request.method;
    const auto [a, b] = request.pair;
    std::optional<PixelRect> shifts;
    addMeetingShifts(shifts, figureOf(request.scene, a).box(), figureOf(request.scene, b).box(), noise);
    addMeetingShifts(shifts, testedBox(method, request.query(), a, request.values),
                     testedBox(method, request.query(), b, request.values), slack);
    if (method.searchBox != nullptr) {
        addMeetingShifts(shifts, method.searchBox(request.scene, a), method.searchBox(request.scene, b), slack);
    }
    return shifts.value_or(PixelRect{});
}

bool isQuickToMap(const MapRequest& request)
{
    return isMapReference(request) || request.method->overlap == Method::Overlap::Polygons ||
           shortcutFor(request, shiftsToMap(request));
}

Result<ErrorMap> mapShifts(const MapRequest& request, const MapWatch& watch)
{
    if (const auto movable = checkMovable(request.scene, request.pair); !movable) {
        return movable.error();
    }
    const PixelRect shifts = shiftsToMap(request);
    if (shifts.area() > mostMapShifts) {
        return Error{.cause = "the error map would hold " + formatCount(shifts.area(), "shift") + "; the limit is " +
                              formatCount(mostMapShifts, "shift")};
    }
    if (const auto here = hitsIn(request.query(request.scene, watch.stop), *request.method, request.values); !here) {
        return here.error();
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
    const auto test = [&](Scene& scene, int rotation, int) -> Result<PoseVerdict> {
        scene.edit(request.pair.b).placement = withRotation(request.scene.node(request.pair.b).placement, rotation);
        return testPose(scene, request, watch.stop);
    };
    const auto record = [&](const PixelRect& block, PoseVerdict verdict) {
        fillBlock(map.tested, block, verdict.tested);
        fillBlock(map.reference, block, verdict.reference);
    };
    if (const Status filled = PoseBatches(request.scene, map, watch, {test, record}).runCoarseToFine(); !filled) {
        return filled.error();
    }
    map.seconds = mapping.seconds();
    return map;
}

std::optional<MapVerdict> judgeInPlace(const MapRequest& request, const std::stop_token& stop)
{
    const auto pose = testPose(request.scene, request, stop);
    if (!pose || !checkArt(request.scene, {request.pair.a, request.pair.b})) {
        return std::nullopt;
    }
    MapVerdict verdict{pose->tested, pose->reference, verdictOf(pose->tested, pose->reference)};
    if (const auto exact = referenceFor(request.scene, request.pair, stop); exact && exact->hit != verdict.mask) {
        (exact->hit ? verdict.exactArea : verdict.exactGap) = exact->hit ? exact->area : exact->gap().value_or(0);
    }
    return verdict;
}

} // namespace hitscope
