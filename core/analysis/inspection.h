#pragma once

#include "core/analysis/diagnosis/diagnosis.h"
#include "core/analysis/diagnosis/tested.h"

namespace hitscope {

/// A pair to run methods on.
struct InspectionRequest {
    Scene scene{};
    NodePair pair{};
    MethodSettings settings{};
    /// The methods to run, and those of them to trace.
    std::vector<const Method*> methods{};
    std::vector<const Method*> traced{};
    /// Those of them whose verdicts are to be explained.
    std::vector<const Method*> explained{};
    /// The method, if any, for which to compare what is tested with what is drawn.
    const Method* compared = nullptr;
    /// The user's engine, if it is known. No test that it lacks is then offered as a fix.
    const Engine* engine = nullptr;
};

struct MethodRun {
    const Method* method = nullptr;
    Answer answer{};
    /// Empty unless it was asked for.
    Trace trace{};
    /// The time of the test alone, without a trace.
    double seconds = 0;
    /// Nothing if there is no reference.
    std::optional<Verdict> verdict{};
    /// Only for a wrong verdict that was to be explained.
    std::optional<Diagnosis> diagnosis{};
    /// For an explained verdict: what decided a right one, the causes of a wrong one, or why there is none.
    std::string explanation{};
    /// If an opaque background or a nearly clear fill decided the verdict: the words on it, with which `explanation`
    /// starts.
    std::string misleadingArt{};
    /// What the method finds in the pair's set-up, whatever the verdict.
    std::vector<SetupFault> setup{};

    /// Whether diagnosis has proven one of these.
    [[nodiscard]] bool blames(Causes causes) const;
    /// The part of `setup` that the diagnosis does not already tell.
    [[nodiscard]] std::vector<SetupFault> setupNotes() const;
};

/// What the methods said about one snapshot.
struct Inspection {
    InspectionRequest request;
    std::vector<MethodRun> runs{};
    Result<Contact> reference = Error{};
    /// For A and for B, if that was asked for and could be done.
    std::vector<TestedOverDrawn> testedOverDrawn{};

    /// Null if the method was not run.
    [[nodiscard]] const MethodRun* find(std::string_view methodId) const;
};

/// Runs the methods. The result is incomplete if `stop` is triggered.
Inspection inspect(InspectionRequest request, const std::stop_token& stop = {});

/// "A false positive: the art is 12.4 px apart." Empty for a run without a verdict.
std::string describeVerdict(const Inspection& inspection, const MethodRun& run);

/// "hit", "miss" or "n/a".
std::string describeOutcome(const Answer& answer);
/// "1,024 pixels"; empty if the method did not apply.
std::string describeWork(const Answer& answer);
/// "350 ns", "12 µs", "4.2 ms" or "1.5 s".
std::string describeTime(double seconds);

struct VariantOutcome {
    /// Nothing if the method does not apply.
    std::optional<bool> hit{};
    bool wrong = false;
};

/// What the request's first method says with each of `variants`, such as an animation's frames, in place of `node`.
/// The list is cut short if `stop` is triggered.
std::vector<VariantOutcome> testVariants(InspectionRequest request, NodeId node, const std::vector<Node>& variants,
                                         const std::stop_token& stop = {});

} // namespace hitscope
