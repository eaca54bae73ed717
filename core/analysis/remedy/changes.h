#pragma once

#include "core/analysis/remedy/remedy.h"

namespace hitscope {

/// A verdict that needs a remedy, and the words in which to give one.
struct ChangeSearch {
    const Inspection& inspection;
    const MethodRun& run;
    const Phrasebook& book;
    std::stop_token stop{};

    [[nodiscard]] const Scene& scene() const { return inspection.request.scene; }
    [[nodiscard]] NodePair pair() const { return inspection.request.pair; }
    /// Whether diagnosis has proven one of these.
    [[nodiscard]] bool blames(Causes causes) const { return run.blames(causes); }
    /// The pair and its test once the change is made.
    [[nodiscard]] MapRequest tried(const GameChange& change) const;
    /// The change with its code written, or the names filled into the code that it has.
    /// `edited` are the nodes whose bodies it changes.
    [[nodiscard]] GameChange withCode(GameChange change, const NodeIds& edited = {}) const;
};

/// Every change worth trying, repairs first and in their order of merit. None has been run yet.
std::vector<GameChange> changesToTry(const ChangeSearch& search);

/// Repairs that put a collider on its art, or let its layers meet.
std::vector<GameChange> colliderRepairs(const ChangeSearch& search);
/// `test`, with new bodies of its kinds for one or both of the pair.
std::vector<GameChange> withFittedBodies(const ChangeSearch& search, const GameChange& test,
                                         const std::vector<BodyKind>& kinds);

/// Repairs of the art: a faint fill, an opaque background, hidden parts.
std::vector<GameChange> artRepairs(const ChangeSearch& search);

} // namespace hitscope
