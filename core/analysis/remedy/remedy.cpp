#include "core/analysis/remedy/remedy.h"

#include "core/analysis/method_table.h"
#include "core/analysis/pair_neighbourhood.h"
#include "core/analysis/remedy/changes.h"
#include "core/support/text.h"
#include "core/support/workers.h"

namespace hitscope {
namespace {

using RemedyRole = TestChoice::Role;

/// The engine in whose words to answer. A method that is listed for any engine names none.
const Engine* engineToAnswerIn(const InspectionRequest& request, const Method& method)
{
    if (request.engine != nullptr || method.isListedAtFirst()) {
        return request.engine;
    }
    const auto owner = std::ranges::find_if(allEngines(), [&](const Engine& engine) {
        return std::ranges::count(engine.methods, method.id, &Method::id) > 0;
    });
    return owner != allEngines().end() ? &*owner : nullptr;
}

const Phrasebook& phrasebookFor(const Engine* engine, const Method& method)
{
    if (engine != nullptr) {
        return engine->phrasebook;
    }
    return method.testsColliders ? colliderPhrasebook() : generalPhrasebook();
}

/// Of the remedies in one role, the first that is wrong least often. Repairs come in their order of merit.
const Remedy* bestRemedy(const std::vector<Remedy>& proven, RemedyRole role)
{
    const Remedy* best = nullptr;
    for (const Remedy& remedy : proven) {
        const bool isBetter =
            best == nullptr || (role != RemedyRole::Repair && wrongIn(*remedy.after) < wrongIn(*best->after));
        best = remedy.role == role && isBetter ? &remedy : best;
    }
    return best;
}

/// A repair makes a cheap remedy needless, and an exact one is worth its cost only if it is wrong less often.
std::vector<Remedy> remediesToOffer(const std::vector<Remedy>& proven)
{
    const Remedy* repair = bestRemedy(proven, RemedyRole::Repair);
    const Remedy* simple = repair != nullptr ? repair : bestRemedy(proven, RemedyRole::Cheap);
    const Remedy* exact = bestRemedy(proven, RemedyRole::Exact);
    std::vector<Remedy> offered;
    if (simple != nullptr) {
        offered.push_back(*simple);
    }
    if (exact != nullptr && (simple == nullptr || wrongIn(*exact->after) < wrongIn(*simple->after))) {
        offered.insert(repair != nullptr ? offered.end() : offered.begin(), *exact);
    }
    return offered;
}

std::string explainNoRemedy(const Inspection& inspection, const MethodRun& run, const Engine* engine)
{
    std::string orders;
    for (const SetupFault& fault : run.setup) {
        orders += run.blames({fault.cause}) ? fault.fix + " " : "";
    }
    if (!orders.empty()) {
        return orders + "That alone is not right at more positions, since the shapes also differ from the art.";
    }
    const Contact& truth = *inspection.reference;
    const InspectionRequest& request = inspection.request;
    if (!isWrong(*run.verdict)) {
        return "Make the background transparent, and test the pixels or a shape that fits.";
    }
    if (isHidden(request.scene, request.pair.a) || isHidden(request.scene, request.pair.b)) {
        return "Skip the test while an object is hidden.";
    }
    const auto margin = withRegions({}, [&] { return truth.margin(2); });
    if (margin && *margin < subPixelMargin) {
        return std::string("Nothing needs to change: the ") + (truth.hit ? "overlap" : "gap") +
               " is about a pixel or less, and no other test is right here without being wrong more often elsewhere.";
    }
    return "No change " + (engine != nullptr ? "that " + engine->title + " offers " : "") +
           "is right here without being wrong more often elsewhere.";
}

} // namespace

bool needsRemedy(const MethodRun& run)
{
    return run.verdict && (isWrong(*run.verdict) || (run.verdict == Verdict::TrueHit && !run.misleadingArt.empty()));
}

Remedies findRemedies(const Inspection& inspection, const MethodRun& run, const std::stop_token& stop)
{
    const InspectionRequest& request = inspection.request;
    const Engine* engine = engineToAnswerIn(request, *run.method);
    const Phrasebook& book = phrasebookFor(engine, *run.method);
    const bool truth = !run.answer.isHit();
    const ChangeSearch search{inspection, run, book, stop};

    std::vector<GameChange> changes;
    std::vector<MapRequest> maps{{request.scene, request.pair, run.method, run.method->valuesIn(request.settings)}};
    Scene meant = request.scene;
    for (GameChange& change : changesToTry(search)) {
        MapRequest changed = search.tried(change);
        const Scene near = cutForMethods(changed.scene, request.pair, 0);
        if (change.method->run(changed.query(near, stop), changed.values).hit == truth) {
            // A true hit is wrong only in that the art is not what was meant.
            meant = isWrong(*run.verdict) ? meant : changed.scene;
            maps.push_back(std::move(changed));
            changes.push_back(std::move(change));
        }
    }
    const auto proof = proveOverMaps(maps, meant, isWrong(*run.verdict) || !changes.empty() ? truth : !truth, stop);
    if (!proof || !proof->maps.front()) {
        return {.whyNone = "No change could be tried. " + (proof ? "" : proof.error().cause)};
    }
    Remedies remedies{.before = proof->maps.front(), .scope = proof->scope};
    std::vector<Remedy> proven;
    for (std::size_t i = 0; i < changes.size(); ++i) {
        if (const auto& after = proof->maps[i + 1]; after && wrongIn(*after) < wrongIn(*remedies.before)) {
            proven.push_back({std::move(changes[i]), after});
        }
    }
    remedies.offered = remediesToOffer(proven);
    remedies.whyNone = remedies.offered.empty() ? explainNoRemedy(inspection, run, engine) : "";
    return remedies;
}

std::vector<Remedies> findRemedies(const Inspection& inspection, const std::vector<const MethodRun*>& runs)
{
    std::vector<Remedies> all(runs.size());
    forEachOnAllCores(runs.size(), 1, [&](std::size_t i) { all[i] = findRemedies(inspection, *runs[i]); });
    return all;
}

std::string headingOf(const Remedies& remedies, const Remedy& remedy)
{
    if (remedies.offered.size() == 1 || remedy.role == RemedyRole::Repair) {
        return "Fix";
    }
    return remedy.role == RemedyRole::Exact ? "Exact fix" : "Cheap fix";
}

std::string describeProof(const Remedies& remedies, const Remedy& remedy)
{
    if (remedies.scope.isOnePose) {
        return "It is right at this position. No other was tried, since B cannot move alone.";
    }
    const std::string after = formatCount(wrongIn(*remedy.after), "position");
    return "Wrong at " + formatCount(wrongIn(*remedies.before), remedies.scope.noun()) + " before, and " +
           after.substr(0, after.find(' ')) + " after.";
}

} // namespace hitscope
