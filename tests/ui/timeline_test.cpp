#include "core/io/files.h"
#include "core/io/image/image_codec.h"
#include "core/io/scene/checks.h"
#include "core/render/colors.h"
#include "core/scene/node_path.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"
#include "tests/ui/window_driver.h"
#include "ui/features/recorder/game_recorder.h"
#include "ui/features/timeline/timeline_strip.h"

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace hitscope::testing {
namespace {

/// Image 1 is 20 px square with only its left half solid, and image 2 is its mirror image.
QByteArray recordingHeader()
{
    QByteArray text = "hitscope-recording 1\nengine pygame 2.6.1\n";
    for (const int id : {1, 2}) {
        QImage image(20, 20, QImage::Format_ARGB32);
        image.fill(Qt::transparent);
        QPainter(&image).fillRect(id == 1 ? 0 : 10, 0, 10, 20, Qt::white);
        text += "image " + QByteArray::number(id) + " " + encodePng(image).toBase64() + "\n";
    }
    return text +
           "site 1 12 colliderect <i>game.py\nsource 1 if ship.rect.colliderect(<b>rock):\nmethod 1 pygame-rect\n"
           "remedy 1 empty-box |collide_mask(ship, rock)\n"
           "site 2 30 collide_mask game.py\nmethod 2 pygame\n"
           "object 1 ship\nshow 1 1\nmove 1 0 0\nobject 2 <u>rock\nshow 2 1\nview 0 0 320 240\n";
}

/// The rock is at `x`. The boxes meet below 20, and the art below 10.
QByteArray boxFrame(int x)
{
    return QString("move 2 %1 0\ntest 1 %2 1 rect 2 rect\nframe\n").arg(x).arg(x < 20 ? "hit" : "miss").toUtf8();
}

/// The ship's mask is that of its mirror image, so it reaches a rock whose art is 3 px away.
constexpr const char* staleMaskFrame = "move 2 13 0\ntest 2 hit 1 mask 2 0 0 2 pixels\nframe\n";

Timeline& timelineOf(WindowDriver& user)
{
    return *user.find<Timeline>();
}

void openAndJudge(WindowDriver& user, const QString& path)
{
    QVERIFY(user.window.files().open({path}));
    QTRY_VERIFY(!timelineOf(user).reader().isJudging());
}

QString textOfLabel(WindowDriver& user, const char* name)
{
    user.settle();
    return user.find<QLabel>(name)->text();
}

void appendTo(const QString& path, const QByteArray& bytes)
{
    QFile file(path);
    QVERIFY(file.open(QIODevice::Append));
    file.write(bytes);
}

void recordThroughDialog(WindowDriver& user, const QString& command, const QString& folder)
{
    user.onDialog([&](QWidget* dialog) {
        dialog->findChild<QLineEdit*>("recordCommand")->setText(command);
        dialog->findChild<QLineEdit*>("recordFolder")->setText(folder);
        QTest::keyClick(dialog->findChild<QLineEdit*>("recordCommand"), Qt::Key_Return);
    });
    user.find<QAction>("record")->trigger();
}

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

    /// The boxes are wrong in frame 1, by 5 px, and in frame 3, by 8 px. The mask is wrong in the last of 2,000.
    [[nodiscard]] QString writeRun() const
    {
        return writeBytes(m_folder.filePath("run.hitrec"),
                          recordingHeader() + boxFrame(60) + boxFrame(15) + boxFrame(60) + boxFrame(18) +
                              boxFrame(60).repeated(1995) + staleMaskFrame + "blind A <b>loop is not seen.\nend\n");
    }

    QTemporaryDir m_folder;

private slots:
    void aRecordingOpensAtItsWorstFindingAndIsNoEdit();
    void aStaleMaskIsTheGamesFault();
    void aGuardAndATunnelAreCalledWhatTheyAre();
    void eachFaultOfABodyIsShownAndNamed();
    void callsAreSearchedAndChosen();
    void theSelectionFollowsItsObject();
    void aFrameBecomesASceneACheckOrAReport();
    void aGrowingFileIsFollowed();
    void damageIsNamedAndLosesNothing();
    void aRecorderIsRunFollowedAndStopped();
};

void TimelineTest::aRecordingOpensAtItsWorstFindingAndIsNoEdit()
{
    WindowDriver user;
    user.dropFiles({writeRun()});
    Timeline& timeline = timelineOf(user);
    QTRY_COMPARE(timeline.index(), 3U);
    QCOMPARE(user.banner(),
             "Your game, in frame 3: HIT at <i>game.py:12\nTruth (ship, <u>rock): The art is 8 px apart\n"
             "Verdict: ✗ False positive");
    QCOMPARE(user.window.inspector().engine()->id, "pygame");
    QCOMPARE(user.window.inspector().chosen().id, "pygame-rect");
    QVERIFY(user.window.canvas().visibleStage().contains({38, 20}) && user.window.canvas().zoom() > 4);

    auto* list = user.find<QListWidget>("findings");
    QCOMPARE(list->count(), 4);
    QCOMPARE(list->currentRow(), 0);
    QCOMPARE(list->item(3)->text(), "A <b>loop is not seen.");
    QVERIFY(textOfLabel(user, "findingReason").contains("(&lt;b&gt;rock)"));
    QVERIFY(textOfLabel(user, "whyText").contains("&lt;i&gt;game.py:12"));
    user.find<QWidget>("findingRemedy")->findChild<QPushButton*>("copyRemedy")->click();
    QCOMPARE(QApplication::clipboard()->text(), "collide_mask(ship, rock)");

    user.key(Qt::Key_PageUp);
    QCOMPARE(timeline.index(), 1U);
    user.key(Qt::Key_M);
    user.key(Qt::Key_PageDown);
    QCOMPARE(timeline.index(), 3U);
    user.key(Qt::Key_Y);
    user.key(Qt::Key_Right);
    QVERIFY(user.banner().contains("frame 4: MISS"));

    auto* strip = user.find<TimelineStrip>();
    const QPoint lastMark(strip->width() - 4, 8);
    QCOMPARE(strip->grab().toImage().pixelColor(lastMark), colors::warning);
    QTest::mouseClick(strip, Qt::LeftButton, {}, lastMark);
    QCOMPARE(timeline.index(), 1999U);

    QCOMPARE(user.undoSteps(), 0);
    QVERIFY(!user.window.isWindowModified() && user.window.windowTitle().startsWith("run.hitrec"));
    QVERIFY(user.window.close());
}

void TimelineTest::aStaleMaskIsTheGamesFault()
{
    WindowDriver user;
    openAndJudge(user, writeRun());
    user.find<QListWidget>("findings")->setCurrentRow(1);
    QCOMPARE(timelineOf(user).index(), 1999U);
    QCOMPARE(user.window.inspector().chosen().id, "pygame");
    QVERIFY(!user.answer("pygame").isHit());
    QVERIFY(user.banner().contains("HIT at game.py:30") && user.banner().contains("False positive"));
    QVERIFY(textOfLabel(user, "whyText").contains("The mask of ship is not that of the image that is drawn"));
    QVERIFY(!textOfLabel(user, "whyText").contains("How the test decided"));
    QVERIFY(user.legend().contains("A's mask"));
    // The mask begins at x = 10, and the ship's art ends there.
    const auto isHatched = [&] {
        for (double x = 11; x < 12.5; x += 0.05) {
            if (const QColor color = user.colorAt({x, 4}); color.red() > color.blue() + 40) {
                return true;
            }
        }
        return false;
    };
    QVERIFY(isHatched());

    user.pick("test", "exact");
    QVERIFY(user.banner().startsWith("Test:") && user.banner().contains("True miss"));
    QVERIFY(!user.legend().contains("Your game") && !textOfLabel(user, "whyText").contains("Your game"));
    user.key(Qt::Key_Left);
    QCOMPARE(user.window.inspector().chosen().id, "exact");
}

void TimelineTest::aGuardAndATunnelAreCalledWhatTheyAre()
{
    WindowDriver user;
    openAndJudge(
        user, writeBytes(m_folder.filePath("guard.hitrec"), recordingHeader() + "guard 1\n" + boxFrame(15) + "end\n"));
    timelineOf(user).showCall(0);
    QVERIFY2(user.banner().endsWith("Verdict: No decision"), qPrintable(user.banner()));
    QVERIFY(!user.legend().contains("false overlap"));

    QByteArray text = recordingHeader();
    for (const int x : {130, 80, 30, -20}) {
        text += QString("move 2 %1 0\ntest 1 miss 1 rect 2 rect\nframe\n").arg(x - 1).toUtf8();
    }
    openAndJudge(user, writeBytes(m_folder.filePath("tunnel.hitrec"), text + "end\n"));
    QVERIFY2(user.banner().contains("frame 3: MISS") && user.banner().endsWith("Tunnelled"), qPrintable(user.banner()));
}

void TimelineTest::eachFaultOfABodyIsShownAndNamed()
{
    WindowDriver user;
    openAndJudge(user, sourcePath("tests/data/version-1-bodies.hitrec"));
    Timeline& timeline = timelineOf(user);
    const std::map<RecordedCause, QString> sentences{
        {RecordedCause::Tunnelling, "area_entered says miss (it tunnelled)"},
        {RecordedCause::FilteredOut, "body_entered says miss (filtered out: The collision_mask of Coin"},
        {RecordedCause::Shifted, "shape would say hit (false positive: 14.1 px apart)"},
        {RecordedCause::SticksOut, "move_and_slide says hit (false positive: 8.1 px apart)"}};
    const std::vector<RecordedFinding> findings = timeline.run()->audit.findings;
    QCOMPARE(findings.size(), sentences.size());
    for (const RecordedFinding& finding : findings) {
        timeline.showWorstOf(finding);
        VERIFY_CONTAINS(timeline.describeFrame().toStdString(), sentences.at(finding.cause));
        QVERIFY(textOfLabel(user, "findingReason").contains(QString::fromStdString(finding.reason).toHtmlEscaped()));
        QVERIFY(findNode(user.scene(), "Hero/Sprite"));
    }
}

void TimelineTest::callsAreSearchedAndChosen()
{
    WindowDriver user;
    openAndJudge(user, writeBytes(m_folder.filePath("calls.hitrec"),
                                  recordingHeader() + "move 2 15 0\nobject 3 coin\nshow 3 2\nmove 3 90 0\n"
                                                      "test 1 hit 1 rect 2 rect\ntest 2 miss 1 pixels 3 pixels\n"
                                                      "move 3 99 0\nframe\nend\n"));
    user.openPanel("calls");
    const QAbstractItemModel& rows = *user.find<QListView>("calls")->model();
    QCOMPARE(rows.rowCount(), 2);
    QCOMPARE(rows.index(0, 0).data().toString(), "ship × <u>rock: HIT\n✗ false positive: 5 px apart\n"
                                                 "<i>game.py:12  if ship.rect.colliderect(<b>rock):");
    const auto xOfCoin = [&] { return user.scene().node(at(user.scene(), "coin")).placement.position.x; };
    QCOMPARE(xOfCoin(), 99);
    user.type(user.find<QLineEdit>("callSearch"), "COIN :30");
    QCOMPARE(rows.rowCount(), 1);
    QCOMPARE(user.window.document().pair()->b, at(user.scene(), "coin"));
    QCOMPARE(xOfCoin(), 90);
    QCOMPARE(user.window.inspector().chosen().id, "pygame");
    QVERIFY(user.banner().contains("MISS at game.py:30"));
    QVERIFY(!timelineOf(user).isPlaying());
}

void TimelineTest::theSelectionFollowsItsObject()
{
    WindowDriver user;
    openAndJudge(user, writeBytes(m_folder.filePath("select.hitrec"), recordingHeader() + boxFrame(15) +
                                                                          "hide 2\nframe\nshow 2 1\ndepth 2 -1\n"
                                                                          "object 3 coin\nshow 3 2\nmove 3 90 0\n" +
                                                                          boxFrame(40) + "end\n"));
    const Document& document = user.window.document();
    const NodeId ship = at(user.scene(), "ship");
    user.click({20, 10});
    QVERIFY(user.banner().startsWith("Your game"));
    user.key(Qt::Key_Right);
    QVERIFY(document.selection().empty());
    user.key(Qt::Key_Right);
    QCOMPARE(document.selection(), NodeIds{at(user.scene(), "<u>rock")});
    QCOMPARE(user.scene().children(NodeId::Stage), (NodeIds{document.selection()[0], ship, at(user.scene(), "coin")}));

    // The game said nothing about another pair, or another pose.
    user.window.document().setPair({ship, at(user.scene(), "coin")});
    QVERIFY(user.banner().startsWith("Test:") && timelineOf(user).isShowing());
    user.key(Qt::Key_Home);
    user.key(Qt::Key_V);
    user.key(Qt::Key_Right);
    QVERIFY(user.banner().startsWith("Test:") && user.banner().contains("6 px apart"));
    QVERIFY(user.window.isWindowModified());

    // The edit is not lost to another frame.
    timelineOf(user).stepTo(2);
    QCOMPARE(user.window.files().contents().scene.children(NodeId::Stage).size(), 2U);
    user.key(Qt::Key_Y);
    user.key(Qt::Key_Escape);
    QVERIFY(user.banner().contains("6 px apart"));
    user.key(Qt::Key_Z, Qt::ControlModifier);
    QVERIFY(user.banner().contains("5 px apart") && !user.window.isWindowModified());
}

void TimelineTest::aFrameBecomesASceneACheckOrAReport()
{
    WindowDriver user;
    const QString run = writeRun();
    openAndJudge(user, run);
    const auto saveThrough = [&](const char* action, const char* name) {
        user.chooseFile(m_folder.filePath(name));
        user.find<QAction>(action)->trigger();
        return readBytes(m_folder.filePath(name));
    };
    const auto frame = parseScene(saveThrough("saveFrame", "frame.hitscope"), "frame.hitscope");
    QVERIFY(frame);
    QCOMPARE(frame->scene.node(at(frame->scene, "<u>rock")).placement.position.x, 18);
    QCOMPARE(saveThrough("saveRecording", "copy.hitrec"), readBytes(run));
    const QByteArray page = saveThrough("exportReport", "page.html");
    QVERIFY(page.contains("What the game answered in frame 3"));
    QVERIFY(page.contains("&lt;i&gt;game.py:12: colliderect says hit") && page.contains("collide_mask(ship, rock)"));
    QVERIFY(!page.contains("<b>rock") && !user.window.isWindowModified());

    user.find<QAction>("pinFrame")->trigger();
    QVERIFY(user.banner().startsWith("Your game"));
    const auto checked = parseScene(saveThrough("save", "checked.hitscope"), "checked.hitscope");
    QCOMPARE(checked->scene.checks().size(), 1U);
    QCOMPARE(runCheck(checked->scene, checked->scene.checks().front(), {}).state, CheckResult::State::Failed);
}

void TimelineTest::aGrowingFileIsFollowed()
{
    WindowDriver user;
    const QString path = writeBytes(m_folder.filePath("live.hitrec"), "hitscope-recording 1\n");
    user.window.start({path});
    Timeline& timeline = timelineOf(user);
    QCOMPARE(textOfLabel(user, "replayHere"), "There is no frame yet.");
    appendTo(path, recordingHeader().mid(21) + boxFrame(60) + boxFrame(15) + boxFrame(60) + "move 2 6");
    QTRY_COMPARE(timeline.index(), 2U);
    QCOMPARE(timeline.run()->marks.size(), 1U);
    QCOMPARE(user.window.inspector().engine(), findEngine("pygame"));
    QVERIFY(!user.find<QLabel>("replayWarnings")->isVisible());

    user.key(Qt::Key_Home);
    appendTo(path, "0 0\nframe\n" + boxFrame(18) + boxFrame(60));
    QTRY_COMPARE(timeline.frameCount(), 6U);
    QCOMPARE(timeline.index(), 0U);
    user.key(Qt::Key_End);
    appendTo(path, "end\n");
    QTRY_COMPARE(timeline.index(), 4U);
    QCOMPARE(textOfLabel(user, "replaySummary"), "live.hitrec, 6 frames. 1 finding in 5 judged decisions.");
}

void TimelineTest::damageIsNamedAndLosesNothing()
{
    WindowDriver user;
    user.load(R"({"name": "mine", "type": "rect", "width": 10, "height": 10})");
    user.window.document().select({at(user.scene(), "mine")});
    user.key(Qt::Key_Right);
    QString message;
    answerMessage(user.window, "OK", &message);
    QVERIFY(!user.window.files().open({writeBytes(m_folder.filePath("bad.hitrec"), "hitscope-recording 1\nrun x\n")}));
    QVERIFY2(message.contains("bad.hitrec: line 2"), qPrintable(message));
    const QString path =
        writeBytes(m_folder.filePath("late.hitrec"), recordingHeader() + boxFrame(15) + "move 9 0 0\nframe\nend\n");
    answerMessage(user.window, "Cancel");
    QVERIFY(!user.window.files().open({path}));
    QVERIFY(findNode(user.scene(), "mine"));

    user.window.document().undoStack().setClean();
    openAndJudge(user, path);
    QVERIFY(textOfLabel(user, "replaySummary").contains("there is no object 9"));
    QVERIFY(user.banner().contains("False positive"));
    user.key(Qt::Key_End);
    QVERIFY(textOfLabel(user, "replayHere").contains("late.hitrec: line"));
    QVERIFY(user.scene().children(NodeId::Stage).empty());
}

void TimelineTest::aRecorderIsRunFollowedAndStopped()
{
#ifdef HITSCOPE_THREAD_SANITIZER
    QSKIP("ThreadSanitizer 14 aborts on the clone() with which QProcess starts a program.");
#endif
    WindowDriver user;
    writeBytes(m_folder.filePath("my frames"), recordingHeader() + boxFrame(15) + boxFrame(60));
    // Stands for `hitscope record -o FILE -- play FRAMES`.
    const QString program =
        writeBytes(m_folder.filePath("recorder"), "#!/bin/sh\ntrap 'echo end >> \"$3\"; exit' TERM\n"
                                                  "cp \"$6\" \"$3\" || exit 3\n"
                                                  "while :; do sleep 0.02; done\n");
    QFile::setPermissions(program, QFile::ReadOwner | QFile::ExeOwner);
    auto* recorder = user.find<GameRecorder>();
    recorder->program = program;

    QString message;
    answerMessage(user.window, "OK", &message);
    recordThroughDialog(user, "play <b>lost", m_folder.path());
    QTRY_VERIFY(message.contains("exit status 3"));
    QVERIFY2(message.contains("cp: ") && message.contains("<b>lost"), qPrintable(message));

    recordThroughDialog(user, "play \"my frames\"", m_folder.path());
    QTRY_COMPARE(timelineOf(user).index(), 1U);
    QVERIFY(timelineOf(user).reader().path().startsWith(absolutePath(GameRecorder::folder())));
    QVERIFY(!user.find<QAction>("record")->isEnabled());
    user.find<QPushButton>("stopGame")->click();
    QTRY_VERIFY(!recorder->isRunning() && timelineOf(user).index() == 0);
    QFile::remove(timelineOf(user).reader().path());

    user.onDialog([&](QWidget* dialog) {
        message = dialog->findChild<QLineEdit*>("recordCommand")->text() +
                  dialog->findChild<QLineEdit*>("recordFolder")->text();
        dialog->close();
    });
    user.find<QAction>("record")->trigger();
    QCOMPARE(message, "play \"my frames\"" + m_folder.path());
}

const bool timelineTestAdded = addSuite<TimelineTest>("timeline");

} // namespace hitscope::testing

#include "timeline_test.moc"
