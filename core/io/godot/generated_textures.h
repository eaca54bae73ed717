#pragma once

#include "core/io/godot/reading.h"

namespace hitscope::tscn {

/// The pixels of all of a scene's textures that are in no image file.
inline constexpr std::int64_t mostMadeTexels = std::int64_t{64} << 20;

/// The pixels of a gradient texture, or of an ImageTexture with 8 bits to a channel. Null for any other texture.
QImage generatedImageOf(const Resource& texture, Reading& reading);

} // namespace hitscope::tscn
