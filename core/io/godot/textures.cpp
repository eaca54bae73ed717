#include "core/io/godot/textures.h"

#include "core/io/files.h"
#include "core/io/godot/generated_textures.h"
#include "core/io/image/image_codec.h"
#include "core/io/svg/svg_image.h"
#include "core/support/text.h"

#include <QFileInfo>

namespace hitscope::tscn {
namespace {

/// The pixel of a texture, `side` pixels long, that is drawn at `at`.
int texelBeyond(int at, int side, Beyond beyond)
{
    if (beyond == Beyond::Edge) {
        return std::clamp(at, 0, side - 1);
    }
    const int inPair = (at % (2 * side) + 2 * side) % (2 * side);
    return beyond == Beyond::Mirror && inPair >= side ? 2 * side - 1 - inPair : inPair % side;
}

Picture wholePicture(const Bitmap& bitmap)
{
    return {bitmap, {}, bitmap.texture->box().bottomRight()};
}

} // namespace

std::optional<Picture> Textures::load(const Value& reference, const TreeNode& user, int depth)
{
    constexpr int deepest = 16;
    auto texture = m_reading.resource(reference);
    if (!texture) {
        return std::nullopt;
    }
    if (texture->type == "CompressedTexture2D" && texture->has("load_path")) {
        texture->asset = m_reading.project.sourceOfImported(texture->string("load_path"));
    }
    if (depth > deepest) {
        reference.fail("this texture refers to itself, or to more than " + std::to_string(deepest) +
                       " others in a row");
    }
    if (!texture->asset.isEmpty()) {
        return loadAsset(*texture, user);
    }
    if (texture->type == "AtlasTexture") {
        return loadAtlasPart(*texture, user, depth);
    }
    if (texture->type == "CanvasTexture" && texture->has("diffuse_texture")) {
        return load(*texture->find("diffuse_texture"), user, depth + 1);
    }
    const Section* section = texture->sections.front();
    if (!m_made.contains(section)) {
        const QImage image = generatedImageOf(*texture, m_reading);
        if (image.isNull()) {
            m_reading.warn(user,
                           "the pixels of a " + excerptOf(texture->type) + " are not read, so this art is left out");
            return std::nullopt;
        }
        m_made[section] = wholePicture(embed(image, *section));
    }
    return m_made[section];
}

std::optional<Picture> Textures::loadAsset(const Resource& texture, const TreeNode& user)
{
    const QString& path = texture.asset;
    if (const auto known = m_assets.find(path); known != m_assets.end()) {
        return known->second;
    }
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (!QStringList{"png", "jpg", "jpeg", "webp", "bmp", "tga", "svg"}.contains(suffix)) {
        m_reading.warn(user, "a texture in a ." + suffix.toStdString() + " file is not read, so this art is left out");
        return std::nullopt;
    }
    const Section& external = texture.reference.file().resource(texture.reference);
    m_reading.addSource(path);
    m_reading.addSource(path + ".import");
    const Section* params =
        QFileInfo::exists(path + ".import") ? m_reading.project.load(path + ".import").section("params") : nullptr;
    const Object options = params != nullptr ? Object{.sections = {params}} : Object{};
    Picture picture;
    if (suffix == "svg" && QFileInfo::exists(path)) {
        const auto image = rasterizeSvg(InputFile(orThrow(readFile(path))), options.number("svg/scale", 1));
        if (!image) {
            m_reading.warn(user, image.error().inFile(m_reading.project.resourcePath(path)).message() +
                                     "; this art is left out");
            return std::nullopt;
        }
        for (const Error& warning : image->warnings) {
            m_reading.warn(user, warning.inFile(m_reading.project.resourcePath(path)).message());
        }
        picture = wholePicture(embed(image->pixels, external));
    } else {
        picture = pictureOf({path.toStdString()},
                            external.tag == "ext_resource" ? *external.attribute("path") : texture.reference);
    }
    const int limit = options.integer("process/size_limit", 0);
    if (limit > 0 && std::max(picture.size.x, picture.size.y) > limit && !picture.isMissing()) {
        const QImage image = viewAsQImage(picture.bitmap.texture->image());
        picture =
            wholePicture(embed(image.scaled(limit, limit, Qt::KeepAspectRatio, Qt::SmoothTransformation), external));
    }
    return m_assets[path] = picture;
}

std::optional<Picture> Textures::loadAtlasPart(const Resource& texture, const TreeNode& user, int depth)
{
    if (!texture.has("atlas")) {
        return Picture{clearBitmap(), {}, {1, 1}};
    }
    const auto atlas = load(*texture.find("atlas"), user, depth + 1);
    if (!atlas) {
        return std::nullopt;
    }
    const auto [corner, stated] = texture.rect("region");
    const auto [inset, padding] = texture.rect("margin");
    // A side of 0 stands for the atlas's own.
    const Point size{std::floor(stated.x), std::floor(stated.y)};
    Picture part = cut(*atlas, corner, {size.x != 0 ? size.x : atlas->size.x, size.y != 0 ? size.y : atlas->size.y},
                       Beyond::Edge, user);
    part.corner = part.corner + inset;
    part.size = part.size + Point{size.x != 0 ? padding.x : 0, size.y != 0 ? padding.y : 0};
    return part;
}

Picture Textures::cut(const Picture& whole, Point corner, Point size, Beyond beyond, const TreeNode& user)
{
    const Rect exact = Rect::spanning(corner, corner + size).moved(-whole.corner);
    const PixelRect all = whole.bitmap.texture->image().area();
    PixelRect area{toPixel(std::round(exact.left)), toPixel(std::round(exact.top)), toPixel(std::round(exact.right)),
                   toPixel(std::round(exact.bottom))};
    if (area.toRect() != exact) {
        m_reading.warn(user, "a region or frame that ends inside a pixel is cut at the nearest whole pixel");
    }
    // Only a whole image repeats: Godot cuts a region off where an AtlasTexture ends.
    if (!whole.isMissing() &&
        (beyond == Beyond::Nothing || whole.bitmap.source->crop || whole.size != all.toRect().bottomRight())) {
        area = area.intersected(all);
    }
    const Point placed = area.toRect().topLeft() + whole.corner - corner;
    if (area.isEmpty() || area == all) {
        return {area.isEmpty() ? clearBitmap() : whole.bitmap, area.isEmpty() ? Point{} : placed, size};
    }
    ImageSource source{.location = whole.bitmap.source->location};
    const PixelRect before = whole.bitmap.source->crop.value_or(PixelRect{});
    source.crop = {area.left + before.left, area.top + before.top, area.right + before.left, area.bottom + before.top};
    if (whole.isMissing()) {
        return {orThrow(m_bitmaps.load(source)), placed, size};
    }
    Bitmap& part = m_cuts[{whole.bitmap.texture.get(), {area.left, area.top, area.right, area.bottom}, beyond}];
    if (!part.texture) {
        const auto loaded =
            area.intersected(all) == area ? m_bitmaps.load(source) : extended(whole, area, beyond, user);
        if (!loaded) {
            user.sections.front()->fail(loaded.error().cause);
        }
        part = *loaded;
    }
    return {part, placed, size};
}

Bitmap Textures::extended(const Picture& whole, const PixelRect& area, Beyond beyond, const TreeNode& user)
{
    if (area.area() > mostMadeTexels / 4 || !checkImageSize(area.width(), area.height())) {
        m_reading.warn(user, "a region that extends its texture to more than " +
                                 formatCount(mostMadeTexels / 4, "pixel") +
                                 ", or to a side of more than 16,384, is left out");
        return clearBitmap();
    }
    const Image& image = whole.bitmap.texture->image();
    const Image made = imageOver(area, [&](int x, int y) {
        return image.at(texelBeyond(x, image.width(), beyond), texelBeyond(y, image.height(), beyond));
    });
    return embed(viewAsQImage(made), *user.sections.front());
}

Bitmap Textures::clearBitmap()
{
    static const std::string location = [] {
        const Image clear(1, 1);
        return dataUri(encodePng(viewAsQImage(clear)));
    }();
    return orThrow(m_bitmaps.load({location}));
}

Picture Textures::pictureOf(const ImageSource& source, const Value& at)
{
    m_bitmaps.noteFrameChosen(source.location);
    const auto bitmap = m_bitmaps.load(source);
    if (!bitmap) {
        const QString path = QString::fromStdString(source.location);
        at.fail(bitmap.error().inFile(m_reading.project.resourcePath(path)).message());
    }
    return wholePicture(*bitmap);
}

Bitmap Textures::embed(const QImage& image, const Section& at)
{
    if ((m_madeTexels += std::int64_t{image.width()} * image.height()) > mostMadeTexels) {
        at.fail("the limit is " + formatCount(mostMadeTexels, "pixel") +
                " in all the SVG textures, gradients and repeated regions of a scene");
    }
    const auto bitmap = m_bitmaps.load({dataUri(encodePng(image))});
    if (!bitmap) {
        at.fail(bitmap.error().cause);
    }
    return *bitmap;
}

} // namespace hitscope::tscn
