#include "core/analysis/recorded/body_judge.h"

namespace hitscope {
namespace {

std::size_t hashOfLook(const CallSide& side)
{
    std::size_t hash = 1;
    const auto mix = [&](auto value) {
        hash = (hash ^ static_cast<std::size_t>(value)) * 0x100000001B3ULL + (hash >> 29);
    };
    mix(side.body->id);
    for (const PosedImage& picture : fittedPicturesOf(side)) {
        const Matrix pose = poseOnBody(side, picture);
        mix(picture.image);
        // Poses that differ by less than a player sees are one look.
        for (const double number : {pose.a * 50, pose.b * 50, pose.c * 50, pose.d * 50, pose.tx * 2, pose.ty * 2}) {
            mix(toPixel(std::floor(number + 0.37)));
        }
    }
    return hash;
}

BodyState::Key stateKeyOf(const CallSide& side, const Recording& recording)
{
    constexpr double eighth = 45;
    if (side.body->suspicion) {
        return {.animation = side.body->suspicion->cause};
    }
    const PosedImage picture = fittedPicturesOf(side).front();
    const Matrix pose = poseOnBody(side, picture);
    // The image's y axis is the one that a flip from left to right leaves alone.
    const int turn = toPixel(std::round(degreesOf({pose.d, -pose.c}) / eighth));
    return {side.body->id, recording.animationOf(picture.image).animation, pose.determinant() < 0, (turn + 8) % 8};
}

/// Each side's art is tried in place of its body. The one whose art then changes the answer most is at fault.
bool isMoreTheDoingOfB(const Call& call, CallGeometry& geometry)
{
    if (!call.a.hasArt() || !call.b.hasArt()) {
        return call.b.hasArt();
    }
    const double withArtOfA = geometry.artOutlineOf(call.a).gapTo(CallGeometry::shapeOutlineOf(call.b));
    const double withArtOfB = CallGeometry::shapeOutlineOf(call.a).gapTo(geometry.artOutlineOf(call.b));
    return call.hit ? withArtOfB > withArtOfA : withArtOfB < withArtOfA;
}

} // namespace

Matrix poseOnBody(const CallSide& body, const PosedImage& picture)
{
    return picture.object == body.object ? Matrix{} : body.pose.inverse().value_or(Matrix{}) * picture.pose;
}

std::vector<PosedImage> fittedPicturesOf(const CallSide& body)
{
    return body.image != ImageId::None ? std::vector<PosedImage>{body} : body.parts;
}

void BodyJudge::watch(const GameFrame& frame, CallGeometry& geometry)
{
    std::unordered_map<ObjectId, const ShownObject*> drawn;
    for (const ShownObject& object : frame.objects) {
        // A level has thousands of tiles, whose shapes matter only where something meets them.
        if (!object.body || !object.body->isSwitchedOn() || (object.parts.empty() && !object.body->suspicion)) {
            continue;
        }
        if (drawn.empty()) {
            drawn.reserve(frame.objects.size());
            for (const ShownObject& other : frame.objects) {
                drawn[other.object] = other.isVisible && other.image != ImageId::None ? &other : nullptr;
            }
        }
        CallSide side{object, {TestedShape::Kind::Body, object.pose.mapBox(object.body->box)}};
        for (const ObjectId part : object.parts) {
            if (const auto found = drawn.find(part); found != drawn.end() && found->second != nullptr) {
                side.parts.push_back(*found->second);
            }
        }
        stateOf(frame, side, 1, geometry);
    }
}

BodyState* BodyJudge::stateOf(const GameFrame& frame, const CallSide& side, std::int64_t seen, CallGeometry& geometry)
{
    constexpr std::size_t mostStates = 256;
    constexpr std::size_t mostLooks = 64;
    if (side.shape.kind != TestedShape::Kind::Body || !side.hasArt() || !side.pose.inverse()) {
        return nullptr;
    }
    auto& states = m_tallies[{side.drawnBy, side.drawnBy == SiteId::None ? frame.nameOf(side) : ""}].states;
    const BodyState::Key key = stateKeyOf(side, geometry.recording());
    if (states.size() >= mostStates && !states.contains(key)) {
        return nullptr;
    }
    BodyState& state = states[key];
    state.seen += seen;
    const std::size_t hash = hashOfLook(side);
    if (const auto known = state.looks.find(hash); known != state.looks.end()) {
        known->second.seen += seen;
        return &state;
    }
    std::optional<Rect> pictureBox;
    for (const PosedImage& picture : fittedPicturesOf(side)) {
        const SolidImage& image = geometry.image(picture.image);
        unite(pictureBox, picture.pose.mapBox(image.bitmap().texture->box()));
        if (image.box().hasArea()) {
            unite(state.artBox, poseOnBody(side, picture).mapBox(image.box()));
        }
    }
    if (state.looks.size() < mostLooks) {
        BodyLook& look = state.looks[hash] = {side, frame.index, frame.nameOf(side), frame.calls.size(), 1};
        look.side.picture = pictureBox;
    }
    return &state;
}

void BodyJudge::addWrong(const GameFrame& frame, std::size_t index, CallGeometry& geometry)
{
    constexpr std::size_t mostKept = 2000;
    const Call& call = frame.calls[index];
    const double error = geometry.marginOf(frame, call);
    const bool isB = error > m_allowance && isMoreTheDoingOfB(call, geometry);
    if (BodyState* state = error > m_allowance ? stateOf(frame, isB ? call.b : call.a, 0, geometry) : nullptr) {
        (call.hit ? state->wrongHits : state->wrongMisses).add(frame, index, error, isB);
        if (state->wrongCalls.size() < mostKept) {
            state->wrongCalls.push_back({call, isB});
        }
    }
}

} // namespace hitscope
