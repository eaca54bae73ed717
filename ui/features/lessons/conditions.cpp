#include "ui/features/lessons/conditions.h"

#include "core/support/text.h"

namespace hitscope {
namespace {

/// Nothing for a number, also for one in quotes.
std::optional<std::string> nameInBound(const Json& bound)
{
    return bound.is_string() && !parseNumber(bound.get<std::string>()) ? std::optional(bound.get<std::string>())
                                                                       : std::nullopt;
}

Json valueOfBound(const Json& bound, const ValueReader& read)
{
    if (const auto name = nameInBound(bound)) {
        return read(*name);
    }
    return bound.is_string() ? Json(*parseNumber(bound.get<std::string>())) : bound;
}

bool meetsBounds(const Json& value, const Json& bounds, const ValueReader& read)
{
    const auto meets = [&](const char* key, const auto& compare) {
        if (!bounds.contains(key)) {
            return true;
        }
        const Json bound = valueOfBound(bounds[key], read);
        return bound.is_number() && compare(value.get<double>(), bound.get<double>());
    };
    return value.is_number() && meets("atLeast", std::greater_equal()) && meets("atMost", std::less_equal()) &&
           meets("above", std::greater()) && meets("below", std::less());
}

} // namespace

ValueReader readerOf(const Json& values)
{
    return [&values](const std::string& name) { return values.contains(name) ? values[name] : Json(); };
}

bool holds(const Json& condition, const ValueReader& read)
{
    const auto items = condition.items();
    return std::all_of(items.begin(), items.end(), [&](const auto& item) {
        const Json value = read(item.key());
        return item.value().is_object() ? meetsBounds(value, item.value(), read) : value == item.value();
    });
}

std::vector<std::string> namesTestedBy(const Json& condition)
{
    std::vector<std::string> names;
    for (const auto& item : condition.items()) {
        names.push_back(item.key());
        for (const char* key : conditionBounds) {
            if (const auto name = item.value().contains(key) ? nameInBound(item.value()[key]) : std::nullopt) {
                names.push_back(*name);
            }
        }
    }
    return names;
}

} // namespace hitscope
