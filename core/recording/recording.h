#pragma once

#include "core/recording/game_frame.h"
#include "core/scene/tree.h"

#include <functional>

namespace hitscope {

/// A frame of a recording as a scene.
struct FrameScene {
    Scene scene{};
    std::map<ObjectId, NodeId> nodes{};
    /// The two sides of the call that it was made for.
    std::optional<NodePair> pair{};
};

/// A run of a game, from a probe's file or from a log. It never changes, so threads may share it; a file that has
/// grown is another Recording.
class Recording {
public:
    Recording() = default;
    Recording(const Recording&) = default;
    Recording& operator=(const Recording&) = delete;
    virtual ~Recording() = default;

    /// What is known of the whole run.
    struct About {
        /// An engine's id, or any other name, and its version.
        std::string engine{};
        std::string version{};
        /// Sentences on what the probe could not see.
        std::vector<std::string> blindSpots{};
        /// Each names the file.
        std::vector<std::string> warnings{};
        /// False while the game runs, and if its recorder was killed.
        bool isFinished = true;
        /// The game's own names for collision layers, by number from 1 to 32.
        std::map<int, std::string> layerNames{};
    };

    [[nodiscard]] virtual const About& about() const = 0;
    [[nodiscard]] virtual std::size_t frameCount() const = 0;
    /// The number that a person sees: the index, or a log's own number.
    [[nodiscard]] virtual std::int64_t frameNumber(std::size_t index) const { return static_cast<std::int64_t>(index); }

    /// Calls `visit` with each frame from `first` on, until it returns false. It fails where the file is damaged.
    virtual Status readFrames(std::size_t first, const std::function<bool(const GameFrame&)>& visit) const = 0;
    /// An empty Site for an id that has none.
    [[nodiscard]] virtual Site site(SiteId id) const = 0;
    /// Nothing for art that is more than one image, as in a log. It fails if the image is damaged.
    [[nodiscard]] virtual Result<std::optional<Bitmap>> image(ImageId id) const = 0;

    /// The animation is empty if it is not known.
    [[nodiscard]] virtual AnimationFrame animationOf(ImageId /*id*/) const { return {}; }

    /// The frame as it was drawn. An object with parts is a group. With a call, its two sides lie where they were at
    /// that call, and a box or a circle that was tested is its object's collider.
    [[nodiscard]] virtual Result<FrameScene> sceneOf(const GameFrame& frame, const Call* call) const;

    /// `index` must be below frameCount.
    [[nodiscard]] Result<GameFrame> frame(std::size_t index) const;
    /// The index of the last frame whose number is not above this one, or else 0.
    [[nodiscard]] std::size_t indexOfFrame(std::int64_t number) const;
};

} // namespace hitscope
