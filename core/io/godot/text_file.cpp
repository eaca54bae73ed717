#include "core/io/godot/text_file.h"

#include "core/io/text/text_decoding.h"
#include "core/support/text.h"

namespace hitscope::tscn {
namespace {

constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";

const Value* valueIn(const Values& values, std::string_view key)
{
    const auto found = values.find(key);
    return found != values.end() ? &found->second : nullptr;
}

} // namespace

const Value* Section::attribute(std::string_view key) const
{
    return valueIn(attributes, key);
}

const Value* Section::property(std::string_view key) const
{
    return valueIn(properties, key);
}

std::string Section::text(std::string_view key) const
{
    const Value* value = attribute(key);
    return value != nullptr ? value->string() : std::string();
}

std::int64_t Section::line() const
{
    return file->lineAt(begin);
}

void Section::fail(const std::string& cause) const
{
    file->failAt(begin, cause);
}

TextFile::TextFile(QString path, const QByteArray& bytes) : m_path(std::move(path))
{
    if (bytes.size() > mostFileBytes) {
        throw ReadFailure{{.file = m_path.toStdString(),
                           .cause = "the file has " + formatCount(bytes.size(), "byte") +
                                    "; the limit for Godot's is " + formatCount(mostFileBytes, "")}};
    }
    const auto decoded = bytes.startsWith(utf8Mark.data()) ? Result(bytes) : decodeText(bytes);
    m_bytes = decoded ? *decoded : throw ReadFailure{decoded.error().inFile(m_path.toStdString())};
    const char lineEnd = m_bytes.contains('\n') ? '\n' : '\r';
    for (std::size_t at = text().find(lineEnd); at != std::string_view::npos; at = text().find(lineEnd, at + 1)) {
        m_lineEnds.push_back(static_cast<std::uint32_t>(at));
    }
    m_sections.push_back({this});
    std::size_t at = text().starts_with(utf8Mark) ? utf8Mark.size() : 0;
    while ((at = skipBlanks(text(), at)) < text().size()) {
        at = text()[at] == '[' ? readHeader(at) : readEntry(at, m_sections.back().properties);
    }
}

std::size_t TextFile::readHeader(std::size_t at)
{
    countEntry(at);
    const std::size_t tagEnd = std::min(text().find_first_of(" \t\r\n]", at), text().size());
    Section section{this, std::string(text().substr(at + 1, tagEnd - at - 1)), at};
    for (at = skipBlanks(text(), tagEnd); !text().substr(at).starts_with(']'); at = skipBlanks(text(), at)) {
        if (at == text().size() || text()[at] == '[') {
            failAt(section.begin, "this section has no closing \"]\"",
                   at == text().size() ? Error::Code::CutShort : Error::Code::Other);
        }
        at = readEntry(at, section.attributes);
    }
    section.headerEnd = at + 1;
    if (const Value* id = section.attribute("id"); id != nullptr && section.tag.ends_with("_resource")) {
        m_resources[{section.tag, id->id()}] = m_sections.size();
    }
    m_sections.push_back(std::move(section));
    return at + 1;
}

std::size_t TextFile::readEntry(std::size_t at, Values& into)
{
    countEntry(at);
    const auto quoted = text()[at] == '"' ? std::optional(Value::scan(*this, at)) : std::nullopt;
    const std::size_t equals = text().find_first_of("=\r\n", quoted ? quoted->end() : at);
    if (equals == std::string_view::npos || text()[equals] != '=' || equals == at) {
        failExpecting(at, "a key, \"=\" and a value");
    }
    const std::string_view bare = text().substr(at, equals - at);
    const Value value = Value::scan(*this, equals + 1);
    into.insert_or_assign(quoted ? quoted->string() : std::string(bare.substr(0, bare.find_last_not_of(" \t") + 1)),
                          value);
    return value.end();
}

void TextFile::countEntry(std::size_t at)
{
    if (++m_entries > mostEntries) {
        failAt(at, "the limit is " + formatCount(mostEntries, "") + " sections and properties in one file");
    }
}

const Section* TextFile::section(std::string_view tag) const
{
    const auto found = std::ranges::find(m_sections, tag, &Section::tag);
    return found != m_sections.end() ? &*found : nullptr;
}

const Section& TextFile::resource(const Value& reference) const
{
    const std::string_view kind = reference.constructor();
    if ((kind != "SubResource" && kind != "ExtResource") || reference.items().size() != 1) {
        reference.fail("expected a SubResource or an ExtResource, found " + excerptOf(reference.text()));
    }
    const std::string tag = kind == "SubResource" ? "sub_resource" : "ext_resource";
    const std::string id = reference.items().front().id();
    const auto found = m_resources.find({tag, id});
    if (found == m_resources.end()) {
        reference.fail("this file has no " + tag + " with the id \"" + excerptOf(id) + "\"");
    }
    return m_sections[found->second];
}

std::int64_t TextFile::lineAt(std::size_t offset) const
{
    return std::ranges::lower_bound(m_lineEnds, offset) - m_lineEnds.begin() + 1;
}

Error TextFile::errorAt(std::size_t offset, std::string cause, Error::Code code) const
{
    const std::int64_t line = lineAt(offset);
    return {m_path.toStdString(), "line " + std::to_string(line), std::move(cause), code, {.line = line}};
}

void TextFile::failAt(std::size_t offset, std::string cause, Error::Code code) const
{
    throw ReadFailure{errorAt(offset, std::move(cause), code)};
}

void TextFile::failExpecting(std::size_t offset, const std::string& expected) const
{
    const std::string_view rest = text().substr(offset);
    if (rest.starts_with("<<<<<<<") || rest.starts_with("=======") || rest.starts_with(">>>>>>>")) {
        failAt(offset, "this is the marker of a merge conflict; resolve the conflict first");
    }
    failAt(offset, "expected " + expected + ", found " + (rest.empty() ? "the end of the file" : excerptOf(rest)));
}

std::string excerptOf(std::string_view text)
{
    constexpr std::size_t longest = 60;
    const std::string_view line = text.substr(0, std::min(text.substr(0, longest).find_first_of("\r\n"), longest));
    return QString::fromUtf8(line.data(), std::ssize(line)).toStdString() + (line.size() == longest ? "…" : "");
}

} // namespace hitscope::tscn
