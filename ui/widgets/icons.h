#pragma once

#include <QIcon>

namespace hitscope {

/// The icon resources/icons/NAME.svg, with its currentColor following the palette.
QIcon icon(const QString& name);

/// A rounded tag with a letter, in the colour of A or B.
QIcon pairIcon(QChar letter);

} // namespace hitscope
