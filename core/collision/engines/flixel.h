#pragma once

#include "core/collision/method.h"

namespace hitscope {

/// HaxeFlixel's FlxCollision.pixelPerfectCheck. A node's pivot is the sprite's origin, and a negative scale a flip.
Method flixelMethod();

} // namespace hitscope
