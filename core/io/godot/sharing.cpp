#include "core/io/godot/sharing.h"

#include "core/io/godot/shapes.h"
#include "core/support/text.h"

namespace hitscope::tscn {
namespace {

/// The paths of the nodes that the section makes, or whose shape it is.
std::vector<std::string> usersOf(const Section& section, const TreeNode& root, Reading& reading)
{
    std::vector<std::string> paths;
    forEachTreeNode(root, [&](const TreeNode& node) {
        const auto shape = isShapeNode(node) ? reading.resource(node, "shape") : std::nullopt;
        if (std::ranges::count(node.sections, &section) > 0 ||
            (shape && std::ranges::count(shape->sections, &section) > 0)) {
            paths.push_back(node.path());
        }
    });
    return paths;
}

/// The res:// paths of the scenes and resources that refer to the file.
std::vector<std::string> filesUsing(const QString& path, const QString& except, Project& project)
{
    std::vector<std::string> names;
    for (const QString& other : project.filesWith({"tscn", "tres"})) {
        // A file that cannot be read is no reason to refuse an edit of another.
        const auto uses = catchFailure([&] {
            return other != except && std::ranges::any_of(project.load(other).sections(), [&](const Section& section) {
                       return section.tag == "ext_resource" && project.locate(section) == path;
                   });
        });
        if (uses && *uses) {
            names.push_back(project.resourcePath(other));
        }
    }
    return names;
}

} // namespace

std::vector<std::string> sharingWarnings(const std::vector<PropertyEdit>& edits, const TreeNode& root, Project& project)
{
    Reading reading(project, MissingAssets::Placeholders);
    std::vector<std::string> warnings;
    std::set<const Section*> sections;
    std::set<const TextFile*> files;
    for (const PropertyEdit& edit : edits) {
        const QString& path = edit.section->file->path();
        const auto users =
            sections.insert(edit.section).second ? usersOf(*edit.section, root, reading) : std::vector<std::string>();
        if (users.size() > 1) {
            warnings.push_back("The " + titleOfSection(*edit.section) + " at line " +
                               std::to_string(edit.section->line()) + " of " + project.resourcePath(path) +
                               " is shared, so all of these change: " + listOfSome(users) + ".");
        }
        const auto others = files.insert(edit.section->file).second
                                ? filesUsing(path, root.sections.back()->file->path(), project)
                                : std::vector<std::string>();
        if (!others.empty()) {
            warnings.push_back(project.resourcePath(path) + " is used by " + listOfSome(others) +
                               ", so the change shows there too.");
        }
    }
    return warnings;
}

std::string listOfSome(std::vector<std::string> names)
{
    constexpr std::int64_t mostNamed = 5;
    const std::int64_t more = std::ssize(names) - mostNamed;
    names.resize(static_cast<std::size_t>(std::min(std::ssize(names), mostNamed)));
    return join(names, ", ") + (more > 0 ? " and " + formatCount(more, "") + " more" : "");
}

} // namespace hitscope::tscn
