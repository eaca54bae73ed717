#pragma once

#include "core/io/probe/pygame/object_ids.h"
#include "core/io/probe/pygame/owner_art.h"

#include <unordered_map>

namespace hitscope {

/// Works out which picture each tested rect or mask stands for, and where that picture was at the call.
/// docs/pygame.md states the rules. Where they do not settle it, a side is left without art.
class ArtMatcher {
public:
    /// Frames must come in order.
    GameFrame match(const ProbeFrame& frame);

private:
    using Side = ProbeFrame::Side;
    using Places = std::unordered_multimap<std::uint64_t, const DrawnImage*>;

    /// For each owner that was drawn, the index of its main picture.
    std::unordered_map<OwnerId, std::size_t> choosePictures(const ProbeFrame& frame);
    /// What takes the drawn space to the tested one.
    [[nodiscard]] Point findCamera(const ProbeFrame& frame,
                                   const std::unordered_map<OwnerId, std::size_t>& pictures) const;
    void takeDrawings(const ProbeFrame& frame);

    std::optional<DrawnImage> pictureOf(const Side& side, bool isHit);
    [[nodiscard]] Places placesOf(const std::vector<DrawnImage>& images) const;
    /// For a rect that no drawing names: the one picture that lies just where it does.
    std::optional<DrawnImage> pictureByPlace(const Rect& rect);
    [[nodiscard]] std::vector<DrawnImage> candidatesForMask(const Side& side, bool isHit, bool& isCertain) const;
    /// Also puts the two masks in their place.
    std::array<std::optional<DrawnImage>, 2> picturesOfMasks(ProbeFrame::Test& test) const;

    std::size_t m_frame = 1;
    ObjectIds m_ids;
    std::unordered_map<OwnerId, OwnerArt> m_owners;
    std::vector<DrawnImage> m_images;
    std::vector<DrawnImage> m_earlierImages;
    /// Both of those by corner and by middle, once they are needed.
    std::optional<std::array<Places, 2>> m_places;
    std::optional<Rect> m_view;
    Point m_camera;
};

} // namespace hitscope
