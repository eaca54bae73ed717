#include "core/io/image_codec.h"

#include "core/io/image_format.h"
#include "core/support/limits.h"
#include "core/support/text.h"

#include <QBuffer>
#include <QImageReader>
#include <cstring>
#include <stb_image.h>

namespace hitscope {
namespace {

Error noSuchFrame(int frame, int frames)
{
    return {.cause = "there is no frame " + std::to_string(frame) + "; the image has " + formatCount(frames, "frame") +
                     ", numbered from 0"};
}

/// Qt's own TGA plugin refuses run-length files and those without a footer, which is most of them.
Result<Image> decodeTga(const QByteArray& bytes)
{
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.constData());
    int width = data[12] | (data[13] << 8);
    int height = data[14] | (data[15] << 8);
    if (const auto fits = checkImageSize(width, height); !fits) {
        return fits.error();
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(data, static_cast<int>(bytes.size()), &width, &height, nullptr, 4), stbi_image_free);
    if (!pixels) {
        return Error{.place = "header", .cause = "this kind of TGA cannot be read"};
    }
    const bool rightToLeft = (data[17] & 0x10) != 0;
    return fromQImage(QImage(pixels.get(), width, height, QImage::Format_RGBA8888).mirrored(rightToLeft, false));
}

Result<Image> decodeWithQt(const QByteArray& bytes, ImageFormat format, int frame)
{
    const std::string name = formatName(format);
    const QByteArray qtName = QByteArray::fromStdString(name).toLower();
    if (!QImageReader::supportedImageFormats().contains(qtName)) {
        return Error{.cause = "Qt's image plugin for " + name + " is not installed"};
    }
    QImageReader::setAllocationLimit(1024); // Megabytes: room for 16-bit images up to our own limit.
    QBuffer buffer;
    buffer.setData(bytes);
    QImageReader reader(&buffer, qtName);
    reader.setAutoDetectImageFormat(false);
    reader.setAutoTransform(false);
    const QSize size = reader.size();
    if (size.isEmpty()) {
        return Error{.place = "header",
                     .cause = "the " + name + " header is damaged, or of a kind that cannot be read"};
    }
    if (const auto fits = checkImageSize(size.width(), size.height()); !fits) {
        return fits.error();
    }
    if (const int frames = frame > 0 ? std::max(1, reader.imageCount()) : 1; frame >= frames) {
        return noSuchFrame(frame, frames);
    }
    QImage image;
    for (int i = 0; i <= frame; ++i) {
        if (!reader.read(&image)) {
            return Error{.place = "pixel data", .cause = "the " + name + " data is damaged"};
        }
    }
    return fromQImage(image);
}

} // namespace

Result<Image> decodeImage(const QByteArray& bytes, int frame)
{
    const auto format = identifyImage(bytes);
    if (!format) {
        return Error{.place = "byte 0",
                     .cause = bytes.isEmpty() ? "the file is empty"
                                              : "this is not a PNG, JPEG, GIF, WebP, BMP or TGA image"};
    }
    if (const auto whole = checkImageStructure(bytes, *format); !whole) {
        return whole.error();
    }
    if (*format != ImageFormat::Tga) {
        return decodeWithQt(bytes, *format, frame);
    }
    return frame == 0 ? decodeTga(bytes) : noSuchFrame(frame, 1);
}

Status checkImageSize(qint64 width, qint64 height)
{
    if (width > limits::imageSide || height > limits::imageSide || width * height > limits::imagePixels) {
        return Error{.cause = "the image is " + std::to_string(width) + " × " + std::to_string(height) +
                              "; the limit is " + formatCount(limits::imageSide, "pixel") + " a side and " +
                              std::to_string(limits::imagePixels >> 20) + " megapixels"};
    }
    return Done{};
}

QByteArray encodePng(const QImage& image)
{
    QBuffer buffer;
    image.save(&buffer, "png");
    return buffer.data();
}

Image fromQImage(const QImage& image)
{
    const QImage argb = image.convertToFormat(QImage::Format_ARGB32);
    Image copy(argb.width(), argb.height());
    for (int y = 0; y < copy.height(); ++y) {
        std::memcpy(&copy.at(0, y), argb.constScanLine(y), static_cast<std::size_t>(copy.width()) * sizeof(Color));
    }
    return copy;
}

QImage viewAsQImage(const Image& image)
{
    return {reinterpret_cast<const uchar*>(image.values().data()), image.width(), image.height(),
            QImage::Format_ARGB32};
}

} // namespace hitscope
