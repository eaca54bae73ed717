#pragma once

#include "ui/features/lessons/lesson.h"

#include <QWidget>

namespace hitscope {

struct Engine;

/// Shows one of the notes, which must not be empty, and lets the student choose whose. It starts with the engine that
/// they last chose in a lesson, or else with `own`, which can be null. The caller owns it.
QWidget* makeEngineCard(const std::map<std::string, EngineNote>& notes, const Engine* own);

} // namespace hitscope
