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
    /// `outcome` is shown once it is done.
    void fit(const NodeIds& ids, const QString& outcome = {});
    void fitAll();
    void exportWithDialog();
    void announce(const QString& outcome);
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
    /// What the last Fit All or export did, until the scene changes.
    QLabel* m_outcome;
    JobProgress* m_progress;
};

} // namespace hitscope
