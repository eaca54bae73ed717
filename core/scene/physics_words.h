#pragma once

#include "core/scene/scene.h"

// Kinds of body and collision layers, as files and people name them.
namespace hitscope {

inline constexpr int collisionLayerCount = 32;

/// "area", "static", "character" or "rigid". Empty for a kind that is not specified.
std::string_view bodyKindName(BodyTraits::Kind kind);
/// Nothing for any other word.
std::optional<BodyTraits::Kind> bodyKindNamed(std::string_view name);

/// The layers of a bit mask, with the scene's names for them: `layer 2 ("enemies")`, `layers 1 and 3`, `no layer` or
/// `every layer`.
std::string describeLayers(const Scene& scene, std::uint32_t bits);

} // namespace hitscope
