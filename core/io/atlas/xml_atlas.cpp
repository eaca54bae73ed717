#include "core/io/atlas/atlas.h"

namespace hitscope {
namespace {

constexpr double farthestTexel = 1e6;

AtlasFrame readSubTexture(const XmlElement& element, Atlas& atlas)
{
    for (const char* needed : {"name", "x", "y", "width", "height"}) {
        element.require(needed);
    }
    bool fractional = false;
    const auto whole = [&](const char* attribute, double least) {
        const double value = element.number(attribute, 0, least, farthestTexel);
        fractional = fractional || value != std::round(value);
        return std::round(value);
    };
    AtlasFrame frame{.name = element.text("name"),
                     .region = PixelRect::covering(
                         Rect::fromSize(whole("x", 0), whole("y", 0), whole("width", 0), whole("height", 0))),
                     .rotated = element.boolean("rotated", false),
                     .offset = {-whole("frameX", -farthestTexel), -whole("frameY", -farthestTexel)},
                     .size = {whole("frameWidth", 0), whole("frameHeight", 0)},
                     .flipX = element.boolean("flipX", false),
                     .flipY = element.boolean("flipY", false)};
    if (element.has("pivotX") || element.has("pivotY")) {
        frame.pivot = {element.number("pivotX", 0), element.number("pivotY", 0)};
    }
    if (fractional) {
        atlas.warnings.push_back({{}, element.placeOf(), "its position and size are rounded to whole texels"});
    }
    return frame;
}

} // namespace

Atlas readXmlAtlas(const XmlElement& root)
{
    if (root.name != "TextureAtlas") {
        root.fail({}, "an XML atlas starts with <TextureAtlas>");
    }
    Atlas atlas{.pages = {{root.text("imagePath"), {root.number("width", 0), root.number("height", 0)}}}};
    // Adobe Animate writes a pivot only where it changes within an animation, whose frames differ by a number.
    std::unordered_map<std::string, Point> pivots;
    for (const XmlElement& element : root.children) {
        if (element.name != "SubTexture") {
            if (atlas.frames.empty() && element.name == "sprite") {
                element.fail({}, "this is TexturePacker's generic XML; export as JSON or as Sparrow/Starling");
            }
            atlas.warnings.push_back({{}, element.placeOf(), "this element is not known, and has no effect"});
            continue;
        }
        AtlasFrame frame = readSubTexture(element, atlas);
        const std::string animation = frame.name.substr(0, frame.name.find_last_not_of("0123456789") + 1);
        if (frame.pivot) {
            pivots[animation] = *frame.pivot;
        } else if (animation != frame.name && pivots.contains(animation)) {
            frame.pivot = pivots.at(animation);
        }
        atlas.frames.push_back(std::move(frame));
    }
    return atlas;
}

} // namespace hitscope
