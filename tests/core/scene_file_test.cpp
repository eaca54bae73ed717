#include "core/io/open_file.h"
#include "core/scene/restructure.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QStringEncoder>
#include <QTemporaryDir>
#include <rapidcheck.h>

namespace hitscope::testing {

class SceneFileTest : public QObject {
    Q_OBJECT

    static QByteArray sample() { return readBytes(sourcePath("tests/data/version-1.hitscope")); }

private slots:
    void version1OpensWholeAndSavesUnchanged();
    void randomScenesReopenExactly();
    void filesAsPeopleSaveThemGiveTheSameScene();
    void errorsNameFilePlaceAndCause();
    void unknownKeysWarnAndSurvive();
    void bodiesAndLayerNamesAreSavedAndBadOnesKept();
    void savingElsewhereKeepsImagesAndAFailureKeepsTheFile();
    void checksFollowRenamedNodes();
};

void SceneFileTest::version1OpensWholeAndSavesUnchanged()
{
    const auto file = parseScene(sample(), "sample");
    QVERIFY(file && file->warnings.empty());
    QCOMPARE(formatScene(*file, "sample"), sample());
    QCOMPARE(std::get<Bitmap>(file->scene.node(at(file->scene, "dot")).content).texture->alpha().values(),
             (std::vector<std::uint8_t>{0, 77}));
    QCOMPARE(std::get<Shape>(file->scene.node(file->focus.pair->b).content).fill, 0x808A7A66);
}

void SceneFileTest::randomScenesReopenExactly()
{
    QVERIFY(rc::check([](unsigned seed) {
        const Scene scene = RandomScenes(seed).pair().scene;
        const QByteArray saved = formatScene({scene}, {});
        const auto reopened = parseScene(saved, "random");
        RC_ASSERT(formatScene(*reopened, {}) == saved);
        forEachNode(scene, NodeId::Stage,
                    [&](NodeId id) { RC_ASSERT(reopened->scene.node(id).placement == scene.node(id).placement); });
    }));
}

void SceneFileTest::filesAsPeopleSaveThemGiveTheSameScene()
{
    const QByteArray utf16 =
        QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom).encode(QString::fromUtf8(sample()));
    for (const QByteArray& variant : {QByteArray("\xEF\xBB\xBF" + sample()), utf16, sample().replace("\n", "\r\n"),
                                      sample().replace("100,", "\"100\", // 1,]"),
                                      sample().replace("\"height\": 20", "\"height\": 20, /* last */")}) {
        QCOMPARE(formatScene(*parseScene(variant, "sample"), "sample"), sample());
    }
}

void SceneFileTest::errorsNameFilePlaceAndCause()
{
    const auto node = [](const QByteArray& keys) -> QByteArray {
        return "{\"hitscope\": 1,\n\"nodes\": [{" + keys + "}]}";
    };
    const std::map<QByteArray, const char*> cases{
        {"", "line 1: the file is empty"},
        {"[]", "top level: expected an object"},
        {R"({"hitscope": 3})", "hitscope: the scene has format version 3"},
        {R"({"hitscope": 1, "node": []})", R"(top level: the key "nodes" is missing; is "node" a misspelling?)"},
        {QByteArray(9999, '['), "line 1, column 530: this is nested too deeply"},
        {node(R"("x": NaN)"), "line 2, column 17: this is not JSON"},
        {node(R"("x": 1, "x": 2)"), R"(line 2, column 22: the key "x" appears twice)"},
        {node(R"("type": "group", "name": "g", "x": "1,5")"), R"(nodes[0].x (in "g"): expected a finite number)"},
        {node(R"("type": "rect", "width": -1, "height": 1)"), "nodes[0].width: expected a number from 0"},
        {node(R"("type": "star")"), "nodes[0].type: expected group"},
        {node(R"("type": "path", "d": "M0 0 L")"), "nodes[0].d: character 7"},
        {node(R"("type": "path", "d": "", "fill": "red")"), "nodes[0].fill: expected a colour"},
        {node(R"("type": "group", "x": 1, "matrix": [1, 0, 0, 1, 0, 0])"), "nodes[0].matrix: a node has either"},
        {node(R"("type": "group", "mask": "m")"), "nodes[0].mask: no sibling"},
        {node(R"("type": "group", "name": "g"}, {"type": "group", "name": "g")"), "nodes[1].name: an earlier sibling"},
        {node(R"("type": "bitmap", "image": "/gone.png")"), "nodes[0].image: /gone.png: there is no such file"},
    };
    for (const auto& [text, message] : cases) {
        VERIFY_CONTAINS(parseScene(text, "bad.hitscope").error().message(), QString("bad.hitscope: ") + message);
    }
}

