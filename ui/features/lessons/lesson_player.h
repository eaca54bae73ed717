#pragma once

#include "ui/features/lessons/lesson_progress.h"
#include "ui/features/lessons/lesson_stage.h"

namespace hitscope {

/// A student's way through a lesson: which step is open, and whether it is done. It shows nothing itself.
class LessonPlayer : public QObject {
    Q_OBJECT

public:
    LessonPlayer(Workbench& bench, LessonStage& stage);

    /// Opens the lesson where the student left it or, if they finished it, at its start.
    void begin(Lesson lesson);
    /// Stops watching the canvas, and keeps the progress. `goTo` starts again.
    void pause();

    [[nodiscard]] const Lesson& lesson() const { return m_lesson; }
    [[nodiscard]] const LessonProgress& progress() const { return m_progress; }
    [[nodiscard]] const LessonStep& step() const { return m_lesson.steps[m_progress.current]; }
    [[nodiscard]] const StepProgress& stepProgress() const { return m_progress.steps[m_progress.current]; }
    [[nodiscard]] bool awaitsPrediction() const;
    [[nodiscard]] bool showsHint() const { return m_showsHint; }
    /// The reply to a try that has not reached the goal, in markup. It can be empty.
    [[nodiscard]] const QString& feedback() const { return m_feedback; }
    [[nodiscard]] Json value(const std::string& name) const { return m_stage.values().read(name); }

    /// A step that is done comes back as the student left it.
    void goTo(std::size_t step);
    void predict(std::size_t option);
    void set(const std::string& name, const Json& value);
    void revealHint();
    void showMe();
    /// Checks the answer to a challenge, once the canvas has settled.
    void check();
    void restartStep();
    void restartLesson();

signals:
    /// Another lesson is open, or this one has been started again.
    void lessonChanged();
    void stepChanged();
    /// A prediction was made, or the step is done, or a hint or a reply has come.
    void advanced();
    /// A value that the step shows is different now.
    void valuesChanged();

private:
    StepProgress& record() { return m_progress.steps[m_progress.current]; }
    [[nodiscard]] std::vector<std::string> adjustableNames() const;
    void watch();
    void followValues();
    void judgeTry();
    void complete();
    void setFeedback(const QString& markup);
    void waitForHint();
    void report(const Status& status) const;

    Workbench& m_bench;
    LessonStage& m_stage;
    Lesson m_lesson;
    LessonProgress m_progress;
    /// The scenes of the steps to which the student has added files.
    std::map<std::size_t, Scene> m_ownScenes;
    bool m_showsHint = false;
    bool m_wantsCheck = false;
    QString m_feedback;
    /// What the student could set, when the feedback on a challenge was given.
    Json m_checked;
    QTimer m_watch;
    QTimer m_patience{this};
};

} // namespace hitscope
