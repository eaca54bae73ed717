#pragma once

#include "ui/tools/alpha_tool.h"

#include <QWidget>

class QLabel;
class QSpinBox;

namespace hitscope {

class AlphaHistogramView;
class SentenceList;

/// The alpha tool's histogram, the scene's threshold, and the findings.
class AlphaPanel : public QWidget {
    Q_OBJECT

public:
    AlphaPanel(Document& document, AlphaTool& tool, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    void refresh();
    [[nodiscard]] QString headline(const AlphaSurvey* survey) const;

    const Document& m_document;
    const AlphaTool& m_tool;
    QLabel* m_headline;
    QSpinBox* m_threshold;
    AlphaHistogramView* m_histogram;
    SentenceList* m_findings;
};

} // namespace hitscope
