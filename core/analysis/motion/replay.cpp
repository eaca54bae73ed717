#include "core/analysis/motion/replay.h"

#include <algorithm>

namespace hitscope {

void GameLog::Pose::applyTo(Scene& scene) const
{
    if (scene.contains(node)) {
        Node& posed = scene.edit(node);
        posed.placement = placement;
        posed.visible = visible;
        posed.alpha = alpha;
    }
}

void GameLog::pose(Scene& scene, std::size_t step) const
{
    for (const auto& [node, track] : tracks) {
        const auto later = std::ranges::upper_bound(track, step, {}, [this](std::size_t i) { return poses[i].step; });
        if (later != track.begin()) {
            poses[*std::prev(later)].applyTo(scene);
        }
    }
}

std::size_t GameLog::firstDecisionFrom(std::size_t step) const
{
    return static_cast<std::size_t>(std::ranges::lower_bound(decisions, step, {}, &Decision::step) - decisions.begin());
}

std::size_t GameLog::stepAt(std::int64_t frame) const
{
    const auto later = std::ranges::upper_bound(frames, frame);
    return later == frames.begin() ? 0 : static_cast<std::size_t>(later - frames.begin()) - 1;
}

} // namespace hitscope
