#include "ui/features/lessons/article/step_controls.h"

#include "ui/features/lessons/article/article_parts.h"
#include "ui/features/lessons/lesson_text.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/plain_text.h"

#include <QCheckBox>
#include <QRadioButton>
#include <QSlider>
#include <QToolButton>

namespace hitscope {
namespace {

/// Calls `show` with the control's value now, and whenever that may have changed.
void followStepValue(QWidget& widget, const StepControl& control, LessonPlayer& player,
                     const std::function<void(const Json&)>& show)
{
    const auto follow = [&player, name = control.value, show] { show(player.value(name)); };
    QObject::connect(&player, &LessonPlayer::valuesChanged, &widget, follow);
    follow();
}

QToolButton* sliderNudgeButton(QSlider& slider, const QString& text, int by)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setAccessibleName(by < 0 ? QObject::tr("Less") : QObject::tr("More"));
    button->setAutoRepeat(true);
    button->setFocusPolicy(Qt::NoFocus);
    QObject::connect(button, &QToolButton::clicked, &slider, [&slider, by] { slider.setValue(slider.value() + by); });
    return button;
}

QLayout* stepSliderRow(const StepControl& control, LessonPlayer& player)
{
    auto* slider = named(control.value.c_str(), new QSlider(Qt::Horizontal));
    keepOutOfTheWay(*slider);
    slider->setAccessibleName(control.label);
    slider->setRange(0, qRound((control.most - control.least) / control.stride));
    slider->setPageStep(std::max(1, slider->maximum() / 10));
    QLabel* label = plainLabel(control.label);
    QLabel* number = boldLabel();
    label->setWordWrap(false);
    number->setWordWrap(false);
    QObject::connect(slider, &QSlider::valueChanged, &player, [&player, control](int position) {
        // Rounded, so that a stride such as 0.05 gives the numbers that a lesson would write.
        const double value = std::round((control.least + position * control.stride) * 1e6) / 1e6;
        player.set(control.value, std::min(value, control.most));
    });
    followStepValue(*slider, control, player, [slider, number, control](const Json& value) {
        const QSignalBlocker quiet(slider);
        slider->setValue(value.is_number() ? qRound((value.get<double>() - control.least) / control.stride) : 0);
        number->setText(formatLessonValue(value) + control.unit);
        // A fixed width keeps the slider still under the pointer.
        number->setMinimumWidth(number->fontMetrics().horizontalAdvance("-000" + control.unit));
    });
    return hbox(
        {label, sliderNudgeButton(*slider, "−", -1), stretched(slider), sliderNudgeButton(*slider, "+", 1), number}, 0,
        5);
}

QLayout* stepSwitchRow(const StepControl& control, LessonPlayer& player)
{
    auto* box = named(control.value.c_str(), new QCheckBox(plainMenuText(control.label)));
    keepOutOfTheWay(*box);
    QObject::connect(box, &QCheckBox::clicked, &player,
                     [&player, name = control.value](bool isOn) { player.set(name, isOn); });
    followStepValue(*box, control, player, [box](const Json& value) { box->setChecked(value == true); });
    return hbox({box}, 0);
}

QLayout* stepChoiceRow(const StepControl& control, LessonPlayer& player)
{
    QBoxLayout* choices = vbox({}, 0, 2);
    for (const auto& choice : control.choices) {
        auto* button = named(control.value.c_str(), new QRadioButton(plainMenuText(choice.first)));
        keepOutOfTheWay(*button);
        choices->addWidget(button);
        QObject::connect(button, &QRadioButton::clicked, &player,
                         [&player, name = control.value, own = choice.second] { player.set(name, own); });
        followStepValue(*button, control, player,
                        [button, own = choice.second](const Json& value) { button->setChecked(value == own); });
    }
    QLabel* label = plainLabel(control.label);
    label->setWordWrap(false);
    return hbox({{label, Qt::AlignTop}, stretched(choices)}, 0, 10);
}

QLayout* stepFilesRow(const StepControl& control, const Actions& actions)
{
    auto* button = named("addOwnFiles", new QPushButton(plainMenuText(control.label)));
    keepOutOfTheWay(*button);
    QObject::connect(button, &QPushButton::clicked, &actions["bitmap"], &QAction::trigger);
    return hbox({button, spacer}, 0);
}

} // namespace

QWidget* makeStepControl(const StepControl& control, LessonPlayer& player, const Actions& actions)
{
    auto* row = new QWidget;
    switch (control.kind) {
    case StepControl::Kind::Slider:
        row->setLayout(stepSliderRow(control, player));
        break;
    case StepControl::Kind::Switch:
        row->setLayout(stepSwitchRow(control, player));
        break;
    case StepControl::Kind::Choice:
        row->setLayout(stepChoiceRow(control, player));
        break;
    case StepControl::Kind::AddFiles:
        row->setLayout(stepFilesRow(control, actions));
    }
    return row;
}

} // namespace hitscope
