#include "ui/features/lessons/article/step_section.h"

#include "core/render/colors.h"
#include "ui/features/lessons/article/engine_card.h"
#include "ui/features/lessons/article/step_controls.h"
#include "ui/features/lessons/lesson_text.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/plain_text.h"

namespace hitscope {

StepSection::StepSection(LessonPlayer& player, std::size_t index, const Actions& actions, const Engine* own)
    : m_player(player), m_index(index), m_predictionCard(new ArticleCard(colors::b, {m_question, m_options})),
      m_taskCard(new ArticleCard(colors::selection, {m_task})), m_codeCard(new ArticleCard(Qt::gray, {m_code})),
      m_helpCard(new ArticleCard(colors::a, {m_help})),
      m_outcomeCard(new ArticleCard(colors::rect.darker(120), {m_outcome}))
{
    setLayout(vbox({headingRow(), m_text, m_predictionCard, m_taskCard, m_helpCard, m_codeCard, m_outcomeCard}, 0, 7));
    if (!step().engines.empty()) {
        layout()->addWidget(makeEngineCard(step().engines, own));
    }
    if (isOpen()) {
        setObjectName("openStep");
        m_text->setObjectName("lessonText");
        m_task->setObjectName("lessonTask");
        m_code->setObjectName("lessonCode");
        m_help->setObjectName("lessonHelp");
        m_outcome->setObjectName("lessonOutcome");
        addPredictionOptions();
        for (const StepControl& control : step().controls) {
            m_taskCard->add(makeStepControl(control, player, actions));
        }
    }
    if (isOpen() && step().isChallenge) {
        m_check = new QWidget;
        m_check->setLayout(hbox({buttonForAction(actions["checkAnswer"]), spacer}, 0));
        m_taskCard->add(m_check);
    }
    refresh();
}

void StepSection::refresh()
{
    const Json& seen = record().seen;
    const bool isAsking = isOpen() && m_player.awaitsPrediction();
    const QString lead = step().isChallenge ? tr("Challenge.") : tr("Try it.");
    m_text->setHtml(paragraphsHtml(step().text, seen));
    m_question->setHtml(predictionHtml(isAsking));
    m_task->setHtml(step().task.isEmpty() ? QString() : "<b>" + lead + "</b> " + inlineHtml(step().task, seen));
    m_code->setHtml(step().code.empty() ? QString() : pseudocodeHtml(step().code, isOpen() ? seen : Json()));
    m_help->setHtml(helpHtml());
    m_outcome->setHtml(outcomeHtml());

    m_options->setVisible(isAsking);
    m_predictionCard->setHidden(m_question->isHidden());
    m_taskCard->setHidden(isAsking || (step().task.isEmpty() && (!isOpen() || step().controls.empty())));
    m_codeCard->setHidden(isAsking || m_code->isHidden());
    m_helpCard->setHidden(m_help->isHidden());
    m_outcomeCard->setHidden(m_outcome->isHidden());
    if (m_check != nullptr) {
        m_check->setHidden(record().isDone);
    }
}

std::pair<const QWidget*, const QWidget*> StepSection::partsToReveal() const
{
    if (!m_outcomeCard->isHidden()) {
        return {m_outcomeCard, m_outcomeCard};
    }
    if (m_taskCard->isHidden()) {
        return {this, this};
    }
    return {m_taskCard, this};
}

QLayout* StepSection::headingRow()
{
    const QString heading = step().heading.isEmpty() ? tr("Step %1").arg(m_index + 1) : step().heading;
    auto* title = new ArticleText;
    QBoxLayout* row = hbox({stretched(title)}, 0);
    // The label must have its parent before it is shown, or it would be a window of its own.
    title->setParent(this);
    title->setHtml("<h3>" + heading.toHtmlEscaped() + "</h3>");
    if (!isOpen()) {
        auto* open = named("openThisStep", new QPushButton(tr("Go to This Step")));
        keepOutOfTheWay(*open);
        row->addWidget(open);
        // Queued, since going there deletes this section.
        connect(
            open, &QPushButton::clicked, &m_player, [&player = m_player, index = m_index] { player.goTo(index); },
            Qt::QueuedConnection);
    }
    return row;
}

void StepSection::addPredictionOptions()
{
    m_options->setLayout(vbox({}, 0, 4));
    for (qsizetype i = 0; step().prediction && i < step().prediction->options.size(); ++i) {
        auto* option = named("predictionOption", new QPushButton(plainMenuText(step().prediction->options[i])));
        keepOutOfTheWay(*option);
        option->setMinimumWidth(1);
        option->setToolTip(plainTooltip(step().prediction->options[i]));
        m_options->layout()->addWidget(option);
        connect(option, &QPushButton::clicked, this, [this, i] { m_player.predict(static_cast<std::size_t>(i)); });
    }
}

QString StepSection::predictionHtml(bool isAsking) const
{
    const auto& asked = step().prediction;
    if (!asked) {
        return {};
    }
    QString html = "<b>" + tr("Predict.") + "</b> " + inlineHtml(asked->question, record().seen);
    if (const auto own = record().prediction; own && !isAsking) {
        html +=
            "<br><i>" + tr("You said: %1").arg(asked->options[static_cast<qsizetype>(*own)]).toHtmlEscaped() + "</i>";
    }
    return html;
}

QString StepSection::helpHtml() const
{
    if (!isOpen() || record().isDone) {
        return {};
    }
    QStringList lines{inlineHtml(m_player.feedback(), record().seen)};
    if (m_player.showsHint()) {
        lines.append("<b>" + tr("Hint.") + "</b> " + inlineHtml(step().hint, record().seen));
    }
    lines.removeAll(QString());
    return lines.join("<br>");
}

QString StepSection::outcomeHtml() const
{
    if (!record().isDone || step().goal.is_null()) {
        return {};
    }
    QString lead = step().isChallenge ? tr("✓ Solved.") : tr("✓ Done.");
    if (step().isChallenge && record().wasShown) {
        lead = tr("This is one answer. Press Reset to find one yourself.");
    }
    if (const auto& asked = step().prediction) {
        const QString answer = asked->options[static_cast<qsizetype>(asked->answer)];
        lead +=
            " " + (record().prediction == asked->answer ? tr("You predicted it.") : tr("The answer: %1").arg(answer));
    }
    return "<p><b>" + lead.toHtmlEscaped() + "</b></p>" + paragraphsHtml(step().explanation, record().explained);
}

} // namespace hitscope
