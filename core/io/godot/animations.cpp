#include "core/io/godot/animations.h"

#include "core/io/godot/node_kinds.h"

namespace hitscope::tscn {
namespace {

bool choosesPicture(const std::string& property)
{
    static const std::set<std::string> properties{"texture",      "hframes",     "vframes", "frame",
                                                  "frame_coords", "region_rect", "offset"};
    return properties.contains(property);
}

bool changesGeometry(const std::string& property)
{
    static const std::set<std::string> properties{
        "position", "rotation", "rotation_degrees", "scale",      "skew",        "transform",     "shape",
        "polygon",  "disabled", "collision_layer",  "monitoring", "monitorable", "collision_mask"};
    return properties.contains(property.substr(0, property.find(':')));
}

/// By key: "" for the player's own library, and otherwise the library's name.
Values librariesOf(const TreeNode& player)
{
    Values libraries = player.under("libraries/");
    const std::vector<Value> entries =
        player.has("libraries") ? player.find("libraries")->items() : std::vector<Value>();
    for (std::size_t i = 0; i + 1 < entries.size(); i += 2) {
        libraries.insert_or_assign(entries[i].string(), entries[i + 1]);
    }
    return libraries;
}

Track trackOf(std::string property, const Value& keys)
{
    Track track{std::move(property)};
    const auto times = keys.at("times");
    const auto values = keys.at("values");
    const auto update = keys.at("update");
    track.isContinuous = !update || update->number() == 0;
    const std::vector<Value> when = times ? times->items() : std::vector<Value>();
    const std::vector<Value> what = values ? values->items() : std::vector<Value>();
    for (std::size_t i = 0; i < std::min(when.size(), what.size()); ++i) {
        track.keys.insert_or_assign(when[i].number(), what[i]);
    }
    return track;
}

void readAnimation(const std::string& name, const Object& animation, const TreeNode& base, Reading& reading,
                   TracksByNode& found)
{
    std::map<const TreeNode*, std::vector<Track>> tracks;
    for (int index = 0; animation.has("tracks/" + std::to_string(index) + "/type"); ++index) {
        const std::string prefix = "tracks/" + std::to_string(index) + "/";
        const std::string path = animation.string(prefix + "path");
        const std::size_t colon = path.find(':');
        const TreeNode* target = colon != std::string::npos ? base.nodeAt(path.substr(0, colon)) : nullptr;
        if (target == nullptr || kindOf(*target) != NodeKind::Node2D || !animation.boolean(prefix + "enabled", true)) {
            continue;
        }
        const std::string property = path.substr(colon + 1);
        if (changesGeometry(property)) {
            reading.warn(*target, "an animation moves or switches this node, which is shown as it is saved");
        } else if (target->type == "Sprite2D" && choosesPicture(property) && animation.has(prefix + "keys") &&
                   animation.string(prefix + "type") == "value") {
            if (Track track = trackOf(property, *animation.find(prefix + "keys")); !track.keys.empty()) {
                tracks[target].push_back(std::move(track));
            }
        }
    }
    for (auto& [target, own] : tracks) {
        found[target].push_back({name, animation.number("length", 1), std::move(own)});
    }
}

void readPlayer(const TreeNode& player, Reading& reading, TracksByNode& found)
{
    const TreeNode* base = player.nodeAt(player.string("root_node", ".."));
    for (const auto& [libraryName, reference] : base != nullptr ? librariesOf(player) : Values()) {
        const std::string prefix = libraryName.empty() ? "" : libraryName + "/";
        const auto library = reading.resource(reference);
        if (library && !library->asset.isEmpty()) {
            reading.warn(player, "animations in a binary file are not read; save them as .tres");
        }
        const auto entries = library && library->has("_data") ? library->find("_data")->items() : std::vector<Value>();
        for (std::size_t i = 0; i + 1 < entries.size(); i += 2) {
            const std::string name = entries[i].string();
            // RESET holds the saved pose, and is never played.
            if (const auto animation = name != "RESET" ? reading.resource(entries[i + 1]) : std::nullopt) {
                readAnimation(prefix + name, *animation, *base, reading, found);
            }
        }
    }
}

} // namespace

TracksByNode pictureTracksOf(const TreeNode& root, Reading& reading)
{
    TracksByNode found;
    forEachTreeNode(root, [&](const TreeNode& node) {
        if (node.type == "AnimationPlayer") {
            readPlayer(node, reading, found);
        }
    });
    return found;
}

} // namespace hitscope::tscn
