#include "ui/window/menus.h"

#include "core/analysis/method_table.h"
#include "ui/document/transforms.h"
#include "ui/panels/option_editor.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/plain_text.h"
#include "ui/window/exporter.h"

#include <QDockWidget>
#include <QFile>
#include <QLabel>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolBar>
#include <QToolButton>

namespace hitscope {

Menus::Menus(QMainWindow& window, const Parts& parts)
    : QObject(&window), m_window(window), m_parts(parts), m_commands(parts.document)
{
    addFileMenu();
    addEditMenu();
    addObjectMenu();
    QMenu* tools = window.menuBar()->addMenu(tr("&Tools"));
    tools->addActions(parts.tools.actions());
    tools->addSeparator();
    tools->addAction(parts.arena);
    window.menuBar()->addMenu(tr("&Step"))->addActions(parts.stepping);
    addViewMenu();
    addHelpMenu();
    addToolBar();
    addContextMenus();
}

QAction* Menus::add(QMenu* menu, const QString& name, const QString& text, const QList<QKeySequence>& keys,
                    const std::function<void()>& run, const Applies& applies)
{
    QAction* made = menu->addAction(text, this, run);
    made->setObjectName(name);
    made->setShortcuts(keys);
    if (QFile::exists(":/icons/" + name + ".svg")) {
        made->setIcon(icon(name));
    }
    if (applies) {
        made->setEnabled(applies());
        connect(&m_parts.document, &Document::changed, made, [made, applies] { made->setEnabled(applies()); });
    }
    return made;
}

void Menus::addFileMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("&File"));
    FileController& files = m_parts.files;
    add(menu, "new", tr("&New"), {QKeySequence::New}, [&files] { files.newScene(); });
    add(menu, "open", tr("&Open…"), {QKeySequence::Open}, [&files] { files.openWithDialog(); });
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    recent->setObjectName("recent");
    connect(recent, &QMenu::aboutToShow, this, [&files, recent] { files.fillRecentMenu(*recent); });
    QMenu* examples = menu->addMenu(tr("Open &Example"));
    examples->setObjectName("examples");
    files.fillExamplesMenu(*examples);
    add(menu, "recover", tr("Recover &Unsaved Work…"), {}, [this] {
        if (!m_parts.autosave.offerRecovery()) {
            showProblem(&m_window, tr("No unsaved work was left behind."), {});
        }
    });
    add(menu, "bitmap", tr("Add F&iles…"), {tr("Ctrl+I")}, [this] { m_parts.importer.addWithDialog(); });
    menu->addSeparator();
    add(menu, "save", tr("&Save"), {QKeySequence::Save}, [&files] { files.save(); });
    add(menu, "saveAs", tr("Save &As…"), {tr("Ctrl+Shift+S")}, [&files] { files.saveWithDialog(); });
    add(menu, "saveEmbedded", tr("Save with Assets Em&bedded…"), {}, [&files] { files.saveEmbeddedWithDialog(); });
    menu->addSeparator();
    const Exporter exporter{m_parts.document, m_parts.inspector, files, m_parts.view};
    add(menu, "exportPicture", tr("Export &Picture…"), {}, [exporter] { exporter.exportPicture(); });
    add(
        menu, "exportReport", tr("Export Repor&t…"), {}, [exporter] { exporter.exportReport(); },
        [this] { return m_parts.document.pair().has_value(); });
    menu->addSeparator();
    add(menu, "quit", tr("&Quit"), {tr("Ctrl+Q")}, [this] { m_window.close(); });
}

void Menus::addEditMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("&Edit"));
    const Applies selected = [this] { return hasSelection(); };
    const auto addHistory = [menu](QAction* step, const QString& name, const QList<QKeySequence>& keys) {
        step->setObjectName(name);
        step->setIcon(icon(name));
        step->setShortcuts(keys);
        menu->addAction(step);
    };
    addHistory(m_parts.document.undoStack().createUndoAction(this), "undo", {QKeySequence::Undo});
    addHistory(m_parts.document.undoStack().createRedoAction(this), "redo", {tr("Ctrl+Shift+Z"), tr("Ctrl+Y")});
    menu->addSeparator();
    const auto cut = [this] {
        m_parts.importer.copy();
        m_commands.remove();
    };
    add(menu, "cut", tr("Cu&t"), {QKeySequence::Cut}, cut, selected);
    add(
        menu, "copy", tr("&Copy"), {QKeySequence::Copy}, [this] { m_parts.importer.copy(); }, selected);
    const Exporter exporter{m_parts.document, m_parts.inspector, m_parts.files, m_parts.view};
    add(menu, "copyPicture", tr("Copy P&icture"), {tr("Ctrl+Shift+C")}, [exporter] { exporter.copyPicture(); });
    add(menu, "paste", tr("&Paste"), {QKeySequence::Paste}, [this] { m_parts.importer.paste(); });
    add(
        menu, "duplicate", tr("D&uplicate"), {tr("Ctrl+D")}, [this] { m_commands.duplicate(); }, selected);
    add(
        menu, "delete", tr("&Delete"), {Qt::Key_Delete, Qt::Key_Backspace}, [this] { m_commands.remove(); }, selected);
    menu->addSeparator();
    add(menu, "selectAll", tr("Select &All"), {QKeySequence::SelectAll}, [this] { m_commands.selectAll(); });
}

