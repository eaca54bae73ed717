#include "ui/features/lessons/article/lesson_article.h"

#include "ui/features/lessons/lesson_text.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/plain_text.h"

#include <QScrollArea>
#include <QScrollBar>

namespace hitscope {

LessonArticle::LessonArticle(LessonPlayer& player, const Actions& actions, const Inspector& home)
    : m_player(player), m_actions(actions), m_home(home), m_title(named("lessonTitle", boldLabel())),
      m_position(plainLabel()), m_scroll(named("lessonPage", new QScrollArea)), m_column(vbox({}, 0, 26)),
      m_tail(new QWidget), m_showMe(buttonForAction(actions["showMe"])), m_skip(buttonForAction(actions["skipStep"]))
{
    auto* page = new QWidget;
    page->setLayout(vbox({m_column, m_tail, spacer}, 14, 0));
    page->setBackgroundRole(QPalette::Base);
    page->installEventFilter(this);
    m_scroll->setAccessibleName(tr("Lesson"));
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setFocusPolicy(Qt::TabFocus);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    m_scroll->setWidgetResizable(true);
    m_scroll->setWidget(page);
    m_scroll->installEventFilter(this);
    sizeText();

    QBoxLayout* buttons = hbox({}, 6, 4);
    for (QPushButton* button :
         {buttonForAction(actions["previousStep"]), buttonForAction(actions["restartStep"]),
          buttonForAction(actions["hint"]), m_showMe, m_skip, buttonForAction(actions["nextStep"])}) {
        button->setMinimumWidth(1);
        buttons->addWidget(button);
    }
    setLayout(vbox({hbox({stretched(vbox({m_title, m_position}, 0, 0)), buttonForAction(actions["leaveLesson"])}, 6),
                    stretched(m_scroll), buttons},
                   0, 0));

    m_settling.setSingleShot(true);
    m_settling.setInterval(400);
    connect(m_scroll->verticalScrollBar(), &QScrollBar::actionTriggered, &m_settling, &QTimer::stop);
    connect(&player, &LessonPlayer::lessonChanged, this, &LessonArticle::clearSections);
    connect(&player, &LessonPlayer::stepChanged, this, &LessonArticle::showStep);
    connect(&player, &LessonPlayer::advanced, this, &LessonArticle::followProgress);
    connect(&player, &LessonPlayer::valuesChanged, this, [this] {
        if (m_open != nullptr) {
            m_open->refresh();
        }
    });
}

bool LessonArticle::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_scroll && event->type() == QEvent::Resize) {
        m_tail->setFixedHeight(m_scroll->height());
        scrollSoon();
    } else if (watched == m_scroll && event->type() == QEvent::FontChange) {
        sizeText();
    } else if (m_settling.isActive() && (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest)) {
        QTimer::singleShot(0, this, &LessonArticle::scrollToOpenStep);
    }
    return QWidget::eventFilter(watched, event);
}

/// The size of an interface's labels is too small for pages of prose.
void LessonArticle::sizeText()
{
    constexpr double leastPointSize = 10.5;
    QFont reading;
    reading.setPointSizeF(std::max(m_scroll->font().pointSizeF(), leastPointSize));
    m_scroll->widget()->setFont(reading);
}

void LessonArticle::clearSections()
{
    m_open = nullptr;
    qDeleteAll(std::exchange(m_sections, {}));
}

void LessonArticle::showStep()
{
    const LessonProgress& progress = m_player.progress();
    m_title->setText(m_player.lesson().title);
    m_position->setText(tr("Step %1 of %2").arg(progress.current + 1).arg(progress.steps.size()));
    m_showMe->setHidden(m_player.step().takesFiles());
    m_skip->setVisible(m_player.step().takesFiles());

    // Only the sections that open, close or are new differ from what is there.
    m_sections.resize(progress.reached + 1);
    for (std::size_t i = 0; i < m_sections.size(); ++i) {
        if (m_sections[i] == nullptr || m_sections[i] == m_open || i == progress.current) {
            m_open = m_sections[i] == m_open ? nullptr : m_open;
            delete m_sections[i];
            m_sections[i] = new StepSection(m_player, i, m_actions, m_home.engine());
            m_column->insertWidget(static_cast<int>(i), m_sections[i]);
            m_sections[i]->show();
        }
    }
    m_open = m_sections[progress.current];
    scrollSoon();
}

void LessonArticle::followProgress()
{
    m_open->refresh();
    scrollSoon();
}

void LessonArticle::scrollSoon()
{
    m_settling.start();
    QTimer::singleShot(0, this, &LessonArticle::scrollToOpenStep);
}

/// The open step starts at the top of the page, unless that would leave its newest part out of view.
void LessonArticle::scrollToOpenStep()
{
    if (m_open == nullptr) {
        return;
    }
    constexpr int margin = 10;
    const auto topOf = [this](const QWidget* part) { return part->mapTo(m_scroll->widget(), QPoint()).y(); };
    const auto [newest, last] = m_open->partsToReveal();
    const int toShowLast = topOf(last) + last->height() + margin - m_scroll->viewport()->height();
    m_scroll->verticalScrollBar()->setValue(
        std::min(std::max(topOf(m_open) - margin, toShowLast), topOf(newest) - margin));
}

QWidget* makeLessonBanner(LessonPlayer& player, const Actions& actions)
{
    auto* banner = new QWidget;
    auto* text = named("lessonBanner", new ArticleText);
    banner->setLayout(
        hbox({stretched(text), buttonForAction(actions["showMe"]), buttonForAction(actions["nextStep"])}));
    banner->addActions({&actions["showMe"], &actions["nextStep"]});
    const auto follow = [&player, text] {
        const LessonStep& step = player.step();
        const QString done = LessonArticle::tr("✓ Done. %1").arg(step.explanation.join(' '));
        text->setHtml(inlineHtml(player.stepProgress().isDone ? done : step.task, {}));
    };
    QObject::connect(&player, &LessonPlayer::stepChanged, text, follow);
    QObject::connect(&player, &LessonPlayer::advanced, text, follow);
    follow();
    return banner;
}

} // namespace hitscope
