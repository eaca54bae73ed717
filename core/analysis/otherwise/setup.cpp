#include "core/analysis/otherwise/setup.h"

#include "core/analysis/audit/misleading_art.h"
#include "core/analysis/colliders/collider_method.h"
#include "core/analysis/diagnosis/faults.h"
#include "core/analysis/method_table.h"
#include "core/analysis/motion/sweep.h"
#include "core/analysis/otherwise/hypothesis.h"
#include "core/analysis/pair_neighbourhood.h"
#include "core/scene/collider.h"
#include "core/scene/node_path.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

std::vector<std::string> trapsWith(const Engine* engine, SetupTrap::Symptom symptom)
{
    std::vector<std::string> texts;
    for (const SetupTrap& trap : engine != nullptr ? engine->traps : generalTraps()) {
        if (trap.symptom == symptom) {
            texts.push_back(trap.text);
        }
    }
    return texts.empty() && engine != nullptr ? trapsWith(nullptr, symptom) : texts;
}

/// A step of this many pixels in one game frame is about the fastest that games have.
constexpr double fastStep = 64;

std::string describeTunnelling(double step)
{
    return "If B moves fast, it may tunnel: a step of " + formatNumber(step, 1) +
           " px or more between two tests can carry it through A. Test the whole path, or take smaller steps.";
}

/// For a miss: whether B could jump A, on the shortest way to it.
std::string tunnellingToward(const Evidence& evidence, const JudgedObservation& seen)
{
    if (!seen.contact.nearest || seen.contact.gap() == 0.0 || evidence.question->isOfPoint()) {
        return {};
    }
    const auto swept =
        sweep(seen.scene, evidence.pair, seen.contact.nearest->from - seen.contact.nearest->to, evidence.stop);
    const bool isThin = 2 * evidence.greatestDepth() <= fastStep / 2;
    const bool fits = swept && swept->safeStep && *swept->safeStep <= fastStep && *seen.contact.gap() <= fastStep;
    return isThin && fits ? describeTunnelling(*swept->safeStep) : "";
}

/// Whether B jumps A on the line between two successive misses.
std::string tunnellingBetween(const Evidence& evidence)
{
    const auto& all = evidence.observations;
    for (std::size_t i = 1; i < all.size() && !evidence.question->isOfPoint(); ++i) {
        const Point step = stageMatrix(all[i].scene, evidence.pair.b).origin() -
                           stageMatrix(all[i - 1].scene, evidence.pair.b).origin();
        const auto swept = all[i - 1].hit || all[i].hit ? Result<Sweep>(Error{})
                                                        : sweep(all[i - 1].scene, evidence.pair, step, evidence.stop);
        if (swept && swept->tunnels()) {
            return "If B goes from " + describe(all[i - 1].position) + " to " + describe(all[i].position) +
                   " in one step, it tunnels through A. " + describeSafeStep(*swept);
        }
    }
    return {};
}

std::string describeFaintOverlap(const Evidence& evidence, const JudgedObservation& seen)
{
    const int solidAlpha = seen.scene.solidAlpha();
    const auto answer =
        Hypothesis{.mistakes = {{.kind = Mistake::Kind::Threshold, .threshold = 1}}}.answerIn(seen.scene, evidence);
    const bool isSmoothedEdge = seen.contact.gap().value_or(fastStep) < 2;
    return answer && answer->isHit() && !isSmoothedEdge
               ? "They meet only in faint art, of alpha under " + std::to_string(solidAlpha) +
                     ". If that should collide, make it more opaque, or lower the threshold."
               : "";
}

/// The game's test, if it is known and can review a set-up.
const Method* reviewingTestOf(const GameQuestion& question)
{
    const Method* method =
        question.method != nullptr || question.engine == nullptr ? question.method : testsOf(*question.engine).front();
    return method != nullptr && method->reviewSetup != nullptr && !question.isOfPoint() ? method : nullptr;
}

