#include "app/record/game_process.h"

#include <QDeadlineTimer>
#include <QDirIterator>
#include <csignal>

namespace hitscope {
namespace {

volatile std::sig_atomic_t isAskedToEnd = 0;

/// Sends a signal to the command and, where that is only a launcher, to the game that it started. 0 sends none.
/// False if neither runs.
bool signalGame(const QProcess& command, qint64 game, int signal)
{
    // One that has ended, but has not yet been waited for, has no program.
    const bool gameRuns = game > 0 && !QFile::symLinkTarget(QStringLiteral("/proc/%1/exe").arg(game)).isEmpty();
    if (gameRuns && game != command.processId()) {
        kill(static_cast<pid_t>(game), signal);
    }
    if (command.state() != QProcess::NotRunning) {
        kill(static_cast<pid_t>(command.processId()), signal);
    }
    return gameRuns || command.state() != QProcess::NotRunning;
}

} // namespace

Status unpackProbe(const QString& engine, const QString& folder)
{
    const QDir resources(":/probes/" + engine);
    for (QDirIterator files(resources.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QString copy = folder + "/" + resources.relativeFilePath(files.next());
        if (!QDir().mkpath(QFileInfo(copy).path()) || !QFile::copy(files.filePath(), copy)) {
            return Error{copy.toStdString(), {}, "the probe cannot be written there"};
        }
    }
    return Done{};
}

QProcessEnvironment probeEnvironment(const QString& pipe, const RecordRequest& request)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("HITSCOPE_PROBE_PIPE", pipe);
    environment.insert("HITSCOPE_PROBE_FRAMES", QString::number(request.frames.value_or(-1)));
    return environment;
}

Result<GameOutcome> followGame(QProcess& game, const QStringList& command, const RecordRequest& request,
                               ProbeReader& reader, const ProbeLink& link)
{
    constexpr int pause = 50;
    constexpr std::chrono::seconds grace{3};
    game.setProcessChannelMode(QProcess::ForwardedChannels);
    game.setInputChannelMode(QProcess::ForwardedInputChannel);
    game.start(command.front(), command.mid(1));
    if (!game.waitForStarted()) {
        return Error{command.front().toStdString(),
                     {},
                     "it cannot be run: " + game.errorString().section(": ", -1).toStdString()};
    }
    static_cast<void>(std::signal(SIGINT, [](int) {}));
    static_cast<void>(std::signal(SIGTERM, [](int) { isAskedToEnd = 1; }));

    QDeadlineTimer untilKilled(QDeadlineTimer::Forever);
    for (QDeadlineTimer untilChecked(0); true;) {
        if (!link.read(pause)) {
            reader.flush();
        } else if (!untilChecked.hasExpired()) {
            continue;
        }
        untilChecked.setRemainingTime(pause);
        request.onProgress(reader);
        game.waitForFinished(0);
        // A probe ends the game after its frames. A game may catch that, or hang while it tidies up.
        if ((!reader.wantsFrames() || isAskedToEnd != 0) && untilKilled.isForever()) {
            untilKilled.setRemainingTime(grace);
            link.close ? link.close()
                       : static_cast<void>(signalGame(game, reader.process(), reader.wantsFrames() ? SIGTERM : 0));
        }
        if (!signalGame(game, reader.process(), untilKilled.hasExpired() ? SIGKILL : 0)) {
            break;
        }
    }
    while (link.read(0)) {
    }
    reader.finish();
    request.onProgress(reader);
    return GameOutcome{game.exitStatus() == QProcess::CrashExit ? 128 + game.exitCode() : game.exitCode(),
                       !reader.wantsFrames(), reader.frameCount()};
}

} // namespace hitscope
