#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QImage>
#include <QTemporaryDir>

namespace hitscope::testing {

class EngineBodiesTest : public QObject {
    Q_OBJECT

private slots:
    void godotsSetUpReachesTheJsonAndTheReport();
    void phaserAnswersInSetSizeAndSetOffset();
    void aMapsTilesAreWholeCellsBeforeAndAfterImport();
};

void EngineBodiesTest::godotsSetUpReachesTheJsonAndTheReport()
{
    const QTemporaryDir folder;
    QByteArray scene = R"({"hitscope": 2, "layerNames": {"2": "<hero>"}, "nodes": [
        {"name": "Coin", "type": "rect", "width": 20, "height": 20,
         "body": {"kind": "area", "signals": ["area_entered"]},
         "colliders": [{"type": "rect", "width": 20, "height": 20, "collidesWith": 1}]},
        {"name": "Player", "type": "rect", "x": 15, "width": 20, "height": 20, "body": {"kind": "character"},
         "colliders": [{"type": "rect", "width": 20, "height": 20, "layer": 2}]}]})";
    writeBytes(folder.filePath("s.hitscope"), scene);
    const QString pair = " s.hitscope Coin Player --engine godot";
    const QJsonValue missed = runHitscope("test" + pair + " --json", folder.path())["results"][0];
    QCOMPARE(missed["hit"], false);
    QCOMPARE(missed["setup"][0]["id"], "layers");
    QVERIFY(missed["remedy"]["code"].toString().endsWith("set_collision_mask_value(2, true)"));
    QVERIFY(runHitscope("otherwise" + pair + " --game miss", folder.path()).out.contains("layer 2 (\"<hero>\")"));

    writeBytes(folder.filePath("s.hitscope"), scene.replace(R"("collidesWith": 1)", R"("collidesWith": 3)"));
    const QJsonValue seen = runHitscope("test" + pair + " --json", folder.path())["results"][0];
    QCOMPARE(seen["depth"], 5);
    QCOMPARE(seen["setup"][0]["id"], "wrong-signal");
    QCOMPARE(runHitscope("report" + pair + " -o r.html", folder.path()).status, 0);
    QVERIFY(readBytes(folder.filePath("r.html")).contains("body_entered.connect(func(body: Node2D) -&gt; void"));
}

void EngineBodiesTest::phaserAnswersInSetSizeAndSetOffset()
{
    const QTemporaryDir folder;
    writeBytes(folder.filePath("s.hitscope"), R"({"hitscope": 1, "nodes": [
        {"name": "hero", "type": "group", "children": [
            {"type": "rect", "width": 32, "height": 32, "fill": "#00000000"},
            {"type": "rect", "x": 7, "y": 8, "width": 18, "height": 24}]},
        {"name": "spike", "type": "rect", "x": 29, "y": 10, "width": 16, "height": 16}]})");
    const QJsonValue result =
        runHitscope("test s.hitscope hero spike --engine phaser --json", folder.path())["results"][0];
    QCOMPARE(result["method"], "phaser-arcade");
    QCOMPARE(result["remedy"]["code"], "hero.body.setSize(18, 24).setOffset(7, 8);");
    QCOMPARE(result["remedy"]["wrongAfter"], 0);
}

void EngineBodiesTest::aMapsTilesAreWholeCellsBeforeAndAfterImport()
{
    const QTemporaryDir folder;
    QImage sheet(32, 16, QImage::Format_ARGB32);
    sheet.fill(Qt::red);
    sheet.save(folder.filePath("tiles.png"));
    // The first tile has a small shape in a corner, and the second does not collide.
    writeBytes(folder.filePath("m.tmx"),
               R"(<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2">
        <image source="tiles.png" width="32" height="16"/>
        <tile id="0"><objectgroup><object id="1" width="2" height="2"/></objectgroup></tile></tileset>
        <layer name="ground" width="2" height="1"><data encoding="csv">1,2</data></layer>
        <objectgroup name="things"><object id="1" name="left" x="8" y="8" width="4" height="4"/>
        <object id="2" name="right" x="24" y="8" width="4" height="4"/></objectgroup></map>)");
    QCOMPARE(runHitscope("import m.tmx -o m.hitscope", folder.path()).status, 0);
    for (const QString file : {"m.tmx", "m.hitscope"}) {
        const auto hits = [&](const char* thing) {
            const QString line = "test " + file + " ground things/" + thing + " --method phaser-arcade --json";
            return runHitscope(line, folder.path())["results"][0]["hit"];
        };
        QCOMPARE(hits("left"), true);
        QCOMPARE(hits("right"), false);
    }
}

const bool engineBodiesTestAdded = addSuite<EngineBodiesTest>("engine_bodies");

} // namespace hitscope::testing

#include "engine_bodies_test.moc"
