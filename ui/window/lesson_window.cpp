#include "ui/window/lesson_window.h"

#include "ui/widgets/plain_text.h"

#include <QDockWidget>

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
    const auto endLesson = [this] {
        m_teaching = false;
        m_panel->end();
        m_dock->hide();
    };
    connect(&files(), &FileController::pathChanged, this, endLesson);
    connect(m_panel, &LessonPanel::finished, this, [this] {
        const QString next = lessonAfter(m_panel->lesson().path);
        next.isEmpty() ? close() : teach(next);
    });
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
    setWindowTitle(QString(lesson->title).replace("[*]", "[*][*]") + "[*]");
    m_panel->begin(std::move(*lesson), !lessonAfter(path).isEmpty());
    return true;
}

} // namespace hitscope
