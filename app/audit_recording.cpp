#include "app/audit_recording.h"

#include "app/progress.h"
#include "app/remedy_output.h"
#include "core/io/recording/accepted_findings.h"
#include "core/io/recording/recording_file.h"
#include "core/io/scene/checks.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

using RecordedFindings = std::vector<RecordedFinding>;

std::string headlineWithCount(const RecordedFinding& finding, const Recording& recording)
{
    return finding.headline + " (" + formatCount(finding.tally.count, "time") + "; worst in frame " +
           std::to_string(recording.frameNumber(finding.tally.worst.frame)) + ")";
}

/// The scene has the frame's worst wrong call as its pair, or else its first hit.
void saveRecordedFrame(const Arguments& arguments, const Recording& recording, Report& report)
{
    arguments.require("frame");
    arguments.require("output");
    refuseOverwriting(arguments, "output", arguments.text("FILE"));
    const int number = arguments.integer("frame", 0, 0, static_cast<int>(recording.frameCount()) - 1);
    GameFrame frame = accept(recording.frame(static_cast<std::size_t>(number)));
    const RecordingAudit audit = auditAllFrames(recording, 0);
    addImaginedCalls(audit, frame);
    const std::vector<CallVerdict> verdicts = accept(judgeCalls(recording, audit, frame));
    const auto telling = std::ranges::max_element(
        verdicts, {}, [](const CallVerdict& one) { return std::pair(one.error, one.verdict == Verdict::TrueHit); });
    const bool isTelling =
        telling != verdicts.end() && (isWrong(telling->verdict) || telling->verdict == Verdict::TrueHit);
    const Call* call = isTelling ? &frame.calls[static_cast<std::size_t>(telling - verdicts.begin())] : nullptr;
    const QString output = arguments.text("output");
    writeOutput(output, formatScene(sceneFileOf(recording, accept(recording.sceneOf(frame, call)), call), output),
                report);
    report.json = {{"output", output.toStdString()}, {"frame", number}};
    report.addLine("Wrote frame " + std::to_string(number) + " to " + output.toStdString() + ".");
}

/// A recording without findings is one test that passes, since a CI server takes an empty file for a failure.
QByteArray findingsToJUnit(const QString& path, const RecordedFindings& findings, const RecordedFindings& accepted,
                           const Recording& recording)
{
    CheckedFile file{path.toStdString()};
    const auto titleOf = [](const RecordedFinding& finding) {
        return finding.site.place() + ": " + idOf(finding.cause);
    };
    for (const RecordedFinding& finding : findings) {
        const std::string remedy = finding.remedy ? " " + finding.remedy->text + "\n" + finding.remedy->code : "";
        file.results.push_back({titleOf(finding), CheckResult::State::Failed,
                                headlineWithCount(finding, recording) + ". " + finding.reason + remedy});
    }
    for (const RecordedFinding& finding : accepted) {
        file.results.push_back({titleOf(finding) + " (accepted)"});
    }
    if (file.results.empty()) {
        file.results.push_back({"Every decision agrees with the art"});
    }
    return formatJUnit({file});
}

} // namespace

RecordingAudit auditAllFrames(const Recording& recording, double allowance)
{
    ProgressLine progress("Auditing");
    RecordingAuditor auditor(allowance);
    accept(auditor.advance(recording, {}, [&](double done) { progress.show(done); }));
    return auditor.result(recording);
}

void addFinding(Report& report, const RecordedFinding& finding, const Recording& recording)
{
    report.addLine(finding.site.place() + "  " + headlineWithCount(finding, recording));
    report.addLine("  " + finding.reason);
    if (const auto& remedy = finding.remedy) {
        report.addLine("  Fix: " + remedy->text + " " + remedy->describeProof());
        addCode(report, remedy->code, "      ");
    }
    report.addLine("");
}

void auditRecording(const Arguments& arguments, Report& report)
{
    const QString path = arguments.text("FILE");
    const double allowance = arguments.number("allow", RecordingAuditor::defaultAllowance, 0, 1e6);
    const auto recording = accept(openRecording(path));
    const Recording::About& about = recording->about();
    std::ranges::for_each(about.warnings, [&](const std::string& warning) { report.warn(warning); });
    if (recording->frameCount() == 0) {
        throw Refusal{{.file = path.toStdString(), .cause = "the recording has no whole frame"}};
    }
    if (arguments.has("frame") || arguments.has("output")) {
        saveRecordedFrame(arguments, *recording, report);
        return;
    }
    const AcceptedFindings known =
        arguments.has("accepted") ? accept(AcceptedFindings::read(arguments.text("accepted"))) : AcceptedFindings();
    RecordingAudit audit = auditAllFrames(*recording, allowance);
    RecordedFindings findings;
    RecordedFindings accepted;
    for (const RecordedFinding& finding : audit.findings) {
        (known.has(finding) ? accepted : findings).push_back(finding);
    }
    if (audit.decisions == 0) {
        audit.blindSpots.push_back(audit.whyNoDecision());
    }
    const auto listed = [&](const RecordedFindings& list, const std::string& title) {
        Json entries = Json::array();
        if (!list.empty() && !title.empty()) {
            report.addLine(title);
        }
        for (const RecordedFinding& finding : list) {
            entries.push_back(findingToJson(finding, *recording));
            addFinding(report, finding, *recording);
        }
        return entries;
    };
    report.json = {{"engine", about.engine},       {"version", about.version},   {"frames", audit.frames},
                   {"decisions", audit.decisions}, {"unjudged", audit.unjudged}, {"allow", allowance}};
    report.json["findings"] = listed(findings, "");
    report.json["accepted"] = listed(accepted, "Accepted:");
    report.json["notes"] = listed(audit.notes, "Notes on what is usually meant:");
    report.json["blindSpots"] = audit.blindSpots;
    if (!audit.blindSpots.empty()) {
        report.addLine("Blind spots:\n  " + join(audit.blindSpots, "\n  ") + "\n");
    }
    report.addLine(formatCount(std::ssize(findings), "finding") + " in " +
                   formatCount(static_cast<std::int64_t>(audit.frames), "frame") + ". " +
                   formatCount(audit.decisions - audit.unjudged, "decision") + " judged, and " +
                   std::to_string(audit.unjudged) + " not.");
    report.exitStatus = findings.empty() ? 0 : 1;
    if (arguments.has("junit")) {
        refuseOverwriting(arguments, "junit", path);
        refuseOverwriting(arguments, "junit", arguments.text("accepted"));
        writeOutput(arguments.text("junit"), findingsToJUnit(path, findings, accepted, *recording), report);
    }
}

} // namespace hitscope
