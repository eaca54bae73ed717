#pragma once

#include "core/io/godot/object.h"

#include <QStringList>
#include <memory>

namespace hitscope::tscn {

inline constexpr const char* projectFileName = "project.godot";

/// The files of a Godot project. Each is read once, when it is first asked for. Paths are absolute, and functions throw
/// a ReadFailure.
class Project {
public:
    /// The project that holds this file: the nearest folder with a project.godot. Without one, it is the nearest folder
    /// in which the file's res:// paths lead somewhere. `bytes` stand for the file's content, if given.
    explicit Project(const QString& path, const QByteArray* bytes = nullptr);

    [[nodiscard]] const QString& folder() const { return m_folder; }
    /// "res://mob.tscn"
    [[nodiscard]] std::string resourcePath(const QString& path) const;
    /// The file that a res://, uid:// or relative path in the file `from` names. It need not exist.
    QString locate(const std::string& written, const QString& from);
    /// The file of an ext_resource. As in Godot, its uid counts before its path.
    QString locate(const Section& external);

    /// The image that Godot imported as this file under res://.godot. Empty if the project has none.
    QString sourceOfImported(const std::string& imported);

    /// A .tscn, .tres or other text file. One of Godot 3 is refused.
    const TextFile& load(const QString& path);
    /// Takes `bytes` for the content of a text file that has not been loaded yet.
    void assume(const QString& path, const QByteArray& bytes);
    /// A section of project.godot, which may be empty.
    [[nodiscard]] Object settings(std::string_view section) const;
    /// By number from 1.
    [[nodiscard]] std::map<int, std::string> layerNames() const;
    QString mainScene();

    /// The files with one of these suffixes that Godot would list, in order. So not those in hidden folders, under a
    /// .gdignore, or in another project.
    [[nodiscard]] QStringList filesWith(const QStringList& suffixes);

private:
    void listFiles(const QString& folder, int depth);
    /// Empty if no file has this uid.
    QString fileWithUid(const std::string& uid);

    QString m_folder;
    std::map<QString, std::unique_ptr<TextFile>> m_texts;
    const TextFile* m_settings = nullptr;
    std::optional<QStringList> m_files;
    std::optional<std::map<std::string, QString>> m_uids;
    std::map<const Section*, QString> m_located;
};

} // namespace hitscope::tscn
