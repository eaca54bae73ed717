#pragma once

#include "core/io/godot/godot_write.h"

#include <QDialog>

namespace hitscope {

/// Shows the lines that Write to Godot would change, with its warnings, and asks whether to write them.
class GodotWriteDialog : public QDialog {
    Q_OBJECT

public:
    GodotWriteDialog(const GodotWrite& prepared, QWidget* parent);
};

} // namespace hitscope
