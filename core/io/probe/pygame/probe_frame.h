#pragma once

#include "core/recording/game_frame.h"

namespace hitscope {

/// The game's object that a rect or a picture belongs to, as the probe numbers them. 0 is none.
enum class OwnerId : std::int64_t { None = 0 };

/// Which of its owner's rects. A temporary one was made for the call, and a bare rect is its own owner.
enum class Slot : std::int32_t { Temporary = 0, Itself = -1 };

/// What is known of an image that the probe has sent.
struct ProbeImage {
    ImageId id = ImageId::None;
    Point size{};
    /// The same for all images that were rotated, flipped or scaled from one.
    std::uint32_t family = 0;
    bool isOpaque = false;
};

/// One frame as the probe saw it: drawings in the screen's space, and tests in the game's, with nothing between them.
struct ProbeFrame {
    /// An image, or another layer, drawn on a layer. Layer 0 is the screen.
    struct Drawing {
        int layer = 0;
        /// From the image or the shown layer to `layer`.
        Matrix pose{};
        ProbeImage image{};
        int shownLayer = 0;
        SiteId site = SiteId::None;
        OwnerId owner = OwnerId::None;
        std::string_view name{};
    };
    /// Where one of an owner's rects was when the owner was drawn or, if it moved after that, when the frame ended.
    struct Sample {
        OwnerId owner = OwnerId::None;
        Slot slot = Slot::Temporary;
        Rect rect{};
        bool isLate = false;
    };
    struct Side {
        OwnerId owner = OwnerId::None;
        Slot slot = Slot::Temporary;
        /// The rect that goes with the shape, which may be the shape itself.
        Rect rect{};
        /// The owner's image at the call, if the probe read it.
        ProbeImage image{};
        TestedShape shape{};
        std::uint32_t maskFamily = 0;
    };
    struct Test {
        SiteId site = SiteId::None;
        bool hit = false;
        /// The game gave only how far B's mask lies from A's, so the two shapes are in no place yet.
        bool isRelative = false;
        Side a{};
        Side b{};
    };

    Point screen{};
    /// Each in the order in which it happened.
    std::vector<Drawing> drawings{};
    std::vector<Sample> samples{};
    std::vector<Test> tests{};
};

/// An image that was drawn, in the space that the game tests in.
struct DrawnImage {
    ObjectId object = ObjectId::None;
    ProbeImage image{};
    Matrix pose{};
    SiteId site = SiteId::None;
    OwnerId owner = OwnerId::None;
    std::string_view name{};
    double depth = 0;

    [[nodiscard]] Rect box() const { return pose.mapBox(Rect::spanning({}, image.size)); }
};

inline Point extentOf(const Rect& box)
{
    return {box.width(), box.height()};
}

} // namespace hitscope
