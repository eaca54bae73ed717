#include "ui/features/lessons/lesson_actions.h"
#include "ui/features/lessons/lesson_facts.h"
#include "ui/features/lessons/lesson_file.h"
#include "ui/features/lessons/lesson_runner.h"
#include "ui/widgets/plain_text.h"

#include <QFileDialog>

namespace hitscope {
namespace {

void fillLessonsMenu(Workbench& bench, const std::function<void(const QString&)>& teach)
{
    for (const auto& [path, title] : builtInLessons()) {
        bench.actions.add("lessons.builtIn", {path, plainMenuText(title), {}, std::bind_front(teach, path)});
    }
    QObject::connect(&bench.actions.menu("lessons"), &QMenu::aboutToShow, &bench, [&bench] {
        for (const auto& [path, title] : builtInLessons()) {
            bench.actions[path].setText(plainMenuText(titleWithProgress(path, title)));
        }
    });
    // A lesson that is named on the command line comes as the action's data.
    const auto open = [&bench, teach] {
        QString path = bench.actions["openLesson"].data().toString();
        bench.actions["openLesson"].setData({});
        if (path.isEmpty()) {
            path = QFileDialog::getOpenFileName(&bench.window, Workbench::tr("Open a Lesson"), {},
                                                Workbench::tr("Lessons (*.lesson);;All files (*)"));
        }
        if (!path.isEmpty()) {
            teach(path);
        }
    };
    bench.actions.add("lessons.open", {"openLesson", Workbench::tr("Open a Lesson…"), {}, open});
}

} // namespace

void installLessons(Workbench& bench)
{
    addGeneralFacts(bench);
    addGeneralActions(bench);
    if (!bench.secondWindow) {
        // This is the lessons' own workbench, whose menu is filled below.
        return;
    }
    fillLessonsMenu(bench, [&bench, runner = std::make_shared<LessonRunner*>()](const QString& path) {
        if (*runner == nullptr) {
            Workbench& second = bench.secondWindow();
            *runner = &second.make<LessonRunner>(bench, second);
            fillLessonsMenu(second, std::bind_front(&LessonRunner::teach, *runner));
        }
        (*runner)->teach(path);
    });
}

} // namespace hitscope