void SceneFileTest::unknownKeysWarnAndSurvive()
{
    const auto file = parseScene(R"({"hitscope": 1, "nodes": [{"type": "group", "rotaton": 5}]})", "s");
    VERIFY_CONTAINS(file->warnings.at(0), "did you mean \"rotation\"");
    QVERIFY(formatScene(*file, "s").contains("\"rotaton\": 5"));
}

void SceneFileTest::bodiesAndLayerNamesAreSavedAndBadOnesKept()
{
    Scene scene = sceneOf(R"({"name": "coin", "type": "group"})");
    QVERIFY(formatScene({scene}, {}).contains("\"hitscope\": 1"));
    Scene named = scene;
    named.setLayerNames({{1, "player"}, {32, "<last>"}});
    scene.edit(at(scene, "coin")).body = BodyTraits{BodyTraits::Kind::Area, true, false, {"body_entered"}};
    for (const Scene& saved : {scene, named}) {
        QVERIFY(formatScene({saved}, {}).contains("\"hitscope\": 2"));
        const auto file = parseScene(formatScene({saved}, {}), "s");
        QVERIFY(file->warnings.empty());
        QVERIFY(file->scene.node(at(file->scene, "coin")) == saved.node(at(saved, "coin")));
        QVERIFY(file->scene.layerNames() == saved.layerNames());
    }

    const auto bad = parseScene(R"({"hitscope": 1, "layerNames": {"33": "x"}, "nodes": [
        {"type": "group", "body": {"kind": "soft"}}, {"type": "group", "body": {"mass": 3}}, {"type": "group", "body": 7}]})",
                                "s");
    QCOMPARE(bad->warnings.size(), 4U);
    VERIFY_CONTAINS(bad->warnings[0], "nodes[0].body.kind");
    VERIFY_CONTAINS(bad->warnings[0], "expected area, static, character or rigid, found \"soft\"");
    VERIFY_CONTAINS(bad->warnings[3], "layers are numbered from 1 to 32");
    for (const char* kept : {"\"hitscope\": 1", "\"soft\"", "\"mass\": 3", "\"body\": 7", R"("33": "x")"}) {
        QVERIFY2(formatScene(*bad, "s").contains(kept), kept);
    }
}

void SceneFileTest::savingElsewhereKeepsImagesAndAFailureKeepsTheFile()
{
    const QTemporaryDir folder;
    QDir(folder.path()).mkdir("scenes");
    const auto imported =
        openFile(writeBytes(folder.filePath("my ship.png"), readBytes(sourcePath("resources/examples/art/ship.png"))));
    const QString path = folder.filePath("scenes/s.hitscope");
    QVERIFY(saveScene(imported->contents, path));
    QVERIFY(readBytes(path).contains("\"../my ship.png\""));
    VERIFY_CONTAINS(saveScene({}, path + "/inside").error().message(), "cannot be written");
    QCOMPARE(shown(stageBox(openFile(path)->contents.scene, NodeId::Stage)), "0, 0, 96 × 96");
}

void SceneFileTest::checksFollowRenamedNodes()
{
    const Scene before = parseScene(sample(), "sample")->scene;
    Scene scene = before;
    QVERIFY(rename(scene, at(scene, "field\\/é"), "belt"));
    retargetChecks(scene, before);
    QCOMPARE(scene.checks().at(0).b, "belt/rock");
}

const bool sceneFileTestAdded = addSuite<SceneFileTest>("scene_file");

} // namespace hitscope::testing

#include "scene_file_test.moc"
