#pragma once

#include "core/analysis/judge.h"

namespace hitscope {

/// One method's answer on one pair, beside the truth.
struct Case {
    const Method& method;
    const Scene& scene;
    NodePair pair;
    const OptionValues& values;
    const Answer& answer;
    const Contact& reference;
    std::stop_token stop{};

    [[nodiscard]] Query query() const { return {.scene = scene, .a = pair.a, .b = pair.b, .stop = stop}; }
    [[nodiscard]] SolidRule ruleFor(NodeId object) const { return method.solid(query(), object, values); }
};

/// The hidden nodes that take part in an object or its masks. A hidden object is the only one of its own.
NodeIds hiddenNodesOf(const Scene& scene, NodeId object);
/// The visible nodes inside an object whose alpha is under 1.
NodeIds fadedNodesOf(const Scene& scene, NodeId object);

/// Under this gap or thickness, in pixels, rounding or an edge rule can decide a verdict.
inline constexpr double subPixelMargin = 1.5;

/// These keep shapes apart wherever they lie.
inline constexpr Causes switchedOff{Cause::Layers, Cause::Disabled, Cause::NotMonitoring};
/// With one of these, neither a shape's fit nor the choice of test is at fault.
inline constexpr Causes setupCauses = switchedOff | Causes{Cause::UnevenScale, Cause::StaleBody};

/// Tests a wrong verdict again with things changed. docs/debugging.md gives each cause's experiment.
/// Every function can throw a RegionFailure.
class Experiments {
public:
    explicit Experiments(const Case& wrong);

    /// A smallest set of causes whose experiments together correct the verdict; empty if none does.
    Causes findCauses();
    /// The contact of what the method takes as solid, unrounded, with these causes corrected.
    const Contact& testedContact(Causes corrected = {});
    /// The method's own answer with these causes corrected, as far as it can be run that way.
    const Answer& rerun(Causes corrected);
    /// The sample spacing at which `rerun` last found a hit.
    [[nodiscard]] double spacingFound() const { return m_spacingFound; }

private:
    [[nodiscard]] Causes candidates() const;
    [[nodiscard]] Scene sceneFor(Causes corrected) const;
    [[nodiscard]] OptionValues valuesFor(Causes corrected) const;
    Answer runFiner(const Query& query, OptionValues values);
    Causes smallestOf(Causes candidates, Causes always);
    bool corrects(Causes corrected);
    bool geometryDecides(Causes corrected);
    bool windowHoldsOverlap(Causes corrected);

    const Case& m_case;
    std::array<SolidRule, 2> m_rules;
    /// The causes that cannot be switched off in the method. They are tried on the exact geometry instead.
    Causes m_geometric;
    /// The most that this method's rounding can move the two objects against each other here.
    double m_roundingReach = subPixelMargin;
    double m_spacingFound = 0;
    std::map<Causes, Contact> m_contacts;
    std::map<Causes, Answer> m_answers;
};

} // namespace hitscope
