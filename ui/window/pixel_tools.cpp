#include "ui/inspection/asset_watcher.h"
#include "ui/panels/alpha_panel.h"
#include "ui/panels/frames_panel.h"
#include "ui/panels/otherwise_panel.h"
#include "ui/panels/pixel_panel.h"
#include "ui/panels/point_panel.h"
#include "ui/window/workbench.h"

namespace hitscope {

void addPixelTools(const Workbench& workbench)
{
    Document& document = workbench.document;
    auto* point = new PointTool(document, workbench.canvas);
    workbench.add(point, new PointPanel(document, *point), "point", Workbench::tr("Point"), Qt::Key_T);
    auto* pixel = new PixelTool(document);
    workbench.add(pixel, new PixelPanel(document, *pixel), "pixel", Workbench::tr("Pixel History"), Qt::Key_I);
    auto* alpha = new AlphaTool(document, workbench.canvas);
    workbench.add(alpha, new AlphaPanel(document, *alpha), "alpha", Workbench::tr("Alpha"), Qt::Key_H);
    auto* otherwise = new OtherwiseTool(document, workbench.canvas);
    workbench.add(otherwise, new OtherwisePanel(document, *otherwise), "otherwise",
                  Workbench::tr("My Game Says Otherwise"), Qt::Key_G);
}

void addFramesTool(const Workbench& workbench, const AssetWatcher& assets)
{
    auto* frames = new FramesTool(workbench.document, workbench.inspector, workbench.canvas);
    workbench.add(frames, new FramesPanel(*frames, workbench.inspector), "frames", Workbench::tr("Frames"), Qt::Key_D);
    QObject::connect(&assets, &AssetWatcher::reloaded, &frames->browser(), &FrameBrowser::reload);
}

} // namespace hitscope
