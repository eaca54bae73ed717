#pragma once

#include "core/io/godot/value.h"
#include "core/io/text/read_failure.h"

#include <QString>
#include <map>

// The syntax that .tscn, .tres, .import and project.godot share: sections in brackets, each with lines of key = value.
namespace hitscope::tscn {

inline constexpr std::int64_t mostFileBytes = std::int64_t{128} << 20;
/// Sections, attributes and properties of one file together.
inline constexpr std::int64_t mostEntries = 2'000'000;
inline constexpr std::int64_t mostValueItems = 8'000'000;
inline constexpr int mostValueNesting = 64;

using Values = std::map<std::string, Value, std::less<>>;

struct Section {
    const TextFile* file = nullptr;
    /// "node" of `[node name="Mob"]`. Empty for the lines above the first bracket.
    std::string tag{};
    /// Byte offsets: of the opening bracket, and just past the closing one.
    std::size_t begin = 0;
    std::size_t headerEnd = 0;
    /// Within the brackets, and below them.
    Values attributes{};
    Values properties{};

    /// Null if it is absent.
    [[nodiscard]] const Value* attribute(std::string_view key) const;
    [[nodiscard]] const Value* property(std::string_view key) const;
    /// An attribute's string, or an empty one.
    [[nodiscard]] std::string text(std::string_view key) const;
    [[nodiscard]] std::int64_t line() const;
    [[noreturn]] void fail(const std::string& cause) const;
};

/// Sections and values point into it, so it stays where it is.
class TextFile {
public:
    /// Throws a ReadFailure if the syntax is wrong anywhere.
    TextFile(QString path, const QByteArray& bytes);
    TextFile(const TextFile&) = delete;
    TextFile& operator=(const TextFile&) = delete;

    [[nodiscard]] const QString& path() const { return m_path; }
    /// The file's own bytes, with any byte order mark, unless it is in UTF-16 or UTF-32.
    [[nodiscard]] std::string_view text() const { return {m_bytes.constData(), std::size_t(m_bytes.size())}; }
    [[nodiscard]] const std::vector<Section>& sections() const { return m_sections; }
    /// The first section with this tag, or null.
    [[nodiscard]] const Section* section(std::string_view tag) const;
    /// The section that `SubResource("id")` or `ExtResource("id")` stands for. Throws a ReadFailure without one.
    [[nodiscard]] const Section& resource(const Value& reference) const;

    /// Counts from 1.
    [[nodiscard]] std::int64_t lineAt(std::size_t offset) const;
    [[nodiscard]] Error errorAt(std::size_t offset, std::string cause, Error::Code code = Error::Code::Other) const;
    [[noreturn]] void failAt(std::size_t offset, std::string cause, Error::Code code = Error::Code::Other) const;
    [[noreturn]] void failExpecting(std::size_t offset, const std::string& expected) const;

private:
    /// Each returns the offset after what it read.
    std::size_t readHeader(std::size_t at);
    std::size_t readEntry(std::size_t at, Values& into);
    void countEntry(std::size_t at);

    QString m_path;
    QByteArray m_bytes;
    std::vector<std::uint32_t> m_lineEnds;
    std::vector<Section> m_sections;
    /// Indices of sections, by tag and id.
    std::map<std::pair<std::string, std::string>, std::size_t> m_resources;
    std::int64_t m_entries = 0;
};

/// The start of some text's first line, as valid UTF-8, for a message.
std::string excerptOf(std::string_view text);

} // namespace hitscope::tscn
