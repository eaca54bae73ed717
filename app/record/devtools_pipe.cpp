#include "app/record/devtools_pipe.h"

#include <QDeadlineTimer>
#include <QThread>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace hitscope {

DevToolsPipe::DevToolsPipe()
{
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, m_ends.data()) != 0) {
        m_ends = {-1, -1};
    }
}

DevToolsPipe::~DevToolsPipe()
{
    std::ranges::for_each(m_ends, [](int end) { return end >= 0 && close(end) == 0; });
}

void DevToolsPipe::attachTo(QProcess& browser)
{
    // Chromium reads descriptor 3, and writes to 4.
    browser.setChildProcessModifier([end = m_ends[1]] {
        const int copy = fcntl(end, F_DUPFD_CLOEXEC, 5);
        dup2(copy, 3);
        dup2(copy, 4);
    });
    QObject::connect(&browser, &QProcess::started, [this] { close(std::exchange(m_ends[1], -1)); });
}

void DevToolsPipe::send(const std::string& method, const Json& parameters, const std::string& session)
{
    Json message{{"id", ++m_lastId}, {"method", method}, {"params", parameters}};
    if (!session.empty()) {
        message["sessionId"] = session;
    }
    m_reply.reset();
    const std::string text = message.dump(-1, ' ', false, Json::error_handler_t::replace) + '\0';
    m_hasEnded = m_hasEnded || ::send(m_ends[0], text.data(), text.size(), MSG_NOSIGNAL) < 0;
}

Result<Json> DevToolsPipe::call(const std::string& method, const Json& parameters, const std::string& session)
{
    constexpr std::size_t mostWaitingEvents = 10'000;
    send(method, parameters, session);
    const QDeadlineTimer deadline(std::chrono::seconds(30));
    while (!m_reply && !m_hasEnded && !deadline.hasExpired() && m_events.size() < mostWaitingEvents) {
        receive(50);
    }
    if (!m_reply) {
        return Error{.cause = "the browser does not answer"};
    }
    if (m_reply->contains("error")) {
        return Error{.cause = (*m_reply)["error"].value("message", "the browser refused")};
    }
    return std::move((*m_reply)["result"]);
}

std::optional<Json> DevToolsPipe::nextEvent(int milliseconds)
{
    while (m_events.empty() && receive(milliseconds)) {
    }
    if (m_events.empty()) {
        return std::nullopt;
    }
    Json event = std::move(m_events.front());
    m_events.pop_front();
    return event;
}

bool DevToolsPipe::receive(int milliseconds)
{
    constexpr qsizetype mostBytes = qsizetype{128} << 20;
    pollfd waiting{m_ends[0], POLLIN, 0};
    if (m_hasEnded) {
        QThread::msleep(static_cast<unsigned long>(milliseconds));
    }
    if (m_hasEnded || poll(&waiting, 1, milliseconds) <= 0) {
        return false;
    }
    static std::array<char, 1 << 20> buffer{};
    const auto size = read(m_ends[0], buffer.data(), buffer.size());
    m_hasEnded = size == 0 || (size < 0 && errno != EINTR);
    // A zero byte ends each message.
    for (QByteArrayView rest(buffer.data(), std::max<qsizetype>(size, 0)); !rest.isEmpty();) {
        const qsizetype end = rest.indexOf('\0');
        m_unread.append(m_isDropping ? QByteArrayView() : end < 0 ? rest : rest.first(end));
        if (m_unread.size() > mostBytes) {
            m_unread.clear();
            m_isDropping = true;
            ++m_dropped;
        }
        if (end < 0) {
            break;
        }
        rest = rest.sliced(end + 1);
        m_isDropping = false;
        Json message = Json::parse(m_unread.cbegin(), m_unread.cend(), nullptr, false);
        m_unread.clear();
        if (message.contains("method")) {
            m_events.push_back(std::move(message));
        } else if (message.is_object() && message.value("id", 0) == m_lastId) {
            m_reply = std::move(message);
        }
    }
    return size > 0;
}

} // namespace hitscope
