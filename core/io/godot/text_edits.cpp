#include "core/io/godot/text_edits.h"

#include "core/support/text.h"

#include <QStringList>

namespace hitscope::tscn {
namespace {

/// Replaces the bytes from `begin` up to `end`.
struct Splice {
    std::size_t begin;
    std::size_t end;
    std::string text;
    std::string difference;
};

std::string markedLines(char mark, std::string_view text)
{
    std::string marked;
    for (const QString& line : QString::fromUtf8(text.data(), std::ssize(text)).remove('\r').trimmed().split('\n')) {
        marked += mark + line.toStdString() + "\n";
    }
    return marked;
}

std::string headingAt(const Section& section, std::size_t offset)
{
    const std::string_view header = section.file->text().substr(section.begin, section.headerEnd - section.begin);
    return "@@ line " + std::to_string(section.file->lineAt(offset)) + " @@" + markedLines(' ', header);
}

Splice spliceOf(const PropertyEdit& edit)
{
    const Section& section = *edit.section;
    const std::string line = edit.key + " = " + edit.value;
    if (const Value* old = section.property(edit.key)) {
        return {old->begin(), old->end(), edit.value,
                headingAt(section, old->begin()) + markedLines('-', edit.key + " = " + std::string(old->text())) +
                    markedLines('+', line)};
    }
    std::size_t last = section.headerEnd;
    for (const auto& entry : section.properties) {
        last = std::max(last, entry.second.end());
    }
    const std::string_view text = section.file->text();
    const std::size_t lineEnd = std::min(text.find_first_of("\r\n", last), text.size());
    // A comment stays on its line. Anything else there starts the next section.
    const std::size_t at = skipBlanks(text, last) >= lineEnd ? lineEnd : last;
    return {at, at, "\n" + line, headingAt(section, std::min(at + 2, text.size())) + markedLines('+', line)};
}

/// A resource has to come before its first use, and so before every node.
Splice spliceOfResource(const TextFile& file, const std::string& resource)
{
    const std::size_t at = file.section("node")->begin;
    return {at, at, resource + "\n",
            "@@ line " + std::to_string(file.lineAt(at)) + " @@\n" + markedLines('+', resource)};
}

} // namespace

PropertyEdit editOf(const Object& object, const std::string& key, std::string value)
{
    const auto setter = std::find_if(object.sections.rbegin(), object.sections.rend(),
                                     [&](const Section* section) { return section->property(key) != nullptr; });
    return {setter != object.sections.rend() ? *setter : object.sections.front(), key, std::move(value)};
}

std::string titleOfSection(const Section& section)
{
    if (const Section* header = section.file->section("gd_resource"); header != nullptr && section.tag == "resource") {
        return header->text("type");
    }
    return section.text(section.tag == "node" ? "name" : "type");
}

EditedText withEdits(const TextFile& file, const std::vector<PropertyEdit>& edits)
{
    std::vector<Splice> splices;
    for (const PropertyEdit& edit : edits) {
        splices.push_back(spliceOf(edit));
        if (!edit.resource.empty()) {
            splices.push_back(spliceOfResource(file, edit.resource));
        }
    }
    std::ranges::stable_sort(splices, {}, &Splice::begin);
    const std::string_view text = file.text();
    const bool hasReturns = text.substr(0, text.find('\n')).ends_with('\r');
    EditedText edited;
    std::size_t copied = 0;
    for (const Splice& splice : splices) {
        edited.bytes.append(text.data() + copied, static_cast<qsizetype>(splice.begin - copied));
        edited.bytes += QByteArray::fromStdString(splice.text).replace("\n", hasReturns ? "\r\n" : "\n");
        edited.difference += splice.difference;
        copied = splice.end;
    }
    edited.bytes.append(text.data() + copied, static_cast<qsizetype>(text.size() - copied));
    return edited;
}

std::string floatText(double value, int decimals)
{
    const std::string text = formatNumber(value, decimals);
    return text.find('.') == std::string::npos ? text + ".0" : text;
}

std::string vectorText(Point vector, int decimals)
{
    return "Vector2(" + formatNumber(vector.x, decimals) + ", " + formatNumber(vector.y, decimals) + ")";
}

std::string pointsText(const std::vector<Point>& points)
{
    std::vector<std::string> numbers;
    for (const Point point : points) {
        numbers.insert(numbers.end(), {formatNumber(point.x, 3), formatNumber(point.y, 3)});
    }
    return "PackedVector2Array(" + join(numbers, ", ") + ")";
}

} // namespace hitscope::tscn
