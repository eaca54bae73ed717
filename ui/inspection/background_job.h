#pragma once

#include <QObject>
#include <QThreadPool>
#include <QTimer>
#include <functional>
#include <stop_token>

namespace hitscope {

/// Runs work on another thread, one piece at a time, and the newest request wins.
///
/// A request replaces any that is still waiting. Work under way gets a moment to finish, so that a stream of requests
/// still shows results; after that it is stopped and its result dropped.
class BackgroundJob : public QObject {
public:
    /// Runs on the worker thread, and returns what to do with the result on this object's thread.
    using Task = std::function<std::function<void()>(const std::stop_token&)>;

    BackgroundJob();
    ~BackgroundJob() override;

    void start(Task task);
    /// No result of an earlier request arrives after this.
    void cancel();
    [[nodiscard]] bool isBusy() const { return m_running; }

private:
    void startWaiting();

    Task m_waiting;
    bool m_running = false;
    std::stop_source m_stop;
    QTimer m_patience;
    QThreadPool m_pool;
};

} // namespace hitscope
