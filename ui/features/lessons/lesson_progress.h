#pragma once

#include "ui/features/lessons/lesson.h"

namespace hitscope {

struct StepProgress {
    bool isDone = false;
    /// Show Me did it.
    bool wasShown = false;
    std::optional<std::size_t> prediction{};
    /// The values that the step's text quotes, as they were last shown.
    Json seen = Json::object();
    /// Those of its explanation, and those that the student can set, as they were when its goal last held.
    Json explained = Json::object();
    Json adjusted = Json::object();
};

/// How far a student has got in one lesson. It is kept in the user's settings.
struct LessonProgress {
    std::size_t current = 0;
    /// The furthest step that has been opened.
    std::size_t reached = 0;
    /// One for each step.
    std::vector<StepProgress> steps{};

    /// A fresh start if nothing is kept, or the lesson's file has changed since.
    static LessonProgress load(const Lesson& lesson);
    void save(const Lesson& lesson) const;

    /// Whether each step is done, but for those that need the student's own files, and no challenge was given away.
    [[nodiscard]] bool finishes(const Lesson& lesson) const;
};

/// The title for a list of lessons, with a tick if it was finished, or else with the step at which it was left.
QString titleWithProgress(const QString& path, const QString& title);

} // namespace hitscope
