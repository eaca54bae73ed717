#pragma once

#include "core/support/result.h"

#include <QByteArray>
#include <QString>

namespace hitscope {

/// The whole of a regular file, within the limit on file size.
Result<QByteArray> readFile(const QString& path);

/// Replaces the file in one step: after a failure the old one is whole.
Status writeFile(const QString& path, const QByteArray& bytes);

/// The folder that holds `path`, absolute and with links resolved, so that ".." in a relative path leads where the
/// system would take it.
QString folderOf(const QString& path);

/// `path` inside its folderOf.
QString absolutePath(const QString& path);

} // namespace hitscope
