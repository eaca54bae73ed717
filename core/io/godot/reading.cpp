#include "core/io/godot/reading.h"

#include "core/io/godot/node_tree.h"
#include "core/support/limits.h"
#include "core/support/text.h"

#include <QFileInfo>

namespace hitscope::tscn {

const TextFile* Reading::load(const QString& path, const Value& from)
{
    if (m_sources.insert(path); !QFileInfo(path).isFile()) {
        const std::string name = path.startsWith("uid://") ? path.toStdString() : project.resourcePath(path);
        if (missing == MissingAssets::Refused) {
            from.fail("there is no file " + name);
        }
        warn(from, "there is no file " + name + ", so what it holds is left out");
        return nullptr;
    }
    return &project.load(path);
}

std::optional<Resource> Reading::resource(const Object& user, std::string_view key)
{
    return user.has(key) ? resource(*user.find(key)) : std::nullopt;
}

std::optional<Resource> Reading::resource(const Value& reference)
{
    if (reference.isNull()) {
        return std::nullopt;
    }
    const Section& section = reference.file().resource(reference);
    if (section.tag == "sub_resource") {
        return Resource{{section.text("type"), {&section}}, reference};
    }
    const QString path = project.locate(section);
    if (!path.endsWith(".tres", Qt::CaseInsensitive)) {
        return Resource{{section.text("type")}, reference, path};
    }
    const TextFile* file = load(path, *section.attribute("path"));
    if (file == nullptr) {
        return std::nullopt;
    }
    const Section* header = file->section("gd_resource");
    if (header == nullptr) {
        file->failAt(0, "a resource starts with [gd_resource], and this file does not");
    }
    const Section* main = file->section("resource");
    return Resource{{header->text("type"), {main != nullptr ? main : header}}, reference};
}

void Reading::countNodes(std::int64_t count, const Section& at)
{
    if ((m_nodes += count) > limits::nodes) {
        at.fail("the limit is " + formatCount(limits::nodes, "node") +
                ", counting those of instances, and each tile, frame and shape");
    }
}

Reading::Warning* Reading::warningFor(const TextFile& file, std::size_t offset, const std::string& cause)
{
    constexpr std::size_t mostWarnings = 100;
    const auto known = std::ranges::find(m_warnings, cause, [](const Warning& one) { return one.first.cause; });
    if (known != m_warnings.end()) {
        return &*known;
    }
    if (m_warnings.size() == mostWarnings) {
        m_warnings.push_back({file.errorAt(offset, "further warnings are left out")});
    }
    return m_warnings.size() < mostWarnings ? &m_warnings.emplace_back(Warning{file.errorAt(offset, cause)}) : nullptr;
}

void Reading::warn(const TreeNode& node, const std::string& cause)
{
    constexpr std::size_t mostNamed = 3;
    const Section& section = *node.sections.front();
    Warning* warning = warningFor(*section.file, section.begin, cause);
    if (warning != nullptr && warning->counted.insert(&node).second && warning->nodes.size() < mostNamed) {
        warning->nodes.push_back(node.path());
    }
}

void Reading::warn(const Value& at, const std::string& cause)
{
    warningFor(at.file(), at.begin(), cause);
}

std::vector<std::string> Reading::warnings() const
{
    std::vector<std::string> all;
    for (const Warning& warning : m_warnings) {
        const std::int64_t more = std::ssize(warning.counted) - std::ssize(warning.nodes);
        const std::string nodes =
            join(warning.nodes, ", ") + (more > 0 ? " and " + formatCount(more, "") + " more" : "");
        all.push_back(warning.first.message() + (nodes.empty() ? "" : " (" + nodes + ")"));
    }
    return all;
}

} // namespace hitscope::tscn
