#pragma once

#include "core/io/godot/object.h"

// Changing single values in Godot's text files, so that every other byte stays.
namespace hitscope::tscn {

struct PropertyEdit {
    const Section* section = nullptr;
    std::string key{};
    /// As it is to be written, such as "Vector2(3, 4)".
    std::string value{};
    /// If set, the text of a new sub_resource that `value` refers to. Its lines end in "\n".
    std::string resource{};
};

/// An edit of the value that is in force on `object`, or else of the section that makes the object.
PropertyEdit editOf(const Object& object, const std::string& key, std::string value);

/// "CollisionShape2D" for a node, and "CapsuleShape2D" for a resource.
std::string titleOfSection(const Section& section);

struct EditedText {
    QByteArray bytes{};
    /// The changed lines with "-" and "+" before them, each change under its line number and its section's header.
    std::string difference{};
};

/// The edits must all be in `file`, and no two of one property. New lines end as the file's first one does.
EditedText withEdits(const TextFile& file, const std::vector<PropertyEdit>& edits);

/// As Godot writes them, to a thousandth of a pixel.
std::string floatText(double value, int decimals = 3);
std::string vectorText(Point vector, int decimals = 3);
std::string pointsText(const std::vector<Point>& points);

} // namespace hitscope::tscn
