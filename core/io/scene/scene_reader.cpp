#include "core/analysis/method_table.h"
#include "core/engines/engine.h"
#include "core/io/godot/scene_link.h"
#include "core/io/input_file.h"
#include "core/io/scene/node_json.h"
#include "core/io/scene/physics_json.h"
#include "core/io/scene/scene_file.h"
#include "core/io/scene/sprite_json.h"
#include "core/io/svg/drawing_loader.h"
#include "core/io/text/json_fields.h"
#include "core/scene/node_path.h"
#include "core/scene/restructure.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

class SceneReader {
public:
    SceneReader(const QString& path, MissingAssets missing)
        : m_warnings(path.toStdString()), m_paths(path), m_missing(missing), m_bitmaps(missing), m_drawings(m_bitmaps)
    {
    }

    SceneFile read(const Json& root)
    {
        JsonFields fields(root);
        if (!root.contains("hitscope")) {
            fields.fail({}, R"(this is not a Hitscope scene: the key "hitscope", with the format version, is missing)");
        }
        const int version = fields.integer("hitscope", 0, 1, 1'000'000);
        if (version > sceneFormatVersion) {
            fields.fail("hitscope", "the scene has format version " + std::to_string(version) +
                                        ", from a newer Hitscope; this one reads up to version " +
                                        std::to_string(sceneFormatVersion));
        }
        m_file.scene.setSolidAlpha(fields.integer("solidAlpha", Scene::defaultSolidAlpha, 1, 255));
        fields.require("nodes");
        if (version > 1) {
            m_sprites.readSprites(fields);
        }
        m_hasSprites = version > 1;
        readChildren(fields, "nodes", NodeId::Stage, 1);
        m_sprites.finish();
        readChecks(fields);
        readFocus(fields);
        fields.find("layerNames");
        std::string otherKeys = m_warnings.keepOtherKeys(fields);
        m_file.scene.setLayerNames(readLayerNames(fields, otherKeys, m_warnings));
        m_file.scene.edit(NodeId::Stage).otherKeys = std::move(otherKeys);
        for (const auto* warnings : {&m_warnings.all(), &m_bitmaps.warnings(), &m_drawings.warnings()}) {
            m_file.warnings.insert(m_file.warnings.end(), warnings->begin(), warnings->end());
        }
        return std::move(m_file);
    }

private:
    void readChildren(JsonFields& holder, std::string_view key, NodeId group, int depth)
    {
        const Json::array_t& list = holder.list(key);
        if (!list.empty() && depth > limits::nesting) {
            throw ReadFailure{
                {.place = "nodes", .cause = "the limit is " + std::to_string(limits::nesting) + " levels of nesting"}};
        }
        Scene& scene = m_file.scene;
        NamePool names;
        std::vector<std::pair<std::size_t, std::string>> masks;
        for (std::size_t i = 0; i < list.size(); ++i) {
            JsonFields fields = holder.item(key, i);
            readNode(fields, group, names, depth);
            if (fields.has("mask")) {
                masks.emplace_back(i, fields.text("mask"));
            }
        }
        // Names are generated last, so that they never take one that the file gives.
        std::unordered_map<std::string, NodeId> byName;
        for (const NodeId child : scene.children(group)) {
            Node& node = scene.edit(child);
            if (node.name.empty()) {
                node.name = names.take(std::string(typeName(node.content)));
            } else if (!masks.empty()) {
                byName[node.name] = child;
            }
        }
        for (const auto& [i, name] : masks) {
            const auto mask = byName.find(name);
            if (mask == byName.end()) {
                holder.item(key, i).fail("mask", "no sibling is called \"" + name + "\"");
            }
            holder.item(key, i).failUnless(scene.setMask(scene.children(group)[i], mask->second), "mask");
        }
    }

    void readNode(JsonFields& fields, NodeId group, NamePool& names, int depth)
    {
        if (++m_nodes > limits::nodes) {
            fields.fail({}, "the limit is " + formatCount(limits::nodes, "node"));
        }
        Node node{.name = fields.text("name")};
        if (!node.name.empty()) {
            fields.failUnless(checkName(node.name), "name");
            if (!names.reserve(node.name)) {
                fields.fail("name", "an earlier sibling is also called \"" + node.name +
                                        "\"; names must be unique among siblings");
            }
        }
        try {
            readContent(fields, node);
            readPose(fields, node);
            node.colliders = readColliders(fields, node.name, m_warnings);
        } catch (ReadFailure& failure) {
            failure.error.place += node.name.empty() ? "" : " (in \"" + node.name + "\")";
            throw;
        }
        fields.find("mask");
        const NodeId id = m_file.scene.add(group, std::move(node));
        const bool isDrawing = m_file.scene.node(id).isGroup() && fields.text("type") == "svg";
        if (m_file.scene.node(id).isGroup() && !isDrawing) {
            readChildren(fields, "children", id, depth + 1);
        } else if (!fields.list("children").empty()) {
            fields.fail("children", "only a group can have children");
        }
        if (isDrawing) {
            const std::string location = m_paths.read(fields, "file");
            const auto fill = [&] {
                m_drawings.fill(m_file.scene, id, location);
                return orThrow(checkLimits(m_file.scene, id));
            };
            fields.failUnless(catchFailure(fill), "file");
        }
        fields.find("body");
        const auto link = tscn::readLink(fields, m_paths);
        Node& added = m_file.scene.edit(id);
        added.otherKeys = m_warnings.keepIntendedAndOtherKeys(fields);
        added.body = readBodyTraits(fields, added.otherKeys, m_warnings);
        if (link) {
            tscn::setLink(added, *link);
        }
    }

