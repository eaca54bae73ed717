#include "core/io/formats.h"

#include "core/io/atlas/atlas_file.h"
#include "core/io/godot/godot_format.h"
#include "core/io/godot/scene_reload.h"
#include "core/io/image/image_format.h"
#include "core/io/matter/matter_shapes.h"
#include "core/io/svg/drawing_loader.h"
#include "core/io/svg/svg_drawing.h"
#include "core/io/tiled/layer_reload.h"
#include "core/io/tiled/tiled_map.h"

#include <QFileInfo>

namespace hitscope {

const std::vector<Format>& formats()
{
    static const std::vector<Format> table{
        {.name = "scene",
         .plural = "scenes",
         .suffixes = {"hitscope"},
         .role = FileRole::Scene,
         .recognises = [](const InputFile& file) { return file.hasKey("hitscope"); },
         .read = [](const InputFile& file, const OpenOptions& options) { return readScene(file, options.missing); }},
        {.name = "image",
         .plural = "images",
         .suffixes = {"png", "jpg", "jpeg", "gif", "webp", "bmp", "tga"},
         .takesGrid = true,
         .takesColorKey = true,
         .recognises = [](const InputFile& file) { return static_cast<bool>(identifyImage(file.bytes())); },
         .read = importImage},
        {.name = "atlas",
         .plural = "atlases",
         .suffixes = {"json", "xml"},
         .holdsFrames = true,
         .takesColorKey = true,
         .recognises = isAtlasFile,
         .read = importAtlas},
        {.name = "PhysicsEditor file",
         .plural = "PhysicsEditor files",
         .suffixes = {"json"},
         .recognises = isMatterFile,
         .read = importMatterShapes},
        {.name = "SVG", .plural = "SVG", .suffixes = {"svg"}, .recognises = isSvgFile, .read = importSvg},
        {.name = "Tiled map",
         .plural = "Tiled files",
         .suffixes = {"tmx", "tmj", "tsx", "tsj", "tx", "tj", "json", "xml"},
         .levelSuffixes = {"tmx", "tmj"},
         .takesSolidProperties = true,
         .recognises = isTiledFile,
         .read = importTiled,
         .reload = withLayersReloaded},
        {.name = "Godot scene",
         .plural = "Godot scenes",
         .suffixes = {"tscn", "godot"},
         .levelSuffixes = {"tscn", "godot"},
         .recognises = isGodotFile,
         .read = importGodot,
         .reload = withGodotSceneReloaded},
        {.name = "recording",
         .plural = "recordings",
         .suffixes = {"hitrec"},
         .role = FileRole::GameLog,
         .recognises = [](const InputFile& file) { return file.bytes().startsWith("hitscope-recording"); },
         .read = [](const InputFile&, const OpenOptions&) -> SceneFile {
             throw ReadFailure{
                 {.cause =
                      "a recording has many frames; save one as a scene with \"hitscope audit --frame N -o SCENE\""}};
         }},
        {.name = "game log",
         .plural = "JSON Lines",
         .suffixes = {"jsonl", "ndjson", "log"},
         .role = FileRole::GameLog,
         .read = [](const InputFile&, const OpenOptions&) -> SceneFile {
             throw ReadFailure{{.cause = "a game's log holds no art; open its scene, and replay the log against that"}};
         }},
    };
    return table;
}

namespace {

using Formats = QList<const Format*>;

template <class Test> Formats formatsWhere(Test test)
{
    Formats found;
    for (const Format& format : formats()) {
        if (test(format)) {
            found.append(&format);
        }
    }
    return found;
}

Formats formatsInRoles(const QList<FileRole>& roles)
{
    return formatsWhere([&](const Format& format) { return roles.contains(format.role); });
}

Formats formatsWithSuffixOf(const QString& path, QStringList Format::*suffixes = &Format::suffixes)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    return formatsWhere([&](const Format& format) { return (format.*suffixes).contains(suffix); });
}

/// "a, b or c"
QString listNames(const Formats& listed, QString Format::*name, const QString& conjunction)
{
    QStringList names;
    std::ranges::transform(listed, std::back_inserter(names), name);
    const QString last = names.takeLast();
    return names.isEmpty() ? last : names.join(", ") + conjunction + last;
}

/// "scenes (.hitscope), images (.png .jpg ...), ..."
QString listWithSuffixes(const Formats& listed)
{
    QStringList entries;
    for (const Format* format : listed) {
        entries.append(format->plural + " (." + format->suffixes.join(" .") + ")");
    }
    return entries.join(", ");
}

} // namespace

Result<const Format*> formatOf(const InputFile& file)
{
    const Formats bySuffix = formatsWithSuffixOf(file.path());
    for (const Format* format :
         bySuffix + formatsWhere([&](const Format& other) { return !bySuffix.contains(&other); })) {
        if (format->recognises != nullptr && format->recognises(file)) {
            return format;
        }
    }
    if (bySuffix.size() == 1) {
        return bySuffix.front();
    }
    // A syntax error only helps if the file was meant as XML or JSON.
    const Status syntax = file.checkSyntax();
    if (!syntax &&
        (!bySuffix.isEmpty() || file.bytes().isEmpty() || QByteArray("<{/").contains(firstCharacter(file.bytes())))) {
        return syntax.error();
    }
    return Error{.cause =
                     "this is in no format that Hitscope knows; it opens " +
                     listWithSuffixes(formatsInRoles({FileRole::Scene, FileRole::Import})).toStdString() +
                     (syntax && !file.isXml() ? R"(; a scene has the key "hitscope", with the format version)" : ""),
                 .code = Error::Code::UnknownFormat};
}

FileRole roleOf(const QString& path)
{
    const Formats found = formatsWithSuffixOf(path);
    return found.isEmpty() ? FileRole::Import : found.front()->role;
}

bool isLevelName(const QString& path)
{
    return !formatsWithSuffixOf(path, &Format::levelSuffixes).isEmpty();
}

QString formatNames(const QList<FileRole>& roles)
{
    return listNames(formatsInRoles(roles), &Format::name, " or ");
}

QString dialogFilter(const QList<FileRole>& roles)
{
    const Formats listed = formatsInRoles(roles);
    QStringList suffixes;
    for (const Format* format : listed) {
        suffixes += format->suffixes;
    }
    suffixes.removeDuplicates();
    const QString title = listNames(listed, &Format::plural, " and ");
    return title.front().toUpper() + title.mid(1) + " (*." + suffixes.join(" *.") + ")";
}

} // namespace hitscope
