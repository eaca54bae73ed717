#pragma once

#include "core/io/scene/node_json.h"

// A node's `body` and a scene's `layerNames` in a scene file. Older files may hold anything under these keys, so a bad
// value gives a warning, and is added to `otherKeys` so that saving keeps it.
namespace hitscope {

BodyTraits readBodyTraits(JsonFields& node, std::string& otherKeys, SceneWarnings& warnings);
void putBodyTraits(Json& node, const BodyTraits& body);

std::map<int, std::string> readLayerNames(JsonFields& top, std::string& otherKeys, SceneWarnings& warnings);
void putLayerNames(Json& top, const std::map<int, std::string>& names);

} // namespace hitscope
