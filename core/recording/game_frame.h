#pragma once

#include "core/recording/recorded_body.h"

#include <map>
#include <vector>

namespace hitscope {

/// A recording numbers its images, objects and source lines. The numbers hold from frame to frame.
enum class ImageId : std::uint32_t { None = 0 };
enum class ObjectId : std::uint32_t { None = 0 };
enum class SiteId : std::uint32_t { None = 0 };

/// A place in the game's source that tests for collisions, draws, or gives an object its body.
struct Site {
    std::string file{};
    std::int64_t line = 0;
    /// The engine's name for what is called there, such as "colliderect".
    std::string call{};
    /// The text of the line.
    std::string source{};
    /// The id of the method that gives the call's answers, if there is one.
    std::string method{};
    /// The call is given the offset between two masks, and not their positions.
    bool takesOffset = false;
    /// A finer test follows that could not be recorded, so this one decides nothing.
    bool isGuard = false;
    /// Code in the engine's language, by the id of the cause that it mends or of the shape that it gives a body.
    std::map<std::string, std::string, std::less<>> remedies{};
    /// The call passes over an overlap that is deeper than this. 0 if it has no such limit.
    double deepestOverlap = 0;
    /// It waits for a signal that nothing in the whole game is set up to send.
    bool isDeaf = false;

    /// "game.py:212"
    [[nodiscard]] std::string place() const { return line > 0 ? file + ":" + std::to_string(line) : file; }
    /// The same without folders, for where there is little room.
    [[nodiscard]] std::string briefPlace() const { return place().substr(file.rfind('/') + 1); }
};

/// What a call tested in place of an object.
struct TestedShape {
    enum class Kind { Unknown, Box, Circle, Mask, Point, Body };

    Kind kind = Kind::Unknown;
    /// In the world: the box itself, the box around the circle, the mask or the body, or the point as a box without
    /// size.
    Rect box{};
    /// The image whose solid pixels a mask has.
    ImageId mask = ImageId::None;
};

/// Which frame of which animation an image is.
struct AnimationFrame {
    std::string animation{};
    std::int64_t frame = 0;
};

/// An object at a place in the world, with its picture, its body, or both.
struct PosedImage {
    ObjectId object = ObjectId::None;
    ImageId image = ImageId::None;
    /// From its own space, which is that of its image's pixels and of its body, to the world.
    Matrix pose{};
    /// The line that draws it or gives it its body, if that is known.
    SiteId drawnBy = SiteId::None;
    std::shared_ptr<const RecordedBody> body{};
};

/// One of the two things that a call tested, as it was at that call. It has no object if no art was found for it.
struct CallSide : PosedImage {
    TestedShape shape{};
    /// The box of its pictures in the world. Nothing for art that is not made of images, as in a log.
    std::optional<Rect> picture{};
    /// How far its middle has moved since the last frame was drawn, and how far it moved in that frame.
    Point moved{};
    Point movedBefore{};
    /// The other objects whose pictures are its art.
    std::vector<PosedImage> parts{};

    [[nodiscard]] bool hasArt() const { return image != ImageId::None || !parts.empty(); }
    [[nodiscard]] bool isRay() const { return shape.kind == TestedShape::Kind::Body && body->isRay(); }
    /// Its own picture, if it has one, and its parts.
    [[nodiscard]] std::vector<PosedImage> pictures() const;
};

/// One collision test that the game made, with its answer.
struct Call {
    SiteId site = SiteId::None;
    bool hit = false;
    CallSide a{};
    CallSide b{};
    /// The game did not make it. It shows what a body that does not fit would answer at a point.
    bool isImagined = false;
};

/// An object at the end of a frame.
struct ShownObject : PosedImage {
    std::string name{};
    /// A deeper one is drawn later, so on top.
    double depth = 0;
    bool isVisible = true;
    /// The other objects whose pictures are its art. Some may be gone.
    std::vector<ObjectId> parts{};
};

/// What a game tested in one frame, and then drew.
struct GameFrame {
    /// Counts from 0, without gaps.
    std::size_t index = 0;
    /// The part of the world that was on screen, if that is known.
    std::optional<Rect> view{};
    /// In no order.
    std::vector<ShownObject> objects{};
    std::vector<Call> calls{};

    /// The object's name, or else "point" or "zone" for a side without art.
    [[nodiscard]] std::string nameOf(const CallSide& side) const;
};

} // namespace hitscope
