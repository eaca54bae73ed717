#include "app/record/game_process.h"
#include "core/io/probe/pygame/pygame_stream.h"

#include <QTemporaryDir>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace hitscope {
namespace {

/// False if nothing came within that time.
bool readPipe(QFile& pipe, int milliseconds, PygameStream& stream)
{
    pollfd waiting{pipe.handle(), POLLIN, 0};
    if (poll(&waiting, 1, milliseconds) <= 0) {
        return false;
    }
    static std::array<char, 1 << 20> buffer{};
    const auto size = read(pipe.handle(), buffer.data(), buffer.size());
    stream.take(QByteArray::fromRawData(buffer.data(), std::max<qsizetype>(size, 0)));
    return size > 0;
}

} // namespace

Result<GameOutcome> recordPygame(const RecordRequest& request)
{
    const QTemporaryDir folder;
    QFile pipe(folder.filePath("pipe"));
    // Holding both ends keeps the pipe open before the game has come, and after it has gone.
    if (!folder.isValid() || mkfifo(QFile::encodeName(pipe.fileName()).constData(), 0600) != 0 ||
        !pipe.open(QIODevice::ReadWrite | QIODevice::Unbuffered)) {
        return Error{QDir::tempPath().toStdString(), {}, "a pipe to the game cannot be made there"};
    }
    const QString probe = folder.filePath("probe");
    if (const Status unpacked = unpackProbe("pygame", probe); !unpacked) {
        return unpacked.error();
    }
    QProcessEnvironment environment = probeEnvironment(pipe.fileName(), request);
    const QString path = environment.value("PYTHONPATH");
    environment.insert("PYTHONPATH", path.isEmpty() ? probe : probe + ":" + path);
    QProcess game;
    game.setProcessEnvironment(environment);
    PygameStream stream(request.output, request.mostFrames());
    auto outcome = followGame(game, request.command, request, stream,
                              {[&](int milliseconds) { return readPipe(pipe, milliseconds, stream); }});
    if (outcome) {
        outcome->whyNoFrame =
            "The game must import pygame, and call display.flip or display.update. It needs "
            "Python 3.9 or later, without -E, -I or -S, and a launcher must add to PYTHONPATH, not replace it";
    }
    return outcome;
}

} // namespace hitscope
