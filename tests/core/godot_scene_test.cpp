#include "core/analysis/colliders/body_frames.h"
#include "core/io/open_file.h"
#include "core/io/qt_path.h"
#include "core/scene/collider.h"
#include "core/scene/figure.h"
#include "core/scene/node_path.h"
#include "core/support/text.h"
#include "tests/support/godot_game.h"
#include "tests/support/scenes.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPainterPath>

namespace hitscope::testing {

class GodotSceneTest : public QObject {
    Q_OBJECT

private slots:
    void artAndShapesLieWhereGodotHasThem_data();
    void artAndShapesLieWhereGodotHasThem();
    void bodiesKeepTheirSwitches();
    void animationsBecomeFrames();
    void aProjectOpensAtItsMainSceneAndSaves();
    void filesAsPeopleSaveThemReadAlike();
    void texturesAreFoundByUidAndByTheirImportedFile();
    void whatIsNotReadIsNamed();
    void badFilesAreRefusedWithTheirLine();
    void instancesThatMultiplyAreRefused();
    void reloadingKeepsEdits();
};

namespace {

/// Whether the pixel that Godot drew is clear where no part is solid, or else the colour of a part at that point.
bool agreesWithGodotPixel(const Figure& figure, Point stage, QRgb drawn)
{
    bool isCovered = false;
    bool isOpaque = false;
    for (const Part& part : figure.parts) {
        const Point local = part.toStage.inverse().value_or(Matrix{0, 0, 0, 0, -1e9, -1e9}).map(stage);
        if (!boundsOf(part.content).value_or(Rect{}).contains(local)) {
            continue;
        }
        Color color = 0;
        if (const auto* bitmap = std::get_if<Bitmap>(&part.content)) {
            const Image& image = bitmap->texture->image();
            color =
                image.at(std::min(toPixel(local.x), image.width() - 1), std::min(toPixel(local.y), image.height() - 1));
        } else if (const auto& shape = std::get<Shape>(part.content);
                   toQt(shape.geometry.path(), shape.fillRule).contains(QPointF(local.x, local.y))) {
            color = shape.fill.value_or(0);
        }
        const double alpha = alphaOf(color) * part.opacity;
        const int distance = std::abs(qRed(color) - qRed(drawn)) + std::abs(qGreen(color) - qGreen(drawn)) +
                             std::abs(qBlue(color) - qBlue(drawn));
        if (qAlpha(drawn) > 0 && alpha > 0 && (alpha < 255 || distance <= 6)) {
            return true;
        }
        isCovered = isCovered || alpha > 2;
        isOpaque = isOpaque || alpha == 255;
    }
    return qAlpha(drawn) == 0 ? !isCovered : qAlpha(drawn) <= 2 && !isOpaque;
}

/// How many of Godot's pixels were looked at and have art, and how many differ.
std::pair<int, int> compareWithGodotPicture(const Scene& scene, const QImage& picture, Point corner, double zoom)
{
    const Figure figure = figureOf(scene, NodeId::Stage);
    std::pair<int, int> counts;
    for (int y = 0; y < picture.height(); y += 3) {
        const double row = corner.y + (y + 0.5) / zoom;
        const Figure near = figure.partsNear({corner.x, row, corner.x + picture.width() / zoom, row});
        for (int x = 0; x < picture.width(); x += 3) {
            // A graphics card places an edge to a 256th of a pixel.
            const bool agrees = std::ranges::any_of(
                std::array<Point, 5>{{{0, 0}, {0.02, 0.02}, {-0.02, 0.02}, {0.02, -0.02}, {-0.02, -0.02}}},
                [&](Point nudge) {
                    return agreesWithGodotPixel(near, corner + (Point{x + 0.5, y + 0.5} + nudge) / zoom,
                                                picture.pixel(x, y));
                });
            counts.first += qAlpha(picture.pixel(x, y)) > 0 ? 1 : 0;
            counts.second += agrees ? 0 : 1;
        }
    }
    return counts;
}

using LayeredOutlines = std::vector<std::pair<QPainterPath, std::uint32_t>>;

LayeredOutlines outlinesOfColliders(const Scene& scene)
{
    LayeredOutlines outlines;
    forEachNode(scene, NodeId::Stage, [&](NodeId id) {
        for (const Node& collider : collidersOf(scene, id)) {
            // Qt follows a curve only to about a unit, so the outlines are enlarged.
            const Matrix m = Matrix::scaling(100, 100) * stageMatrix(scene, id) * collider.placement.toMatrix();
            const QPainterPath path = toQt(std::get<Shape>(collider.content).geometry.path(), FillRule::EvenOdd);
            if (collider.visible) {
                outlines.emplace_back(QTransform(m.a, m.b, m.c, m.d, m.tx, m.ty).map(path),
                                      std::max(collider.traits->layer, 1U));
            }
        }
    });
    return outlines;
}

std::string misplacedGodotSprites(const Scene& scene, const QJsonObject& boxes)
{
    std::string misplaced;
    for (auto entry = boxes.begin(); entry != boxes.end(); ++entry) {
        auto id = findNode(scene, entry.key().toStdString() + "/:art");
        id = id ? id : findNode(scene, entry.key().toStdString());
        const QJsonArray sides = entry->toArray();
        const Rect box{sides[0].toDouble(), sides[1].toDouble(), sides[2].toDouble(), sides[3].toDouble()};
        const auto own = id ? stageBox(scene, *id) : std::nullopt;
        // The margin of an AtlasTexture is part of Godot's box, and holds no pixels.
        const double slack = id ? 0.01 + stageMatrix(scene, *id).largestScale() : 0;
        if (!own || !box.grown(slack).contains(own->topLeft()) || !box.grown(slack).contains(own->bottomRight())) {
            misplaced += entry.key().toStdString() + " ";
        }
    }
    return misplaced;
}

std::string refusalOfGodotFile(const QString& path)
{
    const auto opened = openFile(path);
    return opened ? "it opened" : opened.error().message();
}

} // namespace

void GodotSceneTest::artAndShapesLieWhereGodotHasThem_data()
{
    QTest::addColumn<QString>("project");
    QTest::addColumn<QString>("answers");
    const auto addRows = [](const QString& project, const QString& folder) {
        for (const QFileInfo& file : QDir(folder).entryInfoList({"*.json"})) {
            QTest::newRow(qPrintable(QDir(project).dirName() + "/" + file.completeBaseName()))
                << project << file.filePath();
        }
    };
    addRows(sourcePath("tests/data/godot/game"), sourcePath("tests/data/godot/answers"));
    for (const QString& project : qEnvironmentVariable("HITSCOPE_GODOT_PROJECTS").split(':', Qt::SkipEmptyParts)) {
        addRows(project, project + "/answers");
    }
}

void GodotSceneTest::artAndShapesLieWhereGodotHasThem()
{
    QFETCH(QString, project);
    QFETCH(QString, answers);
    const QJsonDocument godot = QJsonDocument::fromJson(readBytes(answers));
    const auto opened = openFile(godot["scene"].toString().replace("res:/", project));
    QVERIFY2(opened, opened ? "" : opened.error().message().c_str());
    const Scene& scene = opened->contents.scene;

    const LayeredOutlines outlines = outlinesOfColliders(scene);
    const QJsonArray points = godot["points"].toArray();
    const auto wrongPoints = std::count_if(points.begin(), points.end(), [&](const QJsonValue& point) {
        std::uint32_t layers = 0;
        for (const auto& [outline, layer] : outlines) {
            layers |= outline.contains(QPointF(point[0].toDouble(), point[1].toDouble()) * 100) ? layer : 0;
        }
        return layers != point[2].toInteger();
    });
    const QImage picture(answers.chopped(4) + "png");
    QVERIFY(!picture.isNull());
    const auto [pixels, wrongPixels] = compareWithGodotPicture(
        scene, picture, {godot["corner"][0].toDouble(), godot["corner"][1].toDouble()}, godot["zoom"].toDouble());
    const std::string misplaced = misplacedGodotSprites(scene, godot["sprites"].toObject());
    const std::string outcome = std::to_string(wrongPoints) + " of " + std::to_string(points.size()) + " points and " +
                                std::to_string(wrongPixels) + " of " + std::to_string(pixels) +
                                " pixels differ; misplaced sprites: " + misplaced + "\n" +
                                join(opened->contents.warnings, "\n");
    QVERIFY2(wrongPoints == 0 && wrongPixels == 0 && misplaced.empty(), outcome.c_str());
}

void GodotSceneTest::bodiesKeepTheirSwitches()
{
    const SceneFile file = openFile(sourcePath("tests/data/godot/game/level.tscn"))->contents;
    const Scene& scene = file.scene;
    QCOMPARE(join(file.warnings, "\n"), "");
    QVERIFY((scene.layerNames() == std::map<int, std::string>{{1, "world"}, {3, "enemies"}}));
    const Node& coin = scene.node(at(scene, "Level/Pickups/Coin"));
    QVERIFY((*coin.body == BodyTraits{BodyTraits::Kind::Area, true, false, {"body_entered"}}));
    QCOMPARE(coin.colliders.size(), 2U);
    QVERIFY(coin.colliders[0].visible && !coin.colliders[1].visible);
    const Node& mob = scene.node(at(scene, "Level/BigMob"));
    QVERIFY(mob.body->kind == BodyTraits::Kind::Rigid);
    QVERIFY((*mob.colliders.at(0).traits == ColliderTraits{.layer = 4, .collidesWith = 5}));
    QVERIFY(scene.node(at(scene, "Level/Wall")).colliders.at(0).traits->oneWay);
    QVERIFY(!findNode(scene, "Level/Mob/Timer"));
    // However its cell is flipped, a one-way tile stops what comes from above.
    for (int column = 0; column < 16; column += 2) {
        const NodeId tile = at(scene, "Level/Ground/" + std::to_string(column) + ",4");
        const Node polygon = collidersOf(scene, tile).at(0);
        QVERIFY(polygon.traits->oneWay);
        QVERIFY(isNear((stageMatrix(scene, tile) * polygon.placement.toMatrix()).mapVector({0, 1}), {0, 1}));
    }
}

void GodotSceneTest::animationsBecomeFrames()
{
    const Scene scene = openFile(sourcePath("tests/data/godot/game/level.tscn"))->contents.scene;
    const FrameRef walking = scene.node(at(scene, "Level/Mob/Art")).shows;
    const SpriteAsset& mob = scene.sprite(walking.sprite);
    QCOMPARE(mob.frames.at(walking.frame).name, "walk 0");
    QCOMPARE(mob.frames.at(1).duration, 500);
    QCOMPARE(mob.animations.at(1).name, "duck");
    QCOMPARE(framesWornBy(scene, at(scene, "Level/Mob")).size(), 3U);

    const SpriteAsset& cells = scene.sprite(scene.node(at(scene, "Level/Cells")).shows.sprite);
    std::vector<int> lefts;
    for (const std::size_t frame : cells.animations.at(0).frames) {
        lefts.push_back(cells.frames.at(frame).bitmap.source->crop->left);
    }
    QCOMPARE(lefts, (std::vector{16, 32, 48}));
}

void GodotSceneTest::aProjectOpensAtItsMainSceneAndSaves()
{
    const GodotGame game;
    for (const QString& path : {game.folder(), game.path("project.godot")}) {
        const SceneFile file = openFile(path)->contents;
        QVERIFY(findNode(file.scene, "Level/Ground"));
        QVERIFY(file.sources.contains(game.path("parts/round.tres")));
        const QByteArray saved = formatScene(file, game.path("saved.hitscope"));
        QVERIFY(!saved.contains(game.folder().toUtf8()));
        const auto again = parseScene(saved, game.path("saved.hitscope"));
        QCOMPARE(join(again->warnings, "\n"), "");
        QCOMPARE(formatScene(*again, game.path("saved.hitscope")), saved);
    }
}

void GodotSceneTest::filesAsPeopleSaveThemReadAlike()
{
    const GodotGame game;
    const auto contents = [&] {
        Scene scene = openFile(game.path("mob.tscn"))->contents.scene;
        scene.edit(at(scene, "Mob")).otherKeys.clear();
        return formatScene({scene}, {});
    };
    const QByteArray clean = contents();
    writeBytes(game.path("mob.tscn"), "\xEF\xBB\xBF" + game.text("mob.tscn").replace("\n", " \r\n").trimmed());
    QCOMPARE(contents(), clean);
    game.replace("mob.tscn", "\n", "");
    QCOMPARE(contents(), clean);
}

void GodotSceneTest::texturesAreFoundByUidAndByTheirImportedFile()
{
    const GodotGame game;
    writeBytes(game.path("art/sheet.png.import"), "[remap]\n\nuid=\"uid://sheet\"\n");
    writeBytes(game.path("moved.tscn"), R"([gd_scene format=3]
[ext_resource type="Texture2D" uid="uid://sheet" path="res://old/sheet.png" id="1"]
[sub_resource type="CompressedTexture2D" id="2"]
load_path = "res://.godot/imported/blob.png-89cc513d2f52c9ef012a8a2424691087.ctex"
[node name="Moved" type="Sprite2D"]
texture = ExtResource("1")
[node name="Unique" type="Sprite2D" parent="."]
texture = SubResource("2")
)");
    const Scene scene = openFile(game.path("moved.tscn"))->contents.scene;
    QCOMPARE(shown(stageBox(scene, at(scene, "Moved/:art"))), "-32, -16, 64 × 32");
    QCOMPARE(shown(stageBox(scene, at(scene, "Moved/Unique"))), "-32, -24, 64 × 48");
}

void GodotSceneTest::whatIsNotReadIsNamed()
{
    const GodotGame game;
    writeBytes(game.path("odd.gd"), "extends Node2D\nfunc _draw() -> void:\n\tpass\n");
    writeBytes(game.path("odd.tscn"), R"([gd_scene format=3]
[ext_resource type="Script" path="res://odd.gd" id="1"]
[ext_resource type="AudioStream" path="res://gone.ogg" id="2"]
[node name="Odd" type="Node2D"]
script = ExtResource("1")
[node name="Loose" type="CollisionShape2D" parent="."]
[node name="Dust" type="GPUParticles2D" parent="."]
[node name="Rig" type="SpineSprite" parent="."]
)");
    const std::string warnings = join(openFile(game.path("odd.tscn"))->contents.warnings, "\n");
    for (const char* part : {"line 4: scripts are not run", "line 6: a shape that is not the child of a body",
                             "particles are not drawn (Odd/Dust)", "the class SpineSprite is not known",
                             "line 3: there is no file res://gone.ogg"}) {
        VERIFY_CONTAINS(warnings, part);
    }
}

void GodotSceneTest::badFilesAreRefusedWithTheirLine()
{
    struct Case {
        const char* from;
        QByteArray to;
        const char* message;
    };
    for (const Case& each : std::vector<Case>{
             {"format=3", "format=2", "mob.tscn: line 1: this is a Godot 3 scene"},
             {"radius = 12.0", "radius = twelve", "mob.tscn: line 30: expected a finite number, found twelve"},
             {"radius = 12.0", "radius = -1", "line 30: a shape's radius cannot be negative"},
             {"radius = 12.0", "<<<<<<< HEAD\nradius = 12.0", "line 30: this is the marker of a merge conflict"},
             {"radius = 12.0", "radius = " + QByteArray(99, '['), "line 30: the limit is 64 levels"},
             {"height = 40.0", "height = 9e8", "line 42: the shape reaches past the limit"},
             {"art/blob.png", "art/\\n.png", "line 3: the path of this ext_resource holds a control character"},
             {"(0.75, 0.75)", "(0.75)", "line 38: expected a Vector2 of 2 numbers"},
             {R"(SubResource("capsule"))", R"(SubResource("lost"))",
              R"(line 44: this file has no sub_resource with the id "lost")"},
             {"art/blob.png", "art/lost.png", "mob.tscn: line 3: res://art/lost.png: there is no such file"},
             {R"(type="Timer" parent="."])", R"(type="Timer" parent=")", "line 46: this string has no closing"},
             {R"([node name="Timer" type="Timer" parent="."])",
              "[ext_resource path=\"res://level.tscn\" id=\"9\"]\n[node name=\"L\" parent=\".\" "
              "instance=ExtResource(\"9\")]",
              "line 47: a scene cannot hold an instance of itself: res://level.tscn > res://mob.tscn > "
              "res://level.tscn"}}) {
        const GodotGame game;
        game.replace("mob.tscn", each.from, each.to);
        VERIFY_CONTAINS(refusalOfGodotFile(game.path("level.tscn")), each.message);
    }
    const GodotGame game;
    VERIFY_CONTAINS(refusalOfGodotFile(game.path("parts/round.tres")), "a Godot resource, of the type CircleShape2D");
    QFile::remove(game.path("parts/round.tres"));
    VERIFY_CONTAINS(refusalOfGodotFile(game.folder()), "level.tscn: line 7: there is no file res://parts/round.tres");
    QVERIFY(openFile(game.folder(), {.missing = MissingAssets::Placeholders}));
    game.replace("project.godot", "config_version=5", "config_version=4");
    VERIFY_CONTAINS(refusalOfGodotFile(game.folder()), "project.godot: line 1: this is a Godot 3 project");
}

void GodotSceneTest::instancesThatMultiplyAreRefused()
{
    const GodotGame game;
    for (int level = 1; level <= 9; ++level) {
        QString text =
            QString("[gd_scene format=3]\n[ext_resource path=\"%1.tscn\" id=\"1\"]\n[node name=\"N\" type=\"Node\"]\n")
                .arg(level == 1 ? "mob" : QString::number(level - 1));
        for (int copy = 0; copy < 10; ++copy) {
            text += QString("[node name=\"c%1\" parent=\".\" instance=ExtResource(\"1\")]\n").arg(copy);
        }
        writeBytes(game.path(QString::number(level) + ".tscn"), text.toUtf8());
    }
    VERIFY_CONTAINS(refusalOfGodotFile(game.path("9.tscn")), "the limit is 1,000,000 nodes");
}

void GodotSceneTest::reloadingKeepsEdits()
{
    const GodotGame game;
    OpenedFile imported = *openFile(game.path("level.tscn"));
    Scene scene = sceneToAdd(imported);
    scene.edit(at(scene, "Level/Wall")).colliders.at(0).placement.position = {3, 4};
    scene.edit(at(scene, "Level/Rock")).placement.position = {1, 2};
    scene.add(NodeId::Stage, {.name = "probe"});
    game.replace("mob.tscn", "height = 40.0", "height = 50.0");
    QVERIFY(reloadImport(scene, imported));
    QCOMPARE(shapeOfCollider(scene.node(at(scene, "Level/BigMob")).colliders.at(0)).size.y, 50);
    QVERIFY(isNear(shapeOfCollider(scene.node(at(scene, "Level/Wall")).colliders.at(0)).centre(), {3, 4}));
    QVERIFY(isNear(scene.node(at(scene, "Level/Rock")).placement.position, {1, 2}));
    QVERIFY(findNode(scene, "probe"));

    game.replace("level.tscn", "Vector2(30, 14)", "Vector2(31, 14)");
    VERIFY_CONTAINS(reloadImport(scene, imported).error().message(),
                    "\"Level/Wall\" have been edited both here and in Godot");
}

const bool godotSceneTestAdded = addSuite<GodotSceneTest>("godot_scene");

} // namespace hitscope::testing

#include "godot_scene_test.moc"
