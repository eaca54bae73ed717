#include "tests/support/recorded_game.h"

#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

namespace hitscope::testing {
namespace {

QString installedPeer(const QString& path)
{
    return sourcePath("build/peers/node_modules/" + path);
}

/// The game in tests/data/games/phaser, served on the loopback address.
class ServedGame : public RecordedGame {
public:
    explicit ServedGame(const QString& package = "phaser") : RecordedGame("phaser")
    {
        QFile::link(installedPeer(package + "/dist/phaser.js"), folder() + "/phaser.js");
        m_address = serve(m_server);
    }
    ServedGame(const ServedGame&) = delete;
    ServedGame& operator=(const ServedGame&) = delete;
    ~ServedGame()
    {
        m_server.kill();
        m_server.waitForFinished();
    }

    /// The address of a new server of the game's folder.
    QString serve(QProcess& server) const
    {
        server.setStandardErrorFile(QProcess::nullDevice());
        server.start("/usr/bin/python3",
                     {"-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", folder(), "0"});
        server.waitForReadyRead();
        return QRegularExpression(R"(http://[\d.:]+/)").match(server.readAll()).captured();
    }

    [[nodiscard]] ProgramRun record(const QString& page, int frames = 120) const
    {
        // Chromium's sandbox does not start for the root user, as whom containers run.
        return hitscope({"record", "--frames", QString::number(frames), "--", "chromium", "--headless", "--no-sandbox",
                         "--disable-gpu", page.startsWith("http") ? page : m_address + page});
    }

    /// "stations.js:12 cause" for each line whose comment is one of these causes.
    [[nodiscard]] QStringList markedPlaces() const
    {
        static const QRegularExpression mark("; // ([a-z-]+)$");
        QStringList places;
        int number = 0;
        for (const QString& line : QString::fromUtf8(read("stations.js")).split('\n')) {
            ++number;
            if (const auto found = mark.match(line); found.hasMatch()) {
                places.append(QStringLiteral("stations.js:%1 %2").arg(number).arg(found.captured(1)));
            }
        }
        places.sort();
        return places;
    }

    /// Its page runs `script` in place of the stations.
    void writePage(const QString& name, const QByteArray& script) const
    {
        write(name, "<script src=\"phaser.js\"></script><script src=\"kit.js\"></script>\n<script>\n" + script +
                        "\n</script>");
    }

private:
    QProcess m_server;
    QString m_address;
};

} // namespace

/// Records small games in real Chromium, with Phaser from npm.
class RecordPhaserTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase();
    void findsEachFaultAndThePastedRemediesEndThem_data();
    void findsEachFaultAndThePastedRemediesEndThem();
    void findsFaultsInTiles();
    void namesTheSourceLinesOfAMinifiedBundle();
    void goesOnAfterAReloadAndAChangeOfScene();
    void namesWhatItCannotSee();
    void stopsAtAPageThatSendsNonsense();
};

void RecordPhaserTest::initTestCase()
{
    if (QStandardPaths::findExecutable("chromium").isEmpty() || QStandardPaths::findExecutable("esbuild").isEmpty() ||
        !QFile::exists(installedPeer("phaser4"))) {
        QSKIP("Chromium, esbuild or Phaser is not installed. ./dev test installs them.");
    }
}

void RecordPhaserTest::findsEachFaultAndThePastedRemediesEndThem_data()
{
    QTest::addColumn<QString>("package");
    QTest::newRow("Phaser 3") << "phaser";
    QTest::newRow("Phaser 4") << "phaser4";
}

void RecordPhaserTest::findsEachFaultAndThePastedRemediesEndThem()
{
    QFETCH(QString, package);
    const ServedGame game(package);
    const ProgramRun correct = game.record("");
    QVERIFY2(correct.status == 0 && correct.errors.find("threw") == std::string::npos, correct.errors.c_str());
    ProgramRun audit = game.audit();
    QVERIFY2(audit.status == 0 && audit["decisions"].toInt() > 100 && audit["unjudged"] == 0, audit.out);

    QCOMPARE(game.record("?faulty").status, 0);
    audit = game.audit();
    QVERIFY2(placesOfFindings(audit) == game.markedPlaces(), audit.out);
    QCOMPARE(findingWithCause(audit, "sticks-out")["remedy"]["code"], "hero.body.setSize(18, 24).setOffset(7, 8);");
    QCOMPARE(findingWithCause(audit, "sticks-out")["worst"], 7);
    QCOMPARE(findingWithCause(audit, "shifted")["verdict"], "false-negative");

    QList<QByteArray> lines = game.read("stations.js").split('\n');
    for (const QJsonValue& finding : findingsOf(audit)) {
        // What a container holds is put there a line later.
        const int line = finding["source"]["line"].toInt() - (finding["cause"] == "in-container" ? 0 : 1);
        lines[line] += "\n" + finding["remedy"]["code"].toString().toUtf8();
    }
    game.write("stations.js", lines.join('\n'));
    QCOMPARE(game.record("?faulty").status, 0);
    QVERIFY2(game.audit().status == 0, game.audit().out);
}

