#pragma once

#include "core/io/godot/object.h"
#include "core/io/scene/scene_paths.h"
#include "core/scene/scene.h"

// What ties a scene to the Godot files that it came from. It is held in `otherKeys`, so it follows a node through
// copying, undo and saving.
namespace hitscope::tscn {

inline constexpr const char* linkKey = "godot";
/// The metadata in which a body or an atlas of tiles lists the causes that the audit is not to count.
inline constexpr const char* intendedProperty = "metadata/hitscope_intended";

/// On the node that is a Godot scene's root.
struct SceneLink {
    /// The absolute path of the .tscn.
    QString file{};
    /// Of each .tscn and .tres as it was read, by its res:// path.
    std::map<std::string, std::string> digests{};
};

std::optional<SceneLink> linkOf(const Node& node);
/// From a node of a scene file. Nothing, and the key stays unread, unless it has the form of a link.
std::optional<SceneLink> readLink(JsonFields& node, ScenePaths& paths);
void setLink(Node& node, const SceneLink& link);
/// The nodes that have a link, in drawing order, without those inside them or in a large group such as a tile map.
NodeIds linkedRootsOf(const Scene& scene);

std::string digestOfText(std::string_view text);

/// The `otherKeys` that stand for an object's intendedProperty.
std::string intendedKeysOf(const Object& object);
/// The value for intendedProperty, without its quotation marks: "shifted, sticks-out".
std::string intendedCausesOf(const std::string& otherKeys);

} // namespace hitscope::tscn
