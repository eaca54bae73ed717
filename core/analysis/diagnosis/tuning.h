#pragma once

#include "core/collision/method.h"

// Changing a method's options by what they mean.
namespace hitscope {

/// The first option with this effect, or null.
const Option* optionWith(const Method& method, Option::Effect effect);
/// Whether the option sets the alpha from which art is solid.
bool setsAlpha(const Option& option);

/// `values`, with every alpha option set so that art is solid from `alpha` up.
OptionValues solidFrom(const Method& method, OptionValues values, int alpha);

/// The number that an option has in `values`, or else at first.
double numberOf(const Option& option, const OptionValues& values);

} // namespace hitscope
