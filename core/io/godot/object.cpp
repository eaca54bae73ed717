#include "core/io/godot/object.h"

namespace hitscope::tscn {

const Value* Object::find(std::string_view key) const
{
    for (auto section = sections.rbegin(); section != sections.rend(); ++section) {
        if (const Value* value = (*section)->property(key)) {
            return value;
        }
    }
    return nullptr;
}

bool Object::boolean(std::string_view key, bool fallback) const
{
    return has(key) ? find(key)->boolean() : fallback;
}

double Object::number(std::string_view key, double fallback) const
{
    return has(key) ? find(key)->number() : fallback;
}

int Object::integer(std::string_view key, int fallback, int least, int most) const
{
    return has(key) ? static_cast<int>(find(key)->integer(least, most)) : fallback;
}

std::uint32_t Object::layers(std::string_view key) const
{
    return has(key) ? static_cast<std::uint32_t>(find(key)->integer(INT32_MIN, UINT32_MAX)) : 1;
}

std::string Object::string(std::string_view key, const std::string& fallback) const
{
    return has(key) ? find(key)->string() : fallback;
}

Point Object::point(std::string_view key, Point fallback) const
{
    return has(key) ? find(key)->point() : fallback;
}

std::vector<Point> Object::points(std::string_view key) const
{
    return has(key) ? find(key)->points() : std::vector<Point>();
}

std::pair<Point, Point> Object::rect(std::string_view key) const
{
    const std::vector<double> all = has(key) ? find(key)->numbers("Rect2", 4) : std::vector<double>(4);
    return {{all[0], all[1]}, {all[2], all[3]}};
}

Color Object::color(std::string_view key) const
{
    return has(key) ? find(key)->color() : 0xFFFFFFFF;
}

Values Object::under(std::string_view prefix) const
{
    Values found;
    for (const Section* section : sections) {
        for (auto entry = section->properties.lower_bound(prefix);
             entry != section->properties.end() && entry->first.starts_with(prefix); ++entry) {
            found.insert_or_assign(entry->first.substr(prefix.size()), entry->second);
        }
    }
    return found;
}

} // namespace hitscope::tscn
