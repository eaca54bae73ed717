#include "core/io/probe/pygame/owner_art.h"

namespace hitscope {
namespace {

bool liesRoughlyWithin(const Rect& inner, const Rect& outer)
{
    return liesWithin(inner, outer.grown(2));
}

} // namespace

bool fitsAsBody(const Rect& rect, const Rect& picture)
{
    return liesRoughlyWithin(rect, picture) && rect.width() >= 0.25 * picture.width() &&
           rect.height() >= 0.25 * picture.height();
}

const DrawnImage* OwnerArt::drawnIn(std::size_t frame) const
{
    if (m_latest && m_latestFrame == frame) {
        return &*m_latest;
    }
    return m_earlier && m_earlierFrame == frame ? &*m_earlier : nullptr;
}

void OwnerArt::setPicture(const DrawnImage& picture, std::size_t frame)
{
    m_earlier = std::exchange(m_latest, picture);
    m_earlierFrame = std::exchange(m_latestFrame, frame);
    lastSeen = frame;
}

Point OwnerArt::motion() const
{
    return m_earlier ? m_latest->box().centre() - m_earlier->box().centre() : Point{};
}

void OwnerArt::measure(const ProbeFrame::Sample& sample)
{
    const Rect picture = m_latest->box();
    const Rect& rect = sample.rect;
    const bool hasSameSize = extentOf(rect) == extentOf(picture);
    const Point offset = picture.centre() - rect.centre();
    Body& body = m_bodies[sample.slot];
    if (sample.isLate) {
        // The rect moved after the drawing. Either it caught up with the picture, or it went on to the next frame's
        // place.
        const bool caughtUp = hasSameSize ? length(offset) < length(picture.centre() - body.atDrawing.centre())
                                          : length(rect.centre() - body.atDrawing.centre() - motion()) <= 1 &&
                                                !liesRoughlyWithin(body.atDrawing, picture);
        if (!caughtUp) {
            return;
        }
    }
    const bool isByCorner = rect.topLeft() == picture.topLeft();
    // A bare rect may be a zone that a label is drawn in, so its size must be nearer to the picture's.
    const double ratio = sample.slot == Slot::Itself ? 1.5 : 2;
    const auto isAlike = [&](double a, double b) { return a <= ratio * b && b <= ratio * a; };
    const bool isOfLikeSize = (isByCorner || length(offset) <= 1.5) && isAlike(rect.width(), picture.width()) &&
                              isAlike(rect.height(), picture.height());
    body = {isByCorner ? Point{} : offset, isByCorner && !hasSameSize, extentOf(rect),
            body.isKnown || hasSameSize || fitsAsBody(rect, picture) || isOfLikeSize, rect};
}

void OwnerArt::measureTemporary(const Rect& rect, std::size_t frame)
{
    const DrawnImage* now = drawnIn(frame);
    const DrawnImage* before = drawnIn(frame - 1);
    if (now == nullptr || before == nullptr || extentOf(rect) != now->image.size) {
        return;
    }
    // The game may test where the owner is about to be. So an offset counts only if motion cannot explain it, and of
    // all that are ever seen, the smallest stands.
    const Point offset = std::min(now->box().centre() - rect.centre(), before->box().centre() - rect.centre(),
                                  [](Point a, Point b) { return length(a) < length(b); });
    Body& body = m_bodies[Slot::Temporary];
    if ((offset == Point{} || length(offset) > 2 * length(motion())) &&
        (!body.isKnown || length(offset) < length(body.offset))) {
        body = {offset, false, extentOf(rect), true};
    }
}

DrawnImage OwnerArt::placedBy(const Body& body, const ProbeFrame::Side& side) const
{
    // An image that changes in this frame may do so before the call or after it. The tested shape tells which.
    const auto suits = [&](const DrawnImage& picture) {
        return side.shape.kind == TestedShape::Kind::Mask ? picture.image.id == side.shape.mask
                                                          : picture.image.size == extentOf(side.rect);
    };
    const bool isEarlier = m_earlier && m_earlierFrame + 1 == m_latestFrame && !suits(*m_latest) && suits(*m_earlier);
    DrawnImage picture = isEarlier ? *m_earlier : *m_latest;
    picture.image = side.image.id != ImageId::None ? side.image : picture.image;
    const Point corner =
        body.isByCorner ? side.rect.topLeft() : side.rect.centre() + body.offset - picture.image.size / 2;
    picture.pose = Matrix::translation({std::floor(corner.x + 0.25), std::floor(corner.y + 0.25)});
    return picture;
}

std::optional<DrawnImage> OwnerArt::pictureAt(const ProbeFrame::Side& side, bool isHit, std::size_t frame) const
{
    // An object that blinks, or is just off screen, is judged by its last picture. One that is long gone is not.
    constexpr std::size_t longestBlink = 30;
    if (!m_latest || isComposite || !m_latest->pose.isTranslation() ||
        (isHit && frame > m_latestFrame + longestBlink)) {
        return std::nullopt;
    }
    if (side.slot == Slot::Temporary) {
        return pictureAtTemporary(side, frame);
    }
    const auto found = m_bodies.find(side.slot);
    return found != m_bodies.end() && found->second.isKnown ? std::optional(placedBy(found->second, side))
                                                            : std::nullopt;
}

std::optional<DrawnImage> OwnerArt::pictureAtTemporary(const ProbeFrame::Side& side, std::size_t frame) const
{
    // A rect of a body's size is that body, moved to where the game wants to know about.
    const auto copied = std::ranges::find_if(m_bodies.rbegin(), m_bodies.rend(), [&](const auto& entry) {
        return entry.second.isKnown && entry.second.size == extentOf(side.rect);
    });
    if (copied != m_bodies.rend()) {
        return placedBy(copied->second, side);
    }
    for (const DrawnImage* picture : {drawnIn(frame), drawnIn(frame - 1)}) {
        if (picture != nullptr && fitsAsBody(side.rect, picture->box())) {
            return *picture;
        }
    }
    return std::nullopt;
}

} // namespace hitscope
