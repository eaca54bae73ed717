#include "core/engines/engine.h"
#include "tests/support/suite.h"
#include "tests/ui/lesson_student.h"
#include "ui/features/lessons/handout.h"
#include "ui/features/lessons/lesson_file.h"

#include <QAbstractButton>
#include <QLabel>
#include <QSlider>

namespace hitscope::testing {
namespace {

/// Whether a student can set this value of a solution, with the step's controls or on its canvas.
bool isWithinStudentsReach(const LessonStep& step, const std::string& name, const Json& value)
{
    for (const StepControl& control : step.controls) {
        if (control.value == name && control.kind == StepControl::Kind::Slider) {
            const double notches = (value.get<double>() - control.least) / control.stride;
            return value >= control.least && value <= control.most && std::abs(notches - std::round(notches)) < 1e-6;
        }
        if (control.value == name) {
            return value.is_boolean() ||
                   std::ranges::count(control.choices, value, &std::pair<QString, Json>::second) > 0;
        }
    }
    const Scene& scene = step.setting.scene.scene;
    const NodeIds movable = step.setting.showsErrorMap ? NodeIds{objectsOf(scene).at(1)} : step.setting.draggable;
    return (step.setting.recording && name == "recording.frame") || std::ranges::any_of(movable, [&](NodeId id) {
               return name == pathOf(scene, id) + ":x" || name == pathOf(scene, id) + ":y";
           });
}

/// Empty if the step is complete.
QString whatStepLacks(const LessonStep& step)
{
    if (!step.goal.is_null() && (step.hint.isEmpty() || step.explanation.isEmpty())) {
        return "a hint or an explanation";
    }
    if (!step.goal.is_null() && step.takesFiles() == step.canBeShown()) {
        return "a solution, unless it needs the student's own files";
    }
    for (const auto& item : step.solution.items()) {
        if (!isWithinStudentsReach(step, item.key(), item.value())) {
            return "a way to set " + QString::fromStdString(item.key());
        }
    }
    return {};
}

/// Empty if the task, all of its controls and all that can be dragged are in view.
QString whatIsOutOfView(LessonStudent& student)
{
    const LessonStep& step = student.player().step();
    if (!isWhollyInView(*student.find<QLabel>("lessonTask"))) {
        return "the task";
    }
    for (const QWidget* control : student.find<QWidget>("openStep")->findChildren<QWidget*>()) {
        const bool isWorked = control->inherits("QAbstractButton") || control->inherits("QSlider");
        if (isWorked && control->isVisible() && !isWhollyInView(*control)) {
            return control->objectName();
        }
    }
    for (const NodeId id : step.setting.draggable) {
        if (!student.bench().canvas.visibleStage().contains(stageBox(student.bench().document.scene(), id)->centre())) {
            return "a node to drag";
        }
    }
    return {};
}

void playStepInView(LessonStudent& student)
{
    const LessonStep& step = student.player().step();
    const QByteArray place = (student.player().lesson().title + ": " + step.heading).toUtf8();
    if (!step.goal.is_null()) {
        if (step.prediction) {
            QTRY_VERIFY2(isWhollyInView(*student.find<QAbstractButton>("predictionOption")), place);
            student.predict(step.prediction->answer);
        }
        QTRY_VERIFY2(whatIsOutOfView(student).isEmpty(), place + ": " + whatIsOutOfView(student).toUtf8());
        QVERIFY2(!student.isDone(), place);
    }
    if (step.canBeShown()) {
        student.click("showMe");
        QTRY_VERIFY2(student.isDone(), place);
        QTRY_VERIFY2(isWhollyInView(*student.find<QLabel>("lessonOutcome")), place);
    }
    student.click(step.takesFiles() ? "skipStep" : "nextStep");
}

} // namespace

/// The built-in lessons.
class CourseTest : public QObject {
    Q_OBJECT

private slots:
    void eachLessonIsCompleteAndTrue();
    void theCoursePlaysInPresentationMode();
};

void CourseTest::eachLessonIsCompleteAndTrue()
{
    LessonStudent student;
    QCOMPARE(builtInLessons().size(), 13);
    student.startBuiltIn(0);
    student.player().pause();
    QStringList faults;
    for (const auto& [path, title] : builtInLessons()) {
        const auto lesson = openLesson(path, student.runner().stage().values(), student.bench().scripting);
        QVERIFY2(lesson, lesson ? "" : lesson.error().message().c_str());
        const std::vector<LessonStep>& steps = lesson->steps;
        QVERIFY(steps.back().isChallenge && !steps.back().feedback.empty());
        QCOMPARE(steps[steps.size() - 2].engines.size(), allEngines().size());
        QVERIFY(std::ranges::any_of(steps, [](const LessonStep& step) { return step.prediction.has_value(); }));
        for (const LessonStep& step : steps) {
            if (const QString lack = whatStepLacks(step); !lack.isEmpty()) {
                faults.append(title + ": " + step.heading + " lacks " + lack);
            }
        }

        const Rehearsal rehearsal = rehearse(student.runner().stage(), *lesson, [](std::size_t) { return true; });
        for (const std::string& problem : rehearsal.problems) {
            faults.append(title + ": " + QString::fromStdString(problem));
        }
        const QByteArray handout = handoutOf(*lesson, rehearsal);
        QVERIFY(handout.count("<img ") >= std::ssize(steps));
    }
    for (const QString& fault : faults + student.refusals) {
        qWarning().noquote() << fault;
    }
    QVERIFY(faults.isEmpty() && student.refusals.isEmpty());
}

void CourseTest::theCoursePlaysInPresentationMode()
{
    LessonStudent student;
    student.startBuiltIn(0);
    student.press(Qt::Key_F5);
    QVERIFY(student.driver.window.isFullScreen() && student.bench().canvas.magnification() > 1);
    // The test's screen is smaller than any projector.
    student.driver.window.showNormal();
    student.driver.window.resize(1280, 800);
    student.settle();
    for (const auto& [path, title] : builtInLessons()) {
        QTRY_COMPARE(student.player().lesson().title, title);
        QVERIFY(student.bench().canvas.magnification() > 1 && student.bench().canvas.width() >= 640);
        const std::size_t steps = student.player().lesson().steps.size();
        for (std::size_t step = 0; step < steps && !QTest::currentTestFailed(); ++step) {
            QCOMPARE(student.player().progress().current, step);
            playStepInView(student);
        }
    }
    QTRY_VERIFY(!student.bench().window.isVisible());
    QCOMPARE(student.bench().canvas.magnification(), 1);
    QCOMPARE(student.refusals, QStringList());
}

const bool courseTestAdded = addSuite<CourseTest>("course");

} // namespace hitscope::testing

#include "course_test.moc"
