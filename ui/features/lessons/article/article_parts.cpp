#include "ui/features/lessons/article/article_parts.h"

#include "ui/widgets/layout.h"

#include <QAction>
#include <QEvent>
#include <QPainter>

namespace hitscope {
namespace {

class WheelPasser final : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::Wheel) {
            event->ignore();
        }
        return event->type() == QEvent::Wheel;
    }
};

} // namespace

ArticleText::ArticleText()
{
    setTextFormat(Qt::RichText);
    setTextInteractionFlags(Qt::NoTextInteraction);
    setWordWrap(true);
    // A long word must not widen the page.
    setMinimumWidth(1);
    hide();
}

void ArticleText::setHtml(const QString& html)
{
    if (std::exchange(m_html, html) != html) {
        render();
        setHidden(html.isEmpty());
    }
}

void ArticleText::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange) {
        render();
    }
    QLabel::changeEvent(event);
}

void ArticleText::render()
{
    const bool isDark = palette().base().color().lightness() < 128;
    setText(QStringLiteral("<style>p, li { line-height: 118%; margin-top: 0; margin-bottom: 7px } "
                           "ul { -qt-list-indent: 0; margin-left: 18px; margin-top: 0; margin-bottom: 0 } "
                           "h2, h3 { margin: 0 } code { font-family: monospace; white-space: pre-wrap } "
                           ".lit { background-color: %1 } .live { color: %2 }</style>")
                .arg(isDark ? "#5a4a12" : "#ffe9a8", isDark ? "#9ccaff" : "#14509c") +
            m_html);
}

ArticleCard::ArticleCard(const QColor& accent, std::initializer_list<QWidget*> parts) : m_accent(accent)
{
    setLayout(vbox({}, 0, 5));
    layout()->setContentsMargins(12, 7, 8, 7);
    for (QWidget* part : parts) {
        add(part);
    }
}

void ArticleCard::add(QWidget* part)
{
    layout()->addWidget(part);
}

void ArticleCard::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    QColor tint = m_accent;
    tint.setAlpha(30);
    painter.fillRect(rect(), tint);
    painter.fillRect(QRect(0, 0, 3, height()), m_accent);
}

QPushButton* buttonForAction(QAction& action)
{
    auto* button = new QPushButton;
    button->setObjectName(action.objectName());
    keepOutOfTheWay(*button);
    const auto follow = [button, &action] {
        button->setText(action.text());
        button->setToolTip(action.toolTip());
        button->setEnabled(action.isEnabled());
    };
    // Queued, since the action may delete the button.
    QObject::connect(button, &QPushButton::clicked, &action, &QAction::trigger, Qt::QueuedConnection);
    QObject::connect(&action, &QAction::changed, button, follow);
    follow();
    return button;
}

void keepOutOfTheWay(QWidget& control)
{
    control.setFocusPolicy(Qt::TabFocus);
    control.installEventFilter(new WheelPasser(&control));
}

} // namespace hitscope
