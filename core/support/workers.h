#pragma once

#include <cstddef>
#include <functional>

namespace hitscope {

/// Calls `work(from, to)` on every core, for ranges of at most `grain` that together cover 0..count, and waits for
/// them. The threads are kept between calls. While another call has them, this one runs on its caller's thread alone.
/// If `work` throws, the ranges not yet begun are dropped and the exception reaches the caller.
void onAllCores(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work);

/// As onAllCores, with a call for each index.
template <class Work> void forEachOnAllCores(std::size_t count, std::size_t grain, const Work& work)
{
    onAllCores(count, grain, [&work](std::size_t from, std::size_t to) {
        for (std::size_t i = from; i < to; ++i) {
            work(i);
        }
    });
}

} // namespace hitscope
