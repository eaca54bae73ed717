#include "core/analysis/diagnosis/faults.h"

namespace hitscope {

const std::vector<Fault>& faults()
{
    using Gives = Fault::Gives;
    using Kind = Mistake::Kind;
    static const std::vector<Fault> table{
        {Cause::Hidden,
         "hidden",
         "Hidden art is tested",
         Gives::FalseHits,
         {{Kind::Hidden, "hidden", "Hidden art counted", "Invisible objects and parts are tested too.",
           "Skip what is not visible."}}},
        {Cause::MixedSpaces,
         "mixed-spaces",
         "Local used as world coordinates",
         Gives::Either,
         {{Kind::LocalAsGlobal, "local-as-global", "Local taken as world coordinates",
           "Coordinates in the parent are taken as world coordinates.", "Apply every parent's transform first."},
          {Kind::ReversedOffset, "reversed-offset", "Reversed offset",
           "The offset between the boxes' top left corners is A minus B.",
           "Pass the other object's corner minus this one's."}}},
        {Cause::IgnoredTransform,
         "ignored-transform",
         "Rotation, scale or flip is ignored",
         Gives::Either,
         {{Kind::LostFlip, "lost-flip", "Flip is ignored",
           "The art is mirrored about its pivot, but what is tested is not.",
           "Keep the sign of the scale in the test."},
          {Kind::LostFlipInPlace, "lost-flip-in-place", "The tested shape is not flipped",
           "The art is mirrored in place, but what is tested is not.", "Mirror the tested shape with the art."},
          {Kind::LostRotation, "lost-rotation", "Rotation is ignored", "The art is rotated, but what is tested is not.",
           "Rotate the tested shape with the art."},
          {Kind::LostScale, "lost-scale", "Scale is ignored", "What is tested keeps the size of the source art.",
           "Scale the tested shape with the art."},
          {Kind::CentredPivot, "centred-pivot", "Pivot taken as the middle",
           "What is tested is rotated and scaled about its middle.", "Use the pivot that the art is drawn with."},
          {Kind::StaleMask, "stale-mask", "Stale pixel mask",
           "The pixel mask of the untransformed art lies at the top left of the transformed box.",
           "Rebuild the pixel mask whenever the art is transformed."}}},
        {Cause::EmptyBox,
         "empty-box",
         "Empty space inside a box",
         Gives::FalseHits,
         {{Kind::BoxesOnly, "boxes-only", "Boxes only", "The boxes are compared, and the pixels never are.",
           "Test the pixels once the boxes overlap."}}},
        {Cause::ClearPixels,
         "clear-pixels",
         "Transparent pixels count as solid",
         Gives::FalseHits,
         {{Kind::NeighbourFrame, "neighbour-frame", "The lookup strays into the next frame",
           "In the border that was trimmed away, the lookup reads the next frame on the sheet.",
           "Count a point outside the frame's trimmed rectangle as a miss, or export the atlas without trimming."}}},
        {Cause::FaintPixels,
         "faint-pixels",
         "Semi-transparent pixels",
         Gives::Either,
         {{Kind::Threshold, "threshold", "A different alpha threshold",
           "The game and this scene count art as solid from different alphas.", "Use the same threshold in both."}}},
        {Cause::LooseFit,
         "loose-fit",
         "Shapes stick out past the art",
         Gives::FalseHits,
         {{Kind::ColliderMisfit, "collider-misfit", "The colliders differ from the art",
           "The colliders are tested, and they do not follow the art here.",
           "If that is not meant, fit the colliders to the art."}}},
        {Cause::TightFit,
         "tight-fit",
         "Shapes leave out some art",
         Gives::FalseMisses,
         {{Kind::TrimmedSize, "trimmed-size", "The hit area has the trimmed frame's size",
           "The hit area has the size of the trimmed frame, and starts at the untrimmed frame's top left.",
           "Give it the untrimmed size (sourceSize), or move it by the trim offset."}}},
        {Cause::ShortWindow, "short-window", "The last row or column is skipped", Gives::FalseMisses},
        {Cause::CornerPixel, "corner-pixel", "The corner pixel is not reported", Gives::FalseMisses},
        {Cause::SoftEdges, "soft-edges", "Anti-aliased edges", Gives::Either},
        {Cause::AlphaBitmask, "alpha-bitmask", "Alpha is compared bit by bit", Gives::FalseMisses},
        {Cause::NoSamples, "no-samples", "No sample is taken", Gives::FalseMisses},
        {Cause::WrongCorner,
         "wrong-corner",
         "The position is not the top left corner",
         Gives::FalseMisses,
         {{Kind::LostPivot, "lost-pivot", "Pivot is ignored", "The position is taken as the art's top left corner.",
           "Subtract the pivot before placing the tested shape."},
          {Kind::LostTrim, "lost-trim", "The trim offset is lost",
           "The trimmed pixels are tested at the top left of the untrimmed frame.",
           "Add the frame's trim offset (spriteSourceSize, or minus frameX and frameY)."}}},
        {Cause::CoarseGrid, "coarse-grid", "The overlap lies between samples", Gives::FalseMisses},
        {Cause::SubPixel,
         "sub-pixel",
         "Closer than one pixel",
         Gives::Either,
         {{Kind::Touching, "touching-counts", "Touching counts as a hit",
           "They only touch, and the test counts a shared edge as an overlap.",
           "Compare with < in place of <=, and with > in place of >=."},
          {Kind::PixelGrid, "pixel-grid", "Closer than one pixel",
           "A pixel test looks only at the centres of whole pixels, and the error is smaller than that.",
           "Allow for an error of one pixel, or test shapes in place of pixels."}}},
        {Cause::IgnoredMask,
         "ignored-mask",
         "A clip mask is ignored",
         Gives::FalseHits,
         {{Kind::IgnoredClip, "ignored-clip", "Clipped art counted", "Art that a clip mask cuts away is tested too.",
           "Clip the tested art as the drawn art is clipped."}}},
        {Cause::FlashStroke, "flash-stroke", "A thin stroke is widened", Gives::FalseHits},
        {Cause::NodeAlpha, "node-alpha", "Faded art is missed", Gives::FalseMisses},
        {Cause::RoundedPosition,
         "rounded-position",
         "A position is rounded",
         Gives::Either,
         {{Kind::TruncatedPosition, "truncated-position", "Truncated position",
           "The world position is truncated to whole pixels.", "Draw and test at the same position."},
          {Kind::TruncatedCorner, "truncated-corner", "Truncated box corner",
           "The box's top left corner is truncated to whole pixels.", "Draw and test at the same position."},
          {Kind::RoundedPosition, "rounded-position", "Rounded position",
           "The world position is rounded to the nearest whole pixel.", "Draw and test at the same position."}}},
        {Cause::TwipRounding, "twip-rounding", "Rounding to 1/20 px", Gives::Either},
        {Cause::Layers, "layers", "Layers keep the colliders apart", Gives::FalseMisses},
        {Cause::Touching, "touching", "Touching counts as a hit", Gives::FalseHits},
        {Cause::NegativeSize, "negative-size", "A flip makes a size negative", Gives::FalseMisses},
        {Cause::Disabled, "disabled", "A shape is disabled", Gives::FalseMisses},
        {Cause::NotMonitoring, "not-monitoring", "Monitoring is off", Gives::FalseMisses},
        {Cause::WrongSignal, "wrong-signal", "Another signal is connected", Gives::FalseMisses},
        {Cause::OneWay, "one-way", "A shape is one-way", Gives::FalseMisses},
        {Cause::UnevenScale, "uneven-scale", "A shape is scaled unevenly", Gives::FalseHits},
        {Cause::StaleBody, "stale-body", "A static body stayed behind", Gives::Either},
    };
    return table;
}

std::string idOf(Cause cause)
{
    return std::string(std::ranges::find(faults(), cause, &Fault::cause)->id);
}

std::string titleOf(Cause cause)
{
    return std::string(std::ranges::find(faults(), cause, &Fault::cause)->title);
}

const MistakeWords& wordsFor(Mistake::Kind kind)
{
    static constexpr MistakeWords engineTest{Mistake::Kind::EngineTest, "engine-test", "The engine's own test",
                                             "The engine's own test gives this answer.",
                                             "Use a test that follows the art more closely."};
    if (kind == engineTest.kind) {
        return engineTest;
    }
    const auto has = [kind](const Fault& fault) {
        return std::ranges::count(fault.mistakes, kind, &MistakeWords::kind) > 0;
    };
    return *std::ranges::find(std::ranges::find_if(faults(), has)->mistakes, kind, &MistakeWords::kind);
}

} // namespace hitscope
