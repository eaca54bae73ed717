#pragma once

#include "app/subcommand.h"

namespace hitscope {

/// The manual page in roff, made from the same table as --help.
QString formatManPage(const std::vector<Subcommand>& commands);

} // namespace hitscope
