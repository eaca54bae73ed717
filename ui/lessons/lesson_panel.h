#pragma once

#include "ui/lessons/classroom.h"
#include "ui/lessons/lesson.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace hitscope {

/// Leads through a lesson: shows a step, notices when it is done, and can do it in the learner's place.
class LessonPanel : public QWidget {
    Q_OBJECT

public:
    explicit LessonPanel(Classroom room, QWidget* parent = nullptr);

    /// The lesson's scene must be open already. `hasSequel` says whether its last step leads on to another lesson.
    void begin(Lesson lesson, bool hasSequel);
    void end() { m_watch.stop(); }
    [[nodiscard]] const Lesson& lesson() const { return m_lesson; }
    [[nodiscard]] std::size_t step() const { return m_step; }
    [[nodiscard]] bool isStepDone() const { return m_done; }

    [[nodiscard]] QSize sizeHint() const override { return {21 * fontMetrics().height(), 400}; }

signals:
    /// The learner has gone on from the last step.
    void finished();

private:
    void startStep(std::size_t step);
    void act(const std::vector<Json>& actions);
    void refresh();

    Classroom m_room;
    Lesson m_lesson;
    bool m_hasSequel = false;
    std::size_t m_step = 0;
    bool m_done = false;
    QLabel* m_title;
    QLabel* m_task;
    QLabel* m_insight;
    QLabel* m_code;
    QLabel* m_cost;
    QPushButton* m_show;
    QPushButton* m_next;
    QTimer m_watch;
};

} // namespace hitscope
