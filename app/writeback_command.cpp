#include "app/inputs.h"
#include "core/io/godot/godot_write.h"
#include "core/io/tiled/write_back.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

/// Reports the warnings, starts the JSON, and returns whether the files were written.
template <class Prepared, class Write>
bool writeUnlessDryRun(const Arguments& arguments, const Prepared& prepared, const Write& write, Report& report)
{
    for (const std::string& warning : prepared.warnings) {
        report.warn(warning);
    }
    const bool writes = !arguments.has("dry-run");
    if (writes) {
        accept(write(prepared, [&](const std::string& notice) { report.warn(notice); }));
    }
    report.json = {{"files", Json::array()}, {"written", writes}};
    return writes;
}

void writeGodotFiles(const Arguments& arguments, const Scene& scene, Report& report)
{
    const GodotWrite prepared = accept(prepareGodotWrite(scene));
    const bool writes = writeUnlessDryRun(arguments, prepared, writeToGodot, report);
    for (const GodotFileChange& file : prepared.files) {
        report.json["files"].push_back({{"path", file.path.toStdString()}, {"difference", file.difference}});
        report.addLine((writes ? "Changed " : "Would change ") + file.path.toStdString() + ":\n" + file.difference);
    }
    if (prepared.files.empty()) {
        report.addLine("No value in Godot's files has to change, so nothing was written.");
    }
}

void runWriteBack(const Arguments& arguments, Report& report)
{
    const Scene scene = loadScene(arguments, report);
    if (comesFromGodot(scene)) {
        writeGodotFiles(arguments, scene, report);
        return;
    }
    const WriteBack prepared = accept(prepareWriteBack(scene), arguments.text("FILE"));
    const bool writes = writeUnlessDryRun(arguments, prepared, writeBack, report);
    for (const TilesetUpdate& file : prepared.files) {
        report.json["files"].push_back({{"path", file.path.toStdString()}, {"tiles", file.tiles}});
        report.addLine((writes ? "Wrote the shapes of " : "Would write the shapes of ") +
                       formatCount(std::ssize(file.tiles), "tile") + " to " + file.path.toStdString() + ".");
    }
    if (prepared.files.empty()) {
        report.addLine("No edited tile differs from its tileset, so nothing was written.");
    }
}

} // namespace

Subcommand writeBackCommand()
{
    return {.name = "writeback",
            .summary = "Write a scene's edited shapes into their Tiled tilesets or Godot files.",
            .operands = {"FILE"},
            .flags = {{"dry-run", {}, "Only list the tiles or lines that would change."}},
            .run = runWriteBack};
}

} // namespace hitscope
