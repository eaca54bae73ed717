#pragma once

#include "core/io/probe/probe_reader.h"

#include <QProcess>

namespace hitscope {

/// A game to record.
struct RecordRequest {
    QStringList command{};
    QString output{};
    /// The game is ended after this many.
    std::optional<int> frames{};
    /// Called several times a second.
    std::function<void(const ProbeReader&)> onProgress{};

    [[nodiscard]] std::size_t mostFrames() const
    {
        return frames ? static_cast<std::size_t>(*frames) : std::numeric_limits<std::size_t>::max();
    }
};

/// How a recorded game ended.
struct GameOutcome {
    /// As a shell gives it: 128 and the number of the signal, if one ended the game.
    int exitStatus = 0;
    /// It was ended for having shown its number of frames.
    bool wasEnded = false;
    std::size_t frames = 0;
    /// What a person can do if no frame came, although the game ended well.
    std::string whyNoFrame{};
};

// Each runs the command with its engine's probe, and with this program's streams and folder, and writes the recording.
Result<GameOutcome> recordPygame(const RecordRequest& request);
Result<GameOutcome> recordGodot(const RecordRequest& request);
Result<GameOutcome> recordBrowser(const RecordRequest& request);

/// How the recorder hears from a game that runs.
struct ProbeLink {
    /// Gives the reader what has come. False if nothing did within that time.
    std::function<bool(int milliseconds)> read{};
    /// Asks the game to close, if there is a gentler way than a signal.
    std::function<void()> close{};
};

/// Starts `game` and follows it to its end, and then finishes the recording.
/// Ctrl+C is left to the game. SIGTERM ends the game, so that the recording is closed whole.
Result<GameOutcome> followGame(QProcess& game, const QStringList& command, const RecordRequest& request,
                               ProbeReader& reader, const ProbeLink& link);

/// Copies the probe of an engine out of this program.
Status unpackProbe(const QString& engine, const QString& folder);
/// This program's own, with the variables that tell a probe where to write and when to end the game.
QProcessEnvironment probeEnvironment(const QString& pipe, const RecordRequest& request);

} // namespace hitscope
