#pragma once

#include "core/scene/tree.h"

// Why one stage pixel is, or is not, solid in an object. The answer is that of solidPixels.
namespace hitscope {

struct Pixel {
    int x = 0;
    int y = 0;

    static Pixel containing(Point point) { return {toPixel(std::floor(point.x)), toPixel(std::floor(point.y))}; }
    [[nodiscard]] PixelRect area() const { return {x, y, x + 1, y + 1}; }
    [[nodiscard]] Point corner() const { return area().toRect().topLeft(); }

    friend bool operator==(Pixel, Pixel) = default;
};

/// One piece of art under the pixel's centre.
struct ArtSample {
    enum class Paint { Texel, Fill, Stroke };

    NodeId leaf{};
    Paint paint = Paint::Texel;
    Color color = 0;
    std::optional<Pixel> texel{};
    /// The same texel in the image file, if the bitmap is cropped from it or is a frame on its sheet.
    std::optional<Pixel> sourceTexel{};
    /// The product of the node alphas, which changes how the art looks but not where it is solid.
    double opacity = 1;
    /// The outermost node that is invisible, has alpha 0, or serves as a mask.
    std::optional<NodeId> hiddenBy{};
    /// The outermost mask that leaves this pixel out.
    std::optional<NodeId> clippedBy{};

    [[nodiscard]] bool reaches(int threshold) const { return alphaOf(color) >= threshold; }
    [[nodiscard]] bool isSolid(int threshold) const { return reaches(threshold) && !hiddenBy && !clippedBy; }
};

struct PixelHistory {
    struct Step {
        NodeId space{};
        /// The pixel's centre there. Nothing in a space that is scaled to zero.
        std::optional<Point> point{};
    };

    NodeId object{};
    int threshold = 0;
    /// From the top level down to the leaf that answered, or to the object if none did.
    std::vector<Step> steps{};
    /// The first one answered: the topmost solid art, else art that is only hidden or clipped, else the topmost.
    std::vector<ArtSample> samples{};

    [[nodiscard]] bool isSolid() const { return !samples.empty() && samples.front().isSolid(threshold); }
};

PixelHistory historyOf(const Scene& scene, NodeId object, Pixel pixel, int threshold);

/// What the difference blend leaves in a pixel: one of blend_color.
Color blendColorOf(bool solidA, bool solidB);

} // namespace hitscope
