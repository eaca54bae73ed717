#include "tests/support/scenes.h"
#include "tests/support/suite.h"
#include "tests/ui/lesson_student.h"
#include "ui/features/lessons/lesson_file.h"
#include "ui/features/lessons/lesson_text.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QRadioButton>
#include <QSignalSpy>
#include <QSlider>
#include <QTemporaryDir>

namespace hitscope::testing {
namespace {

QString sampleLesson(const QString& name)
{
    return sourcePath("tests/data/lessons/" + name + ".lesson");
}

QString litCodeLine(LessonStudent& student)
{
    const auto& code = student.player().step().code;
    const auto lit = litLineOf(code, student.player().stepProgress().seen);
    return lit && student.textOf("lessonCode").contains("▸") ? code[*lit].code : QString();
}

} // namespace

class LessonsTest : public QObject {
    Q_OBJECT

private slots:
    void theUsersWorkIsThereAgainAfterwards();
    void aStepAsksThenWatchesThenExplains();
    void keysWorkWithoutAClickOnTheCanvas();
    void aChallengeIsCheckedOnlyWhenAsked();
    void earlierStepsStayAndProgressIsKept();
    void aStuckStudentGetsAHint();
    void onlyTheStudentsOwnSpritesCount();
    void theRecapSpeaksOfTheStudentsEngine();
    void aHandoutIsOnePageWithItsPictures();
    void aLessonOfVersion1StillPlays();
    void aLessonOfVersion1GoesOnInsideTheArena();
    void aFaultyLessonSaysWhatIsWrong();
    void aLessonMayPressOnlyWhatIsHarmless();
};

void LessonsTest::theUsersWorkIsThereAgainAfterwards()
{
    LessonStudent student;
    WindowDriver& user = student.driver;
    user.load(R"({"name": "mine", "type": "rect", "width": 40, "height": 40})");
    user.drag({20, 20}, {50, 20});
    const Scene before = user.scene();
    const QString title = user.window.windowTitle();

    student.startBuiltIn(0);
    QCOMPARE(student.bench().window.window(), &user.window);
    QCOMPARE(student.bench().window.size(), user.window.size());
    QVERIFY(user.window.windowTitle().startsWith("1. Bounding boxes"));
    QVERIFY(student.bench().canvas.width() > 700 && student.bench().toolBar.isHidden());
    student.drag({240, 145}, {150, 85});
    QVERIFY(student.isDone());
    // Neither of these may reach the scene beneath, nor the lesson's own.
    QTest::keyClick(QApplication::focusWidget(), Qt::Key_Z, Qt::ControlModifier);
    student.press(Qt::Key_M);
    QCOMPARE(student.player().value("test.verdict").get<std::string>(), "true-hit");
    QVERIFY(!student.bench().actions["tool.map"].isChecked() && !user.window.acceptDrops());

    student.click("leaveLesson");
    QVERIFY(!student.bench().window.isVisible() && user.window.canvas().hasFocus());
    QVERIFY(!user.scene().changesSince(before).any() && user.window.isWindowModified());
    QCOMPARE(user.window.windowTitle(), title);
    user.key(Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(user.scene().node(at(user.scene(), "mine")).placement.position.x, 0);
}

void LessonsTest::aStepAsksThenWatchesThenExplains()
{
    LessonStudent student;
    student.open(sampleLesson("version-2"));
    QCOMPARE(student.textOf("lessonText"),
             "The gap is 30 px, and <i>tags</i> stay text.\nbox.x is 70, and {box:x} is not.");
    QCOMPARE(student.textOf("lessonTask"), "");
    student.predict(1);
    QCOMPARE(student.textOf("lessonTask"), "Try it. Close the gap.");
    QCOMPARE(litCodeLine(student), "if gap > 0: miss");
    QVERIFY(student.textOf("lessonCode").contains("70 - 40"));

    // Only the node that the step names can be moved.
    student.drag({20, 20}, {70, 20});
    QVERIFY(!student.isDone() && student.player().value("wall:x") == 0);
    auto* slider = student.find<QSlider>("box:x");
    slider->setValue(slider->maximum());
    QTRY_COMPARE(student.textOf("lessonHelp"), "That is the wrong way.");
    student.drag({90, 10}, {45, 10});
    QVERIFY(student.isDone());
    QCOMPARE(slider->value(), 3);
    QCOMPARE(litCodeLine(student), "otherwise: hit");
    QCOMPARE(student.textOf("lessonOutcome"), "✓ Done. The answer: Yes\nThey share 100 px².");
    slider->setValue(2);
    QTRY_VERIFY(student.textOf("lessonOutcome").endsWith("They share 200 px²."));
    QCOMPARE(student.refusals, QStringList());
}

void LessonsTest::keysWorkWithoutAClickOnTheCanvas()
{
    LessonStudent student;
    student.open(sampleLesson("version-2"));
    student.predict(0);
    student.press(Qt::Key_Left);
    QCOMPARE(student.player().value("box:x").get<double>(), 69);
    student.press(Qt::Key_Escape);
    student.press(Qt::Key_Left);
    QCOMPARE(student.player().value("box:x").get<double>(), 68);

    student.runner().teach(":/lessons/12-recording.lesson");
    student.settle();
    student.click("showMe");
    student.click("nextStep");
    student.press(Qt::Key_Right);
    QTRY_VERIFY(student.isDone());
    student.press(Qt::Key_F9);
    student.predict(0);
    student.press(Qt::Key_PageDown);
    QTRY_VERIFY(student.textOf("lessonOutcome").contains("In frame 200"));
    student.press(Qt::Key_F9);
    QTRY_VERIFY(student.bench().panels["findings"].isVisible());
}

void LessonsTest::aChallengeIsCheckedOnlyWhenAsked()
{
    LessonStudent student;
    student.open(sampleLesson("version-2"));
    student.click("showMe");
    student.click("nextStep");
    student.click("checkAnswer");
    QCOMPARE(student.textOf("lessonHelp").trimmed(), "Not yet.");
    student.click(student.bench().window.findChildren<QRadioButton*>("dot:x").at(1));
    QVERIFY(!student.isDone() && student.textOf("lessonHelp").isEmpty());
    student.click("checkAnswer");
    QCOMPARE(student.textOf("lessonOutcome"), "✓ Solved.\nIt is at 20.");
    QVERIFY(student.player().progress().finishes(student.player().lesson()));

    student.click("restartStep");
    student.click("showMe");
    QVERIFY(student.isDone() && !student.player().progress().finishes(student.player().lesson()));
}

void LessonsTest::earlierStepsStayAndProgressIsKept()
{
    LessonStudent student;
    student.startBuiltIn(0);
    student.drag({240, 145}, {150, 85});
    const QString explanation = student.textOf("lessonOutcome");
    const auto x = student.player().value("crate:x").get<double>();
    student.click("nextStep");
    QCOMPARE(student.player().value("crate:x").get<double>(), 225);
    student.click("leaveLesson");

    WindowDriver later;
    QMenu& learn = later.window.workbench().actions.menu("lessons");
    emit learn.aboutToShow();
    QCOMPARE(learn.actions().front()->text(), "1. Bounding boxes  (step 2 of 6)");
    learn.actions().front()->trigger();
    const auto& player = *later.find<LessonPlayer>();
    QCOMPARE(player.progress().current, 1);
    QVERIFY(std::ranges::any_of(later.window.findChildren<QLabel*>(), [](const QLabel* label) {
        return label->isVisible() && label->text().contains("really overlaps, by 384 square pixels");
    }));
    QVERIFY(explanation.contains("by 384 square pixels"));
    later.find<QPushButton>("openThisStep")->click();
    QTRY_COMPARE(player.progress().current, 0);
    QCOMPARE(player.value("crate:x").get<double>(), x);
    later.find<QAction>("restartLesson")->trigger();
    QVERIFY(player.progress().reached == 0 && !player.stepProgress().isDone);
}

void LessonsTest::aStuckStudentGetsAHint()
{
    LessonStudent student;
    student.open(sampleLesson("version-2"));
    auto* patience = student.player().findChild<QTimer*>();
    QVERIFY(!patience->isActive());
    student.predict(0);
    QVERIFY(patience->isActive() && student.textOf("lessonHelp").isEmpty());
    patience->start(0);
    QTRY_COMPARE(student.textOf("lessonHelp"), "Hint. Go left.");
}

void LessonsTest::onlyTheStudentsOwnSpritesCount()
{
    LessonStudent student;
    student.startBuiltIn(10);
    QVERIFY(!student.bench().canvas.acceptDrops());
    student.player().goTo(3);
    student.settle();
    QVERIFY(!student.isDone() && !student.bench().actions["showMe"].isEnabled() &&
            student.bench().canvas.acceptDrops());
    for (const char* name : {"saucer", "ramp"}) {
        QVERIFY(!student.isDone());
        student.driver.chooseFile(sourcePath(QStringLiteral("resources/examples/art/%1.png").arg(name)));
        student.click("addOwnFiles");
    }
    QTRY_VERIFY(student.isDone());
    student.click("nextStep");
    student.click("previousStep");
    QCOMPARE(student.bench().document.scene().node(student.bench().document.pair()->a).name, "saucer");
}

void LessonsTest::theRecapSpeaksOfTheStudentsEngine()
{
    LessonStudent student;
    student.driver.window.inspector().setEngine(findEngine("phaser"));
    student.startBuiltIn(0);
    student.player().goTo(4);
    student.settle();
    QVERIFY(student.textOf("lessonEngineNote").contains("this.physics.overlap(ship, rock)"));
    auto* engine = student.find<QComboBox>("lessonEngine");
    engine->setCurrentIndex(engine->findData("gamemaker"));
    student.click("copyEngineCode");
    QCOMPARE(QApplication::clipboard()->text(), "var hit = place_meeting(x, y, obj_rock);");
}

void LessonsTest::aHandoutIsOnePageWithItsPictures()
{
    const QTemporaryDir folder;
    LessonStudent student;
    student.open(sampleLesson("version-2"));
    student.driver.chooseFile(folder.filePath("out.html"));
    student.find<QAction>("exportHandout")->trigger();
    const QString page = QString::fromUtf8(readBytes(folder.filePath("out.html")));
    QCOMPARE(QDir(folder.path()).entryList(QDir::Files), QStringList{"out.html"});
    QVERIFY(page.contains("<h1>Two &lt;squares&gt;</h1>") && !page.contains("<i>"));
    QVERIFY(page.contains("They share 200 px².") && page.contains("wall.collidepoint"));
    QVERIFY(page.indexOf("It is at 20.") > page.indexOf(">Answers<"));
    std::vector<QImage> pictures;
    for (const QString& rest : page.split("src=\"").sliced(1)) {
        QVERIFY(rest.startsWith("data:image/png;base64,"));
        pictures.push_back(
            QImage::fromData(QByteArray::fromBase64(rest.section('"', 0, 0).section(',', 1).toLatin1())));
        QCOMPARE(pictures.back().width(), 720);
    }
    QVERIFY(pictures.size() == 4 && pictures[0] != pictures[1]);
    QVERIFY(student.player().progress().reached == 0 && student.player().value("box:x") == 70);

    QByteArray untrue = readBytes(sampleLesson("version-2"));
    student.runner().teach(
        writeBytes(folder.filePath("untrue.lesson"), untrue.replace(R"("box:x": 40)", R"("box:x": 41)")));
    QString message;
    student.driver.chooseFile(folder.filePath("untrue.html"));
    answerMessage(student.driver.window, "OK", &message);
    student.find<QAction>("exportHandout")->trigger();
    QVERIFY2(message.contains(R"(Step 1: with {"box:x":41} it claims {"test.hit":true})"), qPrintable(message));
}

void LessonsTest::aLessonOfVersion1StillPlays()
{
    LessonStudent student;
    student.startBuiltIn(0);
    student.runner().teach(sampleLesson("version-1"));
    student.settle();
    QVERIFY(student.bench().toolBar.isVisible() && student.bench().panels["why"].isVisible());
    QVERIFY(student.textOf("lessonCode").contains("hit = a.left <= b.right"));
    student.drag({146, 166}, {100, 110});
    for (int step = 1; step < 4; ++step) {
        QTRY_VERIFY(student.isDone());
        student.click("nextStep");
        QVERIFY(!student.isDone());
        step == 2 ? student.press(Qt::Key_6) : student.click("showMe");
    }
    QTRY_VERIFY(student.textOf("lessonOutcome").contains("Boxes never miss a real hit."));
    student.click("previousStep");
    QCOMPARE(student.player().value("plank:rotation").get<double>(), -45);

    student.runner().teach(sampleLesson("version-1-points"));
    student.settle();
    student.click("showMe");
    student.click("nextStep");
    student.press(Qt::Key_S);
    QTRY_VERIFY(student.isDone());
    // This empties the scene while Test a Point is reading one of its nodes.
    student.click("restartStep");
    QVERIFY(!student.isDone() && student.player().value("point.shapeFlag") == false);
    QCOMPARE(student.refusals, QStringList());
}

void LessonsTest::aLessonOfVersion1GoesOnInsideTheArena()
{
    LessonStudent student;
    student.open(sampleLesson("version-1-arena"));
    student.find<QAction>("showMe")->trigger();
    auto* arena = qobject_cast<ArenaWindow*>(student.bench().sideWindow());
    auto* banner = arena->findChild<QLabel*>("lessonBanner");
    QTRY_VERIFY(banner->text().endsWith("only the pairs that are near each other."));
    arena->findChild<QPushButton*>("nextStep")->click();
    QTRY_VERIFY(banner->text().endsWith("until it loses pairs."));

    arena->findChild<QCheckBox*>("arenaWatch")->setChecked(true);
    const QSignalSpy explained(arena, &ArenaWindow::wrongFound);
    arena->findChild<QPushButton*>("showMe")->click();
    QTRY_VERIFY_WITH_TIMEOUT(!explained.isEmpty() && student.isDone(), 20'000);
    QVERIFY(student.find<QLabel>("lessonOutcome")->isVisible());
}

void LessonsTest::aFaultyLessonSaysWhatIsWrong()
{
    const QTemporaryDir folder;
    LessonStudent student;
    student.startBuiltIn(0);
    const auto errorOf = [&](const QString& sample, const char* good, const char* bad) {
        QByteArray bytes = readBytes(sampleLesson(sample)).replace("../../..", sourcePath(".").toUtf8());
        const auto lesson = openLesson(writeBytes(folder.filePath("own.lesson"), bytes.replace(good, bad)),
                                       student.runner().stage().values(), student.bench().scripting);
        return lesson ? std::string() : lesson.error().message();
    };
    VERIFY_CONTAINS(errorOf("version-1", "bounds.verdict", "bounds.verdikt"),
                    R"(own.lesson: steps[0].done: "bounds.verdikt" is not known; did you mean "bounds.verdict"?)");
    const std::vector<std::array<const char*, 3>> faults{
        {R"(Lesson": 2)", R"(Lesson": 3)", "hitscopeLesson: this is format version 3, and this Hitscope reads up to 2"},
        {R"("hint")", R"("hnit")", R"(steps[0]: the key "hnit" is not known; did you mean "hint"?)"},
        {"{truth.gap}", "{truth.gpa}", R"(steps[0].text: "truth.gpa" is not known; did you mean "truth.gap"?)"},
        {R"("drag": ["box"])", R"("drag": ["dot"])", "steps[0].drag: "},
        {R"("answer": 1)", R"("answer": 3)", "steps[0].predict.answer: "},
        {R"("above")", R"("abov")", R"(steps[0].code[1].when: "abov" is not known; did you mean "above"?)"},
        {R"({"box:x": 30})", R"({"box:left": 30})", "steps[0].solution: box:left: it can be read, but not set"},
        {R"("to": 80)", R"("to": 20)", "steps[0].controls[0].to: "},
        {R"("probe.target": "wall")", R"("probe.target": "box")", "steps[1].set: probe.target: "},
        {R"("pygame-ce")", R"("unity")", R"(steps[1].engines[0].for: "unity" is not known; expected one of)"},
        {"120, 80]", "0, 80]", "own.lesson: view: its width and height must be above 0"},
        {R"("overlays": [],)", R"("recording": "none.hitrec",)", "none.hitrec: there is no such file"}};
    for (const auto& [good, bad, wanted] : faults) {
        VERIFY_CONTAINS(errorOf("version-2", good, bad), wanted);
    }
}

void LessonsTest::aLessonMayPressOnlyWhatIsHarmless()
{
    const QTemporaryDir folder;
    LessonStudent student;
    student.driver.chooseFile(writeBytes(folder.filePath("own.lesson"), R"({
        "title": "<b>Mine</b>", "scene": {"hitscope": 1, "nodes": []},
        "steps": [{"task": "<b>Go</b> to {x} **now**", "done": {"chosen": "grid"}, "show": [{"press": "quit"}]}]})"));
    student.driver.window.workbench().actions["openLesson"].trigger();
    student.settle();
    QCOMPARE(student.find<QLabel>("lessonTitle")->text(), "<b>Mine</b>");
    QCOMPARE(student.textOf("lessonTask"), "Try it. <b>Go</b> to {x} **now**");
    QString refusal;
    connect(&student.bench().document, &Document::refused, this, [&](const QString& why) { refusal = why; });
    student.click("showMe");
    QVERIFY(refusal.contains("that a lesson may press") && student.bench().window.isVisible());
}

const bool lessonsTestAdded = addSuite<LessonsTest>("lessons");

} // namespace hitscope::testing

#include "lessons_test.moc"
