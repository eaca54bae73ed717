#pragma once

#include "core/io/probe/pygame/probe_frame.h"

namespace hitscope {

/// What has been learnt about one owner: its picture, and how each of its rects lies to that.
class OwnerArt {
public:
    ObjectId object = ObjectId::None;
    std::size_t lastSeen = 0;
    bool isTested = false;
    /// Its picture is one of several that overlap, so no single one is what the player sees of it.
    bool isComposite = false;

    /// Null unless it was drawn in that frame, or in the one before it.
    [[nodiscard]] const DrawnImage* drawnIn(std::size_t frame) const;
    [[nodiscard]] bool isBareRect() const { return m_bodies.contains(Slot::Itself); }

    void setPicture(const DrawnImage& picture, std::size_t frame);
    /// Takes a sample of this frame, once the picture is set.
    void measure(const ProbeFrame::Sample& sample);
    /// Takes a rect that was made for a call in this frame.
    void measureTemporary(const Rect& rect, std::size_t frame);

    /// Its picture as it was at a call, where the side's rect then was. Nothing if that rect is not its body.
    [[nodiscard]] std::optional<DrawnImage> pictureAt(const ProbeFrame::Side& side, bool isHit,
                                                      std::size_t frame) const;

private:
    /// How a picture lies to a rect.
    struct Body {
        /// From the rect's middle to the picture's, or else from corner to corner.
        Point offset{};
        bool isByCorner = false;
        Point size{};
        /// The rect has been seen to stand for the picture.
        bool isKnown = false;
        /// The sample from when it was drawn.
        Rect atDrawing{};
    };

    [[nodiscard]] Point motion() const;
    [[nodiscard]] DrawnImage placedBy(const Body& body, const ProbeFrame::Side& side) const;
    [[nodiscard]] std::optional<DrawnImage> pictureAtTemporary(const ProbeFrame::Side& side, std::size_t frame) const;

    std::optional<DrawnImage> m_latest;
    std::optional<DrawnImage> m_earlier;
    std::size_t m_latestFrame = 0;
    std::size_t m_earlierFrame = 0;
    std::map<Slot, Body> m_bodies;
};

/// Whether a rect could be a picture's hitbox, and not a zone, a sensor or a mere neighbour.
bool fitsAsBody(const Rect& rect, const Rect& picture);

} // namespace hitscope
