#include "core/analysis/inspection.h"

#include "core/analysis/audit/misleading_art.h"
#include "core/analysis/colliders/penetration.h"
#include "core/analysis/judge.h"
#include "core/analysis/pair_neighbourhood.h"
#include "core/analysis/stopwatch.h"
#include "core/support/text.h"
#include "core/support/workers.h"

namespace hitscope {
namespace {

/// The time of `work`. One run of a quick test mostly measures cold caches, so the best of a few is kept.
double timeOf(const std::function<void()>& work)
{
    constexpr int mostRuns = 5;
    constexpr double worthWarming = 0.002;
    constexpr double quick = 200e-6;
    double seconds = std::numeric_limits<double>::max();
    for (int i = 0; i < mostRuns && (i == 0 || seconds < (i == 1 ? worthWarming : quick)); ++i) {
        const Stopwatch run;
        work();
        seconds = std::min(seconds, run.seconds());
    }
    return seconds;
}

/// Whether a searched area is far larger than one of the two. Its overlay then shows more than their neighbourhood.
bool outgrowsThePair(const std::optional<Rect>& window, const InspectionRequest& request)
{
    return window && std::ranges::any_of(std::array{request.pair.a, request.pair.b}, [&](NodeId object) {
               const Rect box = stageBox(request.scene, object).value_or(Rect{}).grown(32);
               return window->width() > box.width() || window->height() > box.height();
           });
}

/// Measures the depth of the two colliders that the penetration names. It stays as it is if that fails.
void measureExactly(Penetration& penetration, const Scene& scene, const std::stop_token& stop)
{
    const auto collidersNamed = [&](const Penetration::Collider& wanted) {
        PlacedColliders found = placedCollidersOf(scene, wanted.owner);
        std::erase_if(found, [&](const PlacedCollider& placed) {
            return placed.part.node != wanted.owner || placed.named().name != wanted.name;
        });
        return found;
    };
    const PlacedColliders ofA = collidersNamed(penetration.a);
    const PlacedColliders ofB = collidersNamed(penetration.b);
    if (const auto deepest = withRegions(stop, [&] { return deepestPair(ofA, ofB, LayerRule::Ignored); });
        deepest && *deepest) {
        penetration.depth = (*deepest)->depth;
        penetration.normal = (*deepest)->normal;
    }
}

MethodRun runTimed(const Method& method, const InspectionRequest& request, const std::stop_token& stop)
{
    MethodRun run{.method = &method};
    const Query query{
        .scene = request.scene, .a = request.pair.a, .b = request.pair.b, .stop = stop, .wantsDepth = true};
    const OptionValues& values = method.valuesIn(request.settings);
    if (checkOnStage(request.scene, query.a) && checkOnStage(request.scene, query.b)) {
        // Fitting a stand-in is done once for an asset, and is no part of a test's time.
        method.solid(query, query.a, values);
        method.solid(query, query.b, values);
    }
    run.seconds = timeOf([&] { run.answer = method.run(query, values); });
    if (std::ranges::count(request.traced, &method) > 0) {
        const Scene& shown = outgrowsThePair(run.answer.window, request) ? request.scene.whole() : request.scene;
        run.answer = method.run({shown, query.a, query.b, &run.trace, stop}, values);
    }
    if (method.estimatesDepth && run.answer.penetration) {
        measureExactly(*run.answer.penetration, request.scene, stop);
    }
    if (method.reviewSetup != nullptr && run.answer.hit) {
        run.setup = method.reviewSetup(query, values);
    }
    return run;
}

void explain(MethodRun& run, const InspectionRequest& request, const Inspection& inspection,
             const std::stop_token& stop)
{
    const OptionValues& values = run.method->valuesIn(request.settings);
    if (!run.answer.hit || !inspection.reference) {
        run.explanation =
            run.answer.hit ? "The true overlap is unknown. " + inspection.reference.error().cause : run.answer.reason;
        return;
    }
    const Case subject{*run.method, request.scene, request.pair, values, run.answer, *inspection.reference, stop};
    if (!isWrong(*run.verdict)) {
        Trace own;
        own.isForLastCaption = true;
        if (run.trace.stepCount() == 0) {
            static_cast<void>(run.method->run({request.scene, request.pair.a, request.pair.b, &own, stop}, values));
        }
        const Trace& trace = run.trace.stepCount() > 0 ? run.trace : own;
        run.explanation = trace.stepCount() > 0 ? trace.caption(trace.stepCount() - 1) : "";
        return;
    }
    auto diagnosis = diagnose(subject, request.settings, request.engine);
    if (!diagnosis) {
        run.explanation = "The cause was not found. " + diagnosis.error().cause;
        return;
    }
    std::vector<std::string> texts(diagnosis->findings.size());
    std::ranges::transform(diagnosis->findings, texts.begin(), &Finding::text);
    run.explanation = join(texts, " ");
    run.diagnosis = std::move(*diagnosis);
}

/// Puts the words on misleading art in front of each explanation of a verdict that this art decided.
void nameMisleadingArt(Inspection& inspection, const InspectionRequest& request, const std::stop_token& stop)
{
    if (!inspection.reference || request.explained.empty()) {
        return;
    }
    const std::string words = describeMisleadingArt(request.scene, request.pair, *inspection.reference, stop);
    for (MethodRun& run : inspection.runs) {
        if (words.empty() || !run.answer.hit || run.explanation.empty()) {
            continue;
        }
        if (run.diagnosis) {
            const auto faint = std::ranges::find(run.diagnosis->findings, Cause::FaintPixels, &Finding::cause);
            if (inspection.reference->hit || faint == run.diagnosis->findings.end()) {
                continue;
            }
            faint->text.insert(0, words + " ");
        }
        run.misleadingArt = words;
        run.explanation.insert(0, words + " ");
    }
}

std::vector<TestedOverDrawn> compareBoth(const Method& method, const InspectionRequest& request,
                                         const std::stop_token& stop)
{
    const Query query{.scene = request.scene, .a = request.pair.a, .b = request.pair.b, .stop = stop};
    std::vector<TestedOverDrawn> both;
    for (const NodeId object : {query.a, query.b}) {
        auto compared = compareWithDrawn(method, query, object, method.valuesIn(request.settings));
        if (!compared) {
            return {};
        }
        both.push_back(std::move(*compared));
    }
    return both;
}

} // namespace

bool MethodRun::blames(Causes causes) const
{
    return diagnosis &&
           std::ranges::any_of(diagnosis->findings, [&](const Finding& finding) { return causes.has(finding.cause); });
}

std::vector<SetupFault> MethodRun::setupNotes() const
{
    std::vector<SetupFault> notes = setup;
    std::erase_if(notes, [&](const SetupFault& fault) { return blames({fault.cause}); });
    return notes;
}

const MethodRun* Inspection::find(std::string_view methodId) const
{
    const auto found = std::ranges::find_if(runs, [&](const MethodRun& run) { return run.method->id == methodId; });
    return found != runs.end() ? &*found : nullptr;
}

Inspection inspect(InspectionRequest request, const std::stop_token& stop)
{
    Inspection inspection{std::move(request)};
    const InspectionRequest& asked = inspection.request;
    // A level's index and box are worked out here, once, and are no part of a test's time.
    const bool hasArt = static_cast<bool>(checkArt(asked.scene, {asked.pair.a, asked.pair.b}));
    for (const NodeId object : {asked.pair.a, asked.pair.b}) {
        stageBox(asked.scene, object);
    }
    const double referenceSeconds = timeOf([&] { inspection.reference = referenceFor(asked.scene, asked.pair, stop); });
    InspectionRequest near = asked;
    near.scene =
        cutForMethods(asked.scene, asked.pair, inspection.reference ? inspection.reference->gap().value_or(0) : 0);
    std::vector<std::size_t> toExplain;
    for (const Method* method : asked.methods) {
        if (stop.stop_requested()) {
            break;
        }
        MethodRun run{.method = method, .seconds = referenceSeconds};
        // No method is run on a placeholder: each gets the reference's refusal.
        if (method->isReference || !hasArt) {
            run.answer = exactAnswer(inspection.reference, &run.trace);
        } else {
            run = runTimed(*method, near, stop);
        }
        if (inspection.reference || !run.answer.hit) {
            run.verdict = judge(run.answer.hit, inspection.reference);
        }
        if (std::ranges::count(asked.explained, method) > 0 || !hasArt) {
            toExplain.push_back(inspection.runs.size());
        }
        if (method == asked.compared && run.answer.hit) {
            inspection.testedOverDrawn = compareBoth(*method, asked, stop);
        }
        inspection.runs.push_back(std::move(run));
    }
    // The tests are timed one at a time, but can be explained side by side.
    forEachOnAllCores(toExplain.size(), 1, [&](std::size_t i) {
        if (!stop.stop_requested()) {
            explain(inspection.runs[toExplain[i]], near, inspection, stop);
        }
    });
    nameMisleadingArt(inspection, near, stop);
    return inspection;
}

std::string describeVerdict(const Inspection& inspection, const MethodRun& run)
{
    if (!run.answer.hit || !run.verdict) {
        return {};
    }
    return "A " + describe(*run.verdict) + ": " + describe(*inspection.reference) + ".";
}

std::string describeOutcome(const Answer& answer)
{
    if (!answer.hit) {
        return "n/a";
    }
    return *answer.hit ? "hit" : "miss";
}

std::string describeWork(const Answer& answer)
{
    return answer.hit ? formatCount(answer.work.count, answer.work.unit) : "";
}

std::string describeTime(double seconds)
{
    double value = seconds * 1e9;
    for (const char* unit : {" ns", " µs", " ms"}) {
        if (value < 999.5) {
            return formatNumber(value, value < 10 ? 1 : 0) + unit;
        }
        value /= 1000;
    }
    return formatNumber(value, 1) + " s";
}

std::vector<VariantOutcome> testVariants(InspectionRequest request, NodeId node, const std::vector<Node>& variants,
                                         const std::stop_token& stop)
{
    std::vector<VariantOutcome> outcomes;
    for (const Node& variant : variants) {
        request.scene.edit(node) = variant;
        const Inspection inspection = inspect(request, stop);
        if (stop.stop_requested()) {
            break;
        }
        const MethodRun& run = inspection.runs.front();
        outcomes.push_back({run.answer.hit, run.verdict && isWrong(*run.verdict)});
    }
    return outcomes;
}

} // namespace hitscope
