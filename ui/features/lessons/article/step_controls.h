#pragma once

#include "ui/features/lessons/lesson_player.h"

namespace hitscope {

/// The widget for one control of the player's open step, kept equal to its value. The part that is worked has the
/// value's name as its object name. The caller owns it.
QWidget* makeStepControl(const StepControl& control, LessonPlayer& player, const Actions& actions);

} // namespace hitscope
