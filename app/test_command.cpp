#include "app/inputs.h"
#include "core/analysis/inspection.h"
#include "core/analysis/method_table.h"
#include "core/scene/node_path.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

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
    if (!answer.hit) {
        result["verdict"] = "not-applicable";
        result["reason"] = toJson(answer.reason);
    }
    return result;
}

std::vector<std::string> runToRow(const MethodRun& run)
{
    const Answer& answer = run.answer;
    if (!answer.hit) {
        return {run.method->id, describeOutcome(answer), answer.reason};
    }
    const std::string point = answer.point ? "at " + describe(*answer.point) : "";
    return {run.method->id, describeOutcome(answer), describeWork(answer), describeTime(run.seconds),
            answer.rect ? describe(*answer.rect) : point};
}

void runTest(const Arguments& arguments, Report& report)
{
    InspectionRequest request{.settings = settingsFrom(arguments), .methods = methodsFrom(arguments)};
    request.scene = loadScene(arguments, report);
    request.pair = {nodeArgument(arguments, request.scene, "A"), nodeArgument(arguments, request.scene, "B")};
    if (request.methods.empty()) {
        for (const Method& method : methods()) {
            request.methods.push_back(&method);
        }
    }
    if (sharesArt(request.scene, request.pair)) {
        report.warn("one of the two nodes is or contains the other, so art is tested against itself");
    }
    const Inspection inspection = inspect(request);

    const std::string a = pathOf(request.scene, request.pair.a);
    const std::string b = pathOf(request.scene, request.pair.b);
    QJsonArray results;
    std::vector<std::vector<std::string>> table{{"method", "result", "work", "time", "where"}};
    for (const MethodRun& run : inspection.runs) {
        results.append(runToJson(run));
        table.push_back(runToRow(run));
    }
    report.json = {{"a", toJson(a)}, {"b", toJson(b)}, {"results", results}};
    report.addLine(join({a.empty() ? "/" : a, b.empty() ? "/" : b}, " × ") + "\n");
    report.addTable(table);
}

} // namespace

Subcommand testCommand()
{
    return {.name = "test",
            .summary = "Test two nodes for a collision.",
            .operands = {"FILE", "A", "B"},
            .flags = withOptionFlags({methodFlag("A method to run; repeat it for several. The default is all.")}),
            .run = runTest};
}

} // namespace hitscope
