#include "ui/panels/collider_panel.h"
#include "ui/window/workbench.h"

namespace hitscope {

void addColliderTool(const Workbench& workbench)
{
    auto* tool = new ColliderTool(workbench.document, workbench.canvas);
    workbench.add(tool, new ColliderPanel(workbench.document, *tool), "collider", Workbench::tr("Colliders"),
                  Qt::Key_C);
}

} // namespace hitscope
