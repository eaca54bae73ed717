#include "core/analysis/motion/log_recording.h"
#include "core/analysis/recorded/recording_audit.h"
#include "core/io/recording/recording_file.h"
#include "core/io/recording/recording_writer.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

namespace hitscope::testing {

class RecordingTest : public QObject {
    Q_OBJECT

    static QByteArray byHand() { return readBytes(sourcePath("resources/examples/game/by-hand.hitrec")); }
    static Result<RecordingAudit> auditOf(const Recording& recording, double allowance = 2)
    {
        RecordingAuditor auditor(allowance);
        const Status read = auditor.advance(recording);
        return read ? Result(auditor.result(recording)) : read.error();
    }
    [[nodiscard]] Result<RecordingAudit> auditOf(const QByteArray& bytes) const
    {
        const auto recording = openRecording(writeBytes(m_folder.filePath("r.hitrec"), bytes));
        return recording ? auditOf(**recording) : recording.error();
    }
    /// Objects come, go, move and change, and each frame tests some with every kind of shape.
    static std::vector<GameFrame> writeRandomRun(const QString& path, std::size_t count)
    {
        RandomScenes random(11);
        RecordingWriter writer(path);
        writer.describeSite(SiteId{1}, {"a game.py", 7, "colliderect"});
        const std::array images{writer.addImage(Image(4, 6, 0xFF0000FF)), writer.addImage(Image(9, 3, 0xFFFF0000))};
        std::vector<GameFrame> frames(count);
        for (std::size_t index = 0; index < count; ++index) {
            GameFrame& frame = frames[index];
            for (std::uint32_t id = 1; id < 120; ++id) {
                const Matrix pose = Matrix::translation({random.between(-99, 99), 1.0 * random.upTo(9)}) *
                                    Matrix::rotation(id % 9 == 0 ? 30 : 0);
                if (random.upTo(9) > 0) {
                    frame.objects.push_back({{ObjectId{id}, images.at(static_cast<std::size_t>(random.upTo(1))), pose},
                                             "thing " + std::to_string(id),
                                             1.0 * id,
                                             random.upTo(5) > 0});
                }
            }
            CallSide moved{frame.objects[0], {TestedShape::Kind::Circle, {0, 0, 8, 8}}};
            moved.pose = Matrix::translation({3, 4});
            frame.calls = {{SiteId{1}, index % 2 == 0, moved, {{}, {TestedShape::Kind::Box, {1, 2, 3, 5}}}}};
            writer.addFrame(frame);
        }
        writer.finish();
        return frames;
    }

