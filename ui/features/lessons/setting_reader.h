#pragma once

#include "ui/features/lessons/lesson.h"
#include "ui/features/lessons/lesson_values.h"

// Reads what a step puts on the canvas. All of these throw a ReadFailure.
namespace hitscope {

/// The keys of `fields` that describe a setting, laid over `inherited`.
Json settingKeysOf(JsonFields& fields, Json inherited);

/// `path` is the lesson's.
StepSetting readStepSetting(JsonFields& fields, const SceneFile& scene, const QString& path,
                            const LessonValues& values);

/// An object of values that can be set in the scene. Empty if absent.
Json readValuesToSet(JsonFields& fields, std::string_view key, const Scene& scene, const LessonValues& values);

/// One text, or a list of them. Empty if absent.
QStringList readTexts(JsonFields& fields, std::string_view key);

} // namespace hitscope
