#include "core/analysis/method_table.h"
#include "core/analysis/remedy/remedy.h"
#include "core/scene/collider.h"
#include "tests/support/godot_peer.h"
#include "tests/support/program.h"
#include "tests/support/scenes.h"

// `godot` and `phaser-arcade`, and the code of their remedies, beside the real engines.
namespace hitscope::testing {
namespace {

/// "godot", or the name of a Phaser package in build/peers.
bool isPeerInstalled(const QString& peer)
{
    return peer == "godot" ? !findGodot().isEmpty()
                           : !QStandardPaths::findExecutable("node").isEmpty() &&
                                 QFile::exists(sourcePath("build/peers/node_modules/" + peer));
}

const Method& methodOfPeer(const QString& peer)
{
    return **findMethod(peer == "godot" ? "godot" : "phaser-arcade");
}

QJsonArray casesFromPeer(const QString& peer, const QStringList& task, const QJsonArray& questions = {})
{
    const QTemporaryDir folder;
    writeBytes(folder.filePath("cases.json"), QJsonDocument(questions).toJson());
    writeBytes(folder.filePath("project.godot"), {});
    const QString out = folder.filePath("out.json");
    const QStringList godot{"--headless",
                            "--fixed-fps",
                            "60",
                            "--quit-after",
                            "500",
                            "-s",
                            sourcePath("tests/core/godot_verdicts.gd"),
                            "--",
                            out};
    const QStringList node{sourcePath("tests/core/phaser_verdicts.js"), sourcePath("build/peers/node_modules/" + peer),
                           out};
    const ProgramRun run = peer == "godot" ? runProgram(findGodot(), godot + task, folder.path(), godotVariables())
                                           : runProgram("node", node + task, folder.path());
    if (run.status != 0 || run.errors.find("SCRIPT ERROR") != std::string::npos) {
        qWarning("%s", run.errors.c_str());
        return {};
    }
    return QJsonDocument::fromJson(readBytes(out))["cases"].toArray();
}

/// Tile 0 does not collide. Tile 1 does, and has a shape that Arcade Physics ignores.
void addTileLayer(Scene& scene, const QJsonValue& tiles)
{
    const int size = tiles["size"].toInt();
    const auto square = std::get<Bitmap>(bitmapNode(0, 0, size, size, [](int, int) { return 255; }).content);
    const SpriteId tileset = scene.addSprite(
        {.name = "tiles",
         .frames = {{"0", square}, {.name = "1", .bitmap = square, .colliders = {boxCollider({2, 2, 5, 5})}}},
         .tileset = TilesetLink{}});
    const Placement placement{.position = {tiles["x"].toDouble(), tiles["y"].toDouble()},
                              .scale = Point{1, 1} * tiles["scale"].toDouble()};
    const NodeId layer = scene.add(NodeId::Stage, {.name = "a", .placement = placement});
    const QJsonArray rows = tiles["rows"].toArray();
    forEachPixel({0, 0, static_cast<int>(rows[0].toArray().size()), static_cast<int>(rows.size())}, [&](int x, int y) {
        if (const int tile = rows[y][x].toInt(); tile >= 0) {
            scene.add(layer, {.name = std::to_string(x) + "," + std::to_string(y),
                              .content = square,
                              .placement = {.position = {1.0 * x * size, 1.0 * y * size}},
                              .shows = {tileset, static_cast<std::uint32_t>(tile)}});
        }
    });
}

Pair pairOfCase(const QJsonValue& given)
{
    const QByteArray list = QJsonDocument(given["nodes"].toArray()).toJson(QJsonDocument::Compact);
    Pair pair{sceneOf(list.mid(1, list.size() - 2))};
    if (given["tiles"].isObject()) {
        addTileLayer(pair.scene, given["tiles"]);
    }
    pair.a = at(pair.scene, "a");
    pair.b = at(pair.scene, given["family"] == "containers" ? "container/b" : "b");
    return pair;
}

OptionValues optionsOfCase(const QJsonValue& given)
{
    OptionValues values;
    const QJsonObject options = given["options"].toObject();
    for (const QString& key : options.keys()) {
        values[key.toStdString()] =
            options[key].isBool() ? OptionValue(options[key].toBool()) : options[key].toString().toStdString();
    }
    return values;
}

struct BodyTally {
    int verdicts = 0;
    int hits = 0;
    /// Those that the method gives only once B is moved by a thousandth of a pixel, which 32-bit floats blur.
    int ties = 0;
    int others = 0;

