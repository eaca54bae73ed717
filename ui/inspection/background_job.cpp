#include "ui/inspection/background_job.h"

namespace hitscope {

BackgroundJob::BackgroundJob()
{
    m_pool.setMaxThreadCount(1);
    m_patience.setSingleShot(true);
    m_patience.setInterval(250);
    connect(&m_patience, &QTimer::timeout, this, [this] { m_stop.request_stop(); });
}

BackgroundJob::~BackgroundJob()
{
    cancel();
    m_pool.waitForDone();
}

void BackgroundJob::start(Task task)
{
    m_waiting = std::move(task);
    if (!m_running) {
        startWaiting();
    } else if (!m_patience.isActive()) {
        m_patience.start();
    }
}

void BackgroundJob::cancel()
{
    m_waiting = nullptr;
    m_stop.request_stop();
}

void BackgroundJob::startWaiting()
{
    m_patience.stop();
    m_running = static_cast<bool>(m_waiting);
    if (!m_running) {
        return;
    }
    m_stop = {};
    m_pool.start([this, task = std::exchange(m_waiting, nullptr), stop = m_stop.get_token()] {
        QMetaObject::invokeMethod(this, [this, stop, deliver = task(stop)] {
            const bool wanted = !stop.stop_requested();
            startWaiting();
            if (wanted) {
                deliver();
            }
        });
    });
}

} // namespace hitscope
