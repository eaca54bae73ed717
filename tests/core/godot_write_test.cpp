#include "core/analysis/colliders/collider_fit.h"
#include "core/io/collider_export.h"
#include "core/io/godot/godot_write.h"
#include "core/io/godot/scene_reload.h"
#include "core/io/open_file.h"
#include "core/io/text/read_failure.h"
#include "core/support/text.h"
#include "tests/support/godot_game.h"
#include "tests/support/godot_peer.h"
#include "tests/support/program.h"
#include "tests/support/scenes.h"

namespace hitscope::testing {

class GodotWriteTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheValuesChange();
    void anyWrittenShapeReadsBack();
    void sharedShapesAreNamed();
    void tilesAndSwitchesAreWritten();
    void aChangedFileIsRefused();
    void whatCannotBeWrittenIsNamed();
    void godotLoadsWhatWasWritten();
    void godotLoadsAnExport();
};

namespace {

Scene godotSceneIn(const GodotGame& game, const QString& name)
{
    return openFile(game.path(name))->contents.scene;
}

/// Gives a body's first shape another outline.
void reshapeBody(Scene& scene, std::string_view body, const Node& shape)
{
    Node& collider = scene.edit(at(scene, body)).colliders.at(0);
    collider.content = shape.content;
    collider.placement = shape.placement;
}

GodotWrite writtenToGodot(const Scene& scene)
{
    GodotWrite prepared = orThrow(prepareGodotWrite(scene));
    orThrow(writeToGodot(prepared, [](const std::string&) {}));
    return prepared;
}

ProgramRun shapesInRealGodot(const GodotGame& game, const QString& scene)
{
    runProgram(findGodot(), {"--headless", "--import"}, game.folder(), godotVariables());
    return runProgram(findGodot(),
                      {"--headless", "-s", sourcePath("tests/data/godot/list_shapes.gd"), "--", "res://" + scene},
                      game.folder(), godotVariables());
}

} // namespace

void GodotWriteTest::onlyTheValuesChange()
{
    for (const QByteArray ending : {"\n", "\r\n"}) {
        const GodotGame game;
        game.replace("mob.tscn", "\n", ending);
        QByteArray expected = game.text("mob.tscn");
        Scene scene = godotSceneIn(game, "mob.tscn");
        QVERIFY(prepareGodotWrite(scene)->files.empty());
        reshapeBody(scene, "Mob", capsuleCollider({0, 1.5}, 9.25, 42, -90));
        const GodotWrite written = writtenToGodot(scene);
        expected.replace("radius = 12.0", "radius = 9.25").replace("height = 40.0", "height = 42.0");
        expected.replace(R"(SubResource("capsule"))",
                         R"(SubResource("capsule"))" + ending + "position = Vector2(0, 1.5)");
        QCOMPARE(game.text("mob.tscn"), expected);
        VERIFY_CONTAINS(
            written.files.at(0).difference,
            "@@ line 30 @@ [sub_resource type=\"CapsuleShape2D\" id=\"capsule\"]\n-radius = 12.0\n+radius = 9.25\n");
        QVERIFY(prepareGodotWrite(scene)->files.empty());
    }
}

void GodotWriteTest::anyWrittenShapeReadsBack()
{
    RandomScenes random(17);
    for (int trial = 0; trial < 60; ++trial) {
        const GodotGame game;
        const std::array shapes{boxCollider({-3, -4, 9, 5}), circleCollider({{2, 1}, 7}),
                                capsuleCollider({1, 2}, 4, 19), segmentCollider({1, 2}, {8, -3}),
                                polygonCollider({{{{0, 0}, {9, 1}, {4, 7}}, true}})};
        Node shape = shapes.at(static_cast<std::size_t>(trial) % shapes.size());
        const Matrix map = Matrix::rotation(trial % 2 == 0 ? 90 * random.upTo(3) : random.between(0, 360)) *
                           Matrix::scaling(random.upTo(1) == 0 ? 2 : -2, 2);
        shape.placement = shape.placement.matching(map * shape.placement.toMatrix());
        const char* body = std::array{"Level/Mob", "Level/Trap", "Level/Wall"}.at(static_cast<std::size_t>(trial) % 3);
        Scene scene = godotSceneIn(game, "level.tscn");
        reshapeBody(scene, body, shape);
        QVERIFY(writtenToGodot(scene).isComplete);
        const Scene reread = godotSceneIn(game, "level.tscn");
        QVERIFY2(tscn::areAlike(reread.node(at(reread, body)).colliders, scene.node(at(scene, body)).colliders),
                 qPrintable(QString::number(trial)));
    }
}

