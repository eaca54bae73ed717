#include "core/io/open_file.h"

#include "core/io/bitmap_loader.h"
#include "core/io/files.h"
#include "core/io/image_format.h"
#include "core/io/tiled/tiled_map.h"
#include "core/scene/node_path.h"

#include <QFileInfo>

namespace hitscope {
namespace {

bool isImage(const QByteArray& bytes, const QString& path)
{
    if (identifyImage(bytes)) {
        return true;
    }
    const QString pattern = "*." + QFileInfo(path).suffix().toLower();
    return importPatterns().split(' ').contains(pattern) && !bytes.contains("\"hitscope\"");
}

Result<OpenedFile> importImage(const QString& path)
{
    const auto bitmap = BitmapLoader().load({absolutePath(path).toStdString()});
    if (!bitmap) {
        return Error{path.toStdString(), bitmap.error().place, bitmap.error().cause};
    }
    const std::string name = QFileInfo(path).completeBaseName().toStdString();
    OpenedFile opened;
    opened.contents.scene.add(NodeId::Stage, {.name = checkName(name) ? name : "bitmap", .content = *bitmap});
    return opened;
}

} // namespace

Result<OpenedFile> openFile(const QString& path)
{
    const auto bytes = readFile(path);
    if (!bytes) {
        return bytes.error();
    }
    if (isImage(*bytes, path)) {
        return importImage(path);
    }
    if (isTiledFile(*bytes)) {
        BitmapLoader bitmaps;
        auto map = importTiled(*bytes, path, bitmaps);
        return map ? Result<OpenedFile>(OpenedFile{std::move(*map)}) : map.error();
    }
    auto scene = parseScene(*bytes, path);
    if (!scene) {
        return scene.error();
    }
    return OpenedFile{std::move(*scene), true};
}

QString importPatterns()
{
    return QStringLiteral("*.png *.jpg *.jpeg *.gif *.webp *.bmp *.tga");
}

} // namespace hitscope