    void readContent(JsonFields& fields, Node& node)
    {
        fields.require("type");
        const std::string type = fields.text("type");
        if (type == "rect" || type == "ellipse" || type == "path") {
            node.content = readShape(fields, type);
        } else if (type == "bitmap" && fields.has("sprite") && !fields.has("image") && !fields.has("atlas")) {
            if (!m_hasSprites) {
                fields.fail("sprite", R"(sprites need format version 2; write "hitscope": 2)");
            }
            node.shows = m_sprites.readUse(fields, m_missing);
            node.content = m_file.scene.sprite(node.shows.sprite).frames[node.shows.frame].bitmap;
        } else if (type == "bitmap") {
            node.content = readBitmap(fields);
        } else if (type != "group" && type != "svg") {
            fields.fail("type", "expected group, rect, ellipse, path, bitmap or svg, found \"" + type + "\"");
        }
    }

    Bitmap readBitmap(JsonFields& fields)
    {
        const ImageSource source = m_paths.readSource(fields);
        if (!source.atlasFrame && fields.has("frame")) {
            m_bitmaps.noteFrameChosen(source.location);
        }
        return fields.valueOrFail(m_bitmaps.load(source), source.atlasFrame ? "atlas" : "image");
    }

    void readChecks(JsonFields& top)
    {
        std::vector<Check> checks;
        top.forEachItem("checks", [&](JsonFields& fields) {
            fields.require("a");
            fields.require("b");
            for (const std::string_view key : {"a", "b"}) {
                if (const auto node = findNode(m_file.scene, fields.text(key)); !node) {
                    m_warnings.add(fields.placeOf(key), node.error().cause);
                }
            }
            checks.push_back({fields.text("a"), fields.text("b"), fields.unread().dump()});
        });
        m_file.scene.setChecks(std::move(checks));
    }

    /// A focus that names an unknown node, method or option gives a warning, and the scene still opens.
    void readFocus(JsonFields& top)
    {
        JsonFields fields = top.object("focus");
        const auto accept = [&](const auto& result, std::string_view key) {
            if (!result) {
                m_warnings.add(fields.placeOf(key), result.error().cause);
            }
            return static_cast<bool>(result);
        };
        const auto a = findNode(m_file.scene, fields.text("a"));
        const auto b = findNode(m_file.scene, fields.text("b"));
        if (accept(a, "a") && accept(b, "b") && *a != NodeId::Stage && *b != NodeId::Stage) {
            m_file.focus.pair = NodePair{*a, *b};
        }
        if (const std::string method = fields.text("method"); !method.empty() && accept(findMethod(method), "method")) {
            m_file.focus.method = method;
        }
        if (const std::string engine = fields.text("engine");
            findEngine(engine) != nullptr || (!engine.empty() && accept(findMethod(engine), "engine"))) {
            m_file.focus.engine = engine;
        }
        const Json options = fields.object("options").unread();
        for (auto item = options.begin(); item != options.end(); ++item) {
            accept(setOption(m_file.focus.settings, item.key(),
                             item->is_string() ? item->get<std::string>() : item->dump()),
                   "options");
        }
        m_warnings.keepOtherKeys(fields);
    }

    SceneWarnings m_warnings;
    ScenePaths m_paths;
    MissingAssets m_missing;
    SceneFile m_file;
    BitmapLoader m_bitmaps;
    DrawingLoader m_drawings;
    SpriteReader m_sprites{m_file.scene, m_paths, m_bitmaps, m_warnings};
    bool m_hasSprites = false;
    std::int64_t m_nodes = 0;
};

} // namespace

SceneFile readScene(const InputFile& file, MissingAssets missing)
{
    orThrow(file.checkSyntax());
    return SceneReader(file.path(), missing).read(orThrow(file.json()));
}

Result<SceneFile> parseScene(const QByteArray& bytes, const QString& path, MissingAssets missing)
{
    return catchFailure([&] { return readScene({bytes, path}, missing); }, path.toStdString());
}

} // namespace hitscope
