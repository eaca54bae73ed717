#pragma once

#include "core/io/text/json.h"

#include <QProcess>
#include <deque>

namespace hitscope {

/// Speaks the DevTools protocol with a Chromium that was started with --remote-debugging-pipe. No port is opened.
class DevToolsPipe {
public:
    DevToolsPipe();
    DevToolsPipe(const DevToolsPipe&) = delete;
    DevToolsPipe& operator=(const DevToolsPipe&) = delete;
    ~DevToolsPipe();

    [[nodiscard]] bool isOpen() const { return m_ends[0] >= 0; }
    /// Gives the browser its end, when it is started.
    void attachTo(QProcess& browser);

    /// `session` is that of a page, or empty for the browser itself.
    void send(const std::string& method, const Json& parameters = Json::object(), const std::string& session = {});
    /// Sends, and waits for the result. Events that come in the meantime are kept.
    Result<Json> call(const std::string& method, const Json& parameters = Json::object(),
                      const std::string& session = {});
    /// Nothing if none comes within that time.
    std::optional<Json> nextEvent(int milliseconds);

    /// How many messages were dropped for their size.
    [[nodiscard]] int droppedCount() const { return m_dropped; }

private:
    /// Reads what has come. False if nothing did within that time.
    bool receive(int milliseconds);

    /// This program's, and the browser's.
    std::array<int, 2> m_ends{-1, -1};
    int m_lastId = 0;
    QByteArray m_unread;
    bool m_isDropping = false;
    bool m_hasEnded = false;
    int m_dropped = 0;
    std::deque<Json> m_events;
    /// To the last message that was sent.
    std::optional<Json> m_reply;
};

} // namespace hitscope
