#pragma once

#include "ui/tools/select_tool.h"

#include <QActionGroup>

namespace hitscope {

/// The canvas's tools, one of them active, and an action for each.
class ToolBox : public QActionGroup {
    Q_OBJECT

public:
    ToolBox(Document& document, CanvasView& view);

    [[nodiscard]] SelectTool& selectTool() const { return *m_select; }

    [[nodiscard]] const Tool& active() const { return *m_active; }

    /// Takes the tool over. `name` is its icon's, and "tool.NAME" its action's.
    QAction* add(Tool* tool, const QString& name, const QString& text, Qt::Key key);

signals:
    void activeChanged();

private:
    CanvasView& m_view;
    SelectTool* m_select;

    Tool* m_active;
};

} // namespace hitscope
