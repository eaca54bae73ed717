#pragma once

#include "ui/features/lessons/lesson.h"
#include "ui/features/lessons/lesson_values.h"

namespace hitscope {

/// The newest version. A file that names none is of version 1.
inline constexpr int lessonFormatVersion = 2;

/// Reads a lesson of any version. Its names must be among those of `values`, and its actions among those of
/// `scripting`.
Result<Lesson> openLesson(const QString& path, const LessonValues& values, const Scripting& scripting);

/// The built-in lessons' paths and titles, in order.
const std::vector<std::pair<QString, QString>>& builtInLessons();

} // namespace hitscope
