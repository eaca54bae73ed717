#pragma once

#include "ui/tools/collider_tool.h"

#include <QWidget>

class QButtonGroup;
class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QPushButton;
class QSlider;
class QSpinBox;

namespace hitscope {

class JobProgress;

/// Chooses what the collider tool draws, fits colliders to the art, and exports them.
class ColliderPanel : public QWidget {
    Q_OBJECT

public:
    ColliderPanel(Document& document, ColliderTool& tool, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    QLayout* modeButtons();
    QLayout* actionButtons();
    [[nodiscard]] FitOptions options() const;
    /// The nodes that "Fit All" is about: the frames of the target's file, or else all objects.
    [[nodiscard]] NodeIds relatives() const;
    void fit(const NodeIds& ids);
    void exportWithDialog();
    void refresh();

    Document& m_document;
    ColliderTool& m_tool;
    QButtonGroup* m_modes;
    QFormLayout* m_form;
    QComboBox* m_kind;
    QSlider* m_circles;
    QSlider* m_error;
    QCheckBox* m_convex;
    QSpinBox* m_corners;
    QLabel* m_summary;
    JobProgress* m_progress;
};

} // namespace hitscope