void Menus::addObjectMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("&Object"));
    const Document& document = m_parts.document;
    const Applies selected = [this] { return hasSelection(); };
    const Applies single = [this] { return hasOneSelected(); };
    const Applies groupSelected = [&document] {
        return std::ranges::any_of(document.selection(),
                                   [&](NodeId id) { return document.scene().node(id).isGroup(); });
    };
    add(
        menu, "setA", tr("Use as &A"), {Qt::Key_A}, [this] { m_commands.assignToPair(&NodePair::a); }, single)
        ->setIcon(pairIcon('A'));
    add(
        menu, "setB", tr("Use as &B"), {Qt::Key_B}, [this] { m_commands.assignToPair(&NodePair::b); }, single)
        ->setIcon(pairIcon('B'));
    add(
        menu, "swap", tr("&Swap A and B"), {Qt::Key_X}, [this] { m_commands.swapPair(); },
        [&document] { return document.pair().has_value(); });
    menu->addSeparator();
    add(
        menu, "group", tr("&Group"), {tr("Ctrl+G")}, [this] { m_commands.group(); }, selected);
    add(
        menu, "ungroup", tr("&Ungroup"), {tr("Ctrl+Shift+G")}, [this] { m_commands.ungroup(); }, groupSelected);
    add(
        menu, "mask", tr("&Mask with Topmost"), {tr("Ctrl+M")}, [this] { m_commands.mask(); },
        [&document] { return document.selection().size() > 1; });
    const Applies maskSelected = [&document] {
        return std::ranges::any_of(document.selection(), [&](NodeId id) {
            return document.scene().isMask(id) || document.scene().maskOf(id);
        });
    };
    add(
        menu, "releaseMask", tr("Re&lease Mask"), {tr("Ctrl+Shift+M")}, [this] { m_commands.releaseMask(); },
        maskSelected);
    add(
        menu, "rename", tr("Re&name"), {Qt::Key_F2}, [this] { m_parts.outline.renameSelected(); }, single);
    add(
        menu, "hidden", tr("&Hide or Show"), {tr("Ctrl+H")}, [this] { m_commands.toggleVisible(); }, selected);
    menu->addSeparator();
    add(
        menu, "flip-horizontal", tr("Flip Hori&zontally"), {tr("Shift+H")}, [this] { m_commands.flip(Qt::Horizontal); },
        selected);
    add(
        menu, "flip-vertical", tr("Flip &Vertically"), {tr("Shift+V")}, [this] { m_commands.flip(Qt::Vertical); },
        selected);
    menu->addSeparator();
    QMenu* nudge = menu->addMenu(tr("Nudg&e"));
    const auto addNudge = [&](const QString& name, const QString& text, Qt::Key key, Point shift) {
        add(
            nudge, name, text, {Qt::ALT | key}, [this, shift] { m_commands.nudge(shift); }, selected);
    };
    addNudge("nudgeLeft", tr("&Left"), Qt::Key_Left, {-1, 0});
    addNudge("nudgeRight", tr("&Right"), Qt::Key_Right, {1, 0});
    addNudge("nudgeUp", tr("&Up"), Qt::Key_Up, {0, -1});
    addNudge("nudgeDown", tr("&Down"), Qt::Key_Down, {0, 1});
    const auto addRestack = [&](const QString& name, const QString& text, const QString& key, Restack direction) {
        add(
            menu, name, text, {key}, [this, direction] { m_commands.restack(direction); }, selected);
    };
    addRestack("toFront", tr("Bring to &Front"), tr("Ctrl+Shift+PgUp"), Restack::ToFront);
    addRestack("forward", tr("Bring Fo&rward"), tr("Ctrl+PgUp"), Restack::Forward);
    addRestack("backward", tr("Send Back&ward"), tr("Ctrl+PgDown"), Restack::Backward);
    addRestack("toBack", tr("Send to Bac&k"), tr("Ctrl+Shift+PgDown"), Restack::ToBack);
}

