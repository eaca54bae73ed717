#pragma once

#include "core/io/input_file.h"
#include "core/scene/scene.h"

namespace hitscope {

struct SvgDrawing {
    /// Stage (0, 0) is the viewport's top left, at 96 px to the inch. Names are unique among siblings.
    Scene scene{};
    /// What could not be represented. Each names the place, but no file.
    std::vector<Error> warnings{};
    /// Of the viewport, if the file states it.
    std::optional<Point> size{};
};

/// True for a compressed .svgz too, so that readSvg can say what to do with it.
bool isSvgFile(const InputFile& file);

/// Reads an SVG file as shapes, with strokes outlined and clip paths as masks. It never reads another file.
/// Errors name no file.
Result<SvgDrawing> readSvg(const InputFile& file);

} // namespace hitscope
