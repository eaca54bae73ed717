#pragma once

#include "core/scene/scene.h"

#include <QByteArray>

namespace hitscope {

struct SvgDrawing {
    /// Stage (0, 0) is the viewport's top left, at 96 px to the inch. Names are unique among siblings.
    Scene scene{};
    /// What could not be represented. Each names the place, but no file.
    std::vector<Error> warnings{};
};

/// Reads an SVG file as shapes, with strokes outlined and clip paths as masks. It never reads another file.
/// Errors name no file.
Result<SvgDrawing> readSvg(const QByteArray& bytes);

} // namespace hitscope
