#include "ui/window/main_window.h"

#include "ui/widgets/focus_ring.h"
#include "ui/widgets/icons.h"
#include "ui/window/features.h"
#include "ui/window/menus.h"
#include "ui/window/status_line.h"

#include <QMimeData>
#include <QScreen>
#include <QSettings>

namespace hitscope {

MainWindow::MainWindow(Rank rank)
    : m_rank(rank),
      m_bench(*this, rank == Rank::First ? std::bind_front(&MainWindow::secondWindow, this) : Workbench::WindowOpener())
{
    setStatusBar(&m_bench.make<StatusLine>(document(), canvas(), files()));
    addMenus(m_bench);
    installFeatures(m_bench);
    addToolBarAndContextMenu(m_bench);
    // The second window lies inside the first, whose ring serves both.
    if (rank == Rank::First) {
        m_bench.make<FocusRing>(*this);
    }
    setWindowIcon(icon("hitscope"));
    setAcceptDrops(true);
    resize(QSize(1280, 800).boundedTo(screen()->availableSize()));

    const auto resetLayout = [&panels = m_bench.panels, first = m_bench.panels.state()] {
        panels.setHidden(false);
        panels.restore(first);
        panels.widths.setBoth(SideWidths::usual);
        panels.raiseFirstTab();
    };
    m_bench.actions.add("view.panels", {"resetLayout", tr("Reset &Layout"), {}, resetLayout});
    if (rank == Rank::First) {
        restoreGeometry(QSettings().value("geometry").toByteArray());
        m_bench.panels.restore(QSettings().value("layout").toByteArray());
        m_bench.panels.widths.setBoth(QSettings().value("sides", SideWidths::usual).toSize());
    }
    m_bench.panels.raiseFirstTab();
    canvas().setFocus();
}

void MainWindow::start(const QStringList& paths)
{
    if (paths.size() == 1 && paths.front().endsWith(".lesson", Qt::CaseInsensitive)) {
        QAction& openLesson = m_bench.actions["openLesson"];
        openLesson.setData(paths.front());
        openLesson.trigger();
        return;
    }
    if (!paths.isEmpty()) {
        files().open(paths);
        return;
    }
    files().openAtStart();
    if (QSettings().contains("geometry")) {
        m_bench.actions["start"].trigger();
    }
}

Workbench& MainWindow::secondWindow()
{
    if (!m_second) {
        m_second = std::make_unique<MainWindow>(Rank::Second);
    }
    return m_second->m_bench;
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted((!m_second || m_second->close()) && files().mayDiscard());
    if (event->isAccepted()) {
        emit m_bench.closed();
        // A tool may have set panels aside, which the next start should show.
        m_bench.panels.setHidden(false);
        m_bench.actions["tool.select"].trigger();
        m_bench.setSideWindow(nullptr);
        if (m_rank == Rank::First) {
            QSettings().setValue("geometry", saveGeometry());
            QSettings().setValue("layout", m_bench.panels.state());
            QSettings().setValue("sides", m_bench.panels.widths.both());
        }
    }
}

void MainWindow::keyPressEvent(QKeyEvent* event)
{
    // Fields, lists and buttons pass on an Escape that they have no use for.
    event->key() == Qt::Key_Escape ? canvas().setFocus() : QMainWindow::keyPressEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(event->mimeData()->hasUrls() || event->mimeData()->hasImage());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    emit canvas().dropped(event->mimeData(), canvas().visibleStage().centre());
}

} // namespace hitscope