    void add(const Method& method, Pair pair, const OptionValues& values, const QJsonValue& answered)
    {
        for (const QJsonValue answer : answered["answers"].toArray()) {
            const auto agrees = [&](Point nudge) {
                pair.scene.edit(pair.b).placement.position = Point{answer[0].toDouble(), answer[1].toDouble()} + nudge;
                return method.run(pair.query(), values).hit == answer[2].toBool();
            };
            ++verdicts;
            hits += answer[2].toBool() ? 1 : 0;
            if (agrees({})) {
                continue;
            }
            const bool isTie = std::ranges::any_of(Rect{}.grown(0.001).corners(), agrees);
            ++(isTie ? ties : others);
            if (!isTie && others <= 5) {
                qInfo("at %g, %g: %s", answer[0].toDouble(), answer[1].toDouble(),
                      QJsonDocument(answered.toObject()).toJson(QJsonDocument::Compact).right(900).data());
            }
        }
    }
};

/// By family of cases.
std::map<QString, BodyTally> talliesOfCases(const Method& method, const QJsonArray& cases)
{
    std::map<QString, BodyTally> tallies;
    for (const QJsonValue given : cases) {
        tallies[given["family"].toString()].add(method, pairOfCase(given), optionsOfCase(given), given);
    }
    for (const auto& [family, tally] : tallies) {
        qInfo("%s, %s: %d verdicts, %d hits; %d ties, and %d others that differ", method.id.c_str(), qPrintable(family),
              tally.verdicts, tally.hits, tally.ties, tally.others);
    }
    return tallies;
}

void verifyTallies(const std::map<QString, BodyTally>& tallies, std::size_t families)
{
    QCOMPARE(tallies.size(), families);
    for (const auto& [family, tally] : tallies) {
        QVERIFY2(tally.hits > tally.verdicts / 4 && tally.hits < tally.verdicts * 3 / 4, qPrintable(family));
        // Godot's errors at an uneven scale are not all reproduced. docs/methods.md has the figures.
        if (family.startsWith("uneven")) {
            QVERIFY2(tally.ties + tally.others <= tally.verdicts / (family == "uneven" ? 100 : 5), qPrintable(family));
        } else {
            QVERIFY2(tally.ties <= tally.verdicts / 50 && tally.others == 0, qPrintable(family));
        }
    }
}

} // namespace

class RunningBodiesTest : public QObject {
    Q_OBJECT

private slots:
    void keptGodotAnswersAreReproduced();
    void verdictsAtTheEdgeOfContactAgree_data();
    void verdictsAtTheEdgeOfContactAgree();
    void pastedRemediesGiveWhatWasProven_data();
    void pastedRemediesGiveWhatWasProven();
};

void RunningBodiesTest::keptGodotAnswersAreReproduced()
{
    const QJsonDocument kept = QJsonDocument::fromJson(readBytes(sourcePath("tests/data/engines/godot.json")));
    verifyTallies(talliesOfCases(methodOfPeer("godot"), kept["cases"].toArray()), 5);
}

void RunningBodiesTest::verdictsAtTheEdgeOfContactAgree_data()
{
    QTest::addColumn<QString>("peer");
    for (const char* peer : {"godot", "phaser", "phaser4"}) {
        QTest::newRow(peer) << QString(peer);
    }
}

void RunningBodiesTest::verdictsAtTheEdgeOfContactAgree()
{
    QFETCH(QString, peer);
    if (!isPeerInstalled(peer)) {
        QSKIP("This engine is not installed. ./dev test installs Phaser, and HITSCOPE_GODOT names Godot 4.");
    }
    const int approaches = std::max(600, qEnvironmentVariableIntValue("HITSCOPE_POSES")) / 2;
    const QJsonArray cases = casesFromPeer(peer, {"approaches", QString::number(approaches), "2"});
    verifyTallies(talliesOfCases(methodOfPeer(peer), cases), peer == "godot" ? 5 : 3);
}

void RunningBodiesTest::pastedRemediesGiveWhatWasProven_data()
{
    QTest::addColumn<QString>("peer");
    QTest::addColumn<QByteArray>("a");
    QTest::addColumn<QByteArray>("options");
    QTest::addColumn<Point>("b");
    QTest::addColumn<QString>("code");
    const auto add = [](const QString& peer, const char* name, const QByteArray& a, Point b, const char* code,
                        const char* options = "{}") {
        QTest::addRow("%s: %s", qPrintable(peer), name) << peer << a << QByteArray(options) << b << QString(code);
    };
    const QByteArray ball = R"("type": "ellipse", "width": 30, "height": 30, "pivotX": 15, "pivotY": 15, )";
    const QByteArray block = R"("type": "rect", "width": 30, "height": 30, "pivotX": 15, "pivotY": 15, )";
    const QByteArray box = R"("colliders": [{"name": "Hit Box", "type": "rect", "width": 30, "height": 30)";
    const QByteArray pill = R"("type": "path", "d": "M0 10 A10 10 0 0 1 20 10 V40 A10 10 0 0 1 0 40 Z", )";
    add("godot", "a circle", ball + box + "}]", {13, 13}, "circle.radius = ");
    add("godot", "a capsule", pill + R"("rotation": 90, "colliders": [{"type": "rect", "width": 20, "height": 50}])",
        {-2, 19}, "capsule.height = ");
    add("godot", "a polygon", R"("type": "path", "d": "M0 0 H30 L0 30 Z", )" + box + "}]", {22, 22},
        "PackedVector2Array");
    add("godot", "a move", block + box + R"(, "x": 15, "y": 15}])", {20, 20}, R"($"Hit Box".position = Vector2(0, 0))");
    add("godot", "a mask", block + box + R"(, "collidesWith": 1}])", {0, 0}, "set_collision_mask_value(3, true)");
    add("godot", "two switches",
        block + R"("body": {"kind": "area", "monitoring": false}, )" + box + R"(, "visible": false}])", {0, 0},
        R"(set_deferred("monitoring", true))");
    add("godot", "an uneven scale",
        ball + R"("scaleX": 3, "colliders": [{"type": "ellipse", "width": 30, "height": 30}])", {36, 11},
        "$CollisionShape2D.disabled = true");

    // The art leaves 14 px of its frame empty on the right.
    const QByteArray hero =
        R"("type": "path", "d": "M0 0 H16 V30 H0 Z M30 30 h0", "width": 30, "height": 30,
        "pivotX": 15, "pivotY": 15, )";
    const QByteArray heroBox = R"("scaleX": -1, "colliders": [{"type": "rect", "width": 16, "height": 30}])";
    const QByteArray isStatic = R"("body": {"kind": "static"}, )";
    for (const char* peer : {"phaser", "phaser4"}) {
        add(peer, "a circle", ball + R"("scaleX": 2, "scaleY": 2)", {26, 26}, "a.body.setCircle(15, 0, 0);");
        add(peer, "a static circle", ball + isStatic + R"("scaleX": 2, "scaleY": 2)", {26, 26},
            "a.body.setCircle(30, 0, 0).reset();");
        add(peer, "a box", hero + R"("scaleX": 2)", {10, 0}, "a.body.setSize(16, 30).setOffset(0, 0);");
        add(peer, "a static box", hero + isStatic + R"("scaleX": 2)", {10, 0},
            "a.body.setSize(32, 30).setOffset(0, 0).reset();");
        add(peer, "a flip", hero + heroBox, {8, 0}, "a.body.setOffset(a.flipX ? 14 : 0, 0);");
        add(peer, "a negative scale", hero + heroBox, {20, 0}, "a.body.setOffset(a.scaleX < 0 ? 16 : 0, 0);",
            R"({"mirror": "scale"})");
        add(peer, "no refresh", block + isStatic + R"("scaleX": 2)", {20, 0}, "a.refreshBody();",
            R"({"refreshed": false})");
        add(peer, "left behind", block + isStatic + box + R"(, "x": 40}])", {0, 0}, "a.refreshBody();");
        add(peer, "a category", block + box + R"(, "collidesWith": 1}])", {0, 0}, "a.body.addCollidesWith(4);");
        add(peer, "switched off", block + box + R"(, "visible": false}])", {0, 0}, "this.physics.world.enable(a);");
    }
}

