#include "core/io/files.h"

#include "core/support/limits.h"
#include "core/support/text.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

namespace hitscope {

Result<QByteArray> readFile(const QString& path)
{
    const auto refuse = [&](std::string cause) { return Error{.file = path.toStdString(), .cause = std::move(cause)}; };
    const QFileInfo info(path);
    if (!info.exists()) {
        return refuse("there is no such file");
    }
    if (!info.isFile()) {
        return refuse(info.isDir() ? "this is a folder, not a file" : "this is not a regular file");
    }
    if (info.size() > limits::fileBytes) {
        return refuse("the file has " + formatCount(info.size(), "byte") + "; the limit is " +
                      formatCount(limits::fileBytes, ""));
    }
    QFile file(path);
    QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.read(info.size()) : QByteArray();
    if (file.error() != QFileDevice::NoError) {
        return refuse("cannot be read: " + file.errorString().toStdString());
    }
    return bytes;
}

Status writeFile(const QString& path, const QByteArray& bytes)
{
    QSaveFile file(path);
    // QSaveFile::commit does not notice every failure of its own last flush.
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush() || !file.commit()) {
        return Error{.file = path.toStdString(), .cause = "cannot be written: " + file.errorString().toStdString()};
    }
    return Done{};
}

QString folderOf(const QString& path)
{
    const QFileInfo folder(QFileInfo(path).path());
    return folder.exists() ? folder.canonicalFilePath() : folder.absoluteFilePath();
}

QString absolutePath(const QString& path)
{
    return QDir(folderOf(path)).filePath(QFileInfo(path).fileName());
}

Result<QString> resolveAssetPath(const QString& folder, const QString& written)
{
    const QString asWritten = QDir::cleanPath(QDir(folder).filePath(written));
    if (QFileInfo::exists(asWritten)) {
        return asWritten;
    }
    const QString slashed = QDir::cleanPath(QDir(folder).filePath(QString(written).replace('\\', '/')));
    QStringList missing;
    QString found = slashed;
    for (; !QFileInfo::exists(found) && found != QFileInfo(found).path(); found = QFileInfo(found).path()) {
        missing.prepend(QFileInfo(found).fileName());
    }
    // macOS stores an accent apart from its letter.
    const auto folded = [](const QString& name) {
        return name.normalized(QString::NormalizationForm_C).toCaseFolded();
    };
    for (const QString& name : missing) {
        QStringList matches = QDir(found).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot, QDir::Name);
        const bool exact = matches.contains(name);
        matches.removeIf([&](const QString& entry) { return exact ? entry != name : folded(entry) != folded(name); });
        if (matches.size() > 1) {
            return Error{
                .cause = ("there is no \"" + name + "\" in " + found + ", and it could mean " + matches.join(" or "))
                             .toStdString()};
        }
        if (matches.isEmpty()) {
            return asWritten;
        }
        found = QDir(found).filePath(matches.front());
    }
    return found;
}

} // namespace hitscope
