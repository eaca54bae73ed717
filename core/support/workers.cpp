#include "core/support/workers.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace hitscope {
namespace {

struct SharedRanges {
    std::size_t count;
    std::size_t grain;
    const std::function<void(std::size_t, std::size_t)>& work;
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr failure{};

    void drain()
    {
        try {
            for (std::size_t from = next.fetch_add(grain); from < count && !failed; from = next.fetch_add(grain)) {
                work(from, std::min(from + grain, count));
            }
        } catch (...) {
            if (!failed.exchange(true)) {
                failure = std::current_exception();
            }
        }
    }
};

class WorkerPool {
public:
    WorkerPool()
    {
        for (unsigned i = 1; i < std::thread::hardware_concurrency(); ++i) {
            m_threads.emplace_back([this](const std::stop_token& stop) { serve(stop); });
        }
    }

    /// The caller works too, and waits only for the threads that woke in time to take part.
    void run(SharedRanges& ranges)
    {
        if (m_taken.exchange(true)) {
            ranges.drain();
            return;
        }
        std::unique_lock lock(m_mutex);
        m_ranges = &ranges;
        ++m_round;
        lock.unlock();
        m_posted.notify_all();
        ranges.drain();
        lock.lock();
        m_ranges = nullptr;
        m_left.wait(lock, [this] { return m_working == 0; });
        m_taken = false;
    }

private:
    void serve(const std::stop_token& stop)
    {
        std::uint64_t served = 0;
        std::unique_lock lock(m_mutex);
        while (m_posted.wait(lock, stop, [&] { return m_ranges != nullptr && m_round != served; })) {
            served = m_round;
            SharedRanges& ranges = *m_ranges;
            ++m_working;
            lock.unlock();
            ranges.drain();
            lock.lock();
            --m_working;
            m_left.notify_one();
        }
    }

    std::atomic<bool> m_taken = false;
    std::mutex m_mutex;
    std::condition_variable_any m_posted;
    std::condition_variable m_left;
    SharedRanges* m_ranges = nullptr;
    std::uint64_t m_round = 0;
    int m_working = 0;
    /// Last, so that the threads end before what they use.
    std::vector<std::jthread> m_threads;
};

} // namespace

void onCallingThread(std::size_t count, std::size_t /*grain*/,
                     const std::function<void(std::size_t, std::size_t)>& work)
{
    work(0, count);
}

void onAllCores(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work)
{
    SharedRanges ranges{count, std::max<std::size_t>(grain, 1), work};
    if (count <= ranges.grain) {
        ranges.drain();
    } else {
        static WorkerPool pool;
        pool.run(ranges);
    }
    if (ranges.failure) {
        std::rethrow_exception(ranges.failure);
    }
}

} // namespace hitscope
