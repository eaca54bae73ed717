#include "core/io/foreign_formats.h"

#include "core/io/image/image_format.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace hitscope {
namespace {

/// Any one of `start`, `keys`, `root` and `suffixes` tells the format.
struct ForeignFormat {
    const char* name;
    const char* advice;
    QStringList suffixes{};
    /// A regular expression that matches at the start of the bytes, read as Latin-1.
    const char* start = nullptr;
    /// Top-level keys of JSON, which must all be there.
    std::vector<const char*> keys{};
    /// The root element of XML.
    const char* root = nullptr;
};

const std::vector<ForeignFormat>& foreignFormats()
{
    constexpr const char* toPng = "export it as PNG";
    constexpr const char* toAtlas = "open the sheet's PNG, or pack the sprites again as JSON or Sparrow/Starling XML";
    constexpr const char* fromScratch =
        "in Scratch, right-click a costume and export it, which gives an SVG or a PNG; or unzip the project";
    constexpr const char* fromLdtk = "in LDtk's project settings, turn on the Tiled export, save, and open a .tmx file";
    constexpr const char* fromAnimate =
        "in Animate, right-click a symbol, choose Generate Sprite Sheet, with JSON or Starling as its data format";
    static const std::vector<ForeignFormat> table{
        {.name = "an Aseprite sprite",
         .advice = "in Aseprite, choose File > Export Sprite Sheet, turn on JSON Data, and open the .json file",
         .suffixes = {"ase", "aseprite"},
         .start = R"(.{4}\xE0\xA5)"},
        // Its suffix is .ase too.
        {.name = "an Adobe palette", .advice = "it holds no art", .start = "ASEF"},
        {.name = "a libGDX or Spine atlas",
         .advice = toAtlas,
         .suffixes = {"atlas"},
         .start = R"(\s*[^\n<{]+\.(png|jpg|webp)\r?\n\s*(size|format|filter):)"},
        {.name = "a Spine skeleton",
         .advice = "in Spine, export the poses as PNG",
         .suffixes = {"spine", "skel"},
         .keys = {"skeleton", "bones"}},
        {.name = "a DragonBones skeleton", .advice = "export the poses as PNG", .keys = {"armature"}},
        {.name = "a DragonBones atlas", .advice = toAtlas, .keys = {"SubTexture"}},
        {.name = "a Scratch project or sprite",
         .advice = fromScratch,
         .suffixes = {"sb", "sb2", "sb3", "sprite2", "sprite3"},
         .keys = {"targets", "meta"}},
        {.name = "an LDtk project", .advice = fromLdtk, .suffixes = {"ldtk"}, .keys = {"defs", "levels"}},
        {.name = "an LDtk level", .advice = fromLdtk, .suffixes = {"ldtkl"}, .keys = {"layerInstances"}},
        {.name = "a Phaser Editor scene",
         .advice = "open the images, atlases or Tiled maps that the project's asset pack lists",
         .keys = {"displayList"}},
        {.name = "a Phaser asset pack",
         .advice = "open the images, atlases or Tiled maps that it lists",
         .start = R"(\s*\{\s*"[^"]*"\s*:\s*\{[^{\[]*"files"\s*:\s*\[[^\]]*"key")"},
        {.name = "an Ogmo Editor project or level",
         .advice = "export the level as an image, or open its tileset's PNG",
         .suffixes = {"ogmo", "oel", "oep"},
         .keys = {"ogmoVersion"}},
        {.name = "a GameMaker project or resource",
         .advice = "open the PNG frames in the project's folder sprites/NAME",
         .suffixes = {"yy", "yyp", "yyz", "yymps", "gmx", "gmz"},
         .keys = {"resourceType", "resourceVersion"}},
        {.name = "a binary Godot scene or resource",
         .advice = "in Godot 4, save the scene as .tscn",
         .suffixes = {"scn", "res"},
         .start = "RS(RC|CC)"},
        {.name = "an exported Godot game or texture",
         .advice = "open the project that it was made from",
         .suffixes = {"pck", "ctex", "stex"},
         .start = "GDPC|GST2|GDST"},
        {.name = "a Unity asset",
         .advice = "open the sprite's PNG in the project's Assets folder",
         .suffixes = {"unity", "prefab", "unitypackage", "spriteatlas", "spriteatlasv2"},
         .start = R"(%YAML[^\n]*\n%TAG !u!|fileFormatVersion: )"},
        {.name = "a Construct project",
         .advice = "unzip it, and open the PNGs of its objects",
         .suffixes = {"c3p", "capx"}},
        {.name = "a TexturePacker project",
         .advice = "in TexturePacker, publish the sheet with JSON or Sparrow/Starling as its data format",
         .suffixes = {"tps"},
         .start = R"(\s*<\?xml[^>]*>\s*<data version[^>]*>\s*<struct type="Settings")"},
        {.name = "a property list, as of a Cocos2d atlas",
         .advice = toAtlas,
         .suffixes = {"plist"},
         .start = "bplist0",
         .root = "plist"},
        {.name = "a CreateJS sprite sheet", .advice = toAtlas, .keys = {"images", "frames"}},
        {.name = "a Tiled world", .advice = "open one of the maps that it lists", .keys = {"maps", "type"}},
        {.name = "a Tiled project", .advice = "open one of its maps", .keys = {"folders", "automappingRulesFile"}},
        {.name = "a Flash or Animate document",
         .advice = fromAnimate,
         .suffixes = {"fla", "xfl"},
         .root = "DOMDocument"},
        {.name = "a Flash movie",
         .advice = "export its shapes as SVG or its sprites as PNG, from the .fla or with JPEXS Free Flash Decompiler",
         .suffixes = {"swf", "swc"},
         .start = R"([FCZ]WS[\x01-\x3F])"},
        {.name = "a Photoshop document", .advice = toPng, .suffixes = {"psd", "psb"}, .start = "8BPS"},
        {.name = "a Krita document", .advice = toPng, .suffixes = {"kra"}, .start = "PK.{28}mimetypeapplication/x-kr"},
        {.name = "an OpenRaster image", .advice = toPng, .suffixes = {"ora"}, .start = "PK.{28}mimetypeimage/openr"},
        {.name = "a GIMP image", .advice = toPng, .suffixes = {"xcf"}, .start = "gimp xcf "},
        {.name = "a Paint.NET image", .advice = toPng, .suffixes = {"pdn"}, .start = "PDN3"},
        {.name = "a Pixelorama project", .advice = toPng, .suffixes = {"pxo"}},
        {.name = "a Pyxel Edit document", .advice = toPng, .suffixes = {"pyxel"}},
        {.name = "a Piskel sprite", .advice = "in Piskel, export it as PNG or GIF", .keys = {"piskel"}},
        {.name = "a PDF or Illustrator document",
         .advice = "export it as SVG or PNG",
         .suffixes = {"pdf", "ai", "eps"},
         .start = "%PDF-"},
        {.name = "a TIFF image", .advice = toPng, .suffixes = {"tif", "tiff"}, .start = R"(II\*\x00|MM\x00\*)"},
        {.name = "an icon file", .advice = "export one of its sizes as PNG", .suffixes = {"ico", "cur", "icns"}},
        {.name = "an AVIF, HEIF or JPEG XL image",
         .advice = toPng,
         .suffixes = {"avif", "heic", "heif", "jxl"},
         .start = ".{4}ftyp(avi[fs]|hei[cx]|mif1)"},
        {.name = "a GPU texture",
         .advice = "open the image that it was made from, or convert it to PNG",
         .suffixes = {"dds", "ktx", "ktx2", "pvr", "astc", "basis"},
         .start = R"(DDS \x7C|\xABKTX)"}};
    return table;
}

bool hasContentOf(const InputFile& file, const ForeignFormat& format)
{
    constexpr int startLength = 2048;
    constexpr auto options = QRegularExpression::DotMatchesEverythingOption;
    return (format.start != nullptr && QRegularExpression(QStringLiteral("\\A(?:%1)").arg(format.start), options)
                                           .match(QString::fromLatin1(file.bytes().left(startLength)))
                                           .hasMatch()) ||
           (!format.keys.empty() &&
            std::ranges::all_of(format.keys, [&](const char* key) { return file.hasKey(key); })) ||
           (format.root != nullptr && file.hasRoot(format.root));
}

} // namespace

Error explainIfForeign(const InputFile& file, const Error& error)
{
    if (file.bytes().isEmpty() || identifyImage(file.bytes()) || file.hasKey("hitscope")) {
        return error;
    }
    const std::vector<ForeignFormat>& all = foreignFormats();
    auto found = std::ranges::find_if(all, [&](const ForeignFormat& format) { return hasContentOf(file, format); });
    // JSON or XML may be a file of ours under another name, and its own error then says more than the suffix.
    if (found == all.end() &&
        (error.code == Error::Code::UnknownFormat || !QByteArray("<{/").contains(firstCharacter(file.bytes())))) {
        const QString suffix = QFileInfo(file.path()).suffix().toLower();
        found =
            std::ranges::find_if(all, [&](const ForeignFormat& format) { return format.suffixes.contains(suffix); });
    }
    if (found == all.end()) {
        return error;
    }
    return {.file = error.file,
            .cause = std::string("this is ") + found->name + ", which Hitscope cannot open; " + found->advice,
            .code = Error::Code::UnknownFormat};
}

} // namespace hitscope
