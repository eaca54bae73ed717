#pragma once

#include "ui/features/lessons/lesson_player.h"

namespace hitscope {

/// What a student can do in a lesson, as the actions of the Lesson menu. They follow the player's state.
class LessonCommands : public QObject {
    Q_OBJECT

public:
    LessonCommands(Workbench& bench, LessonPlayer& player);

    /// Empty for the last of the built-in lessons, and for any other.
    [[nodiscard]] QString nextLesson() const;

signals:
    /// The student has gone on from the last step.
    void finished();
    void leaveWanted();
    void handoutWanted();

private:
    void goOn();
    void refresh();

    Workbench& m_bench;
    LessonPlayer& m_player;
};

} // namespace hitscope
