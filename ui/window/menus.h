#pragma once

#include "ui/document/commands.h"
#include "ui/panels/outline_panel.h"
#include "ui/window/autosave.h"
#include "ui/window/file_controller.h"
#include "ui/window/importer.h"
#include "ui/window/tool_box.h"

class QMainWindow;
class QMenu;
class QToolBar;

namespace hitscope {

/// Builds the menu bar, the tool bar and the context menu, and enables each action when it applies.
/// Every action has an object name.
class Menus : public QObject {
    Q_OBJECT

public:
    struct Parts {
        Document& document;
        Inspector& inspector;
        FileController& files;
        Importer& importer;
        CanvasView& view;
        ToolBox& tools;
        OutlinePanel& outline;
        QList<QAction*> stepping;
        QAction* arena;
        Autosave& autosave;
        /// Holds the tools that come with a panel.
        QToolBar& sideBar;
    };

    Menus(QMainWindow& window, const Parts& parts);

private:
    using Applies = std::function<bool()>;

    QAction* add(QMenu* menu, const QString& name, const QString& text, const QList<QKeySequence>& keys,
                 const std::function<void()>& run, const Applies& applies = {});
    void addFileMenu();
    void addEditMenu();
    void addObjectMenu();
    void addViewMenu();
    void addOverlaySwitch(QMenu* menu, const std::string& name, const QString& text, const QString& shortText,
                          Qt::Key key);
    void addHelpMenu();
    void addToolBar();
    void addContextMenus();
    [[nodiscard]] QAction* action(const QString& name) const;
    [[nodiscard]] bool hasSelection() const { return !m_parts.document.selection().empty(); }
    [[nodiscard]] bool hasOneSelected() const { return m_parts.document.selection().size() == 1; }

    QMainWindow& m_window;
    Parts m_parts;
    Commands m_commands;
};

} // namespace hitscope
