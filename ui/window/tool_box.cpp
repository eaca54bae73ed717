#include "ui/window/tool_box.h"

#include "ui/tools/shape_tools.h"
#include "ui/widgets/icons.h"

namespace hitscope {

ToolBox::ToolBox(Document& document, CanvasView& view)
    : QActionGroup(&view), m_view(view), m_select(new SelectTool(document, view)), m_active(m_select)
{
    add(m_select, "select", tr("Select"), Qt::Key_V);
    add(new BoxShapeTool(document, Geometry::Kind::Rect), "rect", tr("Rectangle"), Qt::Key_R);
    add(new BoxShapeTool(document, Geometry::Kind::Ellipse), "ellipse", tr("Ellipse"), Qt::Key_E);
    add(new PolygonTool(document, view), "path", tr("Polygon"), Qt::Key_P);
    add(new FreehandTool(document, view), "freehand", tr("Freehand Shape"), Qt::Key_F);

    actions().front()->trigger();
    connect(&document, &Document::changed, this, [this](const DocumentChange& change) {
        if (change.replaced) {
            actions().front()->trigger();
        }
    });
}

QAction* ToolBox::add(Tool* tool, const QString& name, const QString& text, Qt::Key key)
{
    tool->setParent(this);
    QAction* action = addAction(icon(name), text);
    action->setObjectName("tool." + name);
    action->setCheckable(true);
    action->setShortcut(key);
    connect(action, &QAction::triggered, this, [this, tool] {
        m_active = tool;
        m_view.setTool(tool);
        m_view.setFocus();
        emit activeChanged();
    });
    connect(tool, &Tool::finished, this, [this] { actions().front()->trigger(); });
    return action;
}

} // namespace hitscope
