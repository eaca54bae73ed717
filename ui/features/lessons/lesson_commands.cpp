#include "ui/features/lessons/lesson_commands.h"

#include "ui/features/lessons/lesson_file.h"

namespace hitscope {

LessonCommands::LessonCommands(Workbench& bench, LessonPlayer& player) : m_bench(bench), m_player(player)
{
    Actions& actions = bench.actions;
    QMenu& menu = actions.addMenu("lessons", "lesson", tr("Le&sson"), {"go", "help", "teach", "leave"});
    const auto goBack = [&player] { player.goTo(player.progress().current - 1); };
    actions.add("lesson.go", {"nextStep", tr("Next"), {Qt::Key_F9}, [this] { goOn(); }});
    actions.add("lesson.go", {"previousStep", tr("Back"), {tr("Shift+F9")}, goBack});
    actions.add("lesson.go", {"skipStep", tr("Skip"), {tr("Ctrl+F9")}, [this] { goOn(); }});
    actions.add("lesson.help", {"checkAnswer", tr("Check My Answer"), {Qt::Key_F6}, [&player] { player.check(); }});
    actions.add("lesson.help", {"hint", tr("Hint"), {Qt::Key_F7}, [&player] { player.revealHint(); }});
    actions.add("lesson.help", {"showMe", tr("Show Me"), {Qt::Key_F8}, [&player] { player.showMe(); }});
    actions.add("lesson.help", {"restartStep", tr("Reset"), {}, [&player] { player.restartStep(); }})
        .setToolTip(tr("Puts this step back as it started"));
    actions.add("lesson.help",
                {"restartLesson", tr("Start the Lesson Again"), {}, [&player] { player.restartLesson(); }});
    menu.insertAction(&actions["lesson.teach"], &actions["presentation"]);
    actions.add("lesson.teach", {"exportHandout", tr("Export as a &Handout…"), {}, [this] { emit handoutWanted(); }});
    actions.add("lesson.leave",
                {"leaveLesson", tr("Back to My Scene"), {tr("Ctrl+W")}, [this] { emit leaveWanted(); }});
    menu.insertAction(&actions["lesson.leave"], &actions["quit"]);
    connect(&player, &LessonPlayer::stepChanged, this, &LessonCommands::refresh);
    connect(&player, &LessonPlayer::advanced, this, &LessonCommands::refresh);
}

QString LessonCommands::nextLesson() const
{
    const auto& lessons = builtInLessons();
    const auto found = std::ranges::find(lessons, m_player.lesson().path, &std::pair<QString, QString>::first);
    return lessons.end() - found > 1 ? (found + 1)->first : QString();
}

void LessonCommands::goOn()
{
    const std::size_t next = m_player.progress().current + 1;
    next < m_player.lesson().steps.size() ? m_player.goTo(next) : emit finished();
}

void LessonCommands::refresh()
{
    const Actions& actions = m_bench.actions;
    const LessonStep& step = m_player.step();
    const std::size_t index = m_player.progress().current;
    const bool isDone = m_player.stepProgress().isDone;
    const bool isTrying = !isDone && !m_player.awaitsPrediction();
    const QString onward = nextLesson().isEmpty() ? tr("Finish") : tr("Next Lesson");
    actions["nextStep"].setText(index + 1 < m_player.lesson().steps.size() ? tr("Next") : onward);
    actions["nextStep"].setEnabled(isDone);
    actions["previousStep"].setEnabled(index > 0);
    actions["skipStep"].setEnabled(!isDone);
    actions["checkAnswer"].setEnabled(isTrying && step.isChallenge);
    actions["hint"].setEnabled(isTrying && !step.hint.isEmpty() && !m_player.showsHint());
    actions["showMe"].setEnabled(!isDone && step.canBeShown());
}

} // namespace hitscope
