#pragma once

#include "core/analysis/motion/error_map.h"
#include "core/analysis/stopwatch.h"
#include "core/support/workers.h"

#include <bit>

namespace hitscope {

struct PoseVerdict {
    bool tested = false;
    bool reference = false;
};

/// Tests the poses of a slow map on every core, a few at a time, and shows the map between batches.
class PoseBatches {
public:
    struct Work {
        /// Runs on any thread, with a copy of the scene that it may change. The map does not change meanwhile.
        std::function<Result<PoseVerdict>(Scene&, int x, int y)> test;
        /// Enters a verdict in the map, for the block whose top left was tested.
        std::function<void(const PixelRect& block, PoseVerdict)> record;
    };

    PoseBatches(const Scene& scene, ErrorMap& map, const MapWatch& watch, Work work)
        : m_scene(scene), m_map(map), m_watch(watch), m_work(std::move(work))
    {
    }

    /// Every pose of the map, once. Each pass halves the blocks.
    Status runCoarseToFine()
    {
        const PixelRect area = m_map.area();
        m_total = area.area();
        const int coarsest =
            static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(area.width(), area.height()))));
        for (int step = coarsest; step >= 1; step /= 2) {
            for (int y = 0; y < area.height(); y += step) {
                // Every other pose of every other row was tested by an earlier pass.
                const bool halfDone = step < coarsest && y % (2 * step) == 0;
                for (int x = halfDone ? step : 0; x < area.width(); x += halfDone ? 2 * step : step) {
                    if (!add({area.left + x, area.top + y, area.left + x + step, area.top + y + step})) {
                        return m_status;
                    }
                }
            }
        }
        flush();
        return m_status;
    }

    /// The set poses, as blocks of one.
    Status runEach(const BitMask& poses)
    {
        m_total = poses.count();
        bool goesOn = true;
        poses.forEachRun([&](int y, int from, int to) {
            for (int x = from; x < to && goesOn; ++x) {
                goesOn = add({x, y, x + 1, y + 1});
            }
        });
        if (goesOn) {
            flush();
        }
        return m_status;
    }

private:
    /// Returns whether to go on.
    bool add(const PixelRect& block)
    {
        m_blocks.push_back(block);
        return m_blocks.size() < m_batchSize || flush();
    }

    bool flush()
    {
        constexpr double secondsInABatch = 0.02;
        constexpr double secondsToFirstShow = 0.04;
        constexpr double secondsBetweenShows = 0.15;
        constexpr std::size_t rangesInABatch = 64;
        constexpr std::size_t largestBatch = 4096;
        const Stopwatch batch;
        std::vector<Result<PoseVerdict>> verdicts(m_blocks.size(), PoseVerdict{});
        onAllCores(m_blocks.size(), m_blocks.size() / rangesInABatch, [&](std::size_t from, std::size_t to) {
            Scene scene = m_scene;
            for (std::size_t i = from; i < to && !m_watch.stop.stop_requested(); ++i) {
                verdicts[i] = m_work.test(scene, m_blocks[i].left, m_blocks[i].top);
            }
        });
        if (m_watch.stop.stop_requested()) {
            m_map.progress = progress();
            return false;
        }
        for (std::size_t i = 0; i < m_blocks.size(); ++i) {
            if (!verdicts[i]) {
                m_status = verdicts[i].error();
                return false;
            }
            m_work.record(m_blocks[i], *verdicts[i]);
        }
        m_done += std::ssize(m_blocks);
        m_blocks.clear();
        m_map.progress = progress();
        m_batchSize = std::clamp<std::size_t>(batch.seconds() < secondsInABatch ? m_batchSize * 2 : m_batchSize / 2, 2,
                                              largestBatch);
        if (m_watch.show && m_done < m_total &&
            m_sinceShown.seconds() > (m_wasShown ? secondsBetweenShows : secondsToFirstShow)) {
            m_watch.show(m_map);
            m_sinceShown = {};
            m_wasShown = true;
        }
        return true;
    }

    [[nodiscard]] double progress() const
    {
        return m_done == m_total ? 1 : static_cast<double>(m_done) / static_cast<double>(m_total);
    }

    const Scene& m_scene;
    ErrorMap& m_map;
    const MapWatch& m_watch;
    Work m_work;
    std::vector<PixelRect> m_blocks;
    std::size_t m_batchSize = 1;
    std::int64_t m_done = 0;
    std::int64_t m_total = 0;
    Stopwatch m_sinceShown;
    bool m_wasShown = false;
    Status m_status = Done{};
};

} // namespace hitscope