/// The faults that the game's test finds in the set-up and that can give a miss, each with its fix.
std::vector<std::string> describeSetupFaults(const Method& method, const Evidence& evidence, const Scene& scene)
{
    const Scene near = cutForMethods(scene, evidence.pair, 0);
    const MethodSettings settings = withDefaultsOf(evidence.question->engine, evidence.question->settings);
    std::vector<std::string> found;
    for (const SetupFault& fault :
         method.reviewSetup({near, evidence.pair.a, evidence.pair.b}, method.valuesIn(settings))) {
        if (std::ranges::find(faults(), fault.cause, &Fault::cause)->gives == Fault::Gives::FalseMisses) {
            found.push_back(fault.text + " " + fault.fix);
        }
    }
    return found;
}

/// What the scene's own colliders say about a miss.
std::vector<std::string> describeBlindColliders(const Evidence& evidence, const JudgedObservation& seen)
{
    const Scene near = cutToPair(seen.scene, evidence.pair, 1);
    std::vector<std::string> found;
    const Answer answer = testColliders(
        {.scene = near, .a = evidence.pair.a, .b = evidence.pair.b, .stop = evidence.stop, .wantsDepth = true});
    if (answer.hit == false && !answer.reason.empty()) {
        found.push_back(answer.reason);
    }
    for (const NodeId object : {evidence.pair.a, evidence.pair.b}) {
        bool hasAny = false;
        forEachNode(near, object, [&](NodeId id) { hasAny = hasAny || hasColliders(near, id); });
        if (hasAny && !holdsColliders(near, object)) {
            found.push_back("Every collider of " + pathOf(near, object) + " is switched off in this scene.");
        }
    }
    return found;
}

std::string describeContradiction(const Evidence& evidence)
{
    for (const Observation& first : evidence.observations) {
        for (const Observation& second : evidence.observations) {
            if (first.position == second.position && first.hit != second.hit) {
                return "The game gave both answers at " + describe(first.position) +
                       ", so something besides the position decides: timing, state or the animation frame.";
            }
        }
    }
    return {};
}

} // namespace

SetupAdvice adviseOnSetup(const Evidence& evidence)
{
    using Symptom = SetupTrap::Symptom;
    const JudgedObservation& seen = *evidence.worst();
    const Engine* engine = evidence.question->engine;
    SetupAdvice advice;
    if (!evidence.hasAnswer(true)) {
        const Method* reviewer = reviewingTestOf(*evidence.question);
        advice.found = reviewer != nullptr ? describeSetupFaults(*reviewer, evidence, seen.scene)
                                           : describeBlindColliders(evidence, seen);
        if (!describeMisleadingArt(seen.scene, evidence.pair, seen.contact, evidence.stop).empty()) {
            advice.found.emplace_back(
                "They overlap only in the plain background of an image without transparency. If your game "
                "has a colour key for it, set the same one here.");
        }
    }
    if (std::string contradiction = describeContradiction(evidence); !contradiction.empty()) {
        advice.found.push_back(std::move(contradiction));
    }
    if (seen.hit) {
        advice.traps = trapsWith(engine, Symptom::FalseHit);
        return advice;
    }
    advice.traps = evidence.question->isOfPoint() ? std::vector<std::string>() : trapsWith(engine, Symptom::MissedHit);
    if (evidence.isPointLike()) {
        std::ranges::copy(trapsWith(engine, Symptom::MissedPoint), std::back_inserter(advice.traps));
    }
    if (const double step = 2 * evidence.greatestDepth(); step <= fastStep / 2 && !evidence.question->isOfPoint()) {
        advice.traps.push_back(describeTunnelling(step));
    }
    return advice;
}

Surprises findSurprises(const Evidence& evidence)
{
    Surprises found;
    std::string faint;
    std::string tunnelling = tunnellingBetween(evidence);
    for (const JudgedObservation& seen : evidence.observations) {
        if (seen.hit && seen.contact.hit && found.background.empty()) {
            found.background = describeMisleadingArt(seen.scene, evidence.pair, seen.contact, evidence.stop);
        } else if (!seen.hit) {
            faint = faint.empty() ? describeFaintOverlap(evidence, seen) : faint;
            tunnelling = tunnelling.empty() ? tunnellingToward(evidence, seen) : tunnelling;
        }
    }
    found.others = {faint, tunnelling};
    std::erase(found.others, "");
    return found;
}

std::string adviceOnRounding(const Engine* engine)
{
    return join(trapsWith(engine, SetupTrap::Symptom::RoundedPosition), " ");
}

} // namespace hitscope
