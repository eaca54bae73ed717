#pragma once

#include "core/io/atlas/atlas.h"

#include <QString>
#include <unordered_map>

namespace hitscope {

/// An atlas on disk, together with the pages that its related files hold.
struct AtlasFile {
    /// Each page's `image` is an absolute path.
    Atlas atlas{};
    std::unordered_map<std::string, std::size_t> frameNumbers{};
    /// Each names its file.
    std::vector<std::string> warnings{};
};

/// Where the image that a page names is absent, the data file's own name is tried, with a warning.
Result<AtlasFile> openAtlas(const QString& path);

} // namespace hitscope
