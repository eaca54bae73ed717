#include "ui/features/lessons/lesson_runner.h"

#include "core/io/files.h"
#include "ui/features/lessons/article/lesson_article.h"
#include "ui/features/lessons/handout.h"
#include "ui/features/lessons/lesson_file.h"
#include "ui/widgets/plain_text.h"

#include <QFileInfo>
#include <QProgressDialog>

namespace hitscope {
namespace {

/// Returns whether it was on.
bool endPresentationOf(const Workbench& bench)
{
    QAction& presentation = bench.actions["presentation"];
    const bool wasOn = presentation.isChecked();
    if (wasOn) {
        presentation.trigger();
    }
    return wasOn;
}

} // namespace

LessonRunner::LessonRunner(Workbench& home, Workbench& bench)
    : m_home(home), m_bench(bench), m_stage(bench.make<LessonStage>(bench)),
      m_player(bench.make<LessonPlayer>(bench, m_stage)), m_commands(bench.make<LessonCommands>(bench, m_player)),
      m_layout(bench.make<LessonLayout>(bench, new LessonArticle(m_player, bench.actions, home.inspector))),
      m_cover(home.window, bench.window)
{
    connect(&m_player, &LessonPlayer::stepChanged, this, &LessonRunner::followStep);
    // Queued, since these close the side window, which may hold the button that was pressed.
    connect(&m_commands, &LessonCommands::finished, this, &LessonRunner::goToNextLesson, Qt::QueuedConnection);
    connect(&m_commands, &LessonCommands::leaveWanted, this, &LessonRunner::leave, Qt::QueuedConnection);
    connect(&m_commands, &LessonCommands::handoutWanted, this, &LessonRunner::exportHandout);
    connect(&bench, &Workbench::closed, this, &LessonRunner::leave);
    connect(&bench.files, &FileController::pathChanged, this, &LessonRunner::handOverFile, Qt::QueuedConnection);
    connect(&bench, &Workbench::sideWindowOpened, this,
            [this] { m_bench.sideWindow()->setMenuWidget(makeLessonBanner(m_player, m_bench.actions)); });
}

void LessonRunner::teach(const QString& path)
{
    auto lesson = openLesson(path, m_stage.values(), m_bench.scripting);
    if (!lesson) {
        showProblem(&m_home.window, tr("The lesson could not be opened."), {lesson.error().message()});
        return;
    }
    const bool wasPresenting = endPresentationOf(m_home);
    m_cover.show(lesson->title);
    m_layout.showEditor(lesson->usesEditor);
    m_player.begin(std::move(*lesson));
    if (wasPresenting) {
        m_bench.actions["presentation"].trigger();
    }
}

void LessonRunner::leave()
{
    if (!m_cover.isShown()) {
        return;
    }
    m_player.pause();
    m_stage.clear();
    endPresentationOf(m_bench);
    m_cover.hide();
    m_home.window.setWindowModified(m_home.document.isModified());
    m_home.canvas.setFocus();
}

void LessonRunner::followStep()
{
    m_layout.acceptFiles(m_player.lesson().usesEditor || m_player.step().takesFiles());
    m_bench.canvas.setFocus();
}

void LessonRunner::goToNextLesson()
{
    const QString next = m_commands.nextLesson();
    next.isEmpty() ? leave() : teach(next);
}

void LessonRunner::exportHandout()
{
    const Lesson lesson = m_player.lesson();
    const QString path = m_bench.files.askWhereToSave(tr("Export as a Handout"), tr("Web page (*.html)"),
                                                      QFileInfo(lesson.path).completeBaseName() + ".html");
    if (path.isEmpty()) {
        return;
    }
    m_player.pause();
    QProgressDialog progress(tr("Playing each step, to take its pictures…"), tr("Cancel"), 0,
                             static_cast<int>(lesson.steps.size()), &m_home.window);
    progress.setWindowModality(Qt::ApplicationModal);
    progress.show();
    const Rehearsal rehearsal = rehearse(m_stage, lesson, [&](std::size_t step) {
        progress.setValue(static_cast<int>(step));
        return !progress.wasCanceled();
    });
    progress.hide();
    m_player.goTo(m_player.progress().current);
    if (rehearsal.steps.size() < lesson.steps.size()) {
        return;
    }
    if (const Status written = writeFile(path, handoutOf(lesson, rehearsal)); !written) {
        showProblem(&m_home.window, tr("The handout was not saved."), {written.error().message()});
    } else if (!rehearsal.problems.empty()) {
        showProblem(&m_home.window, tr("The handout was saved, but the lesson has faults."), rehearsal.problems);
    } else {
        m_bench.announce(tr("Saved the handout as %1.").arg(QFileInfo(path).fileName()));
    }
}

void LessonRunner::handOverFile()
{
    if (const QString path = m_bench.files.path(); !path.isEmpty()) {
        leave();
        m_home.files.open({path});
    }
}

} // namespace hitscope
