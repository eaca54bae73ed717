#include "core/analysis/recorded/frame_judge.h"

namespace hitscope {
namespace {

using Tested = TestedShape::Kind;

Rect placeOfSide(const CallSide& side)
{
    return side.picture.value_or(side.shape.box);
}

/// A body that is not simply the picture's box is usually smaller on purpose.
bool hasOwnBody(const CallSide& side)
{
    const Rect& box = side.shape.box;
    return side.shape.kind == Tested::Circle ||
           (side.shape.kind == Tested::Box && side.picture &&
            (box.width() != side.picture->width() || box.height() != side.picture->height()));
}

bool sticksOutOfPicture(const CallSide& side)
{
    const Rect room = placeOfSide(side).grown(1);
    return !room.contains(side.shape.box.topLeft()) || !room.contains(side.shape.box.bottomRight());
}

/// Whether each shape that is off its picture lies where the picture was a frame earlier.
bool trailsByAFrame(const Call& call)
{
    return std::ranges::all_of(std::array{&call.a, &call.b}, [](const CallSide* side) {
        const Point offset = shapeOffsetOf(*side);
        return offset == Point{} || length(offset + side->moved) <= 1 || length(offset + side->movedBefore) <= 1;
    });
}

/// Whether the mask has the art's pixels from some other alpha up.
bool isOtherThreshold(const SolidImage& mask, const SolidImage& art)
{
    int leastIn = 256;
    int mostOut = -1;
    forEachPixel(art.pixels().area(), [&](int x, int y) {
        const int alpha = art.bitmap().texture->alpha().at(x, y);
        mask.pixels().test(x, y) ? (leastIn = std::min(leastIn, alpha)) : (mostOut = std::max(mostOut, alpha));
    });
    return leastIn > mostOut;
}

std::pair<ObjectId, ObjectId> unorderedPairOf(const Call& call)
{
    return std::minmax(call.a.object, call.b.object);
}

int finenessOf(const Call& call)
{
    if (call.a.shape.kind == Tested::Mask || call.b.shape.kind == Tested::Mask) {
        return 2;
    }
    return call.a.shape.kind == Tested::Circle ? 1 : 0;
}

/// `a` and `b` are the two sides of a hit between boxes, as they were then drawn.
void countResting(const Call& call, const ShownObject& a, const ShownObject& b, SiteTally& tally)
{
    const Point push = (b.pose.origin() - call.b.pose.origin()) - (a.pose.origin() - call.a.pose.origin());
    const auto common = intersection(call.a.shape.box.grown(1), call.b.shape.box.moved(push));
    if (common && std::min(common->width(), common->height()) <= 3) {
        ++tally.restingHits;
        tally.slidingHits += push != Point{} || call.a.moved != call.b.moved ? 1 : 0;
        tally.pushedHits += push != Point{} ? 1 : 0;
    }
}

} // namespace

CallRole callRoleOf(const GameFrame& frame, const Call& call)
{
    const auto isScreen = [&](const CallSide& side) {
        return side.shape.kind == Tested::Box && frame.view && side.shape.box.width() >= 0.9 * frame.view->width() &&
               side.shape.box.height() >= 0.9 * frame.view->height();
    };
    const auto lacksArt = [](const CallSide& side) {
        return (!side.hasArt() || isZone(side)) && side.shape.kind != Tested::Point && !side.isRay();
    };
    if (isScreen(call.a) || isScreen(call.b) || (call.a.object == call.b.object && call.a.object != ObjectId::None)) {
        return CallRole::NoDecision;
    }
    if (lacksArt(call.a) || lacksArt(call.b)) {
        // A point in a box without art is a button or a zone.
        return call.a.shape.kind == Tested::Point || call.b.shape.kind == Tested::Point ? CallRole::NoDecision
                                                                                        : CallRole::Unmatched;
    }
    return call.a.hasArt() || call.b.hasArt() ? CallRole::Decision : CallRole::NoDecision;
}

void FrameJudge::add(const Recording& recording, const GameFrame& frame)
{
    m_recording = &recording;
    m_geometry.setRecording(recording);
    m_geometry.beginFrame();
    m_hits.clear();
    for (std::size_t i = 0; i < frame.calls.size(); ++i) {
        if (frame.calls[i].hit) {
            m_hits.push_back(i);
        }
    }
    m_bodies.watch(frame, m_geometry);
    SiteTally* tally = nullptr;
    for (std::size_t i = 0; i < frame.calls.size(); ++i) {
        const Call& call = frame.calls[i];
        tally = i > 0 && frame.calls[i - 1].site == call.site ? tally : &m_tallies[call.site];
        const CallRole role = m_filters.add(recording, frame, i) ? CallRole::NoDecision : callRoleOf(frame, call);
        if (role == CallRole::Decision) {
            testsBodies(call) ? judgeBodies(frame, i, *tally) : judge(frame, i, *tally);
        }
        tally->unjudged += role == CallRole::Unmatched ? 1 : 0;
    }
    studyHits(frame);
    m_tunnelling.endFrame(frame);
    std::erase_if(m_truths, [&](const auto& entry) { return entry.second.frame != frame.index; });
}

void FrameJudge::judge(const GameFrame& frame, std::size_t index, SiteTally& tally)
{
    const Call& call = frame.calls[index];
    const bool hasPictures = call.a.picture || call.b.picture;
    const bool hasShapes = call.a.shape.kind != Tested::Unknown && call.b.shape.kind != Tested::Unknown;
    const Point offset = shapeOffsetOf(call.b) - shapeOffsetOf(call.a);
    tally.alignedCalls += offset == Point{} ? 1 : 0;
    tally.largestOffset = std::max({tally.largestOffset, std::abs(offset.x), std::abs(offset.y)});
    if (call.a.shape.kind == Tested::Point || call.b.shape.kind == Tested::Point) {
        tally.testsPoints = true;
        tally.hasMovingTarget = tally.hasMovingTarget || velocityOf(call.a) != velocityOf(call.b);
    }
    if (hasPictures && !call.hit) {
        watchForTunnelling(frame, index, tally);
    }
    // Nearly all calls are misses between things that are far apart.
    const bool isFar = hasPictures && !call.hit && !intersection(placeOfSide(call.a), placeOfSide(call.b)) &&
                       (offset == Point{} || !intersection(call.a.shape.box, call.b.shape.box.moved(-offset)));
    const std::optional<bool> truth = isFar ? false : m_geometry.artTouches(frame, call);
    ++(truth ? tally.judged : tally.unjudged);
    const bool isLate = truth && !hasShapes && followsLateness(frame, call, *truth, tally);
    if (!isFar && truth) {
        countErrors(frame, index, *truth, isLate, tally);
    }
}

void FrameJudge::judgeBodies(const GameFrame& frame, std::size_t index, SiteTally& tally)
{
    const Call& call = frame.calls[index];
    if (!call.hit && watchForTunnelling(frame, index, tally)) {
        ++tally.judged;
        return;
    }
    const auto truth = CallGeometry::explainsAnswer(call) ? m_geometry.artTouches(frame, call) : std::nullopt;
    ++(truth ? tally.judged : tally.unjudged);
    if (truth && *truth != call.hit) {
        m_bodies.addWrong(frame, index, m_geometry);
    }
}

void FrameJudge::countErrors(const GameFrame& frame, std::size_t index, bool truth, bool isLate, SiteTally& tally)
{
    const Call& call = frame.calls[index];
    const Point offset = shapeOffsetOf(call.b) - shapeOffsetOf(call.a);
    m_pictures.insert({call.a.image, call.b.image});

    std::optional<double> margin;
    const auto isClearlyWrong = [&](std::optional<bool> answer) {
        if (answer.value_or(call.hit) == truth) {
            return false;
        }
        margin = margin ? margin : m_geometry.marginOf(frame, call);
        return *margin > m_allowance;
    };
    const bool isForgiven = truth && (hasOwnBody(call.a) || hasOwnBody(call.b));
    const bool isWrongRealigned = isClearlyWrong(offset == Point{} ? call.hit : m_geometry.shapesTouch(call, -offset));
    tally.wrongRealigned += isWrongRealigned && !isForgiven ? 1 : 0;
    tally.wrongByPixels += offset != Point{} && isClearlyWrong(m_geometry.artTouches(frame, call, offset)) ? 1 : 0;
    if (call.a.picture && call.b.picture) {
        const auto common = intersection(m_geometry.solidBoxOf(call.a), m_geometry.solidBoxOf(call.b).moved(offset));
        tally.wrongByTightBoxes += isClearlyWrong(common && common->hasArea()) ? 1 : 0;
    }
    if (isClearlyWrong(call.hit)) {
        const Blamed blamed = isLate ? Blamed{RecordedCause::LateSignal} : causeOf(call, !isWrongRealigned);
        tally.wrong += blamed.cause != RecordedCause::TightFit ? 1 : 0;
        tally.causes[blamed.cause].add(frame, index, *margin, blamed.isB);
    }
}

bool FrameJudge::followsLateness(const GameFrame& frame, const Call& call, bool truth, SiteTally& tally)
{
    const auto entry = m_truths.try_emplace({call.site, call.a.object, call.b.object}, Truth{frame.index, truth});
    const bool hasChanged = std::exchange(entry.first->second, {frame.index, truth}).hit != truth;
    tally.promptChanges += hasChanged && call.hit == truth ? 1 : 0;
    return hasChanged && call.hit != truth;
}

FrameJudge::Blamed FrameJudge::causeOf(const Call& call, bool isMendedByRealigning)
{
    if (m_geometry.shapesTouch(call, {}) != call.hit) {
        return {RecordedCause::Unexplained};
    }
    if (isMendedByRealigning) {
        const bool isB = length(shapeOffsetOf(call.b)) > length(shapeOffsetOf(call.a));
        if (m_recording->site(call.site).takesOffset) {
            return {RecordedCause::WrongOffset, isB};
        }
        return {trailsByAFrame(call) ? RecordedCause::LateSignal : RecordedCause::Drifted, isB};
    }
    if (call.a.shape.kind == Tested::Mask) {
        return causeInMasks(call).value_or(Blamed{RecordedCause::Unexplained});
    }
    if (!call.hit) {
        return {RecordedCause::TightFit, !hasOwnBody(call.a)};
    }
    if (call.a.shape.kind == Tested::Circle) {
        return {RecordedCause::LooseFit};
    }
    if (const bool isA = hasOwnBody(call.a) && sticksOutOfPicture(call.a);
        isA || (hasOwnBody(call.b) && sticksOutOfPicture(call.b))) {
        return {RecordedCause::LooseFit, !isA};
    }
    const auto solidOf = [&](const CallSide& side) {
        return side.picture ? m_geometry.solidBoxOf(side) : side.shape.box;
    };
    return {gapBetween(solidOf(call.a), solidOf(call.b)) > m_allowance ? RecordedCause::Padding
                                                                       : RecordedCause::EmptyBox};
}

std::optional<FrameJudge::Blamed> FrameJudge::causeInMasks(const Call& call)
{
    std::optional<Blamed> found;
    for (const bool isB : {false, true}) {
        const CallSide& side = isB ? call.b : call.a;
        if (side.shape.kind != Tested::Mask || !side.picture) {
            continue;
        }
        const SolidImage& mask = m_geometry.image(side.shape.mask);
        const SolidImage& art = m_geometry.image(side.image);
        if (mask.pixels() == art.pixels() && side.pose.isTranslation()) {
            continue;
        }
        Blamed own{RecordedCause::IgnoredTransform, isB};
        if (mask.pixels().area() == art.pixels().area() && side.pose.isTranslation()) {
            BitMask common = mask.pixels();
            common &= art.pixels();
            if (mask.pixels().count() == mask.pixels().area().area()) {
                own.cause = RecordedCause::EmptyBox;
            } else if (isOtherThreshold(mask, art) && !m_pictures.contains(side.shape.mask)) {
                own.cause = RecordedCause::FaintPixels;
            } else if (!call.hit && common == mask.pixels() && !m_pictures.contains(side.shape.mask)) {
                own.cause = RecordedCause::TightFit;
            }
        }
        // Where both masks differ from their art, the one at fault is that whose art would give the right answer.
        Call mended = call;
        (isB ? mended.b : mended.a).shape = {Tested::Mask, *side.picture, side.image};
        found = !found || m_geometry.shapesTouch(mended, {}) != call.hit ? own : found;
    }
    return found;
}

bool FrameJudge::watchForTunnelling(const GameFrame& frame, std::size_t index, SiteTally& tally)
{
    constexpr std::size_t mostJumps = 4096;
    const Call& call = frame.calls[index];
    const auto jumped = m_tunnelling.spanJumped(frame, call, m_geometry);
    const auto isSamePair = [&](std::size_t hit) { return unorderedPairOf(frame.calls[hit]) == unorderedPairOf(call); };
    if (!jumped || std::ranges::any_of(m_hits, isSamePair)) {
        return false;
    }
    tally.causes[RecordedCause::Tunnelling].add(frame, index, jumped->step,
                                                length(velocityOf(call.b)) > length(velocityOf(call.a)));
    if (tally.jumps.size() < mostJumps) {
        tally.jumps.push_back(*jumped);
    }
    return true;
}

void FrameJudge::studyHits(const GameFrame& frame)
{
    if (m_hits.empty()) {
        return;
    }
    std::map<std::pair<ObjectId, ObjectId>, int> finest;
    for (const Call& call : frame.calls) {
        if (finenessOf(call) > 0) {
            int& known = finest[unorderedPairOf(call)];
            known = std::max(known, finenessOf(call));
        }
    }
    std::unordered_map<ObjectId, const ShownObject*> drawn;
    for (const ShownObject& object : frame.objects) {
        drawn[object.object] = object.isVisible ? &object : nullptr;
    }
    for (const std::size_t index : m_hits) {
        const Call& call = frame.calls[index];
        const CallRole role = callRoleOf(frame, call);
        if (role == CallRole::NoDecision) {
            continue;
        }
        SiteTally& tally = m_tallies[call.site];
        ++tally.hits;
        tally.hitsOfArt += role == CallRole::Decision ? 1 : 0;
        // The finer test's art may not have been found, so coming next counts as well as being about the same pair.
        const bool isNextFiner = index + 1 < frame.calls.size() &&
                                 finenessOf(frame.calls[index + 1]) > finenessOf(call) &&
                                 callRoleOf(frame, frame.calls[index + 1]) == CallRole::Unmatched;
        tally.refinedHits += isNextFiner || finest[unorderedPairOf(call)] > finenessOf(call) ? 1 : 0;

        const ShownObject* a = drawn[call.a.object];
        const ShownObject* b = drawn[call.b.object];
        if (a != nullptr && b != nullptr && call.a.shape.kind == Tested::Box && call.b.shape.kind == Tested::Box) {
            countResting(call, *a, *b, tally);
        }
    }
}

} // namespace hitscope
