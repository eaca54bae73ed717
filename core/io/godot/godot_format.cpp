#include "core/io/godot/godot_format.h"

#include "core/io/files.h"
#include "core/io/godot/imported_scene.h"
#include "core/io/input_file.h"

#include <QDir>
#include <QRegularExpression>

namespace hitscope {

bool isGodotFile(const InputFile& file)
{
    constexpr int headLength = 1024;
    static const QRegularExpression header(R"(\A(?:\xEF\xBB\xBF)?(?:\s|;[^\n]*+)*+\[gd_(?:scene|resource)\b)");
    return QFileInfo(file.path()).fileName() == tscn::projectFileName ||
           header.match(QString::fromLatin1(file.bytes().left(headLength))).hasMatch();
}

SceneFile importGodot(const InputFile& file, const OpenOptions& options)
{
    const QString opened = absolutePath(file.path());
    tscn::Project project(opened, &file.bytes());
    if (const tscn::Section* header = project.load(opened).section("gd_resource")) {
        throw ReadFailure{{.cause = "this is a Godot resource, of the type " + tscn::excerptOf(header->text("type")) +
                                    "; open a scene that uses it"}};
    }
    const QString path = godotProjectAt(opened).isEmpty() ? opened : project.mainScene();
    tscn::ImportedScene imported = tscn::importScene(project, path, options.missing);
    imported.sources.insert(QDir(project.folder()).filePath(tscn::projectFileName));
    imported.sources.erase(opened);
    return {.scene = std::move(imported.scene),
            .focus = {.engine = "godot"},
            .warnings = std::move(imported.warnings),
            .sources = QStringList{opened} + QStringList(imported.sources.begin(), imported.sources.end())};
}

QString godotProjectAt(const QString& path)
{
    const QString file = QFileInfo(path).isDir() ? QDir(path).filePath(tscn::projectFileName) : path;
    return QFileInfo(file).fileName() == tscn::projectFileName && QFileInfo(file).isFile() ? file : QString();
}

} // namespace hitscope
