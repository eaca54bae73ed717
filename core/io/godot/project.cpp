#include "core/io/godot/project.h"

#include "core/io/files.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>

namespace hitscope::tscn {
namespace {

constexpr std::string_view resourceScheme = "res://";

/// The nearest folder, from `folder` up, that holds `name`. Empty if there is none.
QString folderHolding(const QString& folder, const QString& name)
{
    for (QDir above(folder);;) {
        if (QFileInfo(above.filePath(name)).isFile()) {
            return above.path();
        }
        if (above.isRoot() || !above.cdUp()) {
            return {};
        }
    }
}

QString guessProjectFolder(const TextFile& file)
{
    for (const Section& section : file.sections()) {
        const std::string path = section.tag == "ext_resource" ? section.text("path") : "";
        if (path.starts_with(resourceScheme)) {
            const QString inside = QString::fromStdString(path.substr(resourceScheme.size()));
            if (QString found = folderHolding(folderOf(file.path()), inside); !found.isEmpty()) {
                return found;
            }
        }
    }
    return folderOf(file.path());
}

/// From a text resource's first line, or from an asset's .import file. Empty if it has none.
std::string uidOfFile(const QString& path)
{
    constexpr int headLength = 1024;
    static const QRegularExpression uid(R"re((?:\[gd_(?:scene|resource) [^\]]*|\n)uid="(uid://\w+)")re");
    QFile file(path.endsWith(".tscn") || path.endsWith(".tres") ? path : path + ".import");
    const bool isOpen = QFileInfo(file).isFile() && file.open(QIODevice::ReadOnly);
    return isOpen ? uid.match(QString::fromUtf8(file.read(headLength))).captured(1).toStdString() : "";
}

void refuseOtherVersions(const TextFile& file)
{
    const std::string convert = ", which Hitscope cannot open; convert the project in Godot 4, and save its scenes";
    const Value* version = file.sections().front().property("config_version");
    if (version != nullptr && version->number() < 5) {
        version->fail("this is a Godot 3 project" + convert);
    }
    const Section& header = file.sections().at(std::min<std::size_t>(1, file.sections().size() - 1));
    const Value* format = header.tag.starts_with("gd_") ? header.attribute("format") : nullptr;
    if (format != nullptr && format->number() < 3) {
        format->fail(std::string("this is a Godot 3 ") + (header.tag == "gd_scene" ? "scene" : "resource") + convert);
    }
    if (format != nullptr && format->number() > 4) {
        format->fail("the file is in format " + excerptOf(format->text()) + "; Hitscope reads formats 3 and 4");
    }
}

} // namespace

Project::Project(const QString& path, const QByteArray* bytes)
    : m_folder(folderHolding(folderOf(path), projectFileName))
{
    if (bytes != nullptr) {
        assume(path, *bytes);
    }
    if (m_folder.isEmpty()) {
        m_folder = guessProjectFolder(load(path));
    } else {
        m_settings = &load(QDir(m_folder).filePath(projectFileName));
    }
}

std::string Project::resourcePath(const QString& path) const
{
    return std::string(resourceScheme) + QDir(m_folder).relativeFilePath(path).toStdString();
}

QString Project::locate(const std::string& written, const QString& from)
{
    if (written.starts_with("uid://")) {
        const QString found = fileWithUid(written);
        return found.isEmpty() ? QString::fromStdString(written) : found;
    }
    const bool isRooted = written.starts_with(resourceScheme);
    const QString relative = QString::fromStdString(written.substr(isRooted ? resourceScheme.size() : 0));
    return orThrow(resolveAssetPath(isRooted ? m_folder : folderOf(from), isRooted ? "./" + relative : relative));
}

QString Project::locate(const Section& external)
{
    if (const auto known = m_located.find(&external); known != m_located.end()) {
        return known->second;
    }
    if (external.attribute("path") == nullptr) {
        external.fail("this ext_resource has no path");
    }
    const std::string written = external.text("path");
    if (std::ranges::any_of(written, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; })) {
        external.fail("the path of this ext_resource holds a control character");
    }
    const auto byPath = catchFailure([&] { return locate(written, external.file->path()); });
    if (!byPath) {
        external.fail(byPath.error().cause);
    }
    const std::string uid = external.text("uid");
    const bool isStale = !uid.empty() && uidOfFile(*byPath) != uid && external.text("type") != "Script";
    const QString byUid = isStale ? fileWithUid(uid) : QString();
    return m_located[&external] = byUid.isEmpty() ? *byPath : byUid;
}

QString Project::sourceOfImported(const std::string& imported)
{
    // The name is the image's own, followed by the MD5 of its res:// path.
    const QString name = QString::fromStdString(imported).section('/', -1);
    for (const QString& path : filesWith({name.section('-', 0, -2).section('.', -1).toLower()})) {
        const QByteArray hash =
            QCryptographicHash::hash(QByteArray::fromStdString(resourcePath(path)), QCryptographicHash::Md5);
        if (name.contains(hash.toHex())) {
            return path;
        }
    }
    return {};
}

const TextFile& Project::load(const QString& path)
{
    if (!m_texts.contains(path)) {
        assume(path, orThrow(readFile(path)));
    }
    return *m_texts[path];
}

void Project::assume(const QString& path, const QByteArray& bytes)
{
    auto file = std::make_unique<TextFile>(path, bytes);
    refuseOtherVersions(*file);
    m_texts[path] = std::move(file);
}

Object Project::settings(std::string_view section) const
{
    const Section* found = m_settings != nullptr ? m_settings->section(section) : nullptr;
    return found != nullptr ? Object{.sections = {found}} : Object{};
}

std::map<int, std::string> Project::layerNames() const
{
    const Object named = settings("layer_names");
    std::map<int, std::string> names;
    for (int layer = 1; layer <= 32; ++layer) {
        if (const std::string name = named.string("2d_physics/layer_" + std::to_string(layer)); !name.empty()) {
            names[layer] = name;
        }
    }
    return names;
}

QString Project::mainScene()
{
    const QString file = QDir(m_folder).filePath(projectFileName);
    const Value* named = settings("application").find("run/main_scene");
    if (named == nullptr || named->string().empty()) {
        const QStringList scenes = filesWith({"tscn"});
        throw ReadFailure{{.file = file.toStdString(),
                           .cause = "the project has no main scene; open one of its .tscn files" +
                                    (scenes.isEmpty() ? "" : ", such as " + scenes.front().toStdString())}};
    }
    QString path = locate(named->string(), file);
    if (path.endsWith(".scn")) {
        named->fail("the main scene is a binary Godot scene, which Hitscope cannot open; save it as .tscn");
    }
    if (!QFileInfo::exists(path)) {
        named->fail("the main scene, " + excerptOf(named->string()) + ", is not in the project");
    }
    return path;
}

QStringList Project::filesWith(const QStringList& suffixes)
{
    if (!m_files) {
        m_files.emplace();
        // Without a project.godot the folder is a guess, and may be a whole home folder.
        listFiles(m_folder, m_settings != nullptr ? 64 : 0);
    }
    QStringList found;
    std::ranges::copy_if(*m_files, std::back_inserter(found),
                         [&](const QString& path) { return suffixes.contains(path.section('.', -1).toLower()); });
    return found;
}

void Project::listFiles(const QString& folder, int depth)
{
    const QFileInfoList entries =
        QDir(folder).entryInfoList(QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name);
    for (const QFileInfo& entry : entries) {
        const QDir inner(entry.filePath());
        if (!entry.isDir()) {
            m_files->append(entry.filePath());
        } else if (depth > 0 && !inner.exists(".gdignore") && !inner.exists(projectFileName)) {
            // Links are followed only so far that a loop of them ends soon.
            listFiles(entry.filePath(), entry.isSymLink() ? depth / 8 : depth - 1);
        }
    }
}

QString Project::fileWithUid(const std::string& uid)
{
    if (!m_uids) {
        m_uids.emplace();
        for (QString path : filesWith({"tscn", "tres", "import"})) {
            path.chop(path.endsWith(".import") ? qsizetype(std::string_view(".import").size()) : 0);
            if (QFileInfo::exists(path)) {
                m_uids->emplace(uidOfFile(path), path);
            }
        }
    }
    const auto found = m_uids->find(uid);
    return found != m_uids->end() ? found->second : QString();
}

} // namespace hitscope::tscn
