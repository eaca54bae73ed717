#include "tests/support/godot_peer.h"
#include "tests/support/recorded_game.h"

namespace hitscope::testing {

/// Records the game in tests/data/games/godot: in real Godot where there is one, and from what that once sent.
class RecordGodotTest : public QObject {
    Q_OBJECT

    static ProgramRun record(const RecordedGame& game, int frames)
    {
        return game.hitscope({"record", "--frames", QString::number(frames), "--", findGodot(), "--headless",
                              "--fixed-fps", "60", "--path", "."});
    }
    static void verifyItsFourFaults(const RecordedGame& game);

private slots:
    void findsEachFaultInWhatGodotOnceSent();
    void findsEachFaultLiveAndTheRemediesEndThem();
    void aHandlerThatSomethingCouldSetOffIsOnlyANote();
    void refusesWhatCannotBeRecorded();
};

namespace {

/// Stands in for Godot. It sends what Godot 4.6.3 sent for this game, as if the project lay in the working folder.
ProgramRun recordFrozenGodot(const RecordedGame& game)
{
    game.write("sent", readBytes(sourcePath("tests/data/godot-probe.bin")));
    QDir(game.folder()).mkpath(".godot/imported");
    return game.hitscope({"record", "--engine", "godot", "--", "sh", "-c", "cat sent >> \"$HITSCOPE_PROBE_PIPE\""});
}

} // namespace

void RecordGodotTest::verifyItsFourFaults(const RecordedGame& game)
{
    const auto place = [&](const QString& file, const QByteArray& words, const QString& cause) {
        return file + ":" + QString::number(game.lineWith(file, words)) + " " + cause;
    };
    QStringList expected{place("stations.tscn", R"(type="CollisionShape2D" parent="Hero")", "sticks-out"),
                         place("stations.tscn", R"(type="CollisionShape2D" parent="Spike")", "shifted"),
                         place("stations.gd", "func _on_shot_area_entered", "tunnelling"),
                         place("stations.gd", "func _on_coin_body_entered", "filtered-out")};
    expected.sort();
    const ProgramRun audit = game.audit();
    QVERIFY2(placesOfFindings(audit) == expected, audit.out);
    QCOMPARE(audit["engine"], "godot");
    QCOMPARE(audit["frames"], 120);
    QCOMPARE(audit["unjudged"], 0);
    // The picture is 48 px high, and its art ends at 40.
    QVERIFY(std::abs(findingWithCause(audit, "sticks-out")["worst"].toDouble() - 8) < 0.2);
    QCOMPARE(findingWithCause(audit, "sticks-out")["remedy"]["code"],
             "$Hero/Shape.shape.size = Vector2(20, 36)\n$Hero/Shape.position = Vector2(0, -2)");
    QVERIFY(findingWithCause(audit, "filtered-out")["text"].toString().contains("player"));
}

void RecordGodotTest::findsEachFaultInWhatGodotOnceSent()
{
    const RecordedGame game("godot");
    const ProgramRun recorded = recordFrozenGodot(game);
    QVERIFY2(recorded.status == 0, recorded.errors.c_str());
    verifyItsFourFaults(game);

    const QString frame = QString::number(findingWithCause(game.audit(), "sticks-out")["frame"].toInt());
    QCOMPARE(game.hitscope({"audit", "run.hitrec", "--frame", frame, "-o", "frame.hitscope"}).status, 0);
    QVERIFY(game.read("frame.hitscope").contains(R"("kind": "character")"));
}

void RecordGodotTest::findsEachFaultLiveAndTheRemediesEndThem()
{
    SKIP_WITHOUT_GODOT();
    const RecordedGame game("godot", godotVariables());
    const ProgramRun faulty = record(game, 120);
    QVERIFY2(faulty.status == 0 && faulty.errors.find("ERROR") == std::string::npos, faulty.errors.c_str());
    QVERIFY(!faulty.out.contains("coin") && !faulty.out.contains("plank") && faulty.out.contains("crate"));
    QCOMPARE(QDir(game.folder()).entryList({".godot", "*.import", "*.uid", "*.cfg"}, QDir::AllEntries | QDir::Hidden),
             QStringList());
    verifyItsFourFaults(game);

    QByteArray pasted = "func _ready() -> void:\n";
    for (const QJsonValue& finding : findingsOf(game.audit())) {
        pasted += "\t" + finding["remedy"]["code"].toString().toUtf8().replace("\n", "\n\t") + "\n";
    }
    // That line is meant for a script of Coin, which has none.
    pasted.replace("\tset_collision_mask", "\t$Coin.set_collision_mask");
    game.write("stations.gd", game.read("stations.gd").replace("func _ready() -> void:\n", pasted));
    const ProgramRun mended = record(game, 1200);
    QVERIFY2(mended.out.contains("coin") && mended.out.contains("plank"), pasted + mended.errors.c_str());
    QVERIFY2(game.audit().status == 0, game.audit().out);
}

void RecordGodotTest::aHandlerThatSomethingCouldSetOffIsOnlyANote()
{
    const RecordedGame game("godot");
    game.write("ghost.tscn",
               "[gd_scene format=3]\n\n[node name=\"Ghost\" type=\"CharacterBody2D\"]\ncollision_layer = 4\n");
    game.write("laser.gd", "extends Node\n\n# move_and_collide(\nfunc fire():\n\tspace.intersect_ray(query)\n");
    QCOMPARE(recordFrozenGodot(game).status, 0);
    const ProgramRun audit = game.audit();
    QVERIFY2(findingWithCause(audit, "filtered-out").isNull(), audit.out);
    QVERIFY(QJsonDocument(audit["notes"].toArray()).toJson().contains("filtered-out"));
    QCOMPARE(audit["blindSpots"].toArray().size(), 1);
    QVERIFY(audit["blindSpots"][0].toString().endsWith("laser.gd:5."));
}

void RecordGodotTest::refusesWhatCannotBeRecorded()
{
    const RecordedGame game("godot");
    const auto errorOf = [&](const QStringList& command) {
        return game.hitscope(QStringList{"record", "--"} + command).errors;
    };
    VERIFY_CONTAINS(errorOf({"godot", "--path", "nowhere"}), "nowhere: there is no project.godot");
    VERIFY_CONTAINS(errorOf({"godot", "-s", "own.gd"}), "only one script");
    VERIFY_CONTAINS(errorOf({"godot", "project.godot"}), "opens the editor");
    game.write("project.godot", "config_version=4\n");
    VERIFY_CONTAINS(errorOf({"godot", "--path", "."}), "Godot 3");
}

const bool recordGodotTestAdded = addSuite<RecordGodotTest>("record_godot");

} // namespace hitscope::testing

#include "record_godot_test.moc"
