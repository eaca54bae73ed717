#pragma once

#include "ui/window/tool_box.h"

#include <QStatusBar>

class QLabel;

namespace hitscope {

/// What the tool can do now, why an edit was refused, where the pointer is, and the zoom.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    StatusLine(const Document& document, const CanvasView& view, const ToolBox& tools);
};

} // namespace hitscope
