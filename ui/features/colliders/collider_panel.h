#pragma once

#include "ui/features/colliders/collider_form.h"
#include "ui/features/colliders/fit_section.h"
#include "ui/features/colliders/frame_table.h"
#include "ui/workbench/tool_panel.h"
#include "ui/workbench/workbench.h"

#include <QButtonGroup>
#include <QListWidget>
#include <QPushButton>

namespace hitscope {

/// Chooses what the collider tool draws, lists the target's colliders with the chosen one's fields, fits, and exports.
class ColliderPanel : public ToolPanel {
    Q_OBJECT

public:
    ColliderPanel(Workbench& bench, ColliderTool& tool);

private:
    QLayout* modeButtons();
    QLayout* snapRow();
    QLayout* actionButtons();
    void exportWithDialog();
    void writeTilesBack();
    void announce(const QString& outcome);
    void listColliders();
    void refresh() override;

    Document& m_document;
    const FileController& m_files;
    ColliderTool& m_tool;
    ColliderEditor& m_editor;
    QButtonGroup* m_modes;
    QListWidget* m_list;
    ColliderForm* m_form;
    FitSection* m_fit;
    FrameTable* m_frames;
    /// What the last Fit All or export did, until the scene changes.
    QLabel* m_outcome;
    QPushButton* m_writeBack;
    QPushButton* m_writeToGodot;
};

} // namespace hitscope
