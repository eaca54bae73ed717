#pragma once

#include "core/geometry/point.h"
#include "core/raster/image.h"
#include "core/support/result.h"

#include <QByteArray>
#include <string_view>

// The values in Godot's text files, as its VariantParser reads them.
namespace hitscope::tscn {

class TextFile;

/// A stretch of a file's text that holds one well-formed value. It is decoded only when asked for, and the file must
/// outlive it. Each getter throws a ReadFailure, with the file and the line, for a value of another type.
class Value {
public:
    /// The value that starts at or after `from`. Throws a ReadFailure if it is malformed.
    static Value scan(const TextFile& file, std::size_t from);

    [[nodiscard]] const TextFile& file() const { return *m_file; }
    /// Byte offsets in the file.
    [[nodiscard]] std::size_t begin() const { return m_begin; }
    [[nodiscard]] std::size_t end() const { return m_end; }
    [[nodiscard]] std::string_view text() const;
    [[noreturn]] void fail(const std::string& cause) const;

    [[nodiscard]] bool isNull() const { return text() == "null" || text() == "nil"; }
    /// "Vector2" of `Vector2(1, 2)`. Empty for a value that is written in another way.
    [[nodiscard]] std::string_view constructor() const;

    [[nodiscard]] bool boolean() const;
    /// Finite, and within the limit on numbers.
    [[nodiscard]] double number() const;
    [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
    /// Of a String, a StringName or a NodePath, as valid UTF-8.
    [[nodiscard]] std::string string() const;
    /// A resource's id, which is a string or a bare number.
    [[nodiscard]] std::string id() const;

    /// The items of an array, the arguments of a constructor, or a dictionary's keys and values in turn.
    [[nodiscard]] std::vector<Value> items() const;
    /// Of a dictionary with strings as keys.
    [[nodiscard]] std::optional<Value> at(std::string_view key) const;

    /// The arguments of `type`, or of its twin for whole numbers, such as Vector2i.
    [[nodiscard]] std::vector<double> numbers(std::string_view type, std::size_t count) const;
    [[nodiscard]] Point point() const;
    /// Of a PackedVector2Array.
    [[nodiscard]] std::vector<Point> points() const;
    [[nodiscard]] Color color() const;
    /// Of a PackedByteArray, in base64 or as numbers, or of a PackedInt32Array, with the lowest byte first.
    [[nodiscard]] QByteArray bytes() const;

private:
    friend class ValueScanner;

    Value(const TextFile& file, std::size_t begin, std::size_t end) : m_file(&file), m_begin(begin), m_end(end) {}

    [[noreturn]] void failExpecting(const std::string& expected) const;

    const TextFile* m_file;
    std::size_t m_begin;
    std::size_t m_end;
};

/// The offset of the first byte from `from` on that is neither white space nor in a comment.
std::size_t skipBlanks(std::string_view text, std::size_t from);

/// Red, green, blue and alpha from 0 to 1. Brighter ones are cut to 1.
Color colorOfChannels(double red, double green, double blue, double alpha);

} // namespace hitscope::tscn
