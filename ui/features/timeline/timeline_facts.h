#pragma once

#include "ui/features/timeline/timeline.h"
#include "ui/workbench/scripting.h"

namespace hitscope {

/// Lets a lesson read what the open recording holds, as "recording.NAME", and go to a frame, as the action "frame".
void addTimelineFacts(Scripting& scripting, Timeline& timeline, const Inspector& inspector);

} // namespace hitscope
