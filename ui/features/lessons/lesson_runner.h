#pragma once

#include "ui/features/lessons/lesson_commands.h"
#include "ui/features/lessons/lesson_layout.h"
#include "ui/features/lessons/window_cover.h"

namespace hitscope {

/// Runs lessons in the main window. They have a workbench of their own, which covers the user's, so a lesson never
/// touches the user's scene or its history.
class LessonRunner : public QObject {
    Q_OBJECT

public:
    /// `home` is the user's workbench, and `bench` the lessons'.
    LessonRunner(Workbench& home, Workbench& bench);

    /// Starts the lesson in this file, or goes on with it. A failure is shown to the user.
    void teach(const QString& path);
    /// Brings the user's own scene back.
    void leave();

    [[nodiscard]] LessonStage& stage() { return m_stage; }
    [[nodiscard]] LessonPlayer& player() { return m_player; }

private:
    void followStep();
    void goToNextLesson();
    void exportHandout();
    /// A file that is opened or saved during a lesson is the user's, and belongs in their own workbench.
    void handOverFile();

    Workbench& m_home;
    Workbench& m_bench;
    LessonStage& m_stage;
    LessonPlayer& m_player;
    LessonCommands& m_commands;
    LessonLayout& m_layout;
    WindowCover m_cover;
};

} // namespace hitscope
