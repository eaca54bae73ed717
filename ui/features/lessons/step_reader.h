#pragma once

#include "ui/features/lessons/lesson.h"
#include "ui/features/lessons/lesson_values.h"

namespace hitscope {

/// Reads the steps of a lesson of format version 2, whose other top-level keys have been read. `path` is the lesson's.
/// Throws a ReadFailure.
std::vector<LessonStep> readLessonSteps(JsonFields& lesson, const SceneFile& scene, const QString& path,
                                        const LessonValues& values);

} // namespace hitscope
