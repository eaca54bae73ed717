#include "ui/widgets/choice_box.h"

namespace hitscope {

ChoiceBox::ChoiceBox(std::function<QStringList()> choices, QString emptyText, QWidget* parent)
    : QComboBox(parent), m_choices(std::move(choices)), m_emptyText(std::move(emptyText))
{
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    connect(this, &QComboBox::activated, this, [this](int index) { emit chosen(itemData(index).toString()); });
    fill({m_value});
}

void ChoiceBox::showValue(const QString& value)
{
    if (value != m_value || value != currentData().toString()) {
        m_value = value;
        fill({value});
    }
}

void ChoiceBox::showPopup()
{
    fill(m_choices());
    QComboBox::showPopup();
}

void ChoiceBox::keyPressEvent(QKeyEvent* event)
{
    fill(m_choices());
    QComboBox::keyPressEvent(event);
}

void ChoiceBox::fill(const QStringList& choices)
{
    clear();
    for (const QString& choice : choices) {
        addItem(choice.isEmpty() ? m_emptyText : choice, choice);
    }
    setCurrentIndex(static_cast<int>(choices.indexOf(m_value)));
}

} // namespace hitscope
