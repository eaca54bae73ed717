#include "ui/features/timeline/timeline_facts.h"

#include "core/render/game_answer.h"

namespace hitscope {
namespace {

void addAuditFacts(Scripting& scripting, const Timeline& timeline)
{
    const auto add = [&](const std::string& name, const std::function<Json(const RecordingAudit&)>& read) {
        scripting.facts["recording." + name] = [&timeline, read] {
            return timeline.run() != nullptr && !timeline.reader().isJudging() ? read(timeline.run()->audit) : Json();
        };
    };
    const auto addOfWorst = [&](const std::string& name, Json (*read)(const RecordedFinding&)) {
        add(name, [read](const RecordingAudit& audit) {
            return audit.findings.empty() ? Json() : read(audit.findings.front());
        });
    };
    add("frames", [](const RecordingAudit& audit) { return audit.frames; });
    add("decisions", [](const RecordingAudit& audit) { return audit.decisions; });
    add("findings", [](const RecordingAudit& audit) { return audit.findings.size(); });
    addOfWorst("wrong", [](const RecordedFinding& worst) { return Json(worst.tally.count); });
    addOfWorst("place", [](const RecordedFinding& worst) { return Json(worst.site.briefPlace()); });
    addOfWorst("line", [](const RecordedFinding& worst) { return Json(worst.site.source); });
    addOfWorst("fix", [](const RecordedFinding& worst) { return worst.remedy ? Json(worst.remedy->code) : Json(); });
    addOfWorst("wrongAfterFix",
               [](const RecordedFinding& worst) { return worst.remedy ? Json(worst.remedy->wrongAfter) : Json(); });
}

} // namespace

void addTimelineFacts(Scripting& scripting, Timeline& timeline, const Inspector& inspector)
{
    addAuditFacts(scripting, timeline);
    scripting.facts["recording.frame"] = [&timeline] {
        return timeline.isShowing() ? Json(timeline.run()->recording->frameNumber(timeline.index())) : Json();
    };
    scripting.facts["recording.calls"] = [&timeline] {
        return timeline.isShowing() ? Json(timeline.frame()->frame.calls.size()) : Json();
    };
    scripting.facts["recording.verdict"] = [&inspector] {
        return inspector.gameAnswer() ? Json(idOf(inspector.gameAnswer()->judged.verdict)) : Json();
    };
    scripting.actions["frame"] = [&timeline](const ScriptArgument& argument) {
        const int number = argument.holder.integer(argument.key, 0, 0, std::numeric_limits<int>::max());
        if (timeline.frameCount() == 0) {
            argument.holder.fail(argument.key, "no recording is open");
        }
        timeline.scrubTo(static_cast<std::ptrdiff_t>(timeline.run()->recording->indexOfFrame(number)));
        if (timeline.frame() != nullptr && timeline.frame()->call) {
            timeline.showCall(*timeline.frame()->call);
        }
    };
}

} // namespace hitscope
