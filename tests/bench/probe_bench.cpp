#include "tests/bench/workload.h"

#include <QCoreApplication>
#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

// A busy Godot game and a busy Phaser game, each with and without its probe.
namespace hitscope::bench {
namespace {

void writeGameFile(const QTemporaryDir& folder, const QString& name, const QByteArray& text)
{
    QFile file(folder.filePath(name));
    file.open(QIODevice::WriteOnly);
    file.write(text);
}

QStringList recorderIn(const QTemporaryDir& folder)
{
    return {QCoreApplication::applicationDirPath() + "/hitscope", "record", "-o", folder.filePath("run.hitrec"), "--"};
}

/// Each game says how many seconds a frame took.
void timeFrames(benchmark::State& state, const QStringList& command)
{
    static const QRegularExpression seconds(R"((?:^|threw Uncaught )(0\.\d+))", QRegularExpression::MultilineOption);
    while (state.KeepRunning()) {
        QProcess game;
        game.setProcessChannelMode(QProcess::MergedChannels);
        game.start(command.front(), command.mid(1));
        game.waitForFinished(-1);
        const auto found = seconds.match(game.readAll());
        found.hasMatch() ? state.SetIterationTime(found.captured(1).toDouble())
                         : state.SkipWithError("The engine is not installed.");
    }
}

void timeGodotFrame(benchmark::State& state, bool isRecorded)
{
    const QTemporaryDir folder;
    QDir(folder.path()).mkpath(".godot/imported");
    QFile::copy(HITSCOPE_SOURCE_DIR "/tests/bench/busy_game.gd", folder.filePath("main.gd"));
    writeGameFile(folder, "project.godot", "config_version=5\n[application]\nrun/main_scene=\"res://main.tscn\"\n");
    writeGameFile(folder, "main.tscn",
                  "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://main.gd\" id=\"1\"]\n"
                  "[node name=\"Main\" type=\"Node2D\"]\nscript = ExtResource(\"1\")\n");
    const QStringList game{
        qEnvironmentVariable("HITSCOPE_GODOT", "godot"), "--headless", "--fixed-fps", "60", "--path", folder.path()};
    timeFrames(state, isRecorded ? recorderIn(folder) + game : game);
}

void timePhaserFrame(benchmark::State& state, bool isRecorded)
{
    const QTemporaryDir folder;
    QFile::copy(HITSCOPE_SOURCE_DIR "/tests/bench/busy_game.js", folder.filePath("game.js"));
    QFile::copy(HITSCOPE_SOURCE_DIR "/build/peers/node_modules/phaser/dist/phaser.js", folder.filePath("phaser.js"));
    writeGameFile(folder, "index.html", R"(<script src="phaser.js"></script><script src="game.js"></script>)");
    const QString page = "file://" + folder.filePath("index.html") + (isRecorded ? "" : "?plain");
    QStringList command =
        recorderIn(folder) + QStringList{"chromium", "--headless", "--no-sandbox", "--disable-gpu", page};
    command.insert(2, "--frames=750");
    timeFrames(state, command);
}

} // namespace

void addProbeBenchmarks()
{
    for (const auto& [game, time] :
         {std::pair("Godot, 400 nodes", &timeGodotFrame), {"Phaser, 200 sprites", &timePhaserFrame}}) {
        for (const bool isRecorded : {true, false}) {
            addCounted("recorded game's frame", isRecorded ? "hitscope" : "without the probe", game, 1,
                       [isRecorded, timeFrame = time](benchmark::State& state) { timeFrame(state, isRecorded); })
                ->UseManualTime()
                ->Repetitions(3);
        }
    }
}

} // namespace hitscope::bench
