#include "ui/features/lessons/article/engine_card.h"

#include "core/engines/engine.h"
#include "core/render/colors.h"
#include "ui/features/lessons/article/article_parts.h"
#include "ui/features/lessons/lesson_text.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/plain_text.h"

#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QSettings>

namespace hitscope {

QWidget* makeEngineCard(const std::map<std::string, EngineNote>& notes, const Engine* own)
{
    constexpr const char* settingKey = "lessons/engine";
    auto* choice = named("lessonEngine", new QComboBox);
    auto* text = named("lessonEngineNote", new ArticleText);
    auto* copy = named("copyEngineCode", new QPushButton(QObject::tr("Copy Code")));
    keepOutOfTheWay(*choice);
    keepOutOfTheWay(*copy);
    choice->setAccessibleName(QObject::tr("Your engine"));
    for (const Engine& engine : allEngines()) {
        if (notes.contains(engine.id)) {
            choice->addItem(toQt(engine.title), toQt(engine.id));
        }
    }
    const QVariant wanted = QSettings().value(settingKey, own != nullptr ? toQt(own->id) : "pygame");
    choice->setCurrentIndex(std::max(0, choice->findData(wanted)));

    QLabel* label = boldLabel();
    label->setText(QObject::tr("In your engine:"));
    label->setWordWrap(false);
    auto* head = new QWidget;
    head->setLayout(hbox({label, choice, spacer, copy}, 0));
    auto* card = new ArticleCard(colors::a, {head, text});

    const auto chosen = [choice, notes] { return notes.at(choice->currentData().toString().toStdString()); };
    const auto show = [=] {
        const EngineNote note = chosen();
        text->setHtml(paragraphsHtml({note.text}, {}) +
                      (note.code.isEmpty() ? "" : "<code>" + note.code.toHtmlEscaped() + "</code>"));
        copy->setEnabled(!note.code.isEmpty());
    };
    QObject::connect(choice, &QComboBox::currentIndexChanged, card, [=] {
        QSettings().setValue(settingKey, choice->currentData());
        show();
    });
    QObject::connect(copy, &QPushButton::clicked, card, [=] { QGuiApplication::clipboard()->setText(chosen().code); });
    show();
    return card;
}

} // namespace hitscope
