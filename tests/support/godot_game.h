#pragma once

#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <filesystem>

namespace hitscope::testing {

/// A copy of the Godot project in tests/data, which a test may change.
class GodotGame {
public:
    GodotGame()
    {
        std::filesystem::copy(sourcePath("tests/data/godot/game").toStdString(), folder().toStdString(),
                              std::filesystem::copy_options::recursive);
    }

    [[nodiscard]] QString folder() const { return QFileInfo(m_folder.path()).canonicalFilePath(); }
    [[nodiscard]] QString path(const QString& name) const { return folder() + "/" + name; }
    [[nodiscard]] QByteArray text(const QString& name) const { return readBytes(path(name)); }

    /// Throws unless the file has the text.
    void replace(const QString& name, const QByteArray& from, const QByteArray& to) const
    {
        if (!text(name).contains(from)) {
            throw std::invalid_argument(name.toStdString() + " lacks " + from.toStdString());
        }
        writeBytes(path(name), text(name).replace(from, to));
    }

private:
    QTemporaryDir m_folder;
};

} // namespace hitscope::testing
