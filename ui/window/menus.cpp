#include "ui/window/menus.h"

#include "core/analysis/method_table.h"
#include "ui/document/transforms.h"
#include "ui/widgets/icons.h"

#include <QMessageBox>
#include <QStatusBar>
#include <QToolButton>

namespace hitscope {
namespace {

class Menus {
    Q_DECLARE_TR_FUNCTIONS(Menus)

public:
    static void addSections(Actions& actions)
    {
        actions.addMenu({}, "file", tr("&File"), {"open", "record", "save", "export", "quit"});
        actions.addMenu({}, "edit", tr("&Edit"), {"history", "clipboard", "select"});
        actions.addMenu({}, "object", tr("&Object"), {"pair", "structure", "flip", "order"});
        actions.addMenu({}, "tools", tr("&Draw"), {"canvas"});
        actions.addMenu({}, "inspect", tr("&Inspect"), {"tools", "windows", "panels"});
        actions.addMenu({}, "step", tr("&Step"), {"all"});
        actions.addMenu({}, "view", tr("&View"), {"zoom", "overlays", "panels", "appearance"});
        actions.addMenu({}, "lessons", tr("&Learn"), {"builtIn", "open"});
        actions.addMenu({}, "help", tr("&Help"), {"manual", "all"});
    }

    static void addFileCommands(Actions& actions, FileController& files, QWidget& window)
    {
        actions.add("file.open", {"new", tr("&New"), {QKeySequence::New}, [&] { files.newScene(); }});
        actions.add("file.open", {"open", tr("&Open…"), {QKeySequence::Open}, [&] { files.openWithDialog(); }});
        QMenu& recent = actions.addMenu("file.open", "recent", tr("Open &Recent"));
        QObject::connect(&recent, &QMenu::aboutToShow, &files, [&] { files.fillRecentMenu(recent); });
        files.fillExamplesMenu(actions.addMenu("file.open", "examples", tr("Open &Example")));
        actions.add("file.save", {"save", tr("&Save"), {QKeySequence::Save}, [&] { files.save(); }});
        actions.add("file.save", {"saveAs", tr("Save &As…"), {tr("Ctrl+Shift+S")}, [&] { files.saveWithDialog(); }});
        actions.add("file.save",
                    {"saveEmbedded", tr("Save with Assets Em&bedded…"), {}, [&] { files.saveEmbeddedWithDialog(); }});
        actions.add("file.quit", {"quit", tr("&Quit"), {tr("Ctrl+Q")}, [&] { window.window()->close(); }});
    }

    static void addZoomCommands(Actions& actions, CanvasView& view, const Document& document)
    {
        const auto zoomBy = [&view](double factor) { return [&view, factor] { view.zoomTo(view.zoom() * factor); }; };
        const auto fitSelection = [&] { view.fit(stageBoxOf(document.scene(), document.selection())); };
        actions.add("view.zoom", {"zoomIn", tr("Zoom &In"), {tr("Ctrl++"), tr("Ctrl+=")}, zoomBy(2)});
        actions.add("view.zoom", {"zoomOut", tr("Zoom &Out"), {tr("Ctrl+-")}, zoomBy(0.5)});
        actions.add("view.zoom", {"actualSize", tr("&Actual Size"), {tr("Ctrl+1")}, [&] { view.zoomTo(1); }});
        actions.add("view.zoom", {"fit", tr("&Fit All"), {tr("Ctrl+0")}, [&] { view.fitAll(); }});
        actions.add("view.zoom", {"fitSelection", tr("Fit &Selection"), {tr("Ctrl+2")}, fitSelection, [&] {
                                      return !document.selection().empty();
                                  }});
    }

    static void showAbout(QWidget& window)
    {
        QMessageBox::about(
            &window, tr("About Hitscope"),
            tr("Hitscope %1\n\nA debugger for 2D collision detection.").arg(QCoreApplication::applicationVersion()));
    }
};

/// `names` are separated by spaces, and "|" is a separator.
template <class Holder> void addByName(Holder& holder, const Actions& actions, const QString& names)
{
    for (const QString& name : names.split(' ')) {
        name == "|" ? static_cast<void>(holder.addSeparator()) : holder.addAction(&actions[name]);
    }
}

/// Opens the Inspect menu, and names the inspection tool that is in use.
QToolButton* inspectButton(Workbench& bench)
{
    auto* button = new QToolButton;
    button->setObjectName("inspectButton");
    QMenu* menu = &bench.actions.menu("inspect");
    menu->setToolTipsVisible(true);
    // Qt passes a status tip on to the window only from a menu that the menu bar opened.
    QObject::connect(menu, &QMenu::hovered, button, [&bench](QAction* entry) { entry->showStatusText(&bench.window); });
    QObject::connect(menu, &QMenu::aboutToHide, button, [&bench] { bench.window.statusBar()->clearMessage(); });
    QObject::connect(button, &QToolButton::clicked, menu,
                     [button, menu] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    const auto follow = [button, menu] {
        const QList<QAction*> entries = menu->actions();
        const auto active = std::ranges::find_if(
            entries, [](const QAction* entry) { return entry->actionGroup() != nullptr && entry->isChecked(); });
        button->setIcon(active != entries.end() ? (*active)->icon() : icon("inspect"));
        button->setText(
            (active != entries.end() ? Menus::tr("Inspect: %1").arg((*active)->text()) : Menus::tr("Inspect")) + " ▾");
    };
    QObject::connect(&bench.canvas, &CanvasView::toolChanged, button, follow);
    follow();
    return button;
}

} // namespace

void addMenus(Workbench& bench)
{
    Menus::addSections(bench.actions);
    Menus::addFileCommands(bench.actions, bench.files, bench.window);
    Menus::addZoomCommands(bench.actions, bench.canvas, bench.document);
    bench.scripting.expose({&bench.actions["fit"]});
    bench.addTool(bench.selectTool, {"select", Menus::tr("Select"), Qt::Key_V});
    bench.actions.add("help.all", {"about", Menus::tr("&About Hitscope"), {}, [&] { Menus::showAbout(bench.window); }});
}

void addToolBarAndContextMenu(Workbench& bench)
{
    QToolBar& bar = bench.toolBar;
    bench.window.addToolBar(&bar);
    bar.setObjectName("tools");
    bar.setMovable(false);
    bar.setIconSize({18, 18});
    bar.toggleViewAction()->setVisible(false);
    addByName(bar, bench.actions,
              "start record | tool.select tool.rect tool.ellipse tool.path tool.freehand bitmap | undo redo fit | "
              "sideBySide | "
              "overlay-bounds overlay-grid overlay-blend overlay-rect overlay-why overlay-tested |");
    bar.addWidget(inspectButton(bench));
    bar.addAction(&bench.actions["arena"]);
    for (QAction* action : bar.actions()) {
        const QString name = action->objectName();
        if (name.startsWith("overlay-") || name == "sideBySide" || name == "arena" || name == "start" ||
            name == "record") {
            qobject_cast<QToolButton*>(bar.widgetForAction(action))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        }
    }

    addByName(
        bench.actions.contextMenu, bench.actions,
        "setA setB | cut copy paste duplicate delete | group ungroup mask releaseMask rename hidden | toFront toBack");
}

} // namespace hitscope
