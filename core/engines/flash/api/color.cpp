#include "core/collision/flash/color.h"

namespace hitscope::flash {
namespace {

constexpr std::size_t alphaChannel = 3;
constexpr std::array<int, 4> channelShifts{16, 8, 0, 24};

int channelOf(Color color, std::size_t channel)
{
    return static_cast<int>((color >> channelShifts[channel]) & 0xFF);
}

template <class ValueOf> Color fromChannels(ValueOf valueOf)
{
    Color color = 0;
    for (std::size_t channel = 0; channel < channelShifts.size(); ++channel) {
        color |= static_cast<Color>(std::clamp(valueOf(channel), 0, 255)) << channelShifts[channel];
    }
    return color;
}

double fixedPoint(double multiplier)
{
    return std::trunc(std::clamp(multiplier * 256, -32768.0, 32767.0)) / 256;
}

} // namespace

Color premultiplied(Color straight)
{
    const int alpha = alphaOf(straight);
    return alpha == 255 ? straight : fromChannels([&](std::size_t i) {
        return i == alphaChannel ? alpha : (channelOf(straight, i) * alpha + 127) / 255;
    });
}

Color unpremultiplied(Color stored)
{
    const int alpha = alphaOf(stored);
    return alpha == 0 ? 0 : fromChannels([&](std::size_t i) {
        return i == alphaChannel ? alpha : (channelOf(stored, i) * 255 + alpha / 2) / alpha;
    });
}

Color ColorTransform::applyToPaint(Color color) const
{
    return fromChannels([&](std::size_t i) {
        const double scaled =
            multipliers[i] == 1 ? channelOf(color, i) : std::floor(channelOf(color, i) * fixedPoint(multipliers[i]));
        return toPixel(scaled + offsets[i]);
    });
}

ColorTransform ColorTransform::afterAlpha(double alpha) const
{
    ColorTransform combined = *this;
    combined.multipliers[alphaChannel] = fixedPoint(fixedPoint(multipliers[alphaChannel]) * fixedPoint(alpha));
    return combined;
}

Color blended(Color source, Color destination, BlendMode mode)
{
    const int sa = alphaOf(source);
    const int da = alphaOf(destination);
    if (sa == 0 || da == 0 || (sa == 255 && mode == BlendMode::Normal)) {
        return sa == 0 ? destination : source;
    }
    return fromChannels([&](std::size_t i) {
        const int s = channelOf(source, i);
        const int d = channelOf(destination, i);
        int whereBoth = s * da;
        if (i != alphaChannel && mode != BlendMode::Normal) {
            whereBoth = mode == BlendMode::Difference ? std::abs(s * da - d * sa) : std::max(s * da, d * sa);
        }
        return (s * (255 - da) + d * (255 - sa) + whereBoth + 127) / 255;
    });
}

} // namespace hitscope::flash
