#pragma once

#include "ui/workbench/workbench.h"

namespace hitscope {

/// Adds the facts about the scene and the methods. Each is read from a result that the window has really computed.
void addGeneralFacts(Workbench& bench);

} // namespace hitscope
