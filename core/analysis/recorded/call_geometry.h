#pragma once

#include "core/analysis/judge.h"
#include "core/analysis/recorded/outline.h"
#include "core/analysis/recorded/solid_image.h"
#include "core/recording/recording.h"

#include <unordered_map>

namespace hitscope {

/// Engines keep bodies that rest on each other up to this far apart, in pixels, and still report the contact.
inline constexpr double restingGap = 0.15;

/// Thrown where a recording turns out to be damaged.
struct DamagedRecording {
    Error error;
};

/// How far the tested shape lies from where it would be on its picture. A smaller box that lies within the picture is
/// where it should be.
Point shapeOffsetOf(const CallSide& side);

inline bool testsBodies(const Call& call)
{
    return call.a.shape.kind == TestedShape::Kind::Body || call.b.shape.kind == TestedShape::Kind::Body;
}

/// Whether a body is an area so much larger than its pictures that it cannot stand for them, as a field of view is.
bool isZone(const CallSide& side);

/// Whether the tested shapes overlap, and still would if one were moved by half a pixel.
bool shapesOverlapDeeply(const Call& call);

/// How far a side has moved in its last step. A game that tests before it moves has not yet moved at the call.
inline Point velocityOf(const CallSide& side)
{
    return side.moved != Point{} ? side.moved : side.movedBefore;
}

/// Holds the calls of a recording against their art. Any function can throw a DamagedRecording.
class CallGeometry {
public:
    /// The recording must outlive every later call. It may be swapped for a longer state of itself.
    void setRecording(const Recording& recording) { m_recording = &recording; }

    [[nodiscard]] const Recording& recording() const { return *m_recording; }

    /// Whether the art overlaps, with B moved by `shift`. Nothing if that cannot be told. For a hit between bodies it
    /// is enough that the art touches, as when one rests on the other.
    std::optional<bool> artTouches(const GameFrame& frame, const Call& call, Point shift = {});
    /// How clear that is: the gap between the art, or the thickness of its overlap. artTouches must have an answer.
    double marginOf(const GameFrame& frame, const Call& call);
    /// What the tested shapes give, with B's moved by `shift`. Nothing for an unknown shape.
    std::optional<bool> shapesTouch(const Call& call, Point shift);

    /// Whether the shapes of a call of bodies give its answer, as far as a recording can show them.
    static bool explainsAnswer(const Call& call);

    /// Whether what is solid in the side's pictures stands for what a player sees of it.
    bool hasSolidArt(const CallSide& side);
    /// A ray or a point is its own art.
    Outline artOutlineOf(const CallSide& side, Point shift = {});
    /// Empty for an unknown shape. A mask is taken as its box.
    static Outline shapeOutlineOf(const CallSide& side, Point shift = {});
    /// The box of the side's solid art in the world. It must have a picture.
    Rect solidBoxOf(const CallSide& side);
    /// It stays valid until the next frame begins.
    const SolidImage& image(ImageId id);
    /// Frees the images if they have grown past their limit.
    void beginFrame();

private:
    /// An image on whole pixels.
    struct Placed {
        const SolidImage* image;
        int x;
        int y;
    };

    std::optional<Placed> onWholePixels(const CallSide& side, Point shift);
    std::optional<bool> artOfBodiesTouches(const Call& call, Point shift);
    double marginOfBodies(const Call& call);
    Result<Contact> exactContact(const GameFrame& frame, const Call& call, Point shift, Gap gap);

    const Recording* m_recording = nullptr;
    std::unordered_map<ImageId, SolidImage> m_images;
    std::int64_t m_imageBytes = 0;
    /// Stands for a point.
    SolidImage m_dot{Bitmap::of(Image(1, 1, 0xFF000000))};
};

} // namespace hitscope
