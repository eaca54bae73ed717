#include "core/io/recording/frame_parser.h"

namespace hitscope {
namespace {

template <class Id> [[noreturn]] void failOnUnknown(const std::string& noun, Id id)
{
    throw ReadFailure{
        {.cause = "there is no " + noun + " " + std::to_string(static_cast<std::uint32_t>(id)) + " here"}};
}

Point readPoint(LineWords& words)
{
    const double x = words.number("a number for x");
    return {x, words.number("a number for y")};
}

/// A negative size reaches the other way.
Rect readBox(LineWords& words, Point origin)
{
    const Point corner = origin + readPoint(words);
    const double width = words.number("a width");
    return Rect::spanning(corner, corner + Point{width, words.number("a height")});
}

void checkRoomInFrame(std::size_t count, std::size_t most, std::string_view noun)
{
    if (count >= most) {
        throw ReadFailure{{.cause = "a frame may have at most " + formatCount(static_cast<std::int64_t>(most), noun)}};
    }
}

} // namespace

bool FrameParser::takes(std::string_view keyword)
{
    static constexpr std::array keywords{"test", "move",  "show",   "hide", "depth", "drawn",
                                         "has",  "parts", "object", "gone", "view",  "frame"};
    return keyword.empty() || keyword.starts_with('#') || std::ranges::find(keywords, keyword) != keywords.end();
}

bool FrameParser::read(std::string_view keyword, LineWords& words)
{
    if (m_hasEnded) {
        beginFrame();
    }
    if (keyword == "test") {
        readTest(words);
    } else if (keyword == "move") {
        move(words);
    } else if (keyword == "frame") {
        m_hasEnded = true;
    } else if (keyword == "object") {
        spawn(words);
    } else if (keyword == "gone") {
        remove(words.id<ObjectId>("an object's number"));
    } else if (keyword == "view") {
        m_frame.view = readBox(words, {});
    } else if (keyword.empty() || keyword.starts_with('#')) {
        return false;
    } else {
        change(keyword, words);
    }
    words.expectEnd();
    return m_hasEnded;
}

void FrameParser::clear()
{
    if (m_hasEnded) {
        beginFrame();
    }
    m_movesBeforeKeyframe.clear();
    for (const auto& [id, place] : m_places) {
        m_movesBeforeKeyframe[id] = m_tracks[place].moved;
    }
    m_frame.objects.clear();
    m_frame.view.reset();
    m_tracks.clear();
    m_places.clear();
}

void FrameParser::beginFrame()
{
    m_hasEnded = false;
    ++m_frame.index;
    m_frame.calls.clear();
    for (std::size_t place = 0; place < m_tracks.size(); ++place) {
        Track& track = m_tracks[place];
        const Point middle = middleOf(place);
        track.moved = middle - track.middle.value_or(middle);
        track.middle = middle;
    }
}

std::size_t FrameParser::placeOf(ObjectId id) const
{
    const auto found = m_places.find(id);
    if (found == m_places.end()) {
        failOnUnknown("object", id);
    }
    return found->second;
}

Point FrameParser::middleOf(std::size_t place) const
{
    return m_frame.objects[place].pose.map(m_tracks[place].size / 2);
}

Point FrameParser::sizeOf(ImageId id) const
{
    const auto found = m_index.images.find(id);
    if (found == m_index.images.end()) {
        failOnUnknown("image", id);
    }
    return found->second.size;
}

std::shared_ptr<const RecordedBody> FrameParser::bodyOf(BodyId id) const
{
    const auto found = m_index.bodies.find(id);
    if (found == m_index.bodies.end() && id != BodyId::None) {
        failOnUnknown("body", id);
    }
    return id != BodyId::None ? found->second : nullptr;
}

void FrameParser::spawn(LineWords& words)
{
    const auto id = words.id<ObjectId>("an object's number");
    checkRoomInFrame(m_tracks.size(), limits::recordedObjectsInAFrame, "object");
    if (!m_places.try_emplace(id, m_tracks.size()).second) {
        throw ReadFailure{{.cause = "object " + std::to_string(static_cast<std::uint32_t>(id)) + " exists already"}};
    }
    m_frame.objects.emplace_back().object = id;
    m_frame.objects.back().name = words.rest();
    const auto earlier = m_movesBeforeKeyframe.find(id);
    m_tracks.push_back({.moved = earlier != m_movesBeforeKeyframe.end() ? earlier->second : Point{}});
}

void FrameParser::remove(ObjectId id)
{
    const std::size_t place = placeOf(id);
    m_places[m_frame.objects.back().object] = place;
    m_places.erase(id);
    std::swap(m_frame.objects[place], m_frame.objects.back());
    std::swap(m_tracks[place], m_tracks.back());
    m_frame.objects.pop_back();
    m_tracks.pop_back();
}

void FrameParser::move(LineWords& words)
{
    const std::size_t place = placeOf(words.id<ObjectId>("an object's number"));
    Matrix& pose = m_frame.objects[place].pose;
    pose = Matrix::translation(readPoint(words));
    if (!words.atEnd()) {
        for (double* entry : {&pose.a, &pose.b, &pose.c, &pose.d}) {
            *entry = words.number("the four numbers of a matrix");
        }
    }
    if (!m_tracks[place].middle) {
        m_tracks[place].middle = middleOf(place);
    }
}

void FrameParser::change(std::string_view keyword, LineWords& words)
{
    if (!takes(keyword)) {
        LineWords::fail("a keyword such as object, move, test or frame", keyword);
    }
    const std::size_t place = placeOf(words.id<ObjectId>("an object's number"));
    ShownObject& object = m_frame.objects[place];
    if (keyword == "show") {
        object.image = words.id<ImageId>("an image's number");
        object.isVisible = true;
        m_tracks[place].size = sizeOf(object.image);
    } else if (keyword == "hide") {
        object.isVisible = false;
    } else if (keyword == "depth") {
        object.depth = words.number("a depth");
    } else if (keyword == "has") {
        object.body = bodyOf(words.id<BodyId>("a body's number, or 0", 0));
    } else if (keyword == "parts") {
        for (object.parts.clear(); !words.atEnd();) {
            if (object.parts.size() >= limits::recordedParts) {
                throw ReadFailure{
                    {.cause = "an object may have at most " + formatCount(limits::recordedParts, "part")}};
            }
            object.parts.push_back(words.id<ObjectId>("an object's number"));
        }
    } else {
        object.drawnBy = words.id<SiteId>("a site's number", 0);
    }
}

void FrameParser::readTest(LineWords& words)
{
    checkRoomInFrame(m_frame.calls.size(), limits::recordedCallsInAFrame, "test");
    Call& call = m_frame.calls.emplace_back();
    call.site = words.id<SiteId>("a site's number");
    if (call.site != std::exchange(m_checkedSite, call.site) && !m_index.sites.contains(call.site)) {
        failOnUnknown("site", call.site);
    }
    const std::string_view answer = words.word();
    if (answer != "hit" && answer != "miss") {
        LineWords::fail("hit or miss", answer);
    }
    call.hit = answer == "hit";
    readSide(call.a, words);
    readSide(call.b, words);
}

void FrameParser::takeBody(CallSide& side) const
{
    if (!side.body) {
        throw ReadFailure{{.cause = "the body of object " + std::to_string(static_cast<std::uint32_t>(side.object)) +
                                    " is tested, but it has none"}};
    }
    side.shape = {TestedShape::Kind::Body, side.pose.mapBox(side.body->box)};
    side.picture = side.image != ImageId::None ? side.picture : std::nullopt;
    for (const ObjectId id : m_frame.objects[placeOf(side.object)].parts) {
        const auto part = m_places.find(id);
        if (part != m_places.end() && m_frame.objects[part->second].image != ImageId::None) {
            side.parts.push_back(m_frame.objects[part->second]);
            unite(side.picture, side.parts.back().pose.mapBox(Rect::spanning({}, m_tracks[part->second].size)));
        }
    }
}

void FrameParser::readSide(CallSide& side, LineWords& words) const
{
    using Kind = TestedShape::Kind;
    Rect picture;
    if (const auto id = words.id<ObjectId>("an object's number, or 0", 0); id != ObjectId::None) {
        const std::size_t place = placeOf(id);
        const Track& track = m_tracks[place];
        static_cast<PosedImage&>(side) = m_frame.objects[place];
        side.moved = track.middle ? middleOf(place) - *track.middle : Point{};
        side.movedBefore = track.moved;
        picture = side.pose.mapBox(Rect::spanning({}, track.size));
        side.picture = picture;
    }
    const Point origin = side.pose.origin();
    const std::string_view kind = words.word();
    if (kind == "rect") {
        side.shape = {Kind::Box, picture};
    } else if (kind == "box") {
        side.shape = {Kind::Box, readBox(words, origin)};
    } else if (kind == "pixels") {
        side.shape = {Kind::Mask, picture, side.image};
    } else if (kind == "mask") {
        const auto mask = words.id<ImageId>("an image's number");
        const Point corner = origin + readPoint(words);
        side.shape = {Kind::Mask, Rect::spanning(corner, corner + sizeOf(mask)), mask};
    } else if (kind == "circle" || kind == "point") {
        const Point centre = origin + readPoint(words);
        const double radius = kind == "circle" ? std::abs(words.number("a radius")) : 0;
        side.shape = {kind == "circle" ? Kind::Circle : Kind::Point, Rect::spanning(centre, centre).grown(radius)};
    } else if (kind == "body") {
        takeBody(side);
    } else if (kind != "unknown") {
        LineWords::fail("a shape: rect, pixels, box, circle, mask, point, body or unknown", kind);
    }
}

} // namespace hitscope
