#include "core/io/input_file.h"
#include "core/io/open_file.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <QStringEncoder>

namespace hitscope::testing {

class FormatsTest : public QObject {
    Q_OBJECT

    [[nodiscard]] Result<OpenedFile> open(const QString& name, const QByteArray& bytes) const
    {
        return openFile(writeBytes(m_folder.filePath(name), bytes));
    }

    /// The name of an atlas's one frame, or the error.
    [[nodiscard]] std::string frameIn(const QByteArray& atlas) const
    {
        const auto file = open("atlas.xml", atlas);
        return file ? file->contents.scene.node(file->contents.scene.children(NodeId::Stage).at(0)).name
                    : file.error().message();
    }

    QTemporaryDir m_folder;

private slots:
    void initTestCase();
    void everyFormatOpensUnderAnyName();
    void wordsInsideAFileDoNotDecideItsFormat();
    void aBadFileIsExplainedByItsSuffix();
    void anotherProgramsFormatIsNamed();
    void theTableGivesFiltersAndRoles();
    void anImportReloadsOrChangesNothing();
    void xmlIsReadInTheEncodingThatItStates();
    void jsonErrorsHaveACodeAndAPosition();
    void onlyTrailingCommasAreDropped();
    void nullIsNoNumber();
};

void FormatsTest::initTestCase()
{
    QVERIFY(QFile::copy(sourcePath("tests/data/atlas/sheet.png"), m_folder.filePath("sheet.png")));
}

void FormatsTest::everyFormatOpensUnderAnyName()
{
    const auto data = [](const QString& path) { return readBytes(sourcePath("tests/data/" + path)); };
    const std::vector<std::pair<QByteArray, QString>> samples{
        {data("version-1.hitscope"), "scene"},
        {data("atlas/sheet.png"), "image"},
        {data("atlas/hash.json"), "atlas"},
        {data("atlas/sheet.xml").replace("absent.png", "sheet.png"), "atlas"},
        {data("svg/features.svg"), "SVG"},
        {R"(<map tilewidth="8" tileheight="8"/>)", "Tiled map"},
        {R"({"tilewidth": 8, "tileheight": 8, "layers": []})", "Tiled map"}};
    for (const auto& [bytes, format] : samples) {
        for (const char* name : {"f", "f.hitscope", "f.JPG", "f.json", "f.xml", "f.svg", "f.tmx", "f.log", "f.bak"}) {
            const auto file = open(name, bytes);
            QVERIFY2(file, file ? "" : file.error().message().c_str());
            QCOMPARE(file->format->name, format);
            QCOMPARE(file->isScene, format == "scene");
        }
    }
}

void FormatsTest::wordsInsideAFileDoNotDecideItsFormat()
{
    const auto formatIn = [&](const QByteArray& bytes) { return open("f.json", bytes)->format->name; };
    QCOMPARE(formatIn(R"({"frames": {"hitscope": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}},
                          "meta": {"image": "sheet.png"}})"),
             "atlas");
    QCOMPARE(formatIn(R"({"frames": [], "tilewidth": 8, "nodes": [], "hitscope": 1})"), "scene");
    QCOMPARE(formatIn("<!DOCTYPE svg [<!ENTITY e '<map/>'>]><!--" + QByteArray(70'000, ' ') + "--><svg/>"), "SVG");
}

void FormatsTest::aBadFileIsExplainedByItsSuffix()
{
    const std::vector<std::array<const char*, 3>> cases{
        {"f.png", "text", "f.png: byte 0: this is not a PNG, JPEG, GIF, WebP, BMP or TGA image"},
        {"f.svg", "text", "f.svg: line 1, column 1: this is not XML"},
        {"f.svg", "<html/>", "an SVG file starts with <svg>"},
        {"f.svgz", "\x1F\x8B", "unpack it with gunzip"},
        {"f.tmx", "<html/>", "not a Tiled map, tileset or template"},
        {"f.hitscope", "{}", "the key \"hitscope\", with the format version, is missing"},
        {"f.json", "{}", "a scene has the key \"hitscope\""},
        {"f.json", "{\n\"frames\": [", "f.json: line 2, column 11: unexpected end of input"},
        {"f", R"({"hitscope": 1 "nodes": []})", "f: line 1, column 22: this is not JSON"},
        {"f", "", "the file is empty"},
        {"f.jsonl", "{\"frame\": 1}", "a game's log holds no art"}};
    for (const auto& [name, bytes, message] : cases) {
        VERIFY_CONTAINS(open(name, bytes).error().message(), message);
    }
    for (const auto& [name, bytes] : {std::pair("f.zip", "PK\3\4"), {"f.xml", "<html/>"}}) {
        const Error error = open(name, bytes).error();
        QCOMPARE(error.code, Error::Code::UnknownFormat);
        QCOMPARE(
            error.cause,
            "this is in no format that Hitscope knows; it opens scenes (.hitscope), images (.png .jpg .jpeg .gif .webp "
            ".bmp .tga), atlases (.json .xml), PhysicsEditor files (.json), SVG (.svg), Tiled files (.tmx .tmj .tsx "
            ".tsj .tx .tj .json .xml), Godot scenes (.tscn .godot)");
    }
}

void FormatsTest::anotherProgramsFormatIsNamed()
{
    struct Case {
        QString name;
        QByteArray bytes;
        QString message;
    };
    const QByteArray aseprite = QByteArray::fromHex("7b000000 e0a5 0100 1000 1000 2000 01000000");
    const QByteArray gdx = "\nsheet.png\nsize: 8,6\nformat: RGBA8888\n";
    const std::vector<Case> byContent{
        {"f.ase", aseprite, "an Aseprite sprite, which Hitscope cannot open; in Aseprite, choose File > Export"},
        {"f.ase", "ASEF", "an Adobe palette"},
        {"f.atlas", gdx, "a libGDX or Spine atlas"},
        {"f.ldtk", R"({"defs": {}, "levels": []})", "turn on the Tiled export"},
        {"f.scene", R"({"id": "1", "displayList": []})", "a Phaser Editor scene"},
        {"f.json", R"({"section1": {"files": [{"url": "a.png", "key": "a"}]}})", "a Phaser asset pack"},
        {"f.yy", R"({"frames": [{"name": "a",},], "resourceType": "GMSprite", "resourceVersion": "2.0",})",
         "GameMaker"},
        {"f.json", R"({"ogmoVersion": "3.4.0", "layers": []})", "Ogmo"},
        {"f.scn", "RSRC", "a binary Godot scene"},
        {"f.prefab", "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:", "a Unity asset"},
        {"f.plist", "<plist><dict/></plist>", "Cocos2d"},
        {"f.tps", R"(<?xml version="1.0"?> <data version="1.0"> <struct type="Settings"/></data>)", "TexturePacker"},
        {"f.psd", "8BPS", "a Photoshop document, which Hitscope cannot open; export it as PNG"},
        {"f.xcf", "gimp xcf v011", "GIMP"},
        {"f.swf", "CWS\x0A", "a Flash movie"},
        {"f.tif", QByteArray("II*\0\10", 5), "a TIFF image"}};
    for (const Case& each : byContent) {
        for (const QString& name : QStringList{each.name, "f", "f.png", "f.json"}) {
            const Error error = open(name, each.bytes).error();
            QCOMPARE(error.code, Error::Code::UnknownFormat);
            VERIFY_CONTAINS(error.message(), name + ": this is a");
            VERIFY_CONTAINS(error.message(), each.message);
        }
    }
    for (const Case& each : std::vector<Case>{{"f.SB3", "PK\3\4", "right-click a costume"},
                                              {"f.kra", "PK\3\4", "Krita"},
                                              {"f.fla", "PK\3\4", "Generate Sprite Sheet"},
                                              {"f.atlas", R"({"frames": []})", "the atlas has no frames"}}) {
        VERIFY_CONTAINS(open(each.name, each.bytes).error().message(), each.message);
    }
    writeBytes(m_folder.filePath("hero.ase"), aseprite);
    writeBytes(m_folder.filePath("pack.atlas"), gdx);
    const auto errorFor = [&](const QByteArray& keys) {
        return open("f", R"({"hitscope": 1, "nodes": [{"type": "bitmap", )" + keys + "}]}").error().message();
    };
    VERIFY_CONTAINS(errorFor(R"("image": "hero.ase")"), "hero.ase: this is an Aseprite sprite");
    VERIFY_CONTAINS(errorFor(R"("atlas": "pack.atlas", "frame": "a")"), "pack.atlas: this is a libGDX");
}

void FormatsTest::theTableGivesFiltersAndRoles()
{
    QCOMPARE(dialogFilter({FileRole::Scene, FileRole::Import}),
             "Scenes, images, atlases, PhysicsEditor files, SVG, Tiled files and Godot scenes (*.hitscope *.png *.jpg "
             "*.jpeg *.gif "
             "*.webp *.bmp *.tga "
             "*.json *.xml *.svg *.tmx *.tmj *.tsx *.tsj *.tx *.tj *.tscn *.godot)");
    QCOMPARE(dialogFilter({FileRole::GameLog}), "Recordings and JSON Lines (*.hitrec *.jsonl *.ndjson *.log)");
    QCOMPARE(roleOf("a.b/c.HITSCOPE"), FileRole::Scene);
    QCOMPARE(roleOf("run.ndjson"), FileRole::GameLog);
    QCOMPARE(roleOf("log"), FileRole::Import);
    QVERIFY(isLevelName("a.TMX") && !isLevelName("a.tsx"));
}

void FormatsTest::anImportReloadsOrChangesNothing()
{
    const auto writeTileset = [&](const QByteArray& width) {
        return writeBytes(m_folder.filePath("t.tsx"), R"(<tileset tileheight="2" tilewidth=")" + width +
                                                          R"("><image source="sheet.png"/></tileset>)");
    };
    writeTileset("2");
    OpenedFile map = *open("level.tmx", R"(<map tilewidth="2" tileheight="2"><tileset source="t.tsx"/>
        <layer name="g" width="1" height="1"><data encoding="csv">1</data></layer></map>)");
    QCOMPARE(map.contents.sources.size(), 2);
    QVERIFY(map.contents.sources.back().endsWith("/t.tsx"));
    Scene scene = sceneToAdd(map);
    for (const char* width : {"3", "4"}) {
        writeTileset(width);
        QVERIFY(reloadImport(scene, map));
        QCOMPARE(shown(stageBox(scene, NodeId::Stage)), QString("0, 0, %1 × 2").arg(width));
    }
    writeTileset("wide");
    VERIFY_CONTAINS(reloadImport(scene, map).error().message(), "t.tsx: line 1, <tileset tilewidth>");
    writeTileset("5");
    scene.edit(at(scene, "g/0,0")).visible = false;
    VERIFY_CONTAINS(reloadImport(scene, map).error().message(), "\"g\" has been edited here");
    QCOMPARE(shown(stageBox(map.contents.scene, NodeId::Stage)), "0, 0, 4 × 2");
}

void FormatsTest::xmlIsReadInTheEncodingThatItStates()
{
    const auto atlas = [](const QByteArray& encoding, const QByteArray& name) {
        return "<?xml version='1.0' encoding='" + encoding + "'?>\n<TextureAtlas imagePath='sheet.png'>" +
               "<SubTexture name='" + name + "' x='0' y='0' width='1' height='1'/></TextureAtlas>";
    };
    QCOMPARE(frameIn(atlas("windows-1252", "Zo\xEB\x92s \x80")), "Zoë’s €");
    QCOMPARE(frameIn(atlas("ISO-8859-1", "Zo\xEB")), "Zoë");
    QCOMPARE(frameIn("\r\n\n" + atlas("UTF-8", "€")), "€");
    QCOMPARE(frameIn("\xEF\xBB\xBF" + atlas("windows-1252", "€")), "€");
    QCOMPARE(frameIn(QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom)(atlas("UTF-8", "€"))),
             "€");
    VERIFY_CONTAINS(frameIn(atlas("UTF-8", "Zo\xEB")), "incorrectly encoded");
    VERIFY_CONTAINS(frameIn(atlas("UTF-16", "a")), "the file is not saved as UTF-16, which it declares");
    VERIFY_CONTAINS(frameIn(atlas("klingon", "a")), "klingon is unsupported");
    VERIFY_CONTAINS(frameIn("\n\n" + atlas("UTF-8", "a").replace("x='0'", "x='?'")), "line 4, <SubTexture x>");
}

void FormatsTest::jsonErrorsHaveACodeAndAPosition()
{
    const QByteArray whole = R"({"é": [-1.5e3, true, "\u00e9"], /* c */ "b": null})";
    for (qsizetype kept = 0; kept < whole.size(); ++kept) {
        QCOMPARE(parseJson(whole.left(kept)).error().code, Error::Code::CutShort);
    }
    const Error error = parseJson("{\n\"é\": 1 2}").error();
    QCOMPARE(error.code, Error::Code::Other);
    QCOMPARE(error.position.line, 2);
    QCOMPARE(error.position.column, 8);
    QCOMPARE(parseScene(R"({"hitscope": 1, "nodes": [{"type": "x"}]})", "s").error().position.key, "nodes[0].type");

    VERIFY_CONTAINS(parseJson("{\"Zo\xEB\": 1}").error().message(), "save the file as UTF-8");
    VERIFY_CONTAINS(parseJson(R"(["C:\users"])").error().message(), "doubled backslashes");
    for (const auto encoding : {QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
        const QByteArray unmarked = QStringEncoder(encoding)(QString(R"({"hitscope": 1, "nodes": []})"));
        VERIFY_CONTAINS(open("f", unmarked).error().message(), "this text is not UTF-8; save the file as UTF-8");
    }
}

void FormatsTest::onlyTrailingCommasAreDropped()
{
    QCOMPARE(parseJson(R"({"a,]": [1, /* ,] " */ ], "b\",}": ["\\", ",]", // "
                          ],})")
                 ->dump(),
             R"({"a,]":[1],"b\",}":["\\",",]"]})");
    for (const char* text : {"[1,,]", "[,1]", "[1],", "{\"a\":,}"}) {
        QVERIFY2(!parseJson(text), text);
    }
}

