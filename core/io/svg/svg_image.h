#pragma once

#include "core/io/input_file.h"

#include <QImage>

namespace hitscope {

struct SvgImage {
    QImage pixels{};
    /// As in SvgDrawing.
    std::vector<Error> warnings{};
};

/// The drawing's viewport as pixels, as an engine makes them when it imports the file. Errors name no file.
Result<SvgImage> rasterizeSvg(const InputFile& file, double scale);

} // namespace hitscope
