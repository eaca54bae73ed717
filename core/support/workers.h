#pragma once

#include <cstddef>
#include <functional>

namespace hitscope {

/// Calls `work(from, to)` on every core, for ranges of at most `grain` that together cover 0..count, and waits for
/// them. The threads are kept between calls. While another call has them, this one runs on its caller's thread alone.
/// If `work` throws, the ranges not yet begun are dropped and the exception reaches the caller.
void onAllCores(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work);

/// Calls `work(0, count)`, and starts no thread.
void onCallingThread(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work);

/// A way to share work among threads: one of the two above, or a game's own job system. It must call `work(from, to)`
/// for ranges that cover 0..count once, on any threads and in any order, and return when all those calls have. A range
/// of about `grain` is worth a job.
using ParallelFor = std::function<void(std::size_t count, std::size_t grain,
                                       const std::function<void(std::size_t, std::size_t)>& work)>;

/// Calls `work` for each index, on the threads of a ParallelFor.
template <class Threads, class Work>
void forEachOn(const Threads& threads, std::size_t count, std::size_t grain, const Work& work)
{
    threads(count, grain, [&work](std::size_t from, std::size_t to) {
        for (std::size_t i = from; i < to; ++i) {
            work(i);
        }
    });
}

/// As onAllCores, with a call for each index.
template <class Work> void forEachOnAllCores(std::size_t count, std::size_t grain, const Work& work)
{
    forEachOn(onAllCores, count, grain, work);
}

} // namespace hitscope
