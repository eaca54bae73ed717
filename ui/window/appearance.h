#pragma once

class QMenu;

// The theme and the text size, which all windows share and which are remembered.
namespace hitscope {

/// Gives the application the remembered look.
void applyAppearance();

/// Adds the choice of theme and the switch for presentation mode.
void addAppearanceActions(QMenu& menu);

} // namespace hitscope
