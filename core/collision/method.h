#pragma once

#include "core/collision/options.h"
#include "core/collision/query.h"
#include "core/collision/solid_rule.h"
#include "core/raster/bit_mask.h"

#include <functional>

namespace hitscope {

/// Computes a method's answers for many shifts of B: bit (x, y) is set if it hits with B moved by (x, y) stage pixels.
using ShiftShortcut = std::function<BitMask(const std::stop_token&)>;
/// Gives a method's answer with B moved and nothing else changed, or nothing where the method itself must be run.
/// Any number of threads may call it.
using MovedTest = std::function<std::optional<bool>(const Query&)>;

/// Something in how two objects are set up, and not in their outlines, that changes what a game gets from them.
struct SetupFault {
    Cause cause = Cause::Layers;
    /// What is so, and an order that changes it. Both are sentences in the engine's words.
    std::string text{};
    std::string fix{};
    /// The fix in the engine's language. Empty where it is not made in code.
    std::string code{};
    /// Makes the fix in a scene.
    std::function<void(Scene&)> edit{};
};

/// One row of the method table. Panels, overlays and flags are all built from these, and analysis and painters know
/// of a method only what its row says.
struct Method {
    /// The heading that it is listed under. It decides nothing else.
    enum class Family { Flash, Composite, Ours, Engine, Published };
    /// What the answer is known to equal, for what `solid` gives. Error maps and the arena then take a faster way.
    /// StagePixels: whether a stage pixel is solid in both, unless there is a stand-in. Polygons: the exact overlap.
    enum class Overlap { Other, StagePixels, Polygons };

    std::string id{};
    std::string title{};
    /// One sentence on what it computes.
    std::string summary{};
    Family family = Family::Composite;
    std::vector<Option> options{};
    Answer (*test)(const Query&, const OptionValues&) = nullptr;
    /// What it takes as solid in `object`, which is one of the query's two.
    SolidRule (*solid)(const Query&, NodeId object, const OptionValues&) = nullptr;
    /// The causes to try, besides those that follow from `solid`.
    Causes causes{};

    /// A fix offers the method of the lowest rank that is right.
    int costRank = 100;
    Overlap overlap = Overlap::Other;
    /// Prepares a faster way to an error map than running `test` at each shift. Empty if this pair allows none.
    ShiftShortcut (*mapShortcut)(const Query&, const OptionValues&, const PixelRect& shifts) = nullptr;
    /// The step, in pixels, to which it may round a position in each parent's space; 0 if it never does. Error maps
    /// are widened to match, so too large a step only costs time.
    double positionStep = 0.05;
    /// How far the pixels that it tests may reach past their present box once the object has moved.
    double boxMargin = 0;
    /// The stage box within which it searches an object, if that can be larger than what `solid` gives.
    std::optional<Rect> (*searchBox)(const Scene&, NodeId object) = nullptr;
    /// Explains, in the engine's terms, why an object is tested at `tested` and not where it is drawn.
    std::vector<std::string> (*explainMisplacement)(const Scene&, NodeId object, const Matrix& tested) = nullptr;
    /// Its boxes and window can lie far from the objects, so the overlay labels them.
    bool windowMayStray = false;
    /// Of three methods only: it has a tile of its own when four views are shown side by side.
    bool hasTile = false;
    /// Of one method only: its answer is the judge's reference.
    bool isReference = false;
    /// Of one method only: it is used where none is named, and error maps and the arena hold the others against it.
    bool isDefault = false;
    /// Of one method only: the blend panel and the rect overlay show its result whichever method is chosen.
    bool isAlwaysTraced = false;
    /// Of one method only: it tests the objects' colliders, so their layers and one-way sides count.
    bool testsColliders = false;
    /// Tells a proven cause in the engine's terms. `general` is the sentence that any method gets.
    std::string (*rewordCause)(const Query&, const OptionValues&, Cause, const std::string& general) = nullptr;
    /// The faults in the pair's set-up. Those whose cause is among `causes` can decide the answer. The others, such as
    /// a signal that is not connected, only keep the game from acting on it.
    std::vector<SetupFault> (*reviewSetup)(const Query&, const OptionValues&) = nullptr;
    /// It tests colliders where they lie, but its depth is exact only for convex ones. An inspection measures the pair
    /// that it names again.
    bool estimatesDepth = false;
    /// For a method without a `mapShortcut`: prepares a test that keeps what `test` would work out again at each shift.
    /// Empty if this pair allows none.
    MovedTest (*prepareMoves)(const Query&, const OptionValues&) = nullptr;

    /// The others are folded away, and not run, until they are wanted.
    [[nodiscard]] bool isListedAtFirst() const { return family != Family::Published && family != Family::Engine; }
    /// Runs `test`, unless an object lies past the limit on coordinates.
    [[nodiscard]] Answer run(const Query& query, const OptionValues& values = {}) const;
    [[nodiscard]] const Option* findOption(std::string_view optionId) const;
    /// This method's part of `settings`.
    [[nodiscard]] const OptionValues& valuesIn(const MethodSettings& settings) const;
    /// The threshold at which `overlaps` on two Bodies gives this method's answer, if there is one.
    [[nodiscard]] std::optional<int> bodyThreshold(const Scene& scene, const OptionValues& values) const;
};

/// The option "threshold", which is the scene's solidAlpha unless it is set.
Option solidThresholdOption();

} // namespace hitscope
