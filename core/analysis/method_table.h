#pragma once

#include "core/collision/method.h"

namespace hitscope {

/// Every method, in the order in which they are listed.
const std::vector<Method>& methods();

/// The methods that a game could use, which leaves out `exact`, from the cheapest to the dearest.
const std::vector<const Method*>& methodsByCost();

/// An error lists the ids that exist.
Result<const Method*> findMethod(std::string_view id);

/// Sets the option that `key` names as "METHOD.OPTION", from text.
Status setOption(MethodSettings& settings, std::string_view key, std::string_view text);

} // namespace hitscope
