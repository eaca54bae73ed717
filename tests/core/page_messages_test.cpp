#include "core/analysis/recorded/recording_audit.h"
#include "core/io/probe/phaser/phaser_stream.h"
#include "core/io/recording/recording_file.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace hitscope::testing {

/// What a page sends, and the source lines behind it, without a browser.
class PageMessagesTest : public QObject {
    Q_OBJECT

private slots:
    void aBodyThatSticksOutIsFoundAtItsSourceLine();
    void aBadMessageStopsTheRecordingAndKeepsItsFrames_data();
    void aBadMessageStopsTheRecordingAndKeepsItsFrames();
    void aSourceMapLeadsToItsSources();
    void theSubjectOfAStatementIsTheGamesOwnName_data();
    void theSubjectOfAStatementIsTheGamesOwnName();
};

namespace {

/// Records the messages of tests/data/page, and then `last`. That file's own last line is the script's source map.
std::shared_ptr<const Recording> recordingOfPage(const QString& path, const QByteArray& last)
{
    QList<QByteArray> lines = readBytes(sourcePath("tests/data/page/messages.jsonl")).split('\n');
    const QByteArray map = std::exchange(lines.back(), last);
    PhaserStream stream(path, 100, [&](const QString& address, int) {
        return probe::PageScript{"a()\nb()", 0, address, map};
    });
    std::ranges::for_each(lines, [&](const QByteArray& line) { stream.take(line); });
    stream.finish();
    return *openRecording(path);
}

} // namespace

void PageMessagesTest::aBodyThatSticksOutIsFoundAtItsSourceLine()
{
    const QTemporaryDir folder;
    const auto recording = recordingOfPage(folder.filePath("run.hitrec"), "{}");
    RecordingAuditor auditor;
    QVERIFY(auditor.advance(*recording));
    const RecordingAudit audit = auditor.result(*recording);
    QCOMPARE(audit.findings.size(), 1);
    // The art fills columns 4 to 11 of a picture that is 16 px wide.
    QCOMPARE(audit.findings[0].tally.worst.error, 4);
    QCOMPARE(audit.findings[0].site.place(), "src/level.ts:1");
    QCOMPARE(audit.findings[0].remedy->code, "hero.body.setSize(8, 16).setOffset(4, 0);");
}

void PageMessagesTest::aBadMessageStopsTheRecordingAndKeepsItsFrames_data()
{
    QTest::addColumn<QByteArray>("message");
    QTest::addColumn<QString>("cause");
    QTest::newRow("no JSON") << QByteArray("{]") << "";
    QTest::newRow("an unknown look") << QByteArray(R"({"facts":[{"thing":9}],"looks":[9,77]})") << "cannot be read";
    QTest::newRow("an unknown site") << QByteArray(R"({"hits":[77,1,0,0,2,0,0]})") << "cannot be read";
    QTest::newRow("no PNG") << QByteArray(R"({"facts":[{"texture":0,"png":"AAAA"}]})") << "cannot be read";
    QTest::newRow("a tile of no kind") << QByteArray(R"({"facts":[{"tilesOf":3,"cells":[5,0,0]}]})")
                                       << "cannot be read";
    QTest::newRow("too long") << QByteArray(PhaserStream::mostBytesInAMessage + 1, ' ') << "more than 32 MiB";
    QTest::newRow("control codes") << QByteArray(R"({"fault":"a\u001b[2J\nend"})") << "failed: a [2J end.";
}

void PageMessagesTest::aBadMessageStopsTheRecordingAndKeepsItsFrames()
{
    QFETCH(QByteArray, message);
    QFETCH(QString, cause);
    const QTemporaryDir folder;
    const auto recording = recordingOfPage(folder.filePath("run.hitrec"), message);
    QCOMPARE(recording->frameCount(), 3);
    QCOMPARE(recording->about().blindSpots.size(), 1);
    VERIFY_CONTAINS(recording->about().blindSpots[0], "stopped early");
    VERIFY_CONTAINS(recording->about().blindSpots[0], cause);
}

void PageMessagesTest::aSourceMapLeadsToItsSources()
{
    // From column 0 of line 0 the steps are: nothing; 16 columns, a source and 2 lines on; and then a line back.
    const QByteArray inner = R"({"sourceRoot":"../src","sources":["a.js","b.js"],"mappings":"AAAA,gBCEA;EADA,E"})";
    const auto map = probe::SourceMap::parse(R"({"sections":[{"offset":{"line":10,"column":0},"map":)" + inner + "}]}",
                                             QUrl("http://localhost/out/game.js.map"));
    const auto placeOf = [&](int line, int column) {
        const auto origin = map->originOf(line, column);
        return origin ? origin->source->address.path() + ":" + QString::number(origin->line) : QString();
    };
    QCOMPARE(placeOf(9, 0), "");
    QCOMPARE(placeOf(10, 15), "/src/a.js:0");
    QCOMPARE(placeOf(10, 16), "/src/b.js:2");
    QCOMPARE(placeOf(11, 1), "");
    QCOMPARE(placeOf(11, 3), "/src/b.js:1");
    QCOMPARE(placeOf(11, 4), "");
    QVERIFY(!probe::SourceMap::parse(R"({"sources":[],"mappings":"g"})", {}));
    QVERIFY(!probe::SourceMap::parse("<!doctype html>", {}));
}

void PageMessagesTest::theSubjectOfAStatementIsTheGamesOwnName_data()
{
    QTest::addColumn<QString>("statement");
    QTest::addColumn<QString>("subject");
    for (const auto& [statement, subject] : std::initializer_list<std::pair<const char*, const char*>>{
             {"this.player = this.physics.add.sprite(1, 2, 'dude');", "this.player"},
             {"const bat: Phaser.Physics.Arcade.Sprite = scene.physics.add.sprite(x, y, 'bat')", "bat"},
             {"scene.physics.add.existing(this, true);", "this"},
             {"this.hero.body.setSize(18, 24);", "this.hero"},
             {"if (ducks) hero.setOffset(7, 8);", "hero"},
             {"platforms.create(400, 568, 'ground').setScale(2);", "platforms.getLast(true)"},
             {"stars = this.physics.add.group({", "for (const child of stars.getChildren()) child"},
             {"if (a === b) make()", ""}}) {
        QTest::newRow(statement) << statement << subject;
    }
}

void PageMessagesTest::theSubjectOfAStatementIsTheGamesOwnName()
{
    QFETCH(QString, statement);
    QFETCH(QString, subject);
    QCOMPARE(probe::subjectOfStatement(statement), subject);
}

const bool pageMessagesTestAdded = addSuite<PageMessagesTest>("page_messages");

} // namespace hitscope::testing

#include "page_messages_test.moc"
