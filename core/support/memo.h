#pragma once

#include <list>
#include <memory>
#include <mutex>

namespace hitscope {

/// Remembers the values that were last asked for. Thread-safe; two threads may both make a value that is missing.
template <class Key, class Value> class Memo {
public:
    explicit Memo(std::size_t mostKept) : m_mostKept(mostKept) {}

    template <class Make> std::shared_ptr<const Value> get(const Key& key, Make make)
    {
        std::unique_lock lock(m_mutex);
        for (auto entry = m_entries.begin(); entry != m_entries.end(); ++entry) {
            if (entry->first == key) {
                m_entries.splice(m_entries.begin(), m_entries, entry);
                return entry->second;
            }
        }
        lock.unlock();
        std::shared_ptr<const Value> value = std::make_shared<const Value>(make());
        lock.lock();
        m_entries.emplace_front(key, value);
        if (m_entries.size() > m_mostKept) {
            m_entries.pop_back();
        }
        return value;
    }

private:
    std::size_t m_mostKept;
    std::mutex m_mutex;
    std::list<std::pair<Key, std::shared_ptr<const Value>>> m_entries;
};

} // namespace hitscope
