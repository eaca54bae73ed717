#pragma once

#include "ui/inspection/inspector.h"

#include <QWidget>

namespace hitscope {

/// The difference-blend image, magnified, with its legend and its tolerance.
class BlendPanel : public QWidget {
    Q_OBJECT

public:
    explicit BlendPanel(Inspector& inspector, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override { return {340, 330}; }

private:
    class Magnifier;
};

} // namespace hitscope
