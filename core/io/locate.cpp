#include "core/io/locate.h"

#include "core/io/assets.h"
#include "core/io/files.h"

#include <QDir>

namespace hitscope {

Result<Scene> withAssetLocated(Scene scene, const std::string& lost, const QString& found)
{
    if (const auto read = reloadAssets(scene, {{lost, found.toStdString()}}); !read) {
        return read.error();
    }
    const QDir oldFolder = QFileInfo(QString::fromStdString(lost)).dir();
    for (const auto& other : missingAssetsOf(scene)) {
        const QString path = QString::fromStdString(other.first);
        const QString name = QFileInfo(QString(path).replace('\\', '/')).fileName();
        for (const QString& guess : {oldFolder.relativeFilePath(path), name}) {
            const auto candidate = resolveAssetPath(folderOf(found), guess);
            if (!candidate || !QFileInfo::exists(*candidate)) {
                continue;
            }
            if (Scene next = scene; reloadAssets(next, {{other.first, candidate->toStdString()}})) {
                scene = std::move(next);
                break;
            }
        }
    }
    return scene;
}

} // namespace hitscope
