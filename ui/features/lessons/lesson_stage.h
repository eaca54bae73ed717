#pragma once

#include "ui/features/lessons/lesson.h"
#include "ui/features/lessons/lesson_tool.h"
#include "ui/features/lessons/lesson_values.h"

namespace hitscope {

/// Puts a lesson's steps on the canvas, and tells what the canvas then shows.
class LessonStage : public QObject {
    Q_OBJECT

public:
    explicit LessonStage(Workbench& bench);

    [[nodiscard]] LessonValues& values() { return m_values; }
    [[nodiscard]] const LessonValues& values() const { return m_values; }

    /// Shows the step as it starts. In format 1, that repeats what the steps before it do.
    Status enter(const Lesson& lesson, std::size_t step);
    /// The same, from the step before it as the student left it.
    Status goOnTo(const Lesson& lesson, std::size_t step);
    /// Does the step in the student's place.
    Status demonstrate(const Lesson& lesson, std::size_t step);
    /// Empties the canvas, which ends all work on it.
    void clear();

    /// Whether all that the canvas shows has been worked out.
    [[nodiscard]] bool isSettled() const;
    /// An object with the present value of each name.
    [[nodiscard]] Json read(const std::vector<std::string>& names) const;
    /// What the student sees, with the banner above it as in the window.
    [[nodiscard]] QImage picture(QSize size) const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Status showSetting(const StepSetting& setting);
    void showOverlays(const std::vector<std::string>& names);
    void takeTool();
    void frameView();
    void followTool();

    Workbench& m_bench;
    DiagramSet m_diagrams;
    LessonValues m_values;
    LessonTool m_tool;
    /// Of the step that is shown. Nothing in format 1, where the student has all the tools.
    std::optional<StepSetting> m_setting;
};

} // namespace hitscope
