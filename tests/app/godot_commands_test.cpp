#include "tests/support/godot_game.h"
#include "tests/support/program.h"

namespace hitscope::testing {

class GodotCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void aProjectsFaultIsListedOnceWithItsProperties();
    void aShapeThatSticksOutGetsItsSize();
    void whatIsUsuallyMeantIsNoFinding();
    void anUnreadableSceneDoesNotStopTheAudit();
    void aFitAcrossFramesIsWrittenBack();
};

namespace {

QJsonArray findingsInFile(const QJsonObject& audit, const QString& file)
{
    QJsonArray found;
    for (const auto& finding : audit["findings"].toArray()) {
        if (finding.toObject()["source"].toObject()["file"] == file) {
            found.append(finding);
        }
    }
    return found;
}

} // namespace

void GodotCommandsTest::aProjectsFaultIsListedOnceWithItsProperties()
{
    const GodotGame game;
    QCOMPARE(findingsInFile(runHitscopeForJson("audit .", game.folder()), "mob.tscn").size(), 0);
    game.replace("mob.tscn", "rotation = 1.5708", "position = Vector2(14, 0)\nrotation = 1.5708");
    const QJsonObject audit = runHitscopeForJson("audit .", game.folder());
    QCOMPARE(audit["status"], 1);
    QCOMPARE(audit["scenes"], 4);
    const QJsonArray findings = findingsInFile(audit, "mob.tscn");
    QCOMPARE(findings.size(), 1);
    QCOMPARE(findings[0]["cause"], "shifted");
    QCOMPARE(findings[0]["a"], "Mob");
    QCOMPARE(findings[0]["source"]["line"], 42);
    QCOMPARE(findings[0]["remedy"]["code"], "; Shape, at line 42 of res://mob.tscn\nposition = Vector2(0, 0)\n");

    game.replace("mob.tscn", "collision_mask = 5", "metadata/hitscope_intended = \"shifted\"");
    QCOMPARE(findingsInFile(runHitscopeForJson("audit project.godot", game.folder()), "mob.tscn").size(), 0);
}

void GodotCommandsTest::aShapeThatSticksOutGetsItsSize()
{
    const GodotGame game;
    game.replace("level.tscn", "size = Vector2(30, 14)", "size = Vector2(30, 34)");
    const QJsonArray findings = findingsInFile(runHitscopeForJson("audit level.tscn", game.folder()), "level.tscn");
    QCOMPARE(findings.size(), 1);
    VERIFY_CONTAINS(findings[0]["remedy"]["text"].toString().toStdString(),
                    "In Godot, set size = Vector2(30, 14) on RectangleShape2D.");
}

void GodotCommandsTest::whatIsUsuallyMeantIsNoFinding()
{
    const GodotGame game;
    const auto findingsOfWall = [&] {
        return findingsInFile(runHitscopeForJson("audit level.tscn", game.folder()), "level.tscn").size();
    };
    game.replace("level.tscn", "size = Vector2(30, 14)", "size = Vector2(60, 44)");
    QCOMPARE(findingsOfWall(), 1);
    game.replace("level.tscn", R"("Wall" type="StaticBody2D")", R"("Wall" type="Area2D")");
    QCOMPARE(findingsOfWall(), 0);
    game.replace("level.tscn", "size = Vector2(60, 44)", "size = Vector2(0, 0)");
    QCOMPARE(findingsOfWall(), 1);
    game.replace("level.tscn", "scale = Vector2(1.2, 1.2)", "collision_layer = 0\ncollision_mask = 0");
    QCOMPARE(findingsOfWall(), 0);
}

void GodotCommandsTest::anUnreadableSceneDoesNotStopTheAudit()
{
    const GodotGame game;
    writeBytes(game.path("parts/broken.tscn"), "[gd_scene format=3]\n\n[node name=\"A\"");
    QDir(game.folder()).mkdir("addons");
    writeBytes(game.path("addons/foreign.tscn"), "nonsense");
    const QJsonObject audit = runHitscopeForJson("audit . --junit audit.xml", game.folder());
    QCOMPARE(audit["status"], 2);
    QCOMPARE(audit["scenes"], 4);
    QCOMPARE(audit["errors"].toArray().size(), 1);
    VERIFY_CONTAINS(game.text("audit.xml").toStdString(), "parts/broken.tscn: line 3: this section has no closing");
}

void GodotCommandsTest::aFitAcrossFramesIsWrittenBack()
{
    const GodotGame game;
    const QByteArray original = game.text("mob.tscn");
    const QJsonObject fit =
        runHitscopeForJson("fit mob.tscn Mob --as box --across sprite -o fitted.hitscope", game.folder());
    QCOMPARE(fit["frames"][0]["frame"], "duck 0");
    VERIFY_CONTAINS(runHitscope("writeback fitted.hitscope --dry-run", game.folder()).out.toStdString(),
                    "+size = Vector2(21, 45)\n");
    QCOMPARE(game.text("mob.tscn"), original);
    QCOMPARE(runHitscope("writeback fitted.hitscope", game.folder()).status, 0);
    // The frames span 60 by 28 pixels at a scale of 0.75, and the shape's node is rotated.
    VERIFY_CONTAINS(game.text("mob.tscn").toStdString(), "size = Vector2(21, 45)\n");
    QCOMPARE(game.text("mob.tscn.bak"), original);
}

const bool godotCommandsTestAdded = addSuite<GodotCommandsTest>("godot_commands");

} // namespace hitscope::testing

#include "godot_commands_test.moc"
