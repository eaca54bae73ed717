#pragma once

#include "core/io/scene_file.h"

namespace hitscope {

struct OpenedFile {
    SceneFile contents;
    /// False for a file that was imported. It must never be saved over as a scene.
    bool isScene = false;
};

/// Opens a scene, or imports an image as one node at the stage's origin, named after the file. The content decides
/// which it is; the extension only chooses the message for a file that is neither.
Result<OpenedFile> openFile(const QString& path);

/// The patterns of importable files, as "*.png *.jpg".
QString importPatterns();

} // namespace hitscope
