#include "core/io/godot/node_kinds.h"

#include "core/io/files.h"

#include <QRegularExpression>

namespace hitscope::tscn {
namespace {

bool isOneOf(const std::string& type, std::initializer_list<std::string_view> types)
{
    return std::ranges::find(types, type) != types.end();
}

bool isControlType(const std::string& type)
{
    constexpr std::array endings{"Container", "Button", "Rect",    "Label",     "Bar", "Edit",
                                 "Slider",    "Panel",  "Control", "Separator", "Box", "List"};
    return std::ranges::any_of(endings, [&](const char* ending) { return type.ends_with(ending); }) ||
           isOneOf(type, {"Tree", "ColorPicker", "GraphNode", "GraphFrame", "VideoStreamPlayer"});
}

/// Neither drawn on the canvas nor part of 2D physics.
bool isKnownHelper(const std::string& type)
{
    return type.ends_with("3D") || type.ends_with("Dialog") || type.starts_with("Popup") ||
           type.starts_with("Multiplayer") ||
           isOneOf(type, {"Node", "Timer", "AnimationPlayer", "AnimationTree", "AudioStreamPlayer", "WorldEnvironment",
                          "HTTPRequest", "ResourcePreloader", "NavigationAgent2D", "Window", "SubViewport",
                          "ShaderGlobalsOverride"});
}

/// Empty for a type of which all that matters is read.
std::string unreadPartOf(const TreeNode& node)
{
    const std::string& type = node.type;
    if (type.ends_with("Particles2D")) {
        return "particles are not drawn";
    }
    if (isOneOf(type, {"MeshInstance2D", "MultiMeshInstance2D", "TouchScreenButton"})) {
        return "a " + type + " is not drawn";
    }
    if (isOneOf(type, {"RayCast2D", "ShapeCast2D"})) {
        return "a " + type + " is a query and no shape, so it is left out";
    }
    if (type.ends_with("Joint2D")) {
        return "joints are not read, though a joint can stop its two bodies from colliding";
    }
    if (isOneOf(type, {"Parallax2D", "ParallaxLayer"})) {
        return "parallax art moves and repeats with the camera, and is shown once, where it is saved";
    }
    if (isOneOf(type, {"PathFollow2D", "RemoteTransform2D"})) {
        return "what a " + type + " moves is shown where it is saved";
    }
    if (type == "SubViewport" && !node.children.empty()) {
        return "a SubViewport has a canvas of its own, and what it holds is shown from the scene's origin";
    }
    if (kindOf(node) == NodeKind::Other && !isKnownHelper(type)) {
        return "the class " + excerptOf(type) + " is not known, so nothing that it draws or collides with is read";
    }
    return {};
}

bool hasDrawingScript(const TreeNode& node, Reading& reading)
{
    const auto script = reading.resource(node, "script");
    if (!script) {
        return false;
    }
    static const QRegularExpression drawing(R"((func _draw|override void _Draw)\s*\()");
    const auto [entry, isNew] =
        reading.drawingScripts.try_emplace(&script->reference.file().resource(script->reference));
    if (isNew) {
        const auto code = script->asset.isEmpty() ? Result(QByteArray::fromStdString(script->string("script/source")))
                                                  : readFile(script->asset);
        entry->second = code && drawing.match(QString::fromUtf8(*code)).hasMatch();
    }
    return entry->second;
}

} // namespace

NodeKind kindOf(const TreeNode& node)
{
    const std::string& type = node.type;
    if ((type.ends_with("2D") && type != "NavigationAgent2D") ||
        isOneOf(type, {"TileMap", "TileMapLayer", "ParallaxLayer", "CanvasGroup", "CanvasModulate", "BackBufferCopy",
                       "TouchScreenButton"})) {
        return NodeKind::Node2D;
    }
    if (isOneOf(type, {"CanvasLayer", "ParallaxBackground"})) {
        return NodeKind::CanvasLayer;
    }
    if (isControlType(type)) {
        return NodeKind::Control;
    }
    // An extension's class shows what it derives from only by its properties.
    const Value* position = isKnownHelper(type) ? nullptr : node.find("position");
    return position != nullptr && position->constructor() == "Vector2" ? NodeKind::Node2D : NodeKind::Other;
}

void warnOfUnread(const TreeNode& node, Reading& reading)
{
    if (const std::string unread = unreadPartOf(node); !unread.empty()) {
        reading.warn(node, unread);
    }
    if (kindOf(node) != NodeKind::Node2D) {
        return;
    }
    if (const auto material = reading.resource(node, "material"); material && material->type == "ShaderMaterial") {
        reading.warn(node, "shaders are not run, so the art is shown as its texture has it");
    }
    if (node.integer("clip_children", 0) != 0) {
        reading.warn(node, "clip_children is not read, so the children are shown whole");
    }
    if (hasDrawingScript(node, reading)) {
        reading.warn(node, "scripts are not run, so what _draw() paints is left out");
    }
}

} // namespace hitscope::tscn