void GodotWriteTest::sharedShapesAreNamed()
{
    const GodotGame game;
    Scene scene = godotSceneIn(game, "level.tscn");
    Scene conflicting = scene;
    reshapeBody(conflicting, "Level/BigMob", capsuleCollider({}, 11, 40, 90));
    reshapeBody(conflicting, "Level/Mob", capsuleCollider({0, 1}, 10, 40, 90));
    VERIFY_CONTAINS(prepareGodotWrite(conflicting).error().message(), "different values for its radius");

    reshapeBody(scene, "Level/BigMob", capsuleCollider({}, 10, 40, 90));
    reshapeBody(scene, "Level/Pickups/Coin", circleCollider({{}, 5}));
    const GodotWrite written = writtenToGodot(scene);
    const std::string warnings = join(written.warnings, "\n");
    VERIFY_CONTAINS(warnings, "res://mob.tscn is shared, so all of these change: Level/Mob/Shape, Level/BigMob/Shape.");
    VERIFY_CONTAINS(warnings, "res://mob.tscn is used by res://big_mob.tscn, so");
    VERIFY_CONTAINS(warnings, "Level/Pickups/Coin/Reach, Level/Pickups/Coin/Off");
    QVERIFY(game.text("parts/round.tres").endsWith("[resource]\nradius = 5.0\n"));

    scene = *withWrittenShapes(scene, written);
    QCOMPARE(shapeOfCollider(scene.node(at(scene, "Level/Mob")).colliders.at(0)).radius, 10);
    QVERIFY(prepareGodotWrite(scene)->files.empty());
}

void GodotWriteTest::tilesAndSwitchesAreWritten()
{
    const GodotGame game;
    Scene scene = godotSceneIn(game, "level.tscn");
    const auto tile = [&](const char* name) {
        return ColliderScope::ofFrame(scene.node(at(scene, std::string("Level/Ground/") + name)).shows);
    };
    applyFit(scene, tile("0,2"), {boxCollider({0, 0, 16, 4})});
    editColliders(scene, tile("0,6")).push_back(boxCollider({0, 0, 32, 16}));
    Node& coin = scene.edit(at(scene, "Level/Pickups/Coin"));
    coin.colliders.at(1).visible = true;
    coin.colliders.at(0).traits = ColliderTraits{.layer = 2, .collidesWith = 4};
    writtenToGodot(scene);
    // The first tile is transposed and flipped, and has a texture origin.
    VERIFY_CONTAINS(game.text("parts/tiles.tres").toStdString(),
                    "0:0/1/physics_layer_0/polygon_0/points = PackedVector2Array(6, -5, 6, 11, 2, 11, 2, -5)\n");
    VERIFY_CONTAINS(
        game.text("parts/tiles.tres").toStdString(),
        "2:0/0 = 0\n2:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-16, -8, 16, -8, 16, 8, -16, 8)\n\n");
    VERIFY_CONTAINS(game.text("level.tscn").toStdString(), "monitorable = false\ncollision_mask = 4\n");
    VERIFY_CONTAINS(game.text("level.tscn").toStdString(), "disabled = false\n");
}

void GodotWriteTest::aChangedFileIsRefused()
{
    const GodotGame game;
    Scene scene = godotSceneIn(game, "mob.tscn");
    reshapeBody(scene, "Mob", capsuleCollider({}, 10, 40, 90));
    const GodotWrite prepared = *prepareGodotWrite(scene);
    game.replace("mob.tscn", "height = 40.0", "height = 44.0");
    const QByteArray changed = game.text("mob.tscn");
    VERIFY_CONTAINS(writeToGodot(prepared, {}).error().message(), "mob.tscn: the file has changed in the meantime");
    VERIFY_CONTAINS(prepareGodotWrite(scene).error().message(), "mob.tscn: the file has changed since it was read");
    QCOMPARE(game.text("mob.tscn"), changed);
}

