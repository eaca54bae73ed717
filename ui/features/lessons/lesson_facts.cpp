#include "ui/features/lessons/lesson_facts.h"

#include "core/analysis/method_table.h"
#include "core/io/scene/option_json.h"
#include "core/scene/collider.h"

namespace hitscope {
namespace {

/// Null while the result is still being worked out.
const MethodRun* settledRun(const Inspector& inspector, const Method& method)
{
    return inspector.result() && !inspector.isBusy() ? inspector.result()->find(method.id) : nullptr;
}

void addChosenTestFacts(Scripting& scripting, const Inspector& inspector)
{
    const auto add = [&](const std::string& name, const std::function<Json(const MethodRun&)>& read) {
        scripting.facts["test." + name] = [&inspector, read] {
            const MethodRun* run = settledRun(inspector, inspector.chosen());
            return run != nullptr ? read(*run) : Json();
        };
    };
    add("title", [](const MethodRun& run) { return run.method->title; });
    add("hit", [](const MethodRun& run) { return run.answer.hit ? Json(*run.answer.hit) : Json(); });
    add("says", [](const MethodRun& run) { return describeOutcome(run.answer); });
    add("verdict", [](const MethodRun& run) { return run.verdict ? Json(idOf(*run.verdict)) : Json(); });
    add("work", [](const MethodRun& run) { return run.answer.work.count; });
    add("steps", [](const MethodRun& run) { return run.trace.stepCount(); });
    add("samples", [](const MethodRun& run) { return run.trace.grid ? run.trace.grid->samples.area().area() : 0; });
    for (const auto& [name, member] : {std::pair("rect", &Answer::rect), std::pair("area", &Answer::window)}) {
        const auto addMeasure = [&, box = member](const std::string& fact, double (*measure)(const Rect&)) {
            add(fact, [box, measure](const MethodRun& run) {
                return run.answer.*box ? Json(measure(*(run.answer.*box))) : Json();
            });
        };
        addMeasure(name + std::string(".x"), [](const Rect& box) { return box.left; });
        addMeasure(name + std::string(".y"), [](const Rect& box) { return box.top; });
        addMeasure(name + std::string(".width"), [](const Rect& box) { return box.width(); });
        addMeasure(name + std::string(".height"), [](const Rect& box) { return box.height(); });
    }
}

void addTruthFacts(Scripting& scripting, const Inspector& inspector)
{
    const auto add = [&](const std::string& name, Json (*read)(const Contact&)) {
        scripting.facts["truth." + name] = [&inspector, read] {
            const Inspection* result = inspector.isBusy() ? nullptr : inspector.result().get();
            return result != nullptr && result->reference ? read(*result->reference) : Json();
        };
    };
    add("hit", [](const Contact& contact) { return Json(contact.hit); });
    add("area", [](const Contact& contact) { return Json(contact.area); });
    add("gap", [](const Contact& contact) { return contact.gap() ? Json(*contact.gap()) : Json(); });
}

} // namespace

void addGeneralFacts(Workbench& bench)
{
    auto& facts = bench.scripting.facts;
    const Inspector& inspector = bench.inspector;
    const Document& document = bench.document;
    for (const Method& method : methods()) {
        facts[method.id + ".verdict"] = [&] {
            const MethodRun* run = settledRun(inspector, method);
            return run != nullptr && run->verdict ? Json(idOf(*run->verdict)) : Json();
        };
        facts[method.id + ".work"] = [&] {
            const MethodRun* run = settledRun(inspector, method);
            return run != nullptr ? Json(run->answer.work.count) : Json();
        };
        for (const Option& option : method.options) {
            facts[method.id + "." + option.id] = [&] { return optionToJson(inspector.value(method, option)); };
        }
    }
    for (const std::string& name : OverlayChoice::names()) {
        facts["overlay." + name] = [&inspector, name] { return inspector.overlays().shows(name); };
    }
    addChosenTestFacts(bench.scripting, inspector);
    addTruthFacts(bench.scripting, inspector);
    facts["chosen"] = [&] { return inspector.chosen().id; };
    facts["step"] = [&] { return inspector.overlays().step.value_or(-1); };
    facts["cause"] = [&] {
        const MethodRun* run = settledRun(inspector, inspector.chosen());
        return run != nullptr && run->diagnosis ? Json(idOf(run->diagnosis->findings.front().cause)) : Json();
    };
    facts["objects"] = [&] { return objectsOf(document.scene()).size(); };
    facts["nodesWithColliders"] = [&] {
        int count = 0;
        forEachNode(document.scene(), NodeId::Stage,
                    [&](NodeId id) { count += hasColliders(document.scene(), id) ? 1 : 0; });
        return count;
    };
}

} // namespace hitscope
