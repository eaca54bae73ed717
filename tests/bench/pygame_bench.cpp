#include "core/io/image/image_codec.h"
#include "core/raster/offset_map.h"
#include "tests/bench/workload.h"

#include <QProcess>
#include <QTemporaryDir>

// A moved pair and the map of all offsets, against pygame's masks.
namespace hitscope::bench {
namespace {

/// Debian's Python, and the one with conda-forge's pygame 2.6 that `./dev` installs, by their versions of pygame.
std::map<std::string, QString> pygamePythons()
{
    return {{"2.1", "/usr/bin/python3"}, {"2.6", HITSCOPE_SOURCE_DIR "/build/peers/pygame/bin/python"}};
}

/// Reports pygame's time as the benchmark's. Returns its answers, or nothing if it could not be run.
QList<QByteArray> runPygame(benchmark::State& state, const QString& program, const QString& task,
                            const SpritePair& pair, const QByteArray& input)
{
    const QTemporaryDir folder;
    viewAsQImage(pair[0].texture->image()).save(folder.filePath("a.png"));
    viewAsQImage(pair[1].texture->image()).save(folder.filePath("b.png"));
    QProcess python;
    python.start(program, {HITSCOPE_SOURCE_DIR "/tests/bench/pygame_peer.py", task, folder.filePath("a.png"),
                           folder.filePath("b.png")});
    python.write(input);
    python.closeWriteChannel();
    if (!python.waitForFinished(-1) || python.exitCode() != 0) {
        state.SkipWithError("pygame could not be run");
        return {};
    }
    QList<QByteArray> words = python.readAllStandardOutput().simplified().split(' ');
    const double seconds = words.takeFirst().toDouble();
    while (state.KeepRunning()) {
        state.SetIterationTime(seconds);
    }
    return words;
}

auto packedMasks(const SpritePair& pair)
{
    return [a = PackedMask(pair[0].texture->alpha(), threshold), b = PackedMask(pair[1].texture->alpha(), threshold)](
               const Pose& pose) { return overlaps(a, b, static_cast<int>(pose[1].tx), static_cast<int>(pose[1].ty)); };
}

void timePygameOverlap(benchmark::State& state, const QString& python, const SpritePair& pair)
{
    const std::vector<Pose> poses = movedPoses(pair);
    QByteArray offsets;
    for (const Pose& pose : poses) {
        offsets += QByteArray::number(pose[1].tx) + " " + QByteArray::number(pose[1].ty) + "\n";
    }
    const QList<QByteArray> answers = runPygame(state, python, "overlap", pair, offsets);
    const auto ours = packedMasks(pair);
    double differing = 0;
    for (qsizetype i = 0; i < answers.size(); ++i) {
        differing += (answers[i] == "1") != ours(poses.at(static_cast<std::size_t>(i))) ? 1 : 0;
    }
    state.counters["differing"] = differing;
}

std::array<BitMask, 2> masksOf(const SpritePair& pair)
{
    return {pair[0].texture->texelsWith(alphasFrom(threshold)), pair[1].texture->texelsWith(alphasFrom(threshold))};
}

void addPeer(const std::string& group, const std::string& size,
             const std::function<void(benchmark::State&, const QString& python)>& run)
{
    for (const auto& peer : pygamePythons()) {
        addCounted(group, "pygame " + peer.first, size, 1, [=](benchmark::State& state) {
            run(state, peer.second);
        })->UseManualTime();
    }
}

} // namespace

void addPygameBenchmarks()
{
    for (const int zoom : zooms) {
        const std::string size = std::to_string(zoom) + "x";
        add("moved", "hitscope", size, [zoom](benchmark::State& state) {
            timePoses(state, movedPoses(sprites(zoom)),
                      [a = Body(sprites(zoom)[0]), b = Body(sprites(zoom)[1])](const Pose& pose) mutable {
                          b.place(pose[1]);
                          return overlaps(a, b);
                      });
        });
        add("moved", "hitscope's PackedMask", size, [zoom](benchmark::State& state) {
            timePoses(state, movedPoses(sprites(zoom)), packedMasks(sprites(zoom)));
        });
        addPeer("moved", size, [zoom](benchmark::State& state, const QString& python) {
            timePygameOverlap(state, python, sprites(zoom));
        });
    }
    for (const int zoom : zooms) {
        const std::string size = std::to_string(zoom) + "x";
        add("offset map", "hitscope", size, [zoom](benchmark::State& state) {
            const auto masks = masksOf(sprites(zoom));
            while (state.KeepRunning()) {
                benchmark::DoNotOptimize(offsetMap(masks[0], masks[1]));
            }
        });
        addPeer("offset map", size, [zoom](benchmark::State& state, const QString& python) {
            const auto masks = masksOf(sprites(zoom));
            const QList<QByteArray> count = runPygame(state, python, "convolve", sprites(zoom), {});
            state.counters["differing"] =
                std::abs(count.value(0).toDouble() - static_cast<double>(offsetMap(masks[0], masks[1]).count()));
        });
    }
}

} // namespace hitscope::bench