void FormatsTest::nullIsNoNumber()
{
    const std::vector<std::array<const char*, 2>> cases{
        {R"({"hitscope": null, "nodes": []})", "hitscope: expected a finite number, found null"},
        {R"({"hitscope": 1, "nodes": [{"type": "group", "x": null}]})",
         "nodes[0].x: expected a finite number, found null"},
        {R"({"hitscope": 1, "nodes": [{"type": "rect", "width": null}]})",
         "nodes[0].width: expected a value, found null"},
        {R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "pivot": {"x": null, "y": 1}}]})",
         "frames[0].pivot.x: expected a finite number, found null"},
        {R"({"tilewidth": 8, "tileheight": 8, "layers": [{"type": "objectgroup", "objects": [{"y": null}]}]})",
         "layers[0].objects[0].y: expected a finite number, found null"},
        {R"({"tilewidth": 8, "tileheight": 8, "layers": [{"type": "objectgroup", "objects": [
             {"template": "box.tx", "rotation": null}]}]})",
         "objects[0].rotation: expected a finite number, found null"},
        {R"({"tilewidth": 8, "tileheight": 8, "layers": [{"type": "objectgroup", "objects": [
             {"template": "box.tx", "width": null}]}]})",
         "objects[0].width: expected a finite number, found null"},
        {R"({"tilewidth": 8, "tileheight": 8, "layers": [{"type": "tilelayer", "width": 1, "height": 1, "data": [null]}]})",
         "cell 1 holds \"null\""},
        {R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "triangles": [null]}]})",
         "frames[0].triangles: expected a value, found null"}};
    writeBytes(m_folder.filePath("box.tx"), R"(<template><object width="20" height="10"/></template>)");
    for (const auto& [bytes, message] : cases) {
        VERIFY_CONTAINS(open("f.json", bytes).error().message(), message);
    }
    QVERIFY(open("f.json", R"({"hitscope": 1, "focus": null, "nodes": [{"type": "group", "mask": null}]})"));
}

const bool formatsTestAdded = addSuite<FormatsTest>("formats");

} // namespace hitscope::testing

#include "formats_test.moc"