void Menus::addViewMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("&View"));
    menu->setObjectName("view");
    CanvasView& view = m_parts.view;
    const Document& document = m_parts.document;
    add(menu, "zoomIn", tr("Zoom &In"), {tr("Ctrl++"), tr("Ctrl+=")}, [&view] { view.zoomTo(view.zoom() * 2); });
    add(menu, "zoomOut", tr("Zoom &Out"), {tr("Ctrl+-")}, [&view] { view.zoomTo(view.zoom() / 2); });
    add(menu, "actualSize", tr("&Actual Size"), {tr("Ctrl+1")}, [&view] { view.zoomTo(1); });
    add(menu, "fit", tr("&Fit All"), {tr("Ctrl+0")}, [&view] { view.fitAll(); });
    add(
        menu, "fitSelection", tr("Fit &Selection"), {tr("Ctrl+2")},
        [&] { view.fit(stageBoxOf(document.scene(), document.selection())); }, [this] { return hasSelection(); });
    menu->addSeparator();
    addOverlaySwitch(menu, "bounds", tr("Bounding &Boxes"), tr("Boxes"), Qt::Key_1);
    addOverlaySwitch(menu, "grid", tr("Sample &Grid"), tr("Grid"), Qt::Key_2);
    addOverlaySwitch(menu, "blend", tr("&Difference Blend"), tr("Blend"), Qt::Key_3);
    addOverlaySwitch(menu, OverlayChoice::rect, tr("Intersection &Rect"), tr("Rect"), Qt::Key_4);
    addOverlaySwitch(menu, OverlayChoice::why, tr("&Causes"), tr("Causes"), Qt::Key_5);
    addOverlaySwitch(menu, OverlayChoice::tested, tr("&Tested over Drawn"), tr("Tested"), Qt::Key_6);
    menu->addSeparator();
    for (const QDockWidget* dock : m_window.findChildren<QDockWidget*>()) {
        menu->addAction(dock->toggleViewAction());
    }
}

void Menus::addOverlaySwitch(QMenu* menu, const std::string& name, const QString& text, const QString& shortText,
                             Qt::Key key)
{
    Inspector& inspector = m_parts.inspector;
    QAction* toggle = add(menu, "overlay-" + QString::fromStdString(name), text, {key},
                          [&inspector, name] { inspector.showOverlay(name, !inspector.overlays().shows(name)); });
    toggle->setIconText(shortText);
    toggle->setIconVisibleInMenu(false);
    toggle->setCheckable(true);
    const auto show = [toggle, &inspector, name] { toggle->setChecked(inspector.overlays().shows(name)); };
    connect(&inspector, &Inspector::choicesChanged, toggle, show);
    show();
}

void Menus::addHelpMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("&Help"));
    menu->setObjectName("help");
    add(menu, "about", tr("&About Hitscope"), {}, [this] {
        QMessageBox::about(
            &m_window, tr("About Hitscope"),
            tr("Hitscope %1\n\nA debugger for 2D collision detection.").arg(QCoreApplication::applicationVersion()));
    });
}

void Menus::addToolBar()
{
    QToolBar* bar = m_window.addToolBar(tr("Tools"));
    bar->setObjectName("tools");
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    bar->toggleViewAction()->setVisible(false);
    for (QAction* tool : m_parts.tools.actions()) {
        if (!m_parts.sideBar.actions().contains(tool)) {
            bar->addAction(tool);
        }
    }
    for (const QString& name :
         QStringLiteral("bitmap | group ungroup | undo redo | fit | "
                        "overlay-bounds overlay-grid overlay-blend overlay-rect overlay-why overlay-tested |")
             .split(' ')) {
        name == "|" ? static_cast<void>(bar->addSeparator()) : bar->addAction(action(name));
    }
    for (QToolButton* button : bar->findChildren<QToolButton*>() + m_parts.sideBar.findChildren<QToolButton*>()) {
        if (QAction* item = button->defaultAction()) {
            item->setToolTip(
                QStringLiteral("%1 (%2)").arg(item->toolTip(), item->shortcut().toString(QKeySequence::NativeText)));
            button->setToolButtonStyle(item->objectName().startsWith("overlay-") ? Qt::ToolButtonTextBesideIcon
                                                                                 : Qt::ToolButtonIconOnly);
        }
    }
    const Method& grid = **findMethod("grid");
    auto* precision = new OptionEditor(m_parts.inspector, grid, *grid.findOption("precision"));
    precision->setMaximumWidth(190);
    auto* label = new QLabel(tr("Grid precision"));
    label->setContentsMargins(6, 0, 6, 0);
    bar->addWidget(label);
    bar->addWidget(precision);
}

void Menus::addContextMenus()
{
    auto* menu = new QMenu(&m_window);
    for (const QString& name : QStringLiteral("setA setB | cut copy paste duplicate delete | group ungroup mask "
                                              "releaseMask rename hidden | toFront toBack")
                                   .split(' ')) {
        name == "|" ? static_cast<void>(menu->addSeparator()) : menu->addAction(action(name));
    }
    connect(&m_parts.view, &CanvasView::contextMenuWanted, menu, [this, menu](Point stage, const QPoint& global) {
        m_parts.tools.selectTool().selectAt(stage);
        menu->popup(global);
    });
    connect(&m_parts.outline, &QWidget::customContextMenuRequested, menu,
            [this, menu](const QPoint& at) { menu->popup(m_parts.outline.viewport()->mapToGlobal(at)); });
}

QAction* Menus::action(const QString& name) const
{
    return m_window.findChild<QAction*>(name);
}

} // namespace hitscope
