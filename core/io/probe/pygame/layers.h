#pragma once

#include "core/io/probe/pygame/probe_frame.h"

#include <functional>

namespace hitscope {

/// A frame's drawings in the space of one layer.
struct FlatFrame {
    /// Bottom first.
    std::vector<DrawnImage> images{};
    /// Where the screen is, if that layer was drawn on it.
    std::optional<Rect> view{};
};

/// Takes the layer on which most of the tested owners are drawn, since a game tests in that layer's pixels however it
/// then scales the layer to the screen.
FlatFrame flattenLayers(const ProbeFrame& frame, const std::function<bool(OwnerId)>& isTested);

} // namespace hitscope
