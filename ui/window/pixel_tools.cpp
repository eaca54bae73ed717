#include "ui/panels/point_panel.h"
#include "ui/window/workbench.h"

namespace hitscope {

void addPixelTools(const Workbench& workbench)
{
    auto* point = new PointTool(workbench.document, workbench.canvas);
    workbench.add(point, new PointPanel(workbench.document, *point), "point", Workbench::tr("Point"), Qt::Key_T);
}

} // namespace hitscope
