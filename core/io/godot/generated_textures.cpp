#include "core/io/godot/generated_textures.h"

#include "core/io/image/image_codec.h"
#include "core/support/limits.h"

namespace hitscope::tscn {
namespace {

/// A Gradient's colours. Cubic interpolation and other colour spaces are taken as linear.
class ColorRamp {
public:
    explicit ColorRamp(const Object& gradient) : m_isStepped(gradient.integer("interpolation_mode", 0) == 1)
    {
        const auto numbersIn = [&](const char* key, std::vector<double> numbers) {
            if (gradient.has(key)) {
                numbers.clear();
                std::ranges::transform(gradient.find(key)->items(), std::back_inserter(numbers), &Value::number);
            }
            return numbers;
        };
        const std::vector<double> offsets = numbersIn("offsets", {0, 1});
        const std::vector<double> channels = numbersIn("colors", {0, 0, 0, 1, 1, 1, 1, 1});
        for (std::size_t i = 0; i < std::min(offsets.size(), channels.size() / 4); ++i) {
            m_stops[offsets[i]] = {channels[4 * i], channels[4 * i + 1], channels[4 * i + 2], channels[4 * i + 3]};
        }
    }

    [[nodiscard]] Color at(double offset) const
    {
        if (m_stops.empty()) {
            return 0xFF000000;
        }
        const auto above = m_stops.upper_bound(offset);
        const auto from = above == m_stops.begin() ? above : std::prev(above);
        const auto to = above == m_stops.end() || m_isStepped ? from : above;
        const double share = to == from ? 0 : (offset - from->first) / (to->first - from->first);
        const auto mixed = [&](std::size_t i) { return std::lerp(from->second.at(i), to->second.at(i), share); };
        return colorOfChannels(mixed(0), mixed(1), mixed(2), mixed(3));
    }

private:
    bool m_isStepped;
    std::map<double, std::array<double, 4>> m_stops;
};

QImage gradientImage(const Resource& texture, const Object& gradient)
{
    const bool isFlat = texture.type == "GradientTexture1D";
    const int width = texture.integer("width", isFlat ? 256 : 64, 1, limits::imageSide);
    const int height = isFlat ? 1 : texture.integer("height", 64, 1, limits::imageSide);
    // Linear, radial or square. Repeating is off, plain or mirrored.
    const int fill = texture.integer("fill", 0);
    const int repeat = texture.integer("repeat", 0);
    if (std::int64_t{width} * height > mostMadeTexels / 4 || fill < 0 || fill > 2) {
        return {};
    }
    const Point from = texture.point("fill_from");
    const Point along = texture.point("fill_to", {1, 0}) - from;
    const auto offsetAt = [&](Point at) {
        if (fill == 2) {
            return std::max(std::abs(at.x), std::abs(at.y)) / std::max(std::abs(along.x), std::abs(along.y));
        }
        return fill == 1 ? length(at) / length(along) : dot(at, along) / dot(along, along);
    };
    const ColorRamp ramp(gradient);
    const Image image = imageOver({0, 0, width, height}, [&](int x, int y) {
        const Point at{x / std::max(1.0, width - 1.0), y / std::max(1.0, height - 1.0)};
        const double offset = length(along) < 1e-9 ? 0 : offsetAt(at - from);
        if (repeat == 0) {
            return ramp.at(offset);
        }
        return ramp.at(repeat == 1 ? offset - std::floor(offset) : std::abs(std::remainder(offset, 2.0)));
    });
    return viewAsQImage(image).copy();
}

QImage storedImage(const Value& data)
{
    const auto format = data.at("format");
    const auto pixels = data.at("data");
    const auto width = data.at("width");
    const auto height = data.at("height");
    if (!format || !pixels || !width || !height) {
        return {};
    }
    const qsizetype channels = QStringList{"Lum8", "LumAlpha8", "RGB8", "RGBA8"}.indexOf(format->string().c_str()) + 1;
    const PixelRect area{0, 0, static_cast<int>(width->integer(0, limits::imageSide)),
                         static_cast<int>(height->integer(0, limits::imageSide))};
    if (channels == 0 || area.isEmpty()) {
        return {};
    }
    const QByteArray bytes = pixels->bytes();
    if (bytes.size() < area.area() * channels) {
        pixels->fail("the image has fewer bytes than its size needs");
    }
    const Image image = imageOver(area, [&](int x, int y) {
        const auto channel = [&](qsizetype index) {
            return static_cast<unsigned char>(bytes[(qsizetype{y} * area.right + x) * channels + index]);
        };
        const qsizetype step = channels > 2 ? 1 : 0;
        return qRgba(channel(0), channel(step), channel(2 * step), channels % 2 == 0 ? channel(channels - 1) : 255);
    });
    return viewAsQImage(image).copy();
}

} // namespace

QImage generatedImageOf(const Resource& texture, Reading& reading)
{
    if (texture.type == "GradientTexture1D" || texture.type == "GradientTexture2D") {
        const auto gradient = reading.resource(texture, "gradient");
        return gradient && gradient->asset.isEmpty() ? gradientImage(texture, *gradient) : QImage();
    }
    const auto image = texture.type == "ImageTexture" ? reading.resource(texture, "image") : std::nullopt;
    return image && image->has("data") ? storedImage(*image->find("data")) : QImage();
}

} // namespace hitscope::tscn
