#include "core/collision/options.h"

#include "core/support/text.h"

#include <algorithm>
#include <cmath>

namespace hitscope {

Result<OptionValue> Option::parse(std::string_view text) const
{
    const auto refuse = [&](const std::string& expected) {
        return Error{.cause = id + " must be " + expected + ", not \"" + std::string(text) + "\""};
    };
    if (text == "auto" && std::holds_alternative<std::monostate>(initial)) {
        return initial;
    }
    switch (kind) {
    case Kind::Switch:
        if (text == "true" || text == "on" || text == "1" || text == "false" || text == "off" || text == "0") {
            return OptionValue(text == "true" || text == "on" || text == "1");
        }
        return refuse("true or false");
    case Kind::Choice:
        if (std::ranges::find(choices, text) == choices.end()) {
            return refuse(join(choices, " or "));
        }
        return OptionValue(std::string(text));
    case Kind::NodePath:
        return OptionValue(std::string(text));
    case Kind::Number:
    case Kind::Integer:
        break;
    }
    const auto number = parseNumber(text);
    if (!number || *number < least || *number > most || (kind == Kind::Integer && *number != std::floor(*number))) {
        return refuse((kind == Kind::Integer ? "a whole number from " : "a number from ") + formatNumber(least, 6) +
                      " to " + formatNumber(most, 6));
    }
    return OptionValue(*number);
}

std::string formatOption(const OptionValue& value)
{
    if (const auto* number = std::get_if<double>(&value)) {
        return formatExact(*number);
    }
    if (const auto* on = std::get_if<bool>(&value)) {
        return *on ? "true" : "false";
    }
    const auto* text = std::get_if<std::string>(&value);
    return text != nullptr ? *text : "auto";
}

} // namespace hitscope
