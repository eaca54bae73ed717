#pragma once

#include "core/scene/scene.h"

#include <QString>

namespace hitscope {

/// The scene with the file `found` in place of `lost`. Each other missing asset is looked for where it would be had it
/// moved along with that one, and then by its name beside it. Fails only if `found` cannot be used.
Result<Scene> withAssetLocated(Scene scene, const std::string& lost, const QString& found);

} // namespace hitscope
