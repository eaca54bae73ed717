#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace hitscope::testing {

class EngineBodiesTest : public QObject {
    Q_OBJECT

private slots:
    void godotsSetUpReachesTheJsonAndTheReport();
    void phaserAnswersInSetSizeAndSetOffset();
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

const bool engineBodiesTestAdded = addSuite<EngineBodiesTest>("engine_bodies");

} // namespace hitscope::testing

#include "engine_bodies_test.moc"
