#pragma once

#include "ui/features/colliders/collider_tool.h"
#include "ui/widgets/job_progress.h"
#include "ui/widgets/layout.h"
#include "ui/workbench/scripting.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSlider>
#include <QSpinBox>

namespace hitscope {

/// Sets up a fit, which the tool previews, and applies it.
class FitSection : public QWidget {
    Q_OBJECT

public:
    FitSection(ColliderTool& tool, Document& document, Scripting& scripting);

    void refresh();

signals:
    /// What a fit did, or why it failed.
    void finished(const QString& outcome);

private:
    struct Job {
        NodeId target;
        ScopedFit fit;
    };

    /// A body that becomes the target is offered the best fit of the kind of shape that it has.
    void takeKindOfBody();
    [[nodiscard]] FitOptions options() const;
    [[nodiscard]] ScopedFit chosenFit() const;
    [[nodiscard]] QString summary() const;
    /// Each frame of the target's sprite, or else each object.
    [[nodiscard]] std::vector<Job> jobsForAll() const;
    void run(const std::vector<Job>& jobs, const QString& outcome);

    ColliderTool& m_tool;
    ColliderEditor& m_editor;
    Document& m_document;
    FieldGrid* m_form;
    QComboBox* m_kind;
    QComboBox* m_scope;
    QSlider* m_circles;
    QSlider* m_error;
    QLabel* m_circlesLabel = nullptr;
    QLabel* m_errorLabel = nullptr;
    QCheckBox* m_best;
    QCheckBox* m_convex;
    QSpinBox* m_corners;
    QDoubleSpinBox* m_leastWidth;
    QLabel* m_summary;
    JobProgress* m_progress;
    /// What the user last chose to fit across.
    std::optional<ColliderScope::Kind> m_across;
    std::optional<NodeId> m_lastTarget;
};

} // namespace hitscope
