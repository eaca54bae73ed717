#include "ui/features/stepping/step_bar.h"

#include "core/support/text.h"
#include "ui/widgets/icons.h"
#include "ui/workbench/workbench.h"

#include <QLabel>
#include <QSlider>

namespace hitscope {

StepBar::StepBar(Inspector& inspector)
    : m_inspector(inspector), m_slider(new QSlider(Qt::Horizontal)), m_position(new QLabel)
{
    setObjectName("stepBar");
    setIconSize({16, 16});
    addCommand("play", tr("&Play or Pause"), Qt::Key_K, [this] { togglePlaying(); });
    addCommand("step-back", tr("Step &Back"), Qt::Key_Comma, [this] { stepBy(-1); });
    addCommand("step-forward", tr("Step &Forward"), Qt::Key_Period, [this] { stepBy(1); });
    addWidget(m_slider);
    addWidget(m_position);
    addCommand("stop", tr("&Stop Stepping"), Qt::Key_L, [this] { m_inspector.showStep(std::nullopt); });
    m_slider->setAccessibleName(tr("Step"));
    m_slider->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_position->setMinimumWidth(fontMetrics().horizontalAdvance(QStringLiteral("000,000 / 000,000")) + 16);
    m_position->setAlignment(Qt::AlignCenter);
    m_timer.setSingleShot(true);

    connect(&m_timer, &QTimer::timeout, this, [this] { showAndSchedule(m_nextStep); });
    connect(m_slider, &QSlider::valueChanged, this, [this](int step) {
        m_timer.stop();
        m_inspector.showStep(step);
    });
    connect(m_slider, &QSlider::sliderPressed, this, [this] { m_inspector.showStep(m_slider->value()); });
    connect(&inspector, &Inspector::resultChanged, this, &StepBar::refresh);
    connect(&inspector, &Inspector::choicesChanged, this, &StepBar::refresh);
    refresh();
}

QAction* StepBar::addCommand(const QString& name, const QString& text, Qt::Key key, const std::function<void()>& run)
{
    QAction* action = addAction(icon(name), text, key, this, run);
    action->setObjectName(name);
    m_commands.append(action);
    return action;
}

std::int64_t StepBar::stepCount() const
{
    const MethodRun* run = m_inspector.chosenRun();
    return run != nullptr && run->answer.hit ? run->trace.stepCount() : 0;
}

void StepBar::togglePlaying()
{
    if (m_timer.isActive()) {
        m_timer.stop();
        refresh();
        return;
    }
    const auto step = m_inspector.overlays().step;
    showAndSchedule(step && *step + 1 < stepCount() ? *step + 1 : 0);
}

void StepBar::stepBy(std::int64_t steps)
{
    m_timer.stop();
    const std::int64_t last = std::max<std::int64_t>(0, stepCount() - 1);
    const auto step = m_inspector.overlays().step;
    const std::int64_t first = steps > 0 ? 0 : last;
    m_inspector.showStep(step ? std::clamp<std::int64_t>(std::min(*step, last) + steps, 0, last) : first);
    refresh();
}

void StepBar::showAndSchedule(std::int64_t step)
{
    // A caption stays long enough to be read. A search takes about the same time for any number of samples.
    constexpr int captionMs = 1600;
    constexpr std::int64_t searchMs = 8000;
    constexpr std::int64_t frameMs = 30;
    if (step + 1 < stepCount()) {
        const auto& grid = m_inspector.chosenRun()->trace.grid;
        const std::int64_t lastSample = grid ? grid->firstStep + grid->taken() - 1 : 0;
        const bool searching = grid && step >= grid->firstStep && step < lastSample;
        m_nextStep = searching ? std::min(lastSample, step + 1 + grid->taken() * frameMs / searchMs) : step + 1;
        m_timer.start(searching ? static_cast<int>(std::clamp<std::int64_t>(searchMs / grid->taken(), frameMs, 350))
                                : captionMs);
    }
    m_inspector.showStep(step);
    refresh();
}

void StepBar::refresh()
{
    const std::int64_t count = stepCount();
    const auto step = m_inspector.overlays().step;
    if (!step) {
        m_timer.stop();
    }
    const std::int64_t shown = std::min(step.value_or(count), count - 1);
    setVisible(step.has_value());
    const QSignalBlocker quiet(m_slider);
    m_slider->setRange(0, static_cast<int>(std::max<std::int64_t>(0, count - 1)));
    m_slider->setPageStep(std::max(1, m_slider->maximum() / 10));
    m_slider->setValue(static_cast<int>(shown));
    m_slider->setEnabled(count > 0);
    m_position->setText(QString::fromStdString(formatCount(shown + 1, "") + " / " + formatCount(count, "")));
    for (QAction* command : m_commands) {
        command->setEnabled(command == m_commands.back() ? step.has_value() : count > 0);
    }
    m_commands.front()->setIcon(icon(m_timer.isActive() ? "pause" : "play"));
}

void installStepping(Workbench& bench)
{
    auto& bar = bench.make<StepBar>(bench.inspector);
    bench.panels.addBarBelow(bar);
    bench.scripting.expose({&bar});
    for (QAction* command : bar.commands()) {
        bench.actions.place("step.all", *command);
    }
    // Steps are drawn as overlays.
    QObject::connect(&bench.inspector, &Inspector::choicesChanged, &bar, [&bench] {
        if (bench.inspector.overlays().step && !bench.canvas.tool().showsOverlays()) {
            bench.actions["tool.select"].trigger();
        }
    });
    QObject::connect(&bench.canvas, &CanvasView::toolChanged, &bar, [&bench] {
        if (!bench.canvas.tool().showsOverlays()) {
            bench.inspector.showStep(std::nullopt);
        }
    });
}

} // namespace hitscope
