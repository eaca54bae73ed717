#include "core/io/color_text.h"

#include <QByteArray>
#include <bit>
#include <charconv>

namespace hitscope {

Result<std::optional<Color>> parsePaint(std::string_view text)
{
    if (text == "none") {
        return std::optional<Color>();
    }
    std::string digits;
    for (const char digit : text.substr(std::min<std::size_t>(1, text.size()))) {
        digits.append(text.size() <= 5 ? 2 : 1, digit);
    }
    if (digits.size() == 6) {
        digits += "ff";
    }
    Color rgba = 0;
    const char* end = digits.data() + digits.size();
    if (!text.starts_with('#') || digits.size() != 8 || std::from_chars(digits.data(), end, rgba, 16).ptr != end) {
        return Error{.cause =
                         "expected a colour as #rrggbb or #rrggbbaa, or none, found \"" + std::string(text) + "\""};
    }
    return std::optional(std::rotr(rgba, 8));
}

std::string formatPaint(std::optional<Color> paint)
{
    if (!paint) {
        return "none";
    }
    const QByteArray digits = QByteArray::number(std::rotl(*paint, 8), 16).rightJustified(8, '0');
    return "#" + digits.left(alphaOf(*paint) == 255 ? 6 : 8).toStdString();
}

} // namespace hitscope
