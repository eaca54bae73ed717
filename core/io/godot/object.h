#pragma once

#include "core/geometry/rect.h"
#include "core/io/godot/text_file.h"

namespace hitscope::tscn {

/// A node or a resource of Godot's. The getters give `fallback`, which is Godot's default, for a property that no
/// section sets, and throw a ReadFailure for a value of the wrong type.
struct Object {
    /// Godot's class, such as "Sprite2D".
    std::string type{};
    /// The section that makes it, followed by those that override its properties, as an instance does.
    std::vector<const Section*> sections{};

    /// The value that is in force, or null.
    [[nodiscard]] const Value* find(std::string_view key) const;
    /// Whether the property is set to anything but null.
    [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr && !find(key)->isNull(); }

    [[nodiscard]] bool boolean(std::string_view key, bool fallback) const;
    [[nodiscard]] double number(std::string_view key, double fallback) const;
    [[nodiscard]] int integer(std::string_view key, int fallback, int least = INT32_MIN, int most = INT32_MAX) const;
    /// A mask of the 32 collision layers.
    [[nodiscard]] std::uint32_t layers(std::string_view key) const;
    [[nodiscard]] std::string string(std::string_view key, const std::string& fallback = {}) const;
    [[nodiscard]] Point point(std::string_view key, Point fallback = {}) const;
    [[nodiscard]] std::vector<Point> points(std::string_view key) const;
    /// A Rect2's position and size, which may be negative. Zero by default.
    [[nodiscard]] std::pair<Point, Point> rect(std::string_view key) const;
    /// White by default.
    [[nodiscard]] Color color(std::string_view key) const;

    /// The properties whose keys start so, each with the rest of its key.
    [[nodiscard]] Values under(std::string_view prefix) const;
};

} // namespace hitscope::tscn
