#include "ui/features/lessons/lesson_player.h"

#include "ui/features/lessons/lesson_text.h"
#include "ui/widgets/plain_text.h"

#include <QGuiApplication>

namespace hitscope {

LessonPlayer::LessonPlayer(Workbench& bench, LessonStage& stage) : m_bench(bench), m_stage(stage)
{
    m_watch.setInterval(40);
    m_patience.setInterval(45'000);
    m_patience.setSingleShot(true);
    connect(&m_watch, &QTimer::timeout, this, &LessonPlayer::watch);
    connect(&m_patience, &QTimer::timeout, this, &LessonPlayer::revealHint);
}

void LessonPlayer::begin(Lesson lesson)
{
    pause();
    m_lesson = std::move(lesson);
    m_progress = LessonProgress::load(m_lesson);
    m_progress.current = m_progress.finishes(m_lesson) ? 0 : m_progress.current;
    m_ownScenes.clear();
    emit lessonChanged();
    goTo(m_progress.current);
}

void LessonPlayer::pause()
{
    if (m_watch.isActive()) {
        m_progress.save(m_lesson);
        if (step().takesFiles()) {
            m_ownScenes[m_progress.current] = m_bench.document.ownScene();
        }
    }
    m_watch.stop();
    m_patience.stop();
}

bool LessonPlayer::awaitsPrediction() const
{
    return step().prediction && !stepProgress().prediction && !stepProgress().isDone && !stepProgress().wasShown;
}

void LessonPlayer::goTo(std::size_t step)
{
    const bool goesOn = m_watch.isActive() && step == m_progress.current + 1;
    pause();
    m_progress.current = step;
    m_progress.reached = std::max(m_progress.reached, step);
    m_showsHint = m_wantsCheck = false;
    m_feedback.clear();
    report(goesOn ? m_stage.goOnTo(m_lesson, step) : m_stage.enter(m_lesson, step));
    if (const auto own = m_ownScenes.find(step); own != m_ownScenes.end()) {
        m_bench.document.replace(own->second, std::nullopt);
    }
    if (record().isDone) {
        report(m_stage.values().write(record().adjusted));
    }
    record().isDone = record().isDone || this->step().goal.is_null();
    m_progress.save(m_lesson);
    m_watch.start();
    waitForHint();
    followValues();
    emit stepChanged();
}

void LessonPlayer::predict(std::size_t option)
{
    if (awaitsPrediction()) {
        record().prediction = option;
        waitForHint();
        emit advanced();
    }
}

void LessonPlayer::set(const std::string& name, const Json& value)
{
    report(m_stage.values().write({{name, value}}));
    followValues();
}

void LessonPlayer::revealHint()
{
    m_showsHint = true;
    emit advanced();
}

void LessonPlayer::showMe()
{
    record().wasShown = true;
    m_wantsCheck = true;
    report(m_stage.demonstrate(m_lesson, m_progress.current));
    emit advanced();
}

void LessonPlayer::check()
{
    m_wantsCheck = true;
}

void LessonPlayer::restartStep()
{
    pause();
    m_ownScenes.erase(m_progress.current);
    record() = {.prediction = record().prediction};
    goTo(m_progress.current);
}

void LessonPlayer::restartLesson()
{
    pause();
    LessonProgress{.steps = std::vector<StepProgress>(m_lesson.steps.size())}.save(m_lesson);
    begin(m_lesson);
}

std::vector<std::string> LessonPlayer::adjustableNames() const
{
    std::vector<std::string> names;
    for (const StepControl& control : step().controls) {
        if (!control.value.empty()) {
            names.push_back(control.value);
        }
    }
    for (const NodeId id : step().setting.draggable) {
        const std::string path = pathOf(step().setting.scene.scene, id);
        names.insert(names.end(), {path + ":x", path + ":y"});
    }
    for (const auto& item : step().solution.items()) {
        names.push_back(item.key());
    }
    return names;
}

void LessonPlayer::watch()
{
    followValues();
    // A goal that a drag only passes through is not reached, and the page must not scroll under a held slider.
    const bool isAtRest = m_stage.isSettled() && QGuiApplication::mouseButtons() == Qt::NoButton;
    if (!step().goal.is_null() && !awaitsPrediction() && (isAtRest || m_lesson.usesEditor)) {
        judgeTry();
    }
}

void LessonPlayer::followValues()
{
    std::vector<std::string> names = namesShownBy(step());
    std::ranges::copy(adjustableNames(), std::back_inserter(names));
    const bool isSettled = m_stage.isSettled();
    const Json now = m_stage.read(names);
    Json seen = record().seen;
    for (const auto& item : now.items()) {
        // While a result is on its way, the last one stays, or the numbers would flicker during a drag.
        if (isSettled || !item.value().is_null()) {
            seen[item.key()] = item.value();
        }
    }
    if (std::exchange(record().seen, seen) != seen) {
        emit valuesChanged();
    }
}

void LessonPlayer::judgeTry()
{
    const bool isAsked = std::exchange(m_wantsCheck, false);
    if (step().isChallenge && !isAsked) {
        if (m_checked != m_stage.read(adjustableNames())) {
            setFeedback({});
        }
    } else if (holds(step().goal, m_stage.values().reader())) {
        complete();
    } else if (!record().isDone) {
        const auto reply = std::ranges::find_if(
            step().feedback, [this](const StepFeedback& one) { return holds(one.when, m_stage.values().reader()); });
        const QString text = reply != step().feedback.end() ? reply->text : QString();
        m_checked = m_stage.read(adjustableNames());
        setFeedback(isAsked && step().isChallenge ? tr("**Not yet.** %1").arg(text) : text);
    }
}

void LessonPlayer::complete()
{
    const Json explained = m_stage.read(namesQuotedIn(step().explanation));
    const bool isDifferent = std::exchange(record().explained, explained) != explained;
    const Json adjusted = m_stage.read(adjustableNames());
    for (const auto& item : adjusted.items()) {
        if (!item.value().is_null()) {
            record().adjusted[item.key()] = item.value();
        }
    }
    if (!std::exchange(record().isDone, true)) {
        m_patience.stop();
        m_feedback.clear();
        m_progress.save(m_lesson);
        emit advanced();
    } else if (isDifferent) {
        emit valuesChanged();
    }
}

void LessonPlayer::setFeedback(const QString& markup)
{
    if (std::exchange(m_feedback, markup) != markup) {
        emit advanced();
    }
}

void LessonPlayer::waitForHint()
{
    if (!step().hint.isEmpty() && !record().isDone && !awaitsPrediction()) {
        m_patience.start();
    }
}

void LessonPlayer::report(const Status& status) const
{
    if (!status) {
        emit m_bench.document.refused(toQt(status.error().message()));
    }
}

} // namespace hitscope
