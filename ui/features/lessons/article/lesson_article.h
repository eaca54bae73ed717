#pragma once

#include "ui/features/lessons/article/step_section.h"

class QScrollArea;

namespace hitscope {

/// A lesson as one page that grows by a section with each step, between its title and its buttons.
class LessonArticle : public QWidget {
    Q_OBJECT

public:
    /// `home` is the inspector of the user's own scene, which knows their engine.
    LessonArticle(LessonPlayer& player, const Actions& actions, const Inspector& home);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void sizeText();
    void clearSections();
    void showStep();
    void followProgress();
    /// The page takes some rounds of events to lay out, so it scrolls again after each, for a moment.
    void scrollSoon();
    void scrollToOpenStep();

    LessonPlayer& m_player;
    const Actions& m_actions;
    const Inspector& m_home;
    QLabel* m_title;
    QLabel* m_position;
    QScrollArea* m_scroll;
    QBoxLayout* m_column;
    /// Lets the last section scroll to the top.
    QWidget* m_tail;
    QPushButton* m_showMe;
    QPushButton* m_skip;
    std::vector<StepSection*> m_sections;
    /// Null between two lessons.
    StepSection* m_open = nullptr;
    QTimer m_settling;
};

/// The open step's task and buttons once more, for a window that covers the article. The caller owns it.
QWidget* makeLessonBanner(LessonPlayer& player, const Actions& actions);

} // namespace hitscope
