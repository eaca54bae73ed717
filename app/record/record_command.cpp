#include "app/inputs.h"
#include "app/record/game_process.h"
#include "core/io/recording/recording_file.h"
#include "core/support/text.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QRegularExpression>
#include <iostream>

namespace hitscope {
namespace {

using Recorder = Result<GameOutcome> (*)(const RecordRequest&);

/// Any command that is not plainly another engine's may be a launcher that starts Python.
Recorder recorderFor(const Arguments& arguments, const QStringList& command)
{
    static const QRegularExpression browsers("chrom|msedge|microsoft-edge|brave");
    static const std::map<std::string, Recorder> byEngine{
        {"pygame", recordPygame}, {"pygame-ce", recordPygame}, {"godot", recordGodot}, {"phaser", recordBrowser}};
    if (const Engine* engine = engineFrom(arguments)) {
        if (!byEngine.contains(engine->id)) {
            refuse("--engine", "only games of pygame, Godot and Phaser can be recorded. Any other can write the file "
                               "itself: see docs/recording-format.md");
        }
        return byEngine.at(engine->id);
    }
    const QString program = QFileInfo(command.front()).fileName().toLower();
    if (program.contains("firefox") || program.contains("safari")) {
        refuse(command.front(), "a game in a page can be recorded only in Chromium or Chrome");
    }
    if (program.contains("godot") || command.contains("org.godotengine.Godot")) {
        return recordGodot;
    }
    return program.contains(browsers) ? recordBrowser : recordPygame;
}

void refuseUnfitOutput(const QString& output)
{
    const QFileInfo file(output);
    if (file.exists() && file.size() > 0 && !openRecording(output) && !output.endsWith(".hitrec")) {
        refuse("--output", output + " exists and is no recording, so it is not replaced");
    }
    if (!QFileInfo(file.exists() ? output : file.absolutePath()).isWritable()) {
        refuse("--output", output + " cannot be written");
    }
}

void runRecord(const Arguments& arguments, Report& report)
{
    const QStringList command = arguments.texts("COMMAND...");
    const QString output = arguments.text("output", "run.hitrec");
    const auto frames =
        arguments.has("frames") ? std::optional(arguments.integer("frames", 0, 1, 1'000'000'000)) : std::nullopt;
    const Recorder record = recorderFor(arguments, command);
    refuseUnfitOutput(output);

    bool isWindowDue = arguments.has("live");
    bool hasFailed = false;
    const auto onProgress = [&](const ProbeReader& reader) {
        if (reader.frameCount() > 0 && std::exchange(isWindowDue, false)) {
            QProcess::startDetached(QCoreApplication::applicationFilePath(), {QFileInfo(output).absoluteFilePath()});
        }
        if (const auto failure = reader.failure(); failure && !std::exchange(hasFailed, true)) {
            const bool goesOn = !frames || record != recordBrowser;
            report.warn(std::string("the recording has stopped") + (goesOn ? ", and the game goes on: " : ": ") +
                        failure->message());
        }
    };
    const GameOutcome outcome = accept(record({command, output, frames, onProgress}));

    if (outcome.frames == 0 && outcome.exitStatus != 0) {
        report.warn("no frame was recorded, since the game ended with status " + std::to_string(outcome.exitStatus) +
                    " before it showed one");
    } else if (outcome.frames == 0) {
        report.warn("no frame was recorded" + (hasFailed ? "" : ". " + outcome.whyNoFrame));
    } else {
        // Standard output is the game's.
        std::cerr << "hitscope: recorded " << formatCount(static_cast<std::int64_t>(outcome.frames), "frame") << " in "
                  << output.toStdString() << '\n';
    }
    report.json = {{"output", output.toStdString()}, {"frames", outcome.frames}, {"gameStatus", outcome.exitStatus}};
    report.exitStatus = outcome.wasEnded ? 0 : outcome.exitStatus;
    // A game that ends well must not pass for one that was recorded.
    if (report.exitStatus == 0 && (hasFailed || outcome.frames == 0)) {
        report.exitStatus = 2;
    }
}

} // namespace

Subcommand recordCommand()
{
    return {.name = "record",
            .summary =
                "Run a pygame, Godot or Phaser game as it is, and record its collision tests. Put -- before COMMAND.",
            .operands = {"COMMAND..."},
            .flags = {{"output", "FILE", "The recording to write. The default is run.hitrec.", "o"},
                      {"frames", "N", "End the game after this many frames."},
                      {"live", {}, "Open the window on the recording while it grows."},
                      {"engine", "ID",
                       "The game's engine, if the command does not show it: pygame, pygame-ce, godot or phaser."}},
            .run = runRecord};
}

} // namespace hitscope
