#include "ui/window/workbench.h"

namespace hitscope {

void addMotionTools(const Workbench& /*workbench*/) {}

} // namespace hitscope
