#include "core/io/bitmap_loader.h"

#include "core/io/files.h"
#include "core/io/image_codec.h"
#include "core/io/image_format.h"

namespace hitscope {
namespace {

Result<QByteArray> decodeDataUri(const std::string& uri)
{
    const std::size_t comma = uri.find(',');
    if (comma == std::string::npos) {
        return Error{.cause = "a data: URI needs a comma before its data"};
    }
    QByteArray data = QByteArray::fromPercentEncoding(QByteArray::fromStdString(uri.substr(comma + 1)));
    if (!std::string_view(uri).substr(0, comma).ends_with(";base64")) {
        return data;
    }
    data.removeIf([](char letter) { return letter == ' ' || letter == '\n' || letter == '\r'; });
    const auto decoded = QByteArray::fromBase64Encoding(data, QByteArray::AbortOnBase64DecodingErrors);
    if (!decoded) {
        return Error{.cause = "the data: URI is not valid base64"};
    }
    return *decoded;
}

Result<Bitmap> loadWhole(ImageSource source)
{
    const auto bytes =
        source.isEmbedded() ? decodeDataUri(source.location) : readFile(QString::fromStdString(source.location));
    if (!bytes) {
        return bytes.error();
    }
    auto image = decodeImage(*bytes, source.frame);
    if (!image) {
        return Error{source.isEmbedded() ? "" : source.location, image.error().place, image.error().cause};
    }
    if (source.location.starts_with(":/")) {
        source.location = dataUri(*bytes);
    }
    return Bitmap{std::make_shared<const Texture>(std::move(*image)),
                  std::make_shared<const ImageSource>(std::move(source))};
}

Image cutOut(const Image& whole, const PixelRect& area, std::optional<Color> colorKey)
{
    Image part(area.width(), area.height());
    for (int y = 0; y < part.height(); ++y) {
        for (int x = 0; x < part.width(); ++x) {
            const Color texel = whole.at(area.left + x, area.top + y);
            part.at(x, y) = colorKey && ((texel ^ *colorKey) & 0xFFFFFF) == 0 ? texel & 0xFFFFFF : texel;
        }
    }
    return part;
}

} // namespace

Result<Bitmap> BitmapLoader::load(const ImageSource& source)
{
    const std::pair key(source.location, source.frame);
    auto decoded = m_decoded.find(key);
    if (decoded == m_decoded.end()) {
        const auto whole = loadWhole({source.location, source.frame});
        if (!whole) {
            return whole.error();
        }
        decoded = m_decoded.emplace(key, Decoded{*whole, {}}).first;
    }
    const Bitmap& whole = decoded->second.whole;
    if (!source.crop && !source.colorKey) {
        return whole;
    }
    const Image& image = whole.texture->image();
    const PixelRect area = source.crop.value_or(image.area());
    if (area.isEmpty() || area.intersected(image.area()) != area) {
        return Error{.cause = "the crop " + describe(area.toRect()) + " does not lie within the image, which is " +
                              std::to_string(image.width()) + " × " + std::to_string(image.height())};
    }
    Bitmap& variant = decoded->second.variants[{area.left, area.top, area.right, area.bottom, source.colorKey}];
    if (!variant.texture) {
        variant = {std::make_shared<const Texture>(cutOut(image, area, source.colorKey)),
                   std::make_shared<const ImageSource>(
                       ImageSource{whole.source->location, source.frame, source.crop, source.colorKey})};
    }
    return variant;
}

std::string dataUri(const QByteArray& bytes)
{
    const QByteArray subtype = QByteArray(formatName(identifyImage(bytes).value_or(ImageFormat::Png))).toLower();
    return "data:image/" + subtype.toStdString() + ";base64," + bytes.toBase64().toStdString();
}

Result<Bitmap> embeddedBitmap(const QImage& image)
{
    if (const auto fits = checkImageSize(image.width(), image.height()); !fits) {
        return fits.error();
    }
    return loadWhole({dataUri(encodePng(image))});
}

} // namespace hitscope