void RunningBodiesTest::pastedRemediesGiveWhatWasProven()
{
    QFETCH(QString, peer);
    QFETCH(QByteArray, a);
    QFETCH(QByteArray, options);
    QFETCH(Point, b);
    QFETCH(QString, code);
    QJsonObject question =
        QJsonDocument::fromJson(R"({"options": )" + options + R"(, "nodes": [{"name": "a", )" + a + R"(},
        {"name": "b", "type": "rect", "width": 8, "height": 8, "body": {"kind": "character"},
         "colliders": [{"type": "rect", "width": 8, "height": 8, "layer": 4}]}]})")
            .object();
    Pair pair = pairOfCase(question);
    pair.scene.edit(pair.b).placement.position = b;
    const Method& method = methodOfPeer(peer);
    OptionValues values = optionsOfCase(question);
    const Inspection inspection = inspect({.scene = pair.scene,
                                           .pair = {pair.a, pair.b},
                                           .settings = {{method.id, values}},
                                           .methods = {&method},
                                           .explained = {&method}});
    QVERIFY(needsRemedy(inspection.runs[0]));
    const Remedies remedies = findRemedies(inspection, inspection.runs[0]);
    QVERIFY2(!remedies.offered.empty(), remedies.whyNone.c_str());
    const auto remedy = std::ranges::find_if(
        remedies.offered, [&](const Remedy& one) { return QString::fromStdString(one.code).contains(code); });
    QVERIFY2(remedy != remedies.offered.end(), (remedies.offered.back().text + remedies.offered.back().code).c_str());
    if (!isPeerInstalled(peer)) {
        QSKIP("This engine is not installed, so the code was not run.");
    }

    QJsonArray places;
    places.append(QJsonArray{b.x, b.y});
    forEachPixel({-9, -7, 9, 7}, [&](int x, int y) { places.append(QJsonArray{x * 6.3 + 0.17, y * 5.1 + 0.23}); });
    question["answers"] = places;
    question["code"] = QString::fromStdString(remedy->code);
    const QJsonValue answered = casesFromPeer(peer, {"ask", "cases.json"}, {question}).at(0);
    QCOMPARE(answered["answers"][0][2].toBool(), inspection.reference->hit);
    if (remedy->edit) {
        remedy->edit(pair.scene);
    }
    std::ranges::for_each(remedy->options, [&](const auto& option) { values[option.first] = option.second; });
    BodyTally tally;
    tally.add(method, pair, values, answered);
    QCOMPARE(tally.verdicts, places.size());
    QVERIFY(tally.hits > 10);
    QCOMPARE(tally.others, 0);
}

const bool runningBodiesTestAdded = addSuite<RunningBodiesTest>("running_bodies");

} // namespace hitscope::testing

#include "running_bodies_test.moc"
