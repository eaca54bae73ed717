#pragma once

#include "ui/features/lessons/article/article_parts.h"
#include "ui/features/lessons/lesson_player.h"

namespace hitscope {

/// One step's part of the article. The open step has its controls and live numbers. Any other keeps its words, and a
/// button that opens it again.
class StepSection : public QWidget {
    Q_OBJECT

public:
    /// `own` is the user's engine, or null.
    StepSection(LessonPlayer& player, std::size_t index, const Actions& actions, const Engine* own);

    void refresh();
    /// The parts that the student needs in view now: what is newest, and what to keep with it if there is room.
    [[nodiscard]] std::pair<const QWidget*, const QWidget*> partsToReveal() const;

private:
    [[nodiscard]] const LessonStep& step() const { return m_player.lesson().steps[m_index]; }
    [[nodiscard]] const StepProgress& record() const { return m_player.progress().steps[m_index]; }
    [[nodiscard]] bool isOpen() const { return m_index == m_player.progress().current; }
    QLayout* headingRow();
    void addPredictionOptions();
    [[nodiscard]] QString predictionHtml(bool isAsking) const;
    [[nodiscard]] QString helpHtml() const;
    [[nodiscard]] QString outcomeHtml() const;

    LessonPlayer& m_player;
    std::size_t m_index;
    ArticleText* m_text = new ArticleText;
    ArticleText* m_question = new ArticleText;
    ArticleText* m_task = new ArticleText;
    ArticleText* m_code = new ArticleText;
    ArticleText* m_help = new ArticleText;
    ArticleText* m_outcome = new ArticleText;
    QWidget* m_options = new QWidget;
    /// Null unless this is an open challenge.
    QWidget* m_check = nullptr;
    ArticleCard* m_predictionCard;
    ArticleCard* m_taskCard;
    ArticleCard* m_codeCard;
    ArticleCard* m_helpCard;
    ArticleCard* m_outcomeCard;
};

} // namespace hitscope
