#include "app/inputs.h"
#include "app/point_command.h"
#include "app/remedy_output.h"
#include "core/analysis/audit/misleading_art.h"
#include "core/analysis/colliders/collider_method.h"
#include "core/analysis/inspection.h"
#include "core/analysis/method_table.h"
#include "core/geometry/rect_text.h"
#include "core/io/scene/option_json.h"
#include "core/scene/node_path.h"

namespace hitscope {
namespace {

using RemediesByMethod = std::map<const Method*, Remedies>;

/// A true hit on misleading art gets a remedy only if its test was chosen.
RemediesByMethod remediesFor(const Inspection& inspection, bool areChosen)
{
    std::vector<const MethodRun*> runs;
    for (const MethodRun& run : inspection.runs) {
        if (needsRemedy(run) && (areChosen || isWrong(*run.verdict))) {
            runs.push_back(&run);
        }
    }
    std::vector<Remedies> found = findRemedies(inspection, runs);
    RemediesByMethod byMethod;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        byMethod[runs[i]->method] = std::move(found[i]);
    }
    return byMethod;
}

Json causesToJson(const Diagnosis& diagnosis)
{
    Json fix;
    Json apply;
    if (diagnosis.fix) {
        Json options = Json::object();
        for (const auto& [id, value] : diagnosis.fix->changes) {
            const Json written = optionToJson(value);
            options[id] = written.is_null() ? Json(formatOption(value)) : written;
        }
        fix = diagnosis.fix->text;
        apply = {{"method", diagnosis.fix->method->id}, {"options", options}};
    }
    Json causes = Json::array();
    for (const Finding& finding : diagnosis.findings) {
        causes.push_back({{"id", idOf(finding.cause)}, {"text", finding.text}, {"fix", fix}, {"apply", apply}});
    }
    return causes;
}

Json blamesToJson(const Scene& scene, const Diagnosis& diagnosis)
{
    Json blames = Json::array();
    for (const Blame& blame : diagnosis.blames) {
        blames.push_back({{"object", pathOf(scene, blame.object)},
                          {"distance", blame.distance ? Json(tidy(*blame.distance)) : Json()},
                          {"side", blame.side.empty() ? Json() : Json(blame.side)},
                          {"text", blame.text}});
    }
    return blames;
}

Json setupToJson(const std::vector<SetupFault>& setup)
{
    Json faults = Json::array();
    for (const SetupFault& fault : setup) {
        faults.push_back({{"id", idOf(fault.cause)},
                          {"text", fault.text},
                          {"fix", fault.fix},
                          {"code", fault.code.empty() ? Json() : Json(fault.code)}});
    }
    return faults;
}

Json runToJson(const Scene& scene, const MethodRun& run)
{
    const Answer& answer = run.answer;
    Json result{{"method", run.method->id},
                {"hit", toJson(answer.hit)},
                {"rect", toJson(answer.rect)},
                {"window", toJson(answer.window)},
                {"work", {{"count", answer.work.count}, {"unit", answer.work.unit}}},
                {"scratchBytes", answer.scratchBytes},
                {"seconds", run.seconds}};
    if (answer.point) {
        result["point"] = toJson(*answer.point);
    }
    if (const auto& penetration = answer.penetration) {
        result["depth"] = tidy(penetration->depth);
        result["normal"] = toJson(penetration->normal);
        result["colliderA"] = penetration->a.name;
        result["colliderB"] = penetration->b.name;
        result["ownerA"] = pathOf(scene, penetration->a.owner);
        result["ownerB"] = pathOf(scene, penetration->b.owner);
    }
    result["verdict"] = run.verdict ? Json(idOf(*run.verdict)) : Json();
    result["causes"] = run.diagnosis ? causesToJson(*run.diagnosis) : Json::array();
    result["blame"] = run.diagnosis ? blamesToJson(scene, *run.diagnosis) : Json::array();
    std::string explanation = run.explanation;
    for (const SetupFault& note : run.setupNotes()) {
        explanation += " " + note.text;
    }
    result[answer.hit ? "explanation" : "reason"] = explanation;
    if (run.method->reviewSetup != nullptr) {
        result["setup"] = setupToJson(run.setup);
    }
    return result;
}

Json referenceToJson(const Result<Contact>& reference)
{
    if (!reference) {
        return {};
    }
    const auto& nearest = reference->nearest;
    return {{"hit", reference->hit},
            {"area", tidy(reference->area)},
            {"gap", reference->gap() ? Json(tidy(*reference->gap())) : Json()},
            {"nearest", nearest ? Json::array({toJson(nearest->from), toJson(nearest->to)}) : Json()},
            {"rect", toJson(reference->rect())}};
}

std::vector<std::string> runToRow(const MethodRun& run)
{
    const Answer& answer = run.answer;
    if (!answer.hit) {
        return {run.method->title, run.method->id, describeOutcome(answer), answer.reason};
    }
    const std::string point = answer.point ? "at " + describe(*answer.point) : "";
    return {run.method->title,
            run.method->id,
            describeOutcome(answer),
            run.verdict ? describe(*run.verdict) : "",
            describeWork(answer),
            describeTime(run.seconds),
            answer.rect ? describeSizeAndPlace(*answer.rect, 2) : point};
}

/// Gives the depth of a hit of colliders, and says if layers made a miss.
void addColliderNotes(const Inspection& inspection, bool ofRightOnes, Report& report)
{
    for (const MethodRun& run : inspection.runs) {
        // The explanation of a right verdict has these already.
        const bool isExplained = ofRightOnes && run.verdict && !isWrong(*run.verdict);
        if (run.answer.penetration && (!isExplained || run.method->estimatesDepth)) {
            report.addLine("\n" + run.method->title + ": " +
                           describe(inspection.request.scene, *run.answer.penetration));
        } else if (run.answer.hit && !run.answer.reason.empty() && !isExplained && !run.diagnosis) {
            report.addLine("\n" + run.method->title + ": " + run.answer.reason);
        }
    }
}

void addSetupNotes(const Inspection& inspection, Report& report)
{
    for (const MethodRun& run : inspection.runs) {
        for (const SetupFault& note : run.setupNotes()) {
            report.addLine("\n" + run.method->title + ": " + titleOf(note.cause) + ": " + note.text);
            report.addLine("  Fix: " + note.fix);
            addCode(report, note.code, "      ");
        }
    }
}

/// Explains each wrong verdict, and with `ofRightOnes` the right ones too.
void addExplanations(const Inspection& inspection, const RemediesByMethod& remedies, bool ofRightOnes, Report& report)
{
    for (const MethodRun& run : inspection.runs) {
        if (run.diagnosis) {
            report.addLine("\n" + run.method->title + ": " + describeVerdict(inspection, run));
            for (const Finding& finding : run.diagnosis->findings) {
                report.addLine("  " + titleOf(finding.cause) + ": " + finding.text);
            }
            for (const std::string& sentence :
                 run.blames(setupCauses) ? std::vector<std::string>() : describe(run.diagnosis->blames)) {
                report.addLine("  " + sentence);
            }
        } else if (run.answer.hit && run.verdict && isWrong(*run.verdict)) {
            report.warn(run.method->title + ": " + run.explanation);
        } else if (run.answer.hit && run.verdict && ofRightOnes) {
            report.addLine("\n" + run.method->title + ": " + describeVerdict(inspection, run) + " " + run.explanation);
        }
        if (const auto found = remedies.find(run.method); found != remedies.end() && (run.diagnosis || ofRightOnes)) {
            addRemedies(report, found->second);
        }
    }
}

/// With the test of the scene's engine in front.
std::vector<const Method*> allTests(const Focus& focus)
{
    const Method* first = &impliedTest(focus.engine);
    std::vector<const Method*> tests{first};
    for (const Method& method : methods()) {
        if (&method != first) {
            tests.push_back(&method);
        }
    }
    return tests;
}

void runTest(const Arguments& arguments, Report& report)
{
    InspectionRequest request{.settings = settingsFrom(arguments), .methods = methodsFrom(arguments)};
    SceneFile file = loadFile(arguments.text("FILE"), report);
    if (const auto point = pointInPlaceOfB(arguments, file.scene)) {
        reportPoint(arguments, file, nodeArgument(arguments, file.scene, "A"), *point, report);
        return;
    }
    request.scene = std::move(file.scene);
    request.pair = pairArgument(arguments, request.scene);
    request.engine = engineFrom(arguments, file.focus);
    const bool areChosen = !request.methods.empty() || arguments.has("engine");
    if (request.methods.empty()) {
        request.methods = arguments.has("engine") ? testsOf(*request.engine) : allTests(file.focus);
    }
    warnIfArtIsShared(request.scene, request.pair, report);
    request.explained = request.methods;
    const Inspection inspection = inspect(request);
    if (!inspection.reference) {
        report.warn("the true overlap is unknown, so there is no verdict: " + inspection.reference.error().cause);
    }

    Json results = Json::array();
    const RemediesByMethod remedies = remediesFor(inspection, areChosen);
    std::vector<std::vector<std::string>> table{{"test", "--method", "says", "verdict", "work", "time", "where"}};
    for (const MethodRun& run : inspection.runs) {
        results.push_back(runToJson(request.scene, run));
        table.push_back(runToRow(run));
        if (remedies.contains(run.method)) {
            putRemedies(results.back(), remedies.at(run.method));
        }
    }
    report.json = {{"a", pathOf(request.scene, request.pair.a)},
                   {"b", pathOf(request.scene, request.pair.b)},
                   {"reference", referenceToJson(inspection.reference)},
                   {"results", results}};
    report.addLine(pairTitle(request.scene, request.pair) +
                   (inspection.reference ? ": " + describe(*inspection.reference) : ""));
    const std::string misleading =
        inspection.reference ? describeMisleadingArt(request.scene, request.pair, *inspection.reference) : "";
    report.addLine(misleading.empty() ? "" : misleading + "\n");
    report.addTable(table);
    addColliderNotes(inspection, areChosen, report);
    addExplanations(inspection, remedies, areChosen, report);
    addSetupNotes(inspection, report);
}

} // namespace

Subcommand testCommand()
{
    return {.name = "test",
            .summary = "Test two nodes, or a node and a point X,Y, and explain and remedy each wrong verdict.",
            .operands = {"FILE", "A", "B"},
            .flags = withOptionFlags(
                {methodFlag("A test to run; repeat it for several. The default is those of --engine, or else all."),
                 engineFlag()}),
            .run = runTest};
}

} // namespace hitscope
