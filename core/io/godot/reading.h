#pragma once

#include "core/io/godot/project.h"
#include "core/io/image/bitmap_loader.h"

#include <set>

namespace hitscope::tscn {

struct TreeNode;

/// What a property refers to.
struct Resource : Object {
    /// The reference itself, for messages.
    Value reference;
    /// Set for a file that is no text resource, such as an image. It then has no sections.
    QString asset{};
};

/// What the parts that read one scene share.
class Reading {
public:
    Reading(Project& files, MissingAssets missingAssets) : project(files), missing(missingAssets) {}

    Project& project;
    const MissingAssets missing;
    /// For each script that was looked at, by the section that names it: whether it has a _draw().
    std::map<const Section*, bool> drawingScripts{};

    /// Reads a scene or a resource, and lists it among the sources. Returns null, with a warning, for a file that is
    /// absent where that is allowed. `from` is the value that names it.
    const TextFile* load(const QString& path, const Value& from);
    /// The resource in a property of `user`, or in a value. Nothing for null, and for an absent file as in `load`.
    std::optional<Resource> resource(const Object& user, std::string_view key);
    std::optional<Resource> resource(const Value& reference);

    void addSource(const QString& path) { m_sources.insert(path); }
    /// The files on which the result depends.
    [[nodiscard]] const std::set<QString>& sources() const { return m_sources; }

    /// Throws a ReadFailure once the scene has more nodes, tiles and shapes than the limit.
    void countNodes(std::int64_t count, const Section& at);

    /// Each cause gives one warning, which names the first few nodes that have it.
    void warn(const TreeNode& node, const std::string& cause);
    void warn(const Value& at, const std::string& cause);
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    struct Warning {
        Error first;
        std::vector<std::string> nodes{};
        std::set<const TreeNode*> counted{};
    };

    Warning* warningFor(const TextFile& file, std::size_t offset, const std::string& cause);

    std::set<QString> m_sources;
    std::vector<Warning> m_warnings;
    std::int64_t m_nodes = 0;
};

} // namespace hitscope::tscn
