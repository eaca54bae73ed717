#include "ui/window/lesson_window.h"

#include "ui/arena/arena_window.h"
#include "ui/widgets/plain_text.h"

#include <QDockWidget>
#include <QMenuBar>

namespace hitscope {
namespace {

/// Empty for the last of the built-in lessons, and for any other.
QString lessonAfter(const QString& path)
{
    const auto lessons = builtInLessons();
    const auto found = std::ranges::find(lessons, path, &std::pair<QString, QString>::first);
    return lessons.end() - found > 1 ? (found + 1)->first : QString();
}

} // namespace

LessonWindow::LessonWindow()
    : MainWindow(Purpose::Lesson),
      m_panel(new LessonPanel({document(), inspector(), canvas(), *this, [this] { return arena(); }})),
      m_dock(addPanel(m_panel, "lesson", tr("Lesson"), Qt::LeftDockWidgetArea))
{
    m_dock->setFeatures(QDockWidget::DockWidgetMovable);
    findChild<QDockWidget*>("outlineDock")->hide();
    findChild<QDockWidget*>("propertiesDock")->hide();
    connect(&document().undoStack(), &QUndoStack::indexChanged, this, [this] {
        if (m_teaching) {
            document().undoStack().setClean();
        }
    });
    addCommands();
    connect(&files(), &FileController::pathChanged, this, &LessonWindow::leaveScene);
    connect(findChild<QAction*>("arena"), &QAction::triggered, this, &LessonWindow::addBannerToArena);
    const auto goOn = [this] {
        const QString next = lessonAfter(m_panel->lesson().path);
        next.isEmpty() ? close() : teach(next);
    };
    // Queued, since going on closes the arena, where the button that was pressed may be.
    connect(m_panel, &LessonPanel::finished, this, goOn, Qt::QueuedConnection);
}

void LessonWindow::addCommands()
{
    auto* restart = new QAction(tr("Start the Lesson Again"), this);
    restart->setObjectName("restartLesson");
    connect(restart, &QAction::triggered, this, [this] { teach(QString(m_panel->lesson().path)); });
    auto* menu = new QMenu(tr("This Le&sson"), menuBar());
    menu->addActions(m_panel->commands() << restart);
    menuBar()->insertMenu(findChild<QMenu*>("help")->menuAction(), menu);
}

void LessonWindow::addBannerToArena()
{
    if (!m_dock->isHidden() && arena()->findChild<QLabel*>("lessonBanner") == nullptr) {
        arena()->setMenuWidget(m_panel->makeBanner());
    }
}

void LessonWindow::leaveScene()
{
    m_teaching = false;
    // The arena opens a pair to explain it, and a lesson about the arena goes on.
    if (arena() == nullptr || !arena()->isVisible()) {
        if (arena() != nullptr) {
            arena()->setMenuWidget(nullptr);
        }
        m_panel->end();
        m_dock->hide();
    }
    updateTitle();
}

QString LessonWindow::title() const
{
    return m_teaching ? m_panel->lesson().title : MainWindow::title();
}

bool LessonWindow::teach(const QString& path)
{
    auto lesson = openLesson(path);
    if (!lesson) {
        showProblem(this, tr("The lesson could not be opened."), {lesson.error().message()});
        return false;
    }
    if (!files().openUntitled(lesson->scene)) {
        return false;
    }
    closeArena();
    for (const std::string& name : OverlayChoice::names()) {
        inspector().showOverlay(name, name == inspector().chosen().id || name == OverlayChoice::why);
    }
    m_teaching = true;
    m_dock->show();
    m_panel->begin(std::move(*lesson), !lessonAfter(path).isEmpty());
    updateTitle();
    return true;
}

} // namespace hitscope
