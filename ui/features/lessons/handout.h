#pragma once

#include "ui/features/lessons/rehearsal.h"

namespace hitscope {

/// The lesson as one HTML page that holds its pictures and needs no other file. The answers to its challenges come
/// last, on a printed page of their own. `rehearsal` must have all of its steps.
QByteArray handoutOf(const Lesson& lesson, const Rehearsal& rehearsal);

} // namespace hitscope
