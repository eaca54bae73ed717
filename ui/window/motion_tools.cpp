#include "ui/panels/map_panel.h"
#include "ui/panels/motion_panel.h"
#include "ui/window/workbench.h"

namespace hitscope {
namespace {

/// The tool box, which has taken the tool over, knows when it is the active one.
template <class SlowTool> void runOnlyWhileActive(SlowTool* tool)
{
    const auto* tools = qobject_cast<const ToolBox*>(tool->parent());
    QObject::connect(tools, &ToolBox::activeChanged, tool, [tools, tool] { tool->setInUse(&tools->active() == tool); });
}

} // namespace

void addMotionTools(const Workbench& workbench)
{
    auto* map = new MapTool(workbench.document, workbench.inspector, workbench.canvas);
    workbench.add(map, new MapPanel(*map), "map", Workbench::tr("Error Map"), Qt::Key_M);
    runOnlyWhileActive(map);

    auto* motion = new MotionTool(workbench.document, workbench.canvas);
    workbench.add(motion, new MotionPanel(*motion), "motion", Workbench::tr("Motion"), Qt::Key_O);
    runOnlyWhileActive(motion);
}

} // namespace hitscope
