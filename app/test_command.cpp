#include "app/inputs.h"
#include "core/analysis/inspection.h"
#include "core/analysis/method_table.h"
#include "core/scene/node_path.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

QJsonValue optionToJson(const OptionValue& value)
{
    if (const auto* number = std::get_if<double>(&value)) {
        return *number;
    }
    const auto* on = std::get_if<bool>(&value);
    return on != nullptr ? QJsonValue(*on) : toJson(formatOption(value));
}

QJsonArray causesToJson(const Diagnosis& diagnosis)
{
    QJsonValue fix;
    QJsonValue apply;
    if (diagnosis.fix) {
        QJsonObject options;
        for (const auto& [id, value] : diagnosis.fix->changes) {
            options[QString::fromStdString(id)] = optionToJson(value);
        }
        fix = toJson(diagnosis.fix->text);
        apply = QJsonObject{{"method", toJson(diagnosis.fix->method->id)}, {"options", options}};
    }
    QJsonArray causes;
    for (const Finding& finding : diagnosis.findings) {
        causes.append(QJsonObject{
            {"id", toJson(idOf(finding.cause))}, {"text", toJson(finding.text)}, {"fix", fix}, {"apply", apply}});
    }
    return causes;
}

QJsonObject runToJson(const MethodRun& run)
{
    const Answer& answer = run.answer;
    QJsonObject result{{"method", toJson(run.method->id)},
                       {"hit", answer.hit ? QJsonValue(*answer.hit) : QJsonValue()},
                       {"rect", toJson(answer.rect)},
                       {"window", toJson(answer.window)},
                       {"work", QJsonObject{{"count", static_cast<qint64>(answer.work.count)},
                                            {"unit", toJson(std::string(answer.work.unit))}}},
                       {"scratchBytes", static_cast<qint64>(answer.scratchBytes)},
                       {"seconds", run.seconds}};
    if (answer.point) {
        result["point"] = toJson(*answer.point);
    }
    result["verdict"] = run.verdict ? toJson(idOf(*run.verdict)) : QJsonValue();
    result["causes"] = run.diagnosis ? causesToJson(*run.diagnosis) : QJsonArray();
    result[answer.hit ? "explanation" : "reason"] = toJson(run.explanation);
    return result;
}

QJsonValue referenceToJson(const Result<Contact>& reference)
{
    if (!reference) {
        return {};
    }
    const auto& nearest = reference->nearest;
    return QJsonObject{{"hit", reference->hit},
                       {"area", tidy(reference->area)},
                       {"gap", reference->gap() ? QJsonValue(tidy(*reference->gap())) : QJsonValue()},
                       {"nearest", nearest ? QJsonArray{toJson(nearest->from), toJson(nearest->to)} : QJsonValue()},
                       {"rect", toJson(reference->rect())}};
}

std::vector<std::string> runToRow(const MethodRun& run)
{
    const Answer& answer = run.answer;
    if (!answer.hit) {
        return {run.method->id, describeOutcome(answer), answer.reason};
    }
    const std::string point = answer.point ? "at " + describe(*answer.point) : "";
    return {run.method->id,       describeOutcome(answer),   run.verdict ? describe(*run.verdict) : "",
            describeWork(answer), describeTime(run.seconds), answer.rect ? describe(*answer.rect) : point};
}

/// Right verdicts are only explained where few methods were asked for.
void addExplanations(const Inspection& inspection, bool ofRightOnes, Report& report)
{
    for (const MethodRun& run : inspection.runs) {
        if (run.diagnosis) {
            report.addLine("\n" + run.method->id + ": " + describeVerdict(inspection, run));
            for (const Finding& finding : run.diagnosis->findings) {
                report.addLine("  " + idOf(finding.cause) + ": " + finding.text);
            }
            if (run.diagnosis->fix) {
                report.addLine("  fix: " + run.diagnosis->fix->text);
            }
        } else if (run.answer.hit && run.verdict && isWrong(*run.verdict)) {
            report.warn(run.method->id + ": " + run.explanation);
        } else if (run.answer.hit && run.verdict && ofRightOnes) {
            report.addLine("\n" + run.method->id + ": " + describeVerdict(inspection, run) + " " + run.explanation);
        }
    }
}

void runTest(const Arguments& arguments, Report& report)
{
    InspectionRequest request{.settings = settingsFrom(arguments), .methods = methodsFrom(arguments)};
    SceneFile file = loadFile(arguments.text("FILE"), report);
    request.scene = std::move(file.scene);
    request.pair = {nodeArgument(arguments, request.scene, "A"), nodeArgument(arguments, request.scene, "B")};
    if (request.methods.empty()) {
        for (const Method& method : methods()) {
            request.methods.insert(method.id == file.focus.engine ? request.methods.begin() : request.methods.end(),
                                   &method);
        }
    }
    if (sharesArt(request.scene, request.pair)) {
        report.warn("one of the two nodes is or contains the other, so art is tested against itself");
    }
    request.explained = request.methods;
    const Inspection inspection = inspect(request);
    if (!inspection.reference) {
        report.warn("there is no reference, and so no verdict: " + inspection.reference.error().cause);
    }

    const std::string a = pathOf(request.scene, request.pair.a);
    const std::string b = pathOf(request.scene, request.pair.b);
    QJsonArray results;
    std::vector<std::vector<std::string>> table{{"method", "result", "verdict", "work", "time", "where"}};
    for (const MethodRun& run : inspection.runs) {
        results.append(runToJson(run));
        table.push_back(runToRow(run));
    }
    report.json = {
        {"a", toJson(a)}, {"b", toJson(b)}, {"reference", referenceToJson(inspection.reference)}, {"results", results}};
    report.addLine(join({a.empty() ? "/" : a, b.empty() ? "/" : b}, " × ") +
                   (inspection.reference ? ": " + describe(*inspection.reference) : "") + "\n");
    report.addTable(table);
    addExplanations(inspection, arguments.has("method"), report);
}

} // namespace

Subcommand testCommand()
{
    return {.name = "test",
            .summary = "Test two nodes for a collision, and explain each wrong verdict.",
            .operands = {"FILE", "A", "B"},
            .flags = withOptionFlags({methodFlag(
                "A method to run; repeat it for several. The default is all, with the scene's engine first.")}),
            .run = runTest};
}

} // namespace hitscope