    QTemporaryDir m_folder;

private slots:
    void anyFrameReadsBackAsItWasWritten();
    void aFileThatIsCutOffOrGrowsOpensUpToItsLastWholeFrame();
    void theFrozenSampleOpensWhole();
    void aFileAsPeopleSaveItGivesTheSameAudit();
    void damageIsNamedWithItsPlace();
    void gapsAndDepthsMatchAPlainLoop();
    void aLogThatAnswersLateIsToldSo();
};

void RecordingTest::anyFrameReadsBackAsItWasWritten()
{
    const QString path = m_folder.filePath("random.hitrec");
    const std::vector<GameFrame> frames = writeRandomRun(path, 260);
    QVERIFY(readBytes(path).count("keyframe\n") >= 2 && readBytes(path).count("\nimage ") == 2);
    const auto recording = *openRecording(path);
    QCOMPARE(recording->frameCount(), frames.size());
    QCOMPARE(recording->site(SiteId{1}).place(), "a game.py:7");
    for (std::size_t index = 0; index < frames.size(); index += 37) {
        GameFrame read = *recording->frame(index);
        std::ranges::sort(read.objects, {}, &ShownObject::object);
        QVERIFY(std::ranges::equal(read.objects, frames[index].objects, [](const ShownObject& p, const ShownObject& q) {
            return p.object == q.object && p.image == q.image && p.pose == q.pose && p.name == q.name &&
                   p.depth == q.depth && p.isVisible == q.isVisible;
        }));
        const Call& call = read.calls.at(0);
        QVERIFY(call.hit == (index % 2 == 0) && call.a.pose == Matrix::translation({3, 4}));
        QVERIFY(call.a.shape.box == (Rect{0, 0, 8, 8}) && call.b.shape.box == (Rect{1, 2, 3, 5}));
    }
}

void RecordingTest::aFileThatIsCutOffOrGrowsOpensUpToItsLastWholeFrame()
{
    const QByteArray whole = byHand();
    QFile growing(m_folder.filePath("growing.hitrec"));
    QVERIFY(growing.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
    const qsizetype start = whole.indexOf('\n') + 1;
    growing.write(whole.left(start));
    std::shared_ptr<const Recording> followed;
    RecordingAuditor auditor;
    for (qsizetype size = start + 1; size <= whole.size(); ++size) {
        growing.write(whole.mid(size - 1, 1));
        followed = *openRecording(growing.fileName(), followed.get());
        QCOMPARE(static_cast<qsizetype>(followed->frameCount()), whole.left(size).count("\nframe"));
        QVERIFY(auditor.advance(*followed));
    }
    QVERIFY(followed->about().isFinished);
    QCOMPARE(auditor.result(*followed).decisions, 2);

    const QString path = m_folder.filePath("random.hitrec");
    writeRandomRun(path, 130);
    const auto cut = *openRecording(writeBytes(path, readBytes(path).chopped(100)));
    QVERIFY(cut->frameCount() > 0 && cut->frameCount() < 130 && cut->frame(cut->frameCount() - 1));
    VERIFY_CONTAINS(cut->about().warnings.at(0), "cut off");
}

void RecordingTest::theFrozenSampleOpensWhole()
{
    const auto recording = *openRecording(sourcePath("tests/data/version-1.hitrec"));
    const RecordingAudit audit = *auditOf(*recording);
    QCOMPARE(recording->about().engine, "pygame");
    QCOMPARE(audit.frames, 120U);
    QCOMPARE(audit.decisions, 120);
    QCOMPARE(audit.findings.at(0).cause, RecordedCause::Drifted);
    QCOMPARE(audit.findings.at(0).remedy.value().code, "self.rect.topleft = (self.x, self.y)");
    QCOMPARE(recording->sceneOf(*recording->frame(119), nullptr)->nodes.size(), 6U);

    const auto withBodies = *openRecording(sourcePath("tests/data/version-1-bodies.hitrec"));
    QCOMPARE(withBodies->frameCount(), 120U);
    QCOMPARE(withBodies->about().layerNames.at(2), "player");
    QCOMPARE(auditOf(*withBodies)->findings.size(), 4U);
}

void RecordingTest::aFileAsPeopleSaveItGivesTheSameAudit()
{
    for (const QByteArray& bytes : {byHand(), "\xEF\xBB\xBF" + byHand(), byHand().replace("\n", "\r\n"),
                                    byHand().trimmed(), byHand().replace("\n", " \t\n"),
                                    byHand().replace(" ", " \t ").replace("\nframe", "\n\n# a remark\n  frame")}) {
        const auto audit = auditOf(bytes);
        QVERIFY2(audit, audit ? "" : audit.error().message().c_str());
        QCOMPARE(audit->findings.at(0).site.place(), "game.lua:212");
        // From the corner (112, 56) of one triangle to the corner (109, 58) of a step of the other.
        QCOMPARE(audit->findings.at(0).tally.worst.error, std::hypot(3.0, 2.0));
    }
}

void RecordingTest::damageIsNamedWithItsPlace()
{
    for (const auto& [right, wrong, message] : std::initializer_list<std::array<const char*, 3>>{
             {"recording 1", "recording 2", "line 1: this recording has format version 2"},
             {"hitscope-", "", "line 1: this is not a recording"},
             {"move 2 112 40", "move 2 112 nan", R"(line 13: expected a number for y, found "nan")"},
             {"move 2 112 40", "move 3 112 40", "line 13: there is no object 3"},
             {"move 2 112 40", "move 2 112 40 1", "line 13: expected the four numbers of a matrix, found nothing"},
             {"move 2 112", "mvoe 2 112", "line 13: expected a keyword"},
             {"show 2 1", "show 2 9", "line 9: there is no image 9"},
             {"test 1 hit", "test 4 hit", "line 14: there is no site 4"},
             {"test 1 hit", "test 1 true", "line 14: expected hit or miss"},
             {"object 2", "object 1", "line 8: object 1 exists already"},
             {"yQ0AIAgF", "AAAAAAAA", "line 3: "},
             {"end\n", "zstd 4 1\nabcd", "line 16: the block is damaged"},
             {"end\n", "zstd 99999999 1\n", "line 16: the block is past the limit"}}) {
        const auto audit = auditOf(byHand().replace(right, wrong));
        QVERIFY2(!audit, wrong);
        VERIFY_CONTAINS(audit.error().message(), QString("r.hitrec: ") + message);
    }
}

void RecordingTest::gapsAndDepthsMatchAPlainLoop()
{
    RandomScenes random(3);
    const auto blob = [&] {
        const int cut = 3 + random.upTo(9);
        return SolidImage(Bitmap::of(imageOver({0, 0, 12, 9}, [&](int x, int y) {
            return x + y == 5 || (x + y < cut && random.upTo(9) > 0) ? 0xFF000000 : 0;
        })));
    };
    int hits = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const SolidImage a = blob();
        const SolidImage b = blob();
        const int dx = random.upTo(20) - 10;
        const int dy = random.upTo(14) - 7;
        double gap = 99;
        int thickness = 0;
        const auto isBoth = [&](int x, int y) { return a.pixels().test(x, y) && b.pixels().test(x - dx, y - dy); };
        forEachPixel(a.pixels().area(), [&](int x, int y) {
            while (maskWhere({x, y, x + thickness + 1, y + thickness + 1}, isBoth).count() ==
                   std::int64_t{thickness + 1} * (thickness + 1)) {
                ++thickness;
            }
            forEachPixel(b.pixels().area(), [&](int u, int v) {
                const double apart =
                    std::hypot(std::max(0, std::abs(u + dx - x) - 1), std::max(0, std::abs(v + dy - y) - 1));
                gap = a.pixels().test(x, y) && b.pixels().test(u, v) ? std::min(gap, apart) : gap;
            });
        });
        QCOMPARE(a.overlaps(b, dx, dy), thickness > 0);
        QCOMPARE(thickness > 0 ? a.overlapThickness(b, dx, dy) : a.gapTo(b, dx, dy), thickness > 0 ? thickness : gap);
        hits += thickness > 0 ? 1 : 0;
    }
    QVERIFY(hits > 20 && hits < 180);
}

void RecordingTest::aLogThatAnswersLateIsToldSo()
{
    const Pair pair = Pair::of(rectNode(45, 0, 20, 20), rectNode(0, 0, 20, 20));
    const auto causeOf = [&](const std::function<bool(int)>& answerAt) {
        GameLog log;
        for (std::size_t step = 0; step < 12; ++step) {
            log.frames.push_back(static_cast<std::int64_t>(step));
            log.tracks[pair.b].push_back(step);
            log.poses.push_back({step, pair.b, {.position = {10.0 * static_cast<double>(step), 0}}});
            log.decisions.push_back({step, {pair.a, pair.b}, answerAt(static_cast<int>(step) * 10), 2});
        }
        const RecordingAudit audit = *auditOf(LogRecording(pair.scene, log, "game.jsonl"));
        return audit.findings.size() == 1 ? idOf(audit.findings[0].cause) : std::to_string(audit.findings.size());
    };
    QCOMPARE(causeOf([](int x) { return x > 25 && x < 65; }), "0");
    QCOMPARE(causeOf([](int x) { return x > 35 && x < 75; }), "late-signal");
    // Too small a shape also starts late, but it ends early.
    QCOMPARE(causeOf([](int x) { return x > 35 && x < 55; }), "unexplained");
}

const bool recordingTestAdded = addSuite<RecordingTest>("recording");

} // namespace hitscope::testing

#include "recording_test.moc"