void RecordPhaserTest::findsFaultsInTiles()
{
    const ServedGame game;
    QCOMPARE(game.record("?tiles").status, 0);
    const QStringList expected{
        QStringLiteral("stations.js:%1 not-flipped").arg(game.lineWith("stations.js", "// flipped tile")),
        QStringLiteral("stations.js:%1 tunnelling").arg(game.lineWith("stations.js", "// sinks into tiles"))};
    QVERIFY2(placesOfFindings(game.audit()) == expected, game.audit().out);
    // The ledge is 8 px thick, and now lies at the bottom of its cell of 32.
    QCOMPARE(findingWithCause(game.audit(), "not-flipped")["worst"], 24);
}

void RecordPhaserTest::namesTheSourceLinesOfAMinifiedBundle()
{
    const ServedGame game;
    const QByteArray stations = game.read("stations.js");
    game.write("kit.js",
               "import Phaser from './phaser.js'; " + game.read("kit.js") + "export { drawArt, startGame, asks };");
    game.write("stations.js",
               "import Phaser from './phaser.js'; import { drawArt, startGame, asks } from './kit.js'; " + stations);
    game.write("index.html", "<script src=\"out/game.js\"></script>");
    const ProgramRun bundled = runProgram(
        "esbuild", {"stations.js", "--bundle", "--minify", "--sourcemap", "--outfile=out/game.js"}, game.folder());
    QVERIFY2(bundled.status == 0, bundled.errors.c_str());
    QCOMPARE(game.record("?faulty").status, 0);
    QVERIFY2(placesOfFindings(game.audit()) == game.markedPlaces(), game.audit().out);

    QFile::remove(game.folder() + "/out/game.js.map");
    QCOMPARE(game.record("?faulty").status, 0);
    const ProgramRun audit = game.audit();
    QCOMPARE(audit["findings"].toArray().size(), game.markedPlaces().size());
    QVERIFY2(audit["blindSpots"][0].toString().contains("source map of out/game.js cannot be read"), audit.out);
}

void RecordPhaserTest::goesOnAfterAReloadAndAChangeOfScene()
{
    const ServedGame game;
    game.writePage("reload.html", R"(
        const menu = { key: 'menu', create() { drawArt(this); }, update() {
            if (this.game.loop.running || (this.frames = (this.frames ?? 0) + 1) < 10) return;
            if (sessionStorage.again) this.scene.start('level'); else { sessionStorage.again = 1; this.game.step = () => {}; location.reload(); }
        } };
        const level = { key: 'level', create() { this.physics.add.staticImage(50, 50, 'block').setX(90); } };
        startGame([menu, level]);)");
    QCOMPARE(game.record("reload.html", 80).status, 0);
    QCOMPARE(game.audit()["frames"], 80);
    QCOMPARE(placesOfFindings(game.audit()),
             {QStringLiteral("reload.html:%1 not-refreshed").arg(game.lineWith("reload.html", "const level"))});
}

void RecordPhaserTest::namesWhatItCannotSee()
{
    const ServedGame game;
    QProcess otherServer;
    game.write("far.svg",
               R"(<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>)");
    game.writePage("blind.html",
                   "const far = new Image(); far.src = '" + game.serve(otherServer).toUtf8() + R"(far.svg';
        far.onload = () => startGame({ create() { this.textures.addImage('far', far); this.add.image(9, 9, 'far'); } }, { default: 'matter' });)");
    QCOMPARE(game.record("blind.html", 10).status, 0);
    otherServer.kill();
    otherServer.waitForFinished();
    const std::string blindSpots = QJsonDocument(game.audit()["blindSpots"].toArray()).toJson().toStdString();
    VERIFY_CONTAINS(blindSpots, "Matter physics");
    VERIFY_CONTAINS(blindSpots, R"(The texture \"far\" cannot be read, since it comes from another server)");

    game.write("plain.html", "<p>No game.</p>");
    const ProgramRun plain = game.record("plain.html");
    QCOMPARE(plain.status, 2);
    VERIFY_CONTAINS(plain.errors, "No game of Phaser 3 or 4 started on the page");
    VERIFY_CONTAINS(game.hitscope({"record", "--", "chromium"}).errors, "give the game's address");
}

void RecordPhaserTest::stopsAtAPageThatSendsNonsense()
{
    const ServedGame game;
    game.writePage("nonsense.html", R"(
        const plain = JSON.stringify;
        startGame({ update() { if ((this.frames = (this.frames ?? 0) + 1) > 5) JSON.stringify = () => plain({ poses: [1, 2] }); } });)");
    const ProgramRun recorded = game.record("nonsense.html");
    QCOMPARE(recorded.status, 2);
    VERIFY_CONTAINS(recorded.errors, "the probe sent something that cannot be read");
    QVERIFY(game.audit()["frames"].toInt() >= 5);
}

const bool recordPhaserTestAdded = addSuite<RecordPhaserTest>("record_phaser");

} // namespace hitscope::testing

#include "record_phaser_test.moc"
