#pragma once

#include "core/collision/method.h"

namespace hitscope {

struct BlendOptions {
    /// Art is solid at alpha >= max(1, 255 - tolerance), so it runs the opposite way to a threshold.
    int tolerance = 255;
    /// Without the pixel test, the answer is the window.
    bool pixels = true;

    static BlendOptions from(const OptionValues& values);
    [[nodiscard]] int threshold() const { return std::max(1, 255 - tolerance); }
};

/// The difference blend: is any pixel of the boxes' overlap solid in both objects? `rect` boxes those pixels.
/// As in Flash, the two objects are drawn even if they are hidden, but their hidden children are not.
Answer testBlend(const Query& query, const BlendOptions& options = {});

Option toleranceOption();
Option pixelTestOption();
Method blendMethod();

} // namespace hitscope
