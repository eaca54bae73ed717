#include "core/io/godot/godot_write.h"

#include "core/io/files.h"
#include "core/io/godot/scene_link.h"
#include "core/io/godot/scene_reload.h"
#include "core/io/godot/shape_edits.h"
#include "core/io/godot/sharing.h"
#include "core/scene/node_path.h"
#include "core/scene/sprite_edits.h"

namespace hitscope::tscn {
namespace {

/// The edits of one Godot scene within a scene of Hitscope's.
class RootWriter {
public:
    RootWriter(const Scene& scene, NodeId root)
        : m_scene(scene), m_root(root), m_link(*linkOf(scene.node(root))), m_project(m_link.file),
          m_imported(importScene(m_project, m_link.file, MissingAssets::Placeholders)), m_edits(m_imported, m_project)
    {
    }

    void addTo(GodotWrite& write)
    {
        compare(m_root, m_imported.root);
        for (const FrameRef tile : tileTypesOf(m_imported.scene)) {
            if (const FrameRef own = sameTileIn(m_scene, m_imported.scene, tile)) {
                m_edits.addTile(tile, collidersIn(m_scene, ColliderScope::ofFrame(own)));
            }
        }
        std::map<QString, std::vector<PropertyEdit>> byFile;
        for (const PropertyEdit& edit : m_edits.edits()) {
            byFile[edit.section->file->path()].push_back(edit);
        }
        if (!byFile.empty()) {
            refuseChangedFiles();
        }
        for (const auto& [path, edits] : byFile) {
            addFile(m_project.load(path), edits, write);
        }
        std::ranges::copy(sharingWarnings(m_edits.edits(), *m_imported.tree, m_project),
                          std::back_inserter(write.warnings));
        std::ranges::copy(m_edits.warnings(), std::back_inserter(write.warnings));
        write.isComplete = write.isComplete && m_edits.warnings().empty() && m_unwritten.empty();
        if (!m_unwritten.empty()) {
            write.warnings.push_back("Only the shapes of bodies, areas and tiles are written, and not the changes to " +
                                     listOfSome(m_unwritten) + ".");
        }
    }

private:
    void compare(NodeId own, NodeId source)
    {
        const Node& node = m_scene.node(own);
        const Node& old = m_imported.scene.node(source);
        m_edits.addBody(source, node);
        const bool isMoved = node.placement.pivotInParent() != old.placement.pivotInParent() ||
                             node.placement.rotation != old.placement.rotation ||
                             node.placement.scale != old.placement.scale;
        const bool hasSpriteColliders = node.shows && !m_scene.sprite(node.shows.sprite).tileset &&
                                        m_scene.sprite(node.shows.sprite).hasColliders();
        if ((isMoved && own != m_root) || hasSpriteColliders) {
            m_unwritten.push_back(pathOf(m_scene, own));
        }
        const auto others = childrenByNameOf(m_imported.scene, source);
        for (const NodeId child : m_scene.children(own)) {
            const auto other = others.find(m_scene.node(child).name);
            other != others.end() ? compare(child, other->second) : m_unwritten.push_back(pathOf(m_scene, child));
        }
    }

    /// Any file counts, since a change in it would be taken for an edit made here, and be undone.
    void refuseChangedFiles()
    {
        const SceneLink now = *linkOf(m_imported.scene.node(m_imported.root));
        for (const auto& [name, digest] : now.digests) {
            if (const auto then = m_link.digests.find(name); then != m_link.digests.end() && then->second != digest) {
                throw ReadFailure{{.file = m_project.locate(name, m_link.file).toStdString(),
                                   .cause = "the file has changed since it was read, so nothing was written; open the "
                                            "Godot scene again, and repeat the edit"}};
            }
        }
    }

    static void addFile(const TextFile& file, const std::vector<PropertyEdit>& edits, GodotWrite& write)
    {
        const std::string path = file.path().toStdString();
        const QByteArray before = orThrow(readFile(file.path()));
        if (before.toStdString() != file.text()) {
            throw ReadFailure{{.file = path, .cause = "only a file in UTF-8 can be edited; save it again in Godot"}};
        }
        if (std::ranges::count(write.files, file.path(), &GodotFileChange::path) > 0) {
            throw ReadFailure{
                {.file = path, .cause = "two Godot scenes here would both change this file; edit one at a time"}};
        }
        EditedText edited = withEdits(file, edits);
        write.files.push_back({file.path(), before, std::move(edited.bytes), std::move(edited.difference)});
    }

    const Scene& m_scene;
    NodeId m_root;
    SceneLink m_link;
    Project m_project;
    ImportedScene m_imported;
    ShapeEdits m_edits;
    /// The paths of the nodes with changes of other kinds.
    std::vector<std::string> m_unwritten;
};

} // namespace
} // namespace hitscope::tscn

namespace hitscope {

bool comesFromGodot(const Scene& scene)
{
    return !tscn::linkedRootsOf(scene).empty();
}

bool isGodotTileset(const SpriteAsset& sprite)
{
    return sprite.tileset && (sprite.tileset->file.ends_with(".tres") || sprite.tileset->file.ends_with(".tscn"));
}

Result<GodotWrite> prepareGodotWrite(const Scene& scene)
{
    return catchFailure([&] {
        GodotWrite write;
        for (const NodeId root : tscn::linkedRootsOf(scene)) {
            tscn::RootWriter(scene, root).addTo(write);
        }
        return write;
    });
}

Status writeToGodot(const GodotWrite& prepared, const BackupNotice& notice)
{
    for (const GodotFileChange& file : prepared.files) {
        if (const auto now = readFile(file.path); !now || *now != file.before) {
            return Error{.file = file.path.toStdString(),
                         .cause = "the file has changed in the meantime, so nothing was written"};
        }
    }
    for (const GodotFileChange& file : prepared.files) {
        if (Status written = exportFile(file.path, file.after, notice); !written) {
            return written;
        }
    }
    return Done{};
}

Result<Scene> withWrittenShapes(const Scene& scene, const GodotWrite& written)
{
    return catchFailure([&] {
        Scene result = scene;
        for (const NodeId root : tscn::linkedRootsOf(scene)) {
            const QString path = tscn::linkOf(scene.node(root))->file;
            tscn::Project now(path);
            tscn::Project earlier(path);
            for (const GodotFileChange& file : written.files) {
                earlier.assume(file.path, file.before);
            }
            result = withGodotShapesOf(result, root, importScene(earlier, path, MissingAssets::Placeholders).scene,
                                       importScene(now, path, MissingAssets::Placeholders).scene);
        }
        return result;
    });
}

} // namespace hitscope
