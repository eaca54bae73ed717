#include "core/analysis/recorded/recording_audit.h"
#include "core/geometry/path_data.h"
#include "core/geometry/polyline.h"
#include "core/io/atlas/atlas.h"
#include "core/io/files.h"
#include "core/io/godot/godot_format.h"
#include "core/io/matter/matter_shapes.h"
#include "core/io/probe/phaser/phaser_stream.h"
#include "core/io/recording/recording_file.h"
#include "core/io/svg/svg_drawing.h"
#include "core/io/tiled/tiled_map.h"

#include <QCoreApplication>
#include <QLoggingCategory>
#include <QTemporaryDir>

// libFuzzer's entry points. HITSCOPE_READER names the reader; tests/fuzz/run sets it, and seeds it from the fixtures.
namespace hitscope {
namespace {

/// Whatever was read must save, and read back.
void checkReopens(const SceneFile& file, const QString& path)
{
    const auto again = parseScene(formatScene(file, path), path, MissingAssets::Placeholders);
    if (!again) {
        qFatal("%s", again.error().message().c_str());
    }
}

void readSceneFile(const QByteArray& bytes)
{
    const QString path = HITSCOPE_SOURCE_DIR "/resources/examples/fuzz.hitscope";
    if (const auto file = parseScene(bytes, path, MissingAssets::Placeholders)) {
        checkReopens(*file, path);
    }
}

void readPath(const QByteArray& bytes)
{
    if (const auto path = parsePathData(bytes.toStdString())) {
        const Rect box = path->bounds().value_or(Rect{});
        static_cast<void>(flatten(*path, 0.01 * (1 + box.width() + box.height())));
    }
}

void readAtlas(const QByteArray& bytes)
{
    const auto atlas = parseAtlas(bytes);
    for (const AtlasFrame& frame : atlas ? atlas->frames : std::vector<AtlasFrame>()) {
        if (frame.size.x * frame.size.y < 1e5) {
            static_cast<void>(cutFrame(frame, Image(8, 6)));
        }
    }
}

void readDrawing(const QByteArray& bytes)
{
    if (const auto drawing = readSvg(bytes)) {
        checkReopens({drawing->scene}, {});
    }
}

void readMap(const QByteArray& bytes)
{
    const QString path = HITSCOPE_SOURCE_DIR "/tests/data/tiled/fuzz.tmx";
    const auto read = [&] { return importTiled({bytes, path}, {.missing = MissingAssets::Placeholders}); };
    if (const auto file = catchFailure(read)) {
        checkReopens(*file, path);
    }
}

void readGodot(const QByteArray& bytes)
{
    const QString path = HITSCOPE_SOURCE_DIR "/tests/data/godot/game/fuzz.tscn";
    const auto read = [&] { return importGodot({bytes, path}, {.missing = MissingAssets::Placeholders}); };
    if (const auto file = catchFailure(read)) {
        checkReopens(*file, path);
    }
}

void auditRecordingAt(const QString& path)
{
    const auto recording = openRecording(path);
    if (RecordingAuditor auditor; recording && auditor.advance(**recording)) {
        for (const RecordedFinding& finding : auditor.result(**recording).findings) {
            const auto& worst = finding.tally.worst;
            static_cast<void>((*recording)->sceneOf(*(*recording)->frame(worst.frame), &worst.call));
        }
    }
}

void readRecording(const QByteArray& bytes)
{
    static const QTemporaryDir folder;
    if (const QString path = folder.filePath("fuzz.hitrec"); writeFile(path, bytes)) {
        auditRecordingAt(path);
    }
}

/// Each line is a message from a page, and also stands for its script and that script's source map.
void readPage(const QByteArray& bytes)
{
    static const QTemporaryDir folder;
    const QString path = folder.filePath("fuzz.hitrec");
    const QList<QByteArray> lines = bytes.split('\n');
    PhaserStream stream(path, 100, [&](const QString& address, int) {
        return probe::PageScript{QString::fromUtf8(bytes), 0, address, lines.back()};
    });
    std::ranges::for_each(lines, [&](const QByteArray& line) { stream.take(line); });
    stream.finish();
    auditRecordingAt(path);
}

void readMatter(const QByteArray& bytes)
{
    const InputFile input(bytes, HITSCOPE_SOURCE_DIR "/tests/data/matter/fuzz.json");
    if (const auto file = isMatterFile(input) ? catchFailure([&] { return importMatterShapes(input, {}); }) : Error{}) {
        checkReopens(*file, input.path());
    }
}

} // namespace
} // namespace hitscope

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace hitscope;
    static const auto read = [] {
        QLoggingCategory::setFilterRules("*.warning=false");
        const std::map<QByteArray, void (*)(const QByteArray&)> readers{
            {"scene", readSceneFile},     {"path", readPath},   {"atlas", readAtlas},
            {"svg", readDrawing},         {"tiled", readMap},   {"matter", readMatter},
            {"recording", readRecording}, {"godot", readGodot}, {"page", readPage}};
        return readers.at(qgetenv("HITSCOPE_READER"));
    }();
    read(QByteArray(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)));
    return 0;
}