void GodotWriteTest::whatCannotBeWrittenIsNamed()
{
    const GodotGame game;
    Scene scene = godotSceneIn(game, "level.tscn");
    reshapeBody(scene, "Level/Mob", scene.node(at(scene, "Level/Rock")).colliders.at(0));
    scene.edit(at(scene, "Level/Wall")).colliders.push_back(circleCollider({{}, 3}));
    scene.edit(at(scene, "Level/Trap")).colliders.clear();
    scene.edit(at(scene, "Level/Cells")).placement.position = {};
    const GodotWrite prepared = *prepareGodotWrite(scene);
    QVERIFY(prepared.files.empty() && !prepared.isComplete);
    for (const char* part :
         {"Level/Mob/Shape is not written: a CollisionShape2D holds only a convex polygon",
          "Level/Wall is not written: a new shape", "Level/Trap/Wedge is not written: the shape was deleted",
          "not the changes to Level/Cells."}) {
        VERIFY_CONTAINS(join(prepared.warnings, "\n"), part);
    }
}

void GodotWriteTest::godotLoadsWhatWasWritten()
{
    SKIP_WITHOUT_GODOT();
    const GodotGame game;
    Scene scene = godotSceneIn(game, "level.tscn");
    reshapeBody(scene, "Level/Mob", capsuleCollider({2, 3}, 25, 60));
    reshapeBody(scene, "Level/Trap", circleCollider({{1, 2}, 6}));
    reshapeBody(scene, "Level/Rock", boxCollider({1, 2, 11, 22}));
    editColliders(scene, ColliderScope::ofFrame(scene.node(at(scene, "Level/Ground/0,6")).shows))
        .push_back(boxCollider({0, 0, 32, 16}));
    writtenToGodot(scene);
    const ProgramRun run = shapesInRealGodot(game, "level.tscn");
    QVERIFY2(run.errors.find("ERROR") == std::string::npos, run.errors.c_str());
    for (const char* line :
         {"Level/Mob/Shape CapsuleShape2D -23 -27 50 60\n", "Level/Trap/Wedge CircleShape2D -5 -4 12 12\n",
          "Level/Rock/Outline Polygon 1 2 10 20\n"}) {
        VERIFY_CONTAINS(run.out.toStdString(), line);
    }
}

void GodotWriteTest::godotLoadsAnExport()
{
    SKIP_WITHOUT_GODOT();
    const GodotGame game;
    const Scene scene = sceneOf(R"({"name": "a \"b\": 100%", "type": "rect", "width": 9, "height": 9, "colliders": [
        {"name": "box", "type": "rect", "width": 8, "height": 4, "x": 1, "tag": "say \"hi\"\\\n"},
        {"name": "ball", "type": "ellipse", "width": 6, "height": 6, "visible": false},
        {"name": "pill", "type": "capsule", "radius": 2, "height": 10, "rotation": 90},
        {"name": "line", "type": "segment", "from": [0, 1], "to": [5, 3]},
        {"name": "oval", "type": "ellipse", "width": 20, "height": 10},
        {"name": "ring", "type": "path", "d": "M0 0H9V9H0Z M3 3H6V6H3Z"},
        {"name": "ledge", "type": "rect", "width": 8, "height": 2, "oneWay": true, "layer": 4294967295, "collidesWith": 2}]})");
    const auto exported = exportColliders(scene, ColliderFormat::Godot, game.path("export.tscn"));
    QVERIFY(writeExport(*exported, scene, [](const std::string&) {}));
    const ProgramRun run = shapesInRealGodot(game, "export.tscn");
    QVERIFY2(run.errors.find("ERROR") == std::string::npos, run.errors.c_str());
    for (const char* line : {"/box RectangleShape2D 1 0 8 4\n", "/ball CircleShape2D 0 0 6 6\n",
                             "/pill CapsuleShape2D -10 0 10 4\n", "/line SegmentShape2D 0 1 5 2\n",
                             "/oval Polygon 0 0 20 10\n", "/ring Polygon", "/ledge RectangleShape2D 0 0 8 2\n"}) {
        VERIFY_CONTAINS(run.out.toStdString(), line);
    }
    QCOMPARE(join(openFile(game.path("export.tscn"))->contents.warnings, "\n"), "");
}

const bool godotWriteTestAdded = addSuite<GodotWriteTest>("godot_write");

} // namespace hitscope::testing

#include "godot_write_test.moc"
