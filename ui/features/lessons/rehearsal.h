#pragma once

#include "ui/features/lessons/lesson_stage.h"

#include <QImage>

namespace hitscope {

/// What the canvas showed at one moment of a step.
struct StepMoment {
    /// Those that the step quotes.
    Json values{};
    QImage picture{};
};

struct RehearsedStep {
    StepMoment start{};
    /// Nothing for a step that has no solution, or whose solution fails.
    std::optional<StepMoment> solved{};
};

struct Rehearsal {
    /// Fewer than the lesson has, if it was cancelled.
    std::vector<RehearsedStep> steps{};
    /// Where the lesson says what the canvas does not bear out. Each names its step.
    std::vector<std::string> problems{};
};

/// Plays each step and its solution on the stage, and tries its claims. It runs the event loop while it waits for
/// results. `mayGoOn` is asked before each step, with its index.
Rehearsal rehearse(LessonStage& stage, const Lesson& lesson, const std::function<bool(std::size_t)>& mayGoOn);

} // namespace hitscope
