#include "core/io/files.h"
#include "core/io/godot/scene_link.h"
#include "core/io/scene/held_pose.h"
#include "core/io/scene/node_json.h"
#include "core/io/scene/option_json.h"
#include "core/io/scene/physics_json.h"
#include "core/io/scene/scene_file.h"
#include "core/io/scene/sprite_json.h"
#include "core/io/text/json.h"
#include "core/scene/node_path.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

Json focusToJson(const SceneFile& file)
{
    Json focus = Json::object();
    if (file.focus.pair) {
        focus["a"] = pathOf(file.scene, file.focus.pair->a);
        focus["b"] = pathOf(file.scene, file.focus.pair->b);
    }
    putUnlessDefault(focus, "engine", file.focus.engine, {});
    putUnlessDefault(focus, "method", file.focus.method, {});
    for (const auto& [method, values] : file.focus.settings) {
        for (const auto& [option, value] : values) {
            if (const Json written = optionToJson(value); !written.is_null()) {
                focus["options"][join({method, option}, ".")] = written;
            }
        }
    }
    return focus;
}

/// The oldest version that can hold the scene, so that older releases open as much as they can.
int formatVersionFor(const Scene& scene)
{
    bool fits = scene.layerNames().empty() && std::ranges::none_of(scene.checks(), holdsPose);
    forEachNode(scene, NodeId::Stage, [&](NodeId id) {
        fits = fits && scene.node(id).body.isDefault() && fitVersion1(scene.node(id).colliders);
    });
    return fits ? 1 : sceneFormatVersion;
}

/// In format version 1, "sprites" was a key like any other unknown one. It survives under another name.
void putOtherTopKeys(Json& root, const std::string& otherKeys)
{
    Json others = Json::object();
    putOtherKeys(others, otherKeys);
    if (root["hitscope"] != 1 && others.contains("sprites")) {
        const Json value = others["sprites"];
        others.erase("sprites");
        others["spritesOfVersion1"] = value;
    }
    putOtherKeys(root, others.dump());
}

class SceneWriter {
public:
    SceneWriter(const Scene& scene, ScenePaths& paths) : m_scene(scene), m_paths(paths) {}

    [[nodiscard]] Json childrenOf(NodeId group) const
    {
        Json list = Json::array();
        for (const NodeId child : m_scene.children(group)) {
            list.push_back(nodeToJson(child));
        }
        return list;
    }

private:
    [[nodiscard]] Json nodeToJson(NodeId id) const
    {
        const auto mask = m_scene.maskOf(id);
        Json object = ownKeysOf(m_scene.node(id), mask ? m_scene.node(*mask).name : "");
        if (!m_scene.children(id).empty() && !m_scene.node(id).drawing()) {
            object["children"] = childrenOf(id);
        }
        return object;
    }

    [[nodiscard]] Json ownKeysOf(const Node& node, const std::string& mask) const
    {
        // ordered_json deep-copies its values when it grows, so reserve room before adding the children.
        Json object = Json::object();
        object.get_ref<Json::object_t&>().reserve(16);
        putUnlessDefault(object, "name", node.name, {});
        object["type"] = node.drawing() ? "svg" : typeName(node.content);
        if (node.drawing()) {
            object["file"] = m_paths.written(*node.drawing());
        } else if (node.shows) {
            const SpriteAsset& sprite = m_scene.sprite(node.shows.sprite);
            object["sprite"] = sprite.name;
            object["frame"] = sprite.frames[node.shows.frame].name;
        } else if (const auto* shape = std::get_if<Shape>(&node.content)) {
            putShape(object, *shape);
        } else if (const auto* bitmap = std::get_if<Bitmap>(&node.content)) {
            m_paths.putSource(object, *bitmap);
        }
        putPose(object, node);
        putUnlessDefault(object, "mask", mask, {});
        putBodyTraits(object, *node.body);
        putColliders(object, node.colliders);
        putOtherKeys(object, node.otherKeys);
        if (const auto link = tscn::linkOf(node)) {
            object[tscn::linkKey]["file"] = m_paths.written(link->file.toStdString());
        }
        return object;
    }

    const Scene& m_scene;
    ScenePaths& m_paths;
};

} // namespace

QByteArray formatScene(const SceneFile& file, const QString& path)
{
    const Scene& scene = file.scene;
    Json root = Json::object();
    root.get_ref<Json::object_t&>().reserve(8);
    const std::vector<SpriteId> sprites = spritesToSave(scene);
    root["hitscope"] = sprites.empty() ? formatVersionFor(scene) : sceneFormatVersion;
    putUnlessDefault(root, "solidAlpha", scene.solidAlpha(), Scene::defaultSolidAlpha);
    putLayerNames(root, scene.layerNames());
    ScenePaths paths(path);
    for (const SpriteId id : sprites) {
        root["sprites"].push_back(spriteToJson(scene.sprite(id), paths));
    }
    root["nodes"] = SceneWriter(scene, paths).childrenOf(NodeId::Stage);
    for (const Check& check : scene.checks()) {
        Json object{{"a", check.a}, {"b", check.b}};
        putOtherKeys(object, check.otherKeys);
        root["checks"].push_back(std::move(object));
    }
    if (Json focus = focusToJson(file); !focus.empty()) {
        root["focus"] = std::move(focus);
    }
    putOtherTopKeys(root, scene.node(NodeId::Stage).otherKeys);
    return QByteArray::fromStdString(formatJson(root));
}

Status saveScene(const SceneFile& file, const QString& path)
{
    return writeFile(path, formatScene(file, path));
}

} // namespace hitscope
