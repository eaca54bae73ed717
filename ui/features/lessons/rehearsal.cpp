#include "ui/features/lessons/rehearsal.h"

#include "ui/features/lessons/lesson_text.h"

#include <QDeadlineTimer>
#include <QEventLoop>

namespace hitscope {
namespace {

constexpr QSize rehearsalPictureSize(720, 520);

/// False if it does not come true in time.
bool runEventsUntil(const std::function<bool()>& isTrue)
{
    const QDeadlineTimer deadline(20'000);
    QEventLoop loop;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &loop, [&] {
        if (isTrue() || deadline.hasExpired()) {
            loop.quit();
        }
    });
    poll.start(2);
    loop.exec();
    return isTrue();
}

class StepRehearser {
public:
    StepRehearser(LessonStage& stage, const Lesson& lesson, std::size_t index, std::vector<std::string>& problems)
        : m_stage(stage), m_lesson(lesson), m_index(index), m_step(lesson.steps[index]), m_problems(problems)
    {
    }

    RehearsedStep play()
    {
        settle(m_index == 0 ? m_stage.enter(m_lesson, 0) : m_stage.goOnTo(m_lesson, m_index));
        RehearsedStep played{moment()};
        if (!m_step.goal.is_null() && isMet(m_step.goal)) {
            note("it is done before the student has done anything");
        }
        if (m_step.canBeShown()) {
            played.solved = solve();
        }
        for (const StepClaim& claim : m_step.claims) {
            settle(m_stage.enter(m_lesson, m_index));
            settle(m_stage.values().write(claim.with));
            if (!isMet(claim.expect)) {
                note("with " + claim.with.dump() + " it claims " + describeUnmet(claim.expect));
            }
        }
        return played;
    }

private:
    std::optional<StepMoment> solve()
    {
        settle(m_stage.demonstrate(m_lesson, m_index));
        // In format 1, a goal can wait for any tool, or for the arena.
        if (m_lesson.usesEditor ? !runEventsUntil([this] { return isMet(m_step.goal); }) : !isMet(m_step.goal)) {
            note("its solution should give " + describeUnmet(m_step.goal));
            return std::nullopt;
        }
        StepMoment solved = moment();
        for (const std::string& name : namesQuotedIn(m_step.explanation)) {
            if (solved.values[name].is_null()) {
                note("its explanation quotes " + name + ", which has no value once the step is done");
            }
        }
        return solved;
    }

    [[nodiscard]] StepMoment moment() const
    {
        Json values = m_stage.read(namesShownBy(m_step));
        values.update(m_stage.read(namesQuotedIn(m_step.explanation)));
        return {values, m_stage.picture(rehearsalPictureSize)};
    }

    [[nodiscard]] bool isMet(const Json& condition) const { return holds(condition, m_stage.values().reader()); }

    [[nodiscard]] std::string describeUnmet(const Json& condition) const
    {
        return condition.dump() + ", but the canvas has " + m_stage.read(namesTestedBy(condition)).dump();
    }

    void settle(const Status& change)
    {
        if (!change) {
            note(change.error().message());
        }
        if (!runEventsUntil([this] { return m_stage.isSettled(); })) {
            note("the canvas gave no result in time");
        }
    }

    void note(const std::string& problem)
    {
        m_problems.push_back("Step " + std::to_string(m_index + 1) + ": " + problem);
    }

    LessonStage& m_stage;
    const Lesson& m_lesson;
    std::size_t m_index;
    const LessonStep& m_step;
    std::vector<std::string>& m_problems;
};

} // namespace

Rehearsal rehearse(LessonStage& stage, const Lesson& lesson, const std::function<bool(std::size_t)>& mayGoOn)
{
    Rehearsal rehearsal;
    for (std::size_t index = 0; index < lesson.steps.size() && mayGoOn(index); ++index) {
        rehearsal.steps.push_back(StepRehearser(stage, lesson, index, rehearsal.problems).play());
    }
    return rehearsal;
}

} // namespace hitscope
