#pragma once

#include "ui/tools/proximity_tool.h"

#include <QWidget>

class QLabel;

namespace hitscope {

class LogSlider;
class SentenceList;

/// The cell size of Skinner's grid, and the hits that it loses.
class ProximityPanel : public QWidget {
    Q_OBJECT

public:
    explicit ProximityPanel(ProximityTool& tool, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    void refresh();
    [[nodiscard]] QString summaryOf(const ProximityLoss& loss) const;

    ProximityTool& m_tool;
    LogSlider* m_cell;
    QLabel* m_summary;
    SentenceList* m_lost;
};

} // namespace hitscope
