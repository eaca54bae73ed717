#include "app/audit_listing.h"
#include "app/audit_recording.h"
#include "app/inputs.h"
#include "app/progress.h"
#include "core/io/godot/godot_audit.h"
#include "core/io/godot/godot_format.h"
#include "core/io/recording/recording_file.h"

#include <set>

namespace hitscope {
namespace {

/// A scene that cannot be read is listed, and does not keep the others from being audited.
void auditGodotProject(const QString& project, AuditListing& listing, Report& report)
{
    const QStringList scenes = accept(scenesOfGodotProject(project));
    if (scenes.isEmpty()) {
        refuse("FILE", "the Godot project " + project + " has no scene");
    }
    ProgressLine progress("Auditing");
    std::set<std::string> warned;
    for (qsizetype index = 0; index < scenes.size(); ++index) {
        const auto file = openFile(scenes[index]);
        if (!file) {
            listing.addUnread(file.error());
            continue;
        }
        // An instance repeats the warnings of its scene, with other nodes in the brackets at their end.
        for (const std::string& warning : file->contents.warnings) {
            if (warned.insert(warning.substr(0, warning.rfind(" ("))).second) {
                report.warn(warning);
            }
        }
        listing.add(file->contents.scene, scenes[index], [&](double done) {
            progress.show((static_cast<double>(index) + done) / static_cast<double>(scenes.size()));
        });
    }
}

void runAudit(const Arguments& arguments, Report& report)
{
    // A finding about colliders has the same words for every engine, but a mistyped one is still refused.
    engineFrom(arguments);
    if (isRecordingFile(arguments.text("FILE"))) {
        auditRecording(arguments, report);
        return;
    }
    for (const char* flag : {"frame", "output", "accepted"}) {
        if (arguments.has(flag)) {
            refuse(QString("--") + flag, "it is for a recording, and " + arguments.text("FILE") + " is none");
        }
    }
    const double allowance = arguments.number("allow", Audit::defaultAllowance, 0, 1e6);
    AuditListing listing(allowance);
    if (const QString project = godotProjectAt(arguments.text("FILE")); !project.isEmpty()) {
        auditGodotProject(project, listing, report);
    } else {
        ProgressLine progress("Auditing");
        listing.add(loadScene(arguments, report), {}, [&](double done) { progress.show(done); });
    }
    listing.print(report);
    if (arguments.has("junit")) {
        refuseOverwriting(arguments, "junit", arguments.text("FILE"));
        writeOutput(arguments.text("junit"), listing.toJUnit(arguments.text("FILE")), report);
    }
}

} // namespace

Subcommand auditCommand()
{
    return {.name = "audit",
            .summary =
                "List the wrong collisions in a recording, or the faults of the colliders in a file or Godot project.",
            .operands = {"FILE"},
            .flags = {{"allow", "PX", "Errors of at most this many pixels are no findings. Default 2."},
                      {"junit", "XML", "Write the findings as JUnit XML too."},
                      {"accepted", "JSON",
                       "A recording's earlier audit, as --json printed it. Only findings that it lacks then fail."},
                      {"frame", "N", "Instead, save this frame of a recording as a scene."},
                      {"output", "SCENE", "The file that --frame writes.", "o"},
                      engineFlag()},
            .run = runAudit};
}

} // namespace hitscope
