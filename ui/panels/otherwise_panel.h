#pragma once

#include "ui/tools/otherwise_tool.h"

#include <QWidget>

class QButtonGroup;
class QLabel;

namespace hitscope {

class SentenceList;

/// Asks what the game reported, and lists the mistakes that would give that answer.
class OtherwisePanel : public QWidget {
    Q_OBJECT

public:
    OtherwisePanel(const Document& document, OtherwiseTool& tool, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    void refresh();
    [[nodiscard]] QString summary() const;

    const Document& m_document;
    const OtherwiseTool& m_tool;
    /// The ids are 1 for a hit and 0 for a miss.
    QButtonGroup* m_answers;
    QLabel* m_summary;
    SentenceList* m_suspects;
    QLabel* m_detail;
};

} // namespace hitscope
