#include "tests/support/program.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

namespace hitscope::testing {

class CommandLineTest : public QObject {
    Q_OBJECT

    [[nodiscard]] ProgramRun run(const QString& line) const { return runHitscope(line, m_folder.path()); }

    QTemporaryDir m_folder;

private slots:
    void initTestCase();
    void test();
    void pointAndBounds();
    void render();
    void renderForSlides();
    void badUsageExitsWith2();
    void helpAndVersion();
};

void CommandLineTest::initTestCase()
{
    writeBytes(m_folder.filePath("s"), R"({"hitscope": 1, "nodes": [
        {"name": "disc", "type": "ellipse", "width": 20, "height": 20, "x": -20, "y": -20, "colour": 1},
        {"name": "g", "type": "group", "x": -4, "children": [{"name": "box", "type": "rect", "width": 10, "height": 10, "y": -1, "x": 3, "stroke": "#fff", "strokeWidth": 2}]}]})");
}

void CommandLineTest::test()
{
    const ProgramRun outcome =
        run("test s disc g/box --json --method bounds --method grid --method blend --precision 1");
    QCOMPARE(outcome.status, 0);
    QCOMPARE(outcome["b"], "g/box");
    QCOMPARE(outcome["results"][0]["rect"], (QJsonArray{-2, -2, 2, 2}));
    QCOMPARE(outcome["results"][1]["work"]["count"], 4);
    QCOMPARE(outcome["results"][2]["hit"], false);
    VERIFY_CONTAINS(outcome.errors, outcome["warnings"][0].toString("no warning"));
    QCOMPARE(run("test s disc g --json --method blend --no-pixels")["results"][0]["hit"], true);
    QVERIFY(run("test s disc g").out.contains("2 × 2 px at (-2, -2)"));
    writeBytes(m_folder.filePath("mine"),
               readBytes(m_folder.filePath("s")).chopped(1) + R"(, "focus": {"engine": "flixel"}})");
    QCOMPARE(run("test mine disc g --json")["results"][0]["method"], "flixel");
}

void CommandLineTest::pointAndBounds()
{
    QCOMPARE(run("point s disc -1 -1 --json")["hit"], true);
    QCOMPARE(run("point s disc -1 -1 --shape --json")["hit"], false);
    QCOMPARE(run("point s g/box -.5 2 --json")["steps"][2]["point"], (QJsonArray{0.5, 3}));
    QVERIFY(run("bounds s g/box --json").out.startsWith(R"({"node":"g/box","rect":[-2,-2,12,12],"space":"",)"));
    QCOMPARE(run("bounds s g/box --json")["rect"], (QJsonArray{-2, -2, 12, 12}));
    QCOMPARE(run("bounds s g/box --space g --no-strokes --json")["rect"], (QJsonArray{3, -1, 10, 10}));
}

void CommandLineTest::render()
{
    QCOMPARE(run("render s --solid --node disc -o solid.png --rect -20,-20,20,10 --scale 2").status, 0);
    const QImage solid(m_folder.filePath("solid.png"));
    QCOMPARE(solid.size(), QSize(40, 20));
    for (int i = 0; i < 800; ++i) {
        const QPoint pixel(i % 40, i / 40);
        QCOMPARE(solid.pixelColor(pixel),
                 QColor(std::hypot(pixel.x() - 19.5, pixel.y() - 19.5) < 20 ? Qt::white : Qt::black));
    }
    QCOMPARE(run("render s --pair disc disc --overlay blend -o pair.png --rect -20,-20,20,20 --scale 8").status, 0);
    const QColor both = QImage(m_folder.filePath("pair.png")).pixelColor(80, 100);
    QVERIFY(both.red() < 60 && both.green() > 220 && both.blue() > 220);
}

void CommandLineTest::renderForSlides()
{
    const auto drawn = [&](const QString& flags) {
        const ProgramRun outcome = run("render s --pair disc g -o slide.png --json " + flags);
        const QImage image(m_folder.filePath("slide.png"));
        return image.size() == QSize(outcome["width"].toInt(), outcome["height"].toInt()) ? image : QImage();
    };
    const QString corner = "--overlay blend --rect -4,-4,8,8 --scale 50 --background ";
    const QImage plain = drawn(corner + "#102030");
    QCOMPARE(plain.size(), QSize(400, 400));
    QCOMPARE(plain.pixelColor(350, 20), QColor(0x10, 0x20, 0x30));
    QCOMPARE(plain.pixelColor(150, 150), QColor(Qt::black));
    QCOMPARE(drawn(corner + "none").pixelColor(350, 20).alpha(), 0);
    const QImage captioned = drawn(corner + "#102030 --caption");
    QVERIFY(captioned.height() > 430);
    QCOMPARE(captioned.copy(plain.rect()).convertToFormat(plain.format()), plain);

    QCOMPARE(drawn("--layout side-by-side --caption --crop --size 1280,720").size(), QSize(1280, 720));
    QStringList tiles;
    for (const auto& tile :
         run("render s --pair disc g -o slide.png --json --layout side-by-side")["tiles"].toArray()) {
        tiles.append(tile.toObject()["title"].toString() + " " + tile.toObject()["verdict"].toString());
    }
    QCOMPARE(tiles, (QStringList{"Bounding boxes false-positive", "Sample grid true-miss", "Difference blend true-miss",
                                 "Intersection rect true-miss"}));
}

void CommandLineTest::badUsageExitsWith2()
{
    const std::map<QString, const char*> cases{
        {"test s disc g --precision 0", "--precision: precision must be"},
        {"test s disc g --set grid.precision=nan", "precision must be"},
        {"test s disc g --set grid.size=1", "no option \"size\""},
        {"test s disc g --method x", "no test with the id \"x\""},
        {"test s disc box", "did you mean \"g/box\""},
        {"test s disc", "B is missing"},
        {"test gone a b", "gone: there is no such file"},
        {"test s disc g --jsn", "did you mean --json"},
        {"test s disc g --set", "Missing value after '--set'"},
        {"test s disc g --no-pixels=0", "--no-pixels: it takes no value"},
        {"render s --pair g --scale 2", "--pair: two values must follow it"},
        {"point s g inf 0", "X: expected a finite"},
        {"render s -o ./s", "one of the input files"},
        {"test s disc g --circles 0", "circles must be"},
        {"render s", "--output is missing"},
        {"render s -o x.png --background blu", "--background: \"blu\" is no colour"},
        {"render s -o x.png --layout tiles", "one-view or side-by-side"},
        {"render s -o x.png --size 99999,99999", "the limit is"},
        {"render s -o no/x.png", "cannot be written"},
        {"render s -o x.png --scale 1e5", "the limit is"},
        {"tset s a b", "no such file or subcommand"},
        {"s", "no display"}};
    for (const auto& [line, message] : cases) {
        const ProgramRun outcome = run(line);
        VERIFY_CONTAINS(outcome.errors, message);
        QCOMPARE(outcome.status, 2);
    }
}

void CommandLineTest::helpAndVersion()
{
    QVERIFY(run("--help").out.contains("render FILE"));
    QVERIFY(run("test --help").out.contains("--precision N"));
    QVERIFY(run("--help").out.contains(
        "FILE is a scene, image, atlas, PhysicsEditor file, SVG, Tiled map or Godot scene."));
    QVERIFY(run("--man-page").out.contains("*.tmx, *.tmj"));
    QVERIFY(run("--version").out.startsWith("hitscope 0."));
}

const bool commandLineTestAdded = addSuite<CommandLineTest>("command_line");

} // namespace hitscope::testing

#include "command_line_test.moc"
