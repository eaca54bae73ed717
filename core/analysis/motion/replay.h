#pragma once

#include "core/scene/tree.h"

#include <map>

namespace hitscope {

/// What a game logged while it ran. A step is an index into `frames`.
struct GameLog {
    /// All of a node's pose, from this step until its next one.
    struct Pose {
        std::size_t step = 0;
        NodeId node = NodeId::Stage;
        Placement placement{};
        bool visible = true;
        double alpha = 1;

        /// Does nothing if the scene has lost the node.
        void applyTo(Scene& scene) const;
    };
    /// What the game said about a pair, with every pose of that step in place.
    struct Decision {
        std::size_t step = 0;
        NodePair pair{};
        bool hit = false;
        std::int64_t line = 0;
    };

    /// The game's own numbers, rising.
    std::vector<std::int64_t> frames{};
    /// Both in the order of their steps.
    std::vector<Pose> poses{};
    std::vector<Decision> decisions{};
    /// Each node's indices into `poses`.
    std::map<NodeId, std::vector<std::size_t>> tracks{};
    /// Each names the file and the place.
    std::vector<std::string> warnings{};

    /// Poses the scene that the log was read for. It costs by the number of nodes, however long the log is.
    void pose(Scene& scene, std::size_t step) const;
    /// The index of the first decision at this step or later.
    [[nodiscard]] std::size_t firstDecisionFrom(std::size_t step) const;
    /// The step whose poses hold at a frame: the last that is not later, or else the first.
    [[nodiscard]] std::size_t stepAt(std::int64_t frame) const;
};

} // namespace hitscope
