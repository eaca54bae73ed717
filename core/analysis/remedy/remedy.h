#pragma once

#include "core/analysis/inspection.h"
#include "core/analysis/remedy/proof.h"
#include "core/engines/phrasebook.h"

namespace hitscope {

/// A change to the game. Analysis tries it as a method, that method's options and an edit of the scene.
struct GameChange {
    TestChoice::Role role = TestChoice::Role::Repair;
    /// An order to the programmer, in one or two sentences.
    std::string text{};
    /// In the engine's language. Empty where the change is not code.
    std::string code{};
    /// Null only in the remedy for a point.
    const Method* method = nullptr;
    /// The options to set; the others stay.
    OptionValues options{};
    /// Empty if the scene stays as it is.
    std::function<void(Scene&)> edit{};
};

/// A change that makes the verdict right, and the test wrong at fewer positions of B.
struct Remedy : GameChange {
    std::shared_ptr<const ErrorMap> after{};
};

struct Remedies {
    /// The first is the one to take. A repair of a mistake comes before the exact remedy, and that before the cheap
    /// one.
    std::vector<Remedy> offered{};
    /// Null if there is no proof.
    std::shared_ptr<const ErrorMap> before{};
    ProofScope scope{};
    /// If none is offered: why, as a sentence.
    std::string whyNone{};
};

/// Whether the run's verdict is wrong, or a hit only through an image's opaque background.
bool needsRemedy(const MethodRun& run);

/// For an explained run that needs one. Only tests that the request's engine has are offered; without an engine, those
/// of the engine that the method belongs to. The result means nothing if `stop` is triggered.
Remedies findRemedies(const Inspection& inspection, const MethodRun& run, const std::stop_token& stop = {});
/// The same for several runs, on every core.
std::vector<Remedies> findRemedies(const Inspection& inspection, const std::vector<const MethodRun*>& runs);

/// "Fix", "Exact fix" or "Cheap fix".
std::string headingOf(const Remedies& remedies, const Remedy& remedy);
/// "Wrong at 8,390 positions before, and 0 after."
std::string describeProof(const Remedies& remedies, const Remedy& remedy);

} // namespace hitscope
