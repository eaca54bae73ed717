#include "ui/features/why/why_panel.h"

#include "core/render/game_answer.h"
#include "core/support/text.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/plain_text.h"
#include "ui/workbench/workbench.h"

#include <QPushButton>

namespace hitscope {
namespace {

QString escaped(const std::string& text)
{
    return toQt(text).toHtmlEscaped();
}

QString whySection(const QString& title, const std::string& text)
{
    return "<p><b>" + title + "</b><br>" + escaped(text) + "</p>";
}

QString setupSections(const MethodRun& run)
{
    QString text;
    for (const SetupFault& note : run.setupNotes()) {
        text += whySection(escaped(titleOf(note.cause)), note.text + " " + note.fix);
        text += note.code.empty() ? QString()
                                  : "<p style='white-space: pre-wrap'><code>" + escaped(note.code) + "</code></p>";
    }
    return text;
}

} // namespace

WhyPanel::WhyPanel(Inspector& inspector, Scripting& scripting)
    : m_inspector(inspector), m_text(named("whyText", plainLabel())), m_status(named("remedyStatus", plainLabel()))
{
    setAccessibleName(tr("Why"));
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_text->setTextFormat(Qt::RichText);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    setWidget(new QWidget);
    widget()->setLayout(vbox({m_text, m_status, m_cards[0], m_cards[1], m_gameCard, spacer}, 8, 12));
    for (std::size_t i = 0; i < m_cards.size(); ++i) {
        QPushButton* apply = named(i == 0 ? "applyFix" : "applyOtherFix", &m_cards.at(i)->applyButton());
        apply->show();
        scripting.expose({apply});
        connect(apply, &QPushButton::clicked, this, [this, i] {
            if (i < m_remedies.offered.size() && !m_inspector.isBusy()) {
                m_inspector.apply(Remedy(m_remedies.offered[i]));
            }
        });
    }
    m_pause.setSingleShot(true);
    m_pause.setInterval(120);
    connect(&m_pause, &QTimer::timeout, this, &WhyPanel::searchRemedies);
    connect(&inspector, &Inspector::resultChanged, this, &WhyPanel::refresh);
    connect(&inspector, &Inspector::gameAnswerChanged, this, &WhyPanel::refresh);
    connect(&inspector, &Inspector::choicesChanged, this, [this] {
        if (m_inspector.gameAnswer()) {
            refresh();
        }
    });
    refresh();
}

void WhyPanel::showEvent(QShowEvent* event)
{
    QScrollArea::showEvent(event);
    refresh();
}

void WhyPanel::refresh()
{
    const MethodRun* run = m_inspector.chosenRun();
    m_text->setText(run != nullptr ? textFor(*run)
                                   : tr("Select two objects. This panel then explains the answer of the test."));
    m_job.cancel();
    m_pause.stop();
    showRemedies({});
    if (const GameAnswer* game = m_inspector.gameAsSubject()) {
        explainGame(*game);
    } else if (run != nullptr && needsRemedy(*run) && isVisible()) {
        m_status->setText(tr("Trying changes over the whole error map…"));
        m_status->show();
        m_pause.start();
    }
}

void WhyPanel::explainGame(const GameAnswer& game)
{
    QString text = whySection(tr("Your game"), game.sentence());
    text += game.site.source.empty() ? "" : "<p><code>" + escaped(game.site.source) + "</code></p>";
    text += game.reason.empty() ? "" : whySection(tr("Cause"), game.reason);
    const Inspection* inspection = m_inspector.freshResult();
    const MethodRun* run = inspection != nullptr ? m_inspector.chosenRun() : nullptr;
    if (run != nullptr && game.isReproduced(m_inspector.overlays(), inspection)) {
        text += textFor(*run);
    } else if (run != nullptr && run->answer.hit && game.method == nullptr) {
        // A log does not say how its game tests, so the chosen test is the user's guess at that.
        const QString title = escaped(run->method->title);
        text +=
            run->answer.hit == game.call.hit
                ? "<p>" + tr("The chosen test, %1, gives the same answer.").arg(title) + "</p>" + textFor(*run)
                : "<p>" +
                      tr("The chosen test, %1, gives the other answer, so it is not what the game does.").arg(title) +
                      "</p>";
    }
    m_text->setText(text);
    if (const auto& remedy = game.remedy) {
        m_gameCard->showRemedy(tr("Fix"), toQt(remedy->text), toQt(remedy->code), toQt(remedy->describeProof()));
    } else if (run != nullptr && game.method == nullptr && run->answer.hit == game.call.hit && needsRemedy(*run) &&
               isVisible()) {
        m_pause.start();
    }
}

void WhyPanel::searchRemedies()
{
    m_job.start([this, inspection = m_inspector.result(), run = m_inspector.chosenRun()](const std::stop_token& stop) {
        return [this, found = run != nullptr && needsRemedy(*run) ? findRemedies(*inspection, *run, stop)
                                                                  : Remedies{}] { showRemedies(found); };
    });
}

void WhyPanel::showRemedies(Remedies remedies)
{
    m_remedies = std::move(remedies);
    m_gameCard->hide();
    m_status->setText(toQt(m_remedies.whyNone));
    m_status->setVisible(!m_remedies.whyNone.empty());
    for (std::size_t i = 0; i < m_cards.size(); ++i) {
        m_cards.at(i)->showRemedy(m_remedies, i);
    }
}

QString WhyPanel::textFor(const MethodRun& run) const
{
    if (!run.answer.hit) {
        return tr("There is no answer to explain. The banner above the canvas says why.");
    }
    if (!run.diagnosis) {
        return setupSections(run) + (run.misleadingArt.empty()
                                         ? whySection(tr("How the test decided"), run.explanation)
                                         : whySection(tr("The art is not what it seems"), run.misleadingArt));
    }
    QString text = run.diagnosis->findings.size() > 1 ? "<p>" + tr("These causes act together.") + "</p>" : QString();
    for (const Finding& finding : run.diagnosis->findings) {
        text += whySection(escaped(titleOf(finding.cause)), finding.text);
    }
    if (!run.blames(setupCauses)) {
        text += whySection(tr("At fault"), join(describe(run.diagnosis->blames), " "));
    }
    return text + setupSections(run);
}

void installWhy(Workbench& bench)
{
    bench.addPanel(new WhyPanel(bench.inspector, bench.scripting), "why", Workbench::tr("Why"), Panels::Area::Tabs);
}

} // namespace hitscope
