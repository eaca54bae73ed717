#pragma once

#include "core/io/godot/node_tree.h"

// The tracks of a scene's AnimationPlayers.
namespace hitscope::tscn {

/// The keys that one animation has for one property of a node.
struct Track {
    std::string property{};
    /// By time in seconds. Never empty.
    std::map<double, Value> keys{};
    /// Whether the value runs from key to key, and does not jump.
    bool isContinuous = false;
};

struct AnimationTracks {
    std::string name{};
    /// In seconds.
    double length = 1;
    std::vector<Track> tracks{};
};

using TracksByNode = std::map<const TreeNode*, std::vector<AnimationTracks>>;

/// For each Sprite2D, the animations that choose its picture. Warns of those that move art or change shapes.
TracksByNode pictureTracksOf(const TreeNode& root, Reading& reading);

} // namespace hitscope::tscn
