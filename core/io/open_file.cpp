#include "core/io/open_file.h"

#include "core/io/files.h"
#include "core/io/foreign_formats.h"
#include "core/io/godot/godot_format.h"

namespace hitscope {
namespace {

OpenedFile readWithItsFormat(const InputFile& file, const OpenOptions& options)
{
    const Format* format = orThrow(formatOf(file));
    if (options.grid && !format->takesGrid) {
        throw ReadFailure{{.cause = "only an image can be cut into cells"}};
    }
    if (options.colorKey && !format->takesColorKey) {
        throw ReadFailure{{.cause = "only an image or an atlas takes a colour key"}};
    }
    if (!options.solidProperties.isEmpty() && !format->takesSolidProperties) {
        throw ReadFailure{{.cause = "only the tiles of a Tiled file have properties that make them solid"}};
    }
    OpenedFile opened{format->read(file, options), format->role == FileRole::Scene, format};
    opened.contents.isImported = !opened.isScene;
    return opened;
}

} // namespace

Result<OpenedFile> openFile(const QString& path, const OpenOptions& options)
{
    if (const QString project = godotProjectAt(path); !project.isEmpty() && project != path) {
        return openFile(project, options);
    }
    const std::string absolute = absolutePath(path).toStdString();
    const auto bytes = readFile(path);
    if (!bytes) {
        return bytes.error();
    }
    const InputFile file(*bytes, path);
    auto opened = catchFailure([&] { return readWithItsFormat(file, options); }, absolute);
    if (opened) {
        return opened;
    }
    const Error error = explainIfForeign(file, opened.error());
    return error.file == absolute ? error.inFile(path.toStdString()) : error; // As the user wrote it.
}

Scene sceneToAdd(const OpenedFile& file)
{
    Scene scene = file.contents.scene;
    if (file.isScene || (file.format != nullptr && file.format->holdsFrames)) {
        return scene;
    }
    for (const NodeId id : file.contents.scene.children(NodeId::Stage)) {
        if (const auto box = scene.node(id).drawing() ? mappedBox(scene, id, {}) : boundsOf(scene.node(id).content)) {
            const Placement centred = scene.node(id).placement.withPivot(box->centre());
            scene.edit(id).placement = centred;
        }
    }
    return scene;
}

Status reloadImport(Scene& scene, OpenedFile& imported)
{
    return catchFailure([&] {
        const QString path = imported.contents.sources.front();
        const InputFile file(orThrow(readFile(path)), path);
        OpenedFile renewed{imported.format->read(file, {.missing = MissingAssets::Placeholders}), false,
                           imported.format};
        scene = orThrow(imported.format->reload(scene, sceneToAdd(imported), sceneToAdd(renewed)));
        imported = std::move(renewed);
        return Done{};
    });
}

} // namespace hitscope
