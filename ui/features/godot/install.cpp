#include "core/io/godot/godot_write.h"
#include "ui/features/godot/write_dialog.h"
#include "ui/widgets/plain_text.h"
#include "ui/workbench/workbench.h"

#include <QFileInfo>

namespace hitscope {
namespace {

void writeSceneToGodot(Workbench& bench)
{
    bench.document.cancelPreview();
    const auto prepared = prepareGodotWrite(bench.document.ownScene());
    if (!prepared) {
        showProblem(&bench.window, Workbench::tr("Nothing was written."), {prepared.error().message()});
        return;
    }
    if (prepared->files.empty()) {
        showProblem(&bench.window,
                    prepared->warnings.empty() ? Workbench::tr("The shapes here are the same as in Godot's files.")
                                               : Workbench::tr("None of the changes can be written."),
                    prepared->warnings);
        return;
    }
    if (GodotWriteDialog(*prepared, &bench.window).exec() != QDialog::Accepted) {
        return;
    }
    QStringList notices;
    if (const Status written =
            writeToGodot(*prepared, [&](const std::string& notice) { notices.append(toQt(notice)); });
        !written) {
        showProblem(&bench.window, Workbench::tr("The changes were not written."), {written.error().message()});
        return;
    }
    if (const auto scene = withWrittenShapes(bench.document.ownScene(), *prepared)) {
        bench.document.applyReread(Workbench::tr("Write to Godot"), *scene);
    }
    // Without a file of its own, the scene has no other place to be saved to.
    if (bench.files.path().isEmpty() && prepared->isComplete) {
        bench.document.undoStack().setClean();
    }
    QStringList names;
    for (const GodotFileChange& file : prepared->files) {
        names.append(QFileInfo(file.path).fileName());
    }
    bench.announce((Workbench::tr("Wrote %1.").arg(names.join(", ")) + " " + notices.join(' ')).trimmed());
}

} // namespace

void installGodot(Workbench& bench)
{
    QObject::connect(&bench.files, &FileController::imported, &bench.files, [&bench](const OpenedFile& file) {
        if (comesFromGodot(file.contents.scene)) {
            bench.files.setTitle(QFileInfo(file.contents.sources.front()).fileName());
        }
    });
    bench.actions.add("file.export", {"writeToGodot",
                                      Workbench::tr("Write to &Godot…"),
                                      {},
                                      [&bench] { writeSceneToGodot(bench); },
                                      [&bench] { return comesFromGodot(bench.document.ownScene()); }});
}

} // namespace hitscope
