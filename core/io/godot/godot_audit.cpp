#include "core/io/godot/godot_audit.h"

#include "core/io/files.h"
#include "core/io/godot/scene_link.h"
#include "core/io/godot/scene_reload.h"
#include "core/io/godot/shape_edits.h"
#include "core/io/godot/shapes.h"
#include "core/scene/tree.h"
#include "core/support/text.h"

namespace hitscope::tscn {
namespace {

/// The node of the import that has the path of `id` below `root`.
std::optional<NodeId> counterpartOf(const Scene& scene, NodeId id, NodeId root, const ImportedScene& imported)
{
    if (id == root) {
        return imported.root;
    }
    const auto parent = counterpartOf(scene, scene.parent(id), root, imported);
    for (const NodeId child : parent ? imported.scene.children(*parent) : NodeIds()) {
        if (imported.scene.node(child).name == scene.node(id).name) {
            return child;
        }
    }
    return std::nullopt;
}

/// The first shape of a body, or else the node itself.
GodotSource sourceOfNode(const TreeNode& node)
{
    const auto shape = std::ranges::find_if(node.children, [](const auto& child) { return isShapeNode(*child); });
    const Section& section = *(shape != node.children.end() ? **shape : node).sections.front();
    return {section.file->path(), section.line()};
}

GodotSource sourceOfTile(const TileOrigin& tile)
{
    const Object source{.sections = {tile.source}};
    const Values polygons = source.under(tile.prefix + "physics_layer_");
    const Value* value =
        !polygons.empty() ? &polygons.begin()->second : source.find(tile.prefix.substr(0, tile.prefix.size() - 1));
    return {tile.source->file->path(),
            tile.source->file->lineAt(value != nullptr ? value->begin() : tile.source->begin)};
}

void describeEdits(const std::vector<PropertyEdit>& edits, const Project& project, GodotSource& source)
{
    constexpr std::size_t longestInSentence = 80;
    std::vector<std::string> clauses;
    std::vector<std::string> values;
    for (auto edit = edits.begin(); edit != edits.end(); ++edit) {
        const std::string title = titleOfSection(*edit->section);
        if (values.empty()) {
            source.code += "; " + title + ", at line " + std::to_string(edit->section->line()) + " of " +
                           project.resourcePath(edit->section->file->path()) + "\n";
        }
        source.code += edit->key + " = " + edit->value + "\n";
        values.push_back(edit->value.size() > longestInSentence ? edit->key : edit->key + " = " + edit->value);
        if (std::next(edit) == edits.end() || std::next(edit)->section != edit->section) {
            clauses.push_back(join(std::exchange(values, {}), " and ") + " on " + title);
        }
    }
    source.sentence = clauses.empty() ? "" : "In Godot, set " + join(clauses, ", and ") + ".";
}

GodotSource sourceOfFinding(const Scene& scene, const AuditFinding& finding, NodeId root, const ImportedScene& imported,
                            Project& project)
{
    Scene corrected = scene;
    if (finding.correction) {
        applyCorrection(corrected, *finding.correction);
    }
    GodotSource source;
    ShapeEdits edits(imported, project);
    if (const FrameRef tile = finding.frame ? sameTileIn(imported.scene, scene, finding.frame) : FrameRef{}) {
        source = sourceOfTile(imported.tiles.at({tile.sprite, tile.frame}));
        edits.addTile(tile, collidersIn(corrected, ColliderScope::ofFrame(finding.frame)));
    } else if (auto id = counterpartOf(scene, *finding.a, root, imported)) {
        edits.addBody(*id, corrected.node(*finding.a));
        while (!imported.nodes.contains(*id)) {
            id = imported.scene.parent(*id);
        }
        source = sourceOfNode(*imported.nodes.at(*id));
    }
    if (finding.correction && edits.warnings().empty()) {
        describeEdits(edits.edits(), project, source);
    }
    return source;
}

} // namespace
} // namespace hitscope::tscn

namespace hitscope {

Result<QStringList> scenesOfGodotProject(const QString& projectFile)
{
    return catchFailure([&] {
        tscn::Project project(absolutePath(projectFile));
        QStringList scenes = project.filesWith({"tscn", "scn"});
        scenes.removeIf([&](const QString& path) { return project.resourcePath(path).starts_with("res://addons/"); });
        return scenes;
    });
}

std::vector<GodotSource> addGodotRemedies(const Scene& scene, std::vector<AuditFinding>& findings)
{
    std::vector<GodotSource> sources(findings.size());
    for (const NodeId root : findings.empty() ? NodeIds() : tscn::linkedRootsOf(scene)) {
        static_cast<void>(catchFailure([&] {
            const QString path = tscn::linkOf(scene.node(root))->file;
            tscn::Project project(path);
            const tscn::ImportedScene imported = importScene(project, path, MissingAssets::Placeholders);
            for (std::size_t i = 0; i < findings.size(); ++i) {
                if (findings[i].a && isWithin(scene, *findings[i].a, root)) {
                    const auto found = catchFailure(
                        [&] { return tscn::sourceOfFinding(scene, findings[i], root, imported, project); });
                    sources[i] = found ? *found : GodotSource{};
                    findings[i].remedy += sources[i].sentence.empty() ? "" : " " + sources[i].sentence;
                }
            }
            return Done{};
        }));
    }
    return sources;
}

} // namespace hitscope
