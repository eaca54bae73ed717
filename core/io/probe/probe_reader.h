#pragma once

#include "core/io/recording/recording_writer.h"

#include <functional>

namespace hitscope {

/// Writes a recording from what a probe inside a game sends. Each engine's probe has a reader of its own.
class ProbeReader {
public:
    /// The file is made when the probe first speaks, so a game that fails to start replaces no recording.
    /// Frames past `mostFrames` are dropped.
    ProbeReader(QString output, std::size_t mostFrames) : m_output(std::move(output)), m_mostFrames(mostFrames) {}
    ProbeReader(const ProbeReader&) = delete;
    ProbeReader& operator=(const ProbeReader&) = delete;
    virtual ~ProbeReader() = default;

    /// Writes the frames that are waiting, as when the game has paused.
    void flush();
    virtual void finish();

    [[nodiscard]] std::size_t frameCount() const { return m_writer ? m_writer->frameCount() : 0; }
    [[nodiscard]] bool wantsFrames() const { return frameCount() < m_mostFrames; }
    [[nodiscard]] bool hasHeardProbe() const { return m_writer.has_value(); }
    /// That of the game itself, which a launcher may have started; 0 until it is known.
    [[nodiscard]] qint64 process() const { return m_process; }
    /// Why the recording has stopped early.
    [[nodiscard]] std::optional<Error> failure() const;

protected:
    RecordingWriter& writer();
    void setProcess(qint64 process) { m_process = process; }
    /// Runs `read` unless the recording has stopped. A ReadFailure from it stops the recording.
    void unlessStopped(const std::function<void()>& read);

private:
    QString m_output;
    std::size_t m_mostFrames;
    std::optional<RecordingWriter> m_writer;
    std::optional<Error> m_failure;
    qint64 m_process = 0;
};

/// For a probe whose messages are each a letter, a length in four bytes, and that many bytes.
class ByteProbeReader : public ProbeReader {
public:
    using ProbeReader::ProbeReader;

    /// Takes the next bytes, which may end within a message.
    void take(const QByteArray& bytes);

private:
    virtual void readMessage(char kind, QByteArrayView content) = 0;

    QByteArray m_unread;
};

[[noreturn]] void failOnGarbledProbe();

/// Throws a ReadFailure if the bytes are not four for each pixel, or the image is past the limits.
Image imageOfRgba(QByteArrayView rgba, qint64 width, qint64 height);
/// The colour of a clear pixel is not seen, and must not make two images differ.
Image withoutHiddenColor(const Image& image);

} // namespace hitscope
