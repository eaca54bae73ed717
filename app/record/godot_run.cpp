#include "app/record/game_process.h"
#include "core/io/files.h"
#include "core/io/probe/godot/godot_stream.h"

#include <QTemporaryDir>
#include <QThread>
#include <fcntl.h>
#include <filesystem>
#include <iostream>

namespace hitscope {
namespace {

/// A command that starts Godot, in its parts.
struct GodotCommand {
    /// With any words of a launcher, as in "flatpak run org.godotengine.Godot".
    QStringList program{};
    QStringList options{};
    /// From "--" or "++" on.
    QStringList forTheGame{};
    /// Empty if it runs a pack, or is an exported game.
    QString project{};
};

/// The project is taken out of the options.
GodotCommand partsOfGodotCommand(const QStringList& command)
{
    GodotCommand parts;
    QString folder = ".";
    for (qsizetype i = 0; i < command.size() && parts.forTheGame.isEmpty(); ++i) {
        const QString& word = command[i];
        if (word == "--" || word == "++") {
            parts.forTheGame = command.mid(i);
        } else if (word == "--path" && i + 1 < command.size()) {
            folder = command[++i];
            parts.options << "--path" << folder;
        } else {
            const bool isProgram =
                parts.options.isEmpty() && !word.startsWith('-') && !word.endsWith(".tscn") && !word.endsWith(".godot");
            (isProgram || i == 0 ? parts.program : parts.options).append(word);
        }
    }
    if (!parts.options.contains("--main-pack") && QFileInfo::exists(folder + "/project.godot")) {
        parts.project = folder;
    }
    return parts;
}

Status checkGodotCommand(const GodotCommand& command)
{
    for (const QString& option : command.options) {
        if (option == "-s" || option == "--script") {
            return Error{option.toStdString(),
                         {},
                         "Godot runs only one script in place of its main loop, and the probe is that script"};
        }
        if (option == "-e" || option == "--editor" || option.endsWith("project.godot")) {
            return Error{
                option.toStdString(), {}, "this opens the editor. To run the game, give its folder after --path"};
        }
    }
    const qsizetype path = command.options.indexOf("--path");
    if (path >= 0 && command.project.isEmpty() && !command.options.contains("--main-pack")) {
        return Error{command.options.value(path + 1).toStdString(), {}, "there is no project.godot in this folder"};
    }
    const auto settings = command.project.isEmpty() ? QByteArray() : readFile(command.project + "/project.godot");
    if (settings && (settings->contains("config_version=4") || settings->contains("config_version=3"))) {
        return Error{command.project.toStdString(),
                     {},
                     "this is a project of Godot 3, and only those of Godot 4 can be recorded"};
    }
    return Done{};
}

/// Godot cannot run a project until it has imported its assets, which writes files into it. So a copy is imported.
Status importCopyOfProject(GodotCommand& command, const QString& copy)
{
    namespace fs = std::filesystem;
    std::cerr << "hitscope: Godot has never imported " << command.project.toStdString()
              << ", so a copy is imported and run. Open it once in the editor to save this wait.\n";
    std::error_code failure;
    fs::create_directory(copy.toStdString(), failure);
    for (const QFileInfo& entry : QDir(command.project).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot)) {
        fs::copy(entry.filesystemFilePath(), fs::path(copy.toStdString()) / entry.fileName().toStdString(),
                 fs::copy_options::recursive, failure);
        if (failure) {
            return Error{entry.filePath().toStdString(), {}, "it cannot be copied: " + failure.message()};
        }
    }
    QProcess import;
    import.setStandardOutputFile(QProcess::nullDevice());
    import.setStandardErrorFile(QProcess::nullDevice());
    import.start(command.program.front(), command.program.mid(1) << "--headless"
                                                                 << "--path" << copy << "--import");
    import.waitForFinished(-1);
    if (const qsizetype path = command.options.indexOf("--path"); path >= 0) {
        command.options.remove(path, 2);
    }
    command.options << "--path" << copy;
    return Done{};
}

/// Godot cannot open a pipe, so the probe appends to a plain file.
bool readGrowth(QFile& file, int milliseconds, GodotStream& stream)
{
    const QByteArray bytes = file.read(1 << 20);
    if (bytes.isEmpty()) {
        QThread::msleep(static_cast<unsigned long>(milliseconds));
        return false;
    }
#ifdef FALLOC_FL_PUNCH_HOLE
    // What has been read need take no room on the disk.
    fallocate(file.handle(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, file.pos());
#endif
    stream.take(bytes);
    // Letting a few frames gather costs the game less than being read after each.
    QThread::msleep(bytes.size() < 1 << 16 ? static_cast<unsigned long>(milliseconds) : 0);
    return true;
}

} // namespace

Result<GameOutcome> recordGodot(const RecordRequest& request)
{
    GodotCommand command = partsOfGodotCommand(request.command);
    const QTemporaryDir folder;
    QFile messages(folder.filePath("messages"));
    if (!folder.isValid() || !messages.open(QIODevice::ReadWrite | QIODevice::Unbuffered)) {
        return Error{QDir::tempPath().toStdString(), {}, "a file for the probe's messages cannot be made there"};
    }
    Status ready = checkGodotCommand(command);
    ready = ready ? unpackProbe("godot", folder.filePath("probe")) : ready;
    const auto hasFolder = [&](const char* name) { return QFileInfo::exists(command.project + name); };
    if (ready && !command.project.isEmpty() && !hasFolder("/.godot/imported") && !hasFolder("/godot/imported")) {
        ready = importCopyOfProject(command, folder.filePath("project"));
    }
    if (!ready) {
        return ready.error();
    }
    QProcess game;
    game.setProcessEnvironment(probeEnvironment(messages.fileName(), request));
    GodotStream stream(request.output, request.mostFrames());
    const QStringList probe{"--script", folder.filePath("probe/probe.gd")};
    auto outcome = followGame(game, command.program + command.options + probe + command.forTheGame, request, stream,
                              {[&](int milliseconds) { return readGrowth(messages, milliseconds, stream); }});
    if (outcome) {
        outcome->whyNoFrame =
            "Run the project with the editor's own program, of Godot 4.3 or later: godot --path FOLDER. "
            "A game that was exported takes no probe";
    }
    return outcome;
}

} // namespace hitscope
