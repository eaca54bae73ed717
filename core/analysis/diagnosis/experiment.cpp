#include "core/analysis/diagnosis/experiment.h"

#include "core/analysis/diagnosis/faults.h"
#include "core/analysis/diagnosis/tested.h"
#include "core/analysis/method_table.h"
#include "core/support/memo.h"

namespace hitscope {
namespace {

void collectHidden(const Scene& scene, NodeId id, NodeIds& hidden)
{
    if (scene.node(id).hidesItself() && !scene.isMask(id)) {
        hidden.push_back(id);
        return;
    }
    for (const NodeId child : scene.children(id)) {
        collectHidden(scene, child, hidden);
    }
}

/// The object and its descendants, without the masks among them.
NodeIds drawnNodesOf(const Scene& scene, NodeId object)
{
    NodeIds nodes{object};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        std::ranges::copy_if(scene.children(nodes[i]), std::back_inserter(nodes),
                             [&](NodeId id) { return !scene.isMask(id); });
    }
    return nodes;
}

struct AlphaFilter {
    std::shared_ptr<const Texture> texture;
    int least;
    int raisedBelow;

    [[nodiscard]] std::optional<Color> of(std::optional<Color> color) const
    {
        if (!color || alphaOf(*color) < least) {
            return std::nullopt;
        }
        return alphaOf(*color) < raisedBelow ? *color | 0xFF000000 : *color;
    }

    friend bool operator==(const AlphaFilter&, const AlphaFilter&) = default;
};

Image filteredImage(const AlphaFilter& filter)
{
    const Image& image = filter.texture->image();
    return imageOver(image.area(), [&](int x, int y) { return filter.of(image.at(x, y)).value_or(0); });
}

/// Hidden nodes become empty groups, so every node keeps its id.
Scene withoutHidden(Scene scene, NodePair pair)
{
    for (const NodeId object : {pair.a, pair.b}) {
        for (const NodeId hidden : hiddenNodesOf(scene, object)) {
            forEachNode(Scene(scene), hidden, [&](NodeId id) {
                scene.edit(id).content = Group{};
                scene.edit(id).colliders.clear();
                scene.edit(id).shows = {};
            });
        }
    }
    return scene;
}

Scene withoutFading(Scene scene, NodePair pair)
{
    for (const NodeId object : {pair.a, pair.b}) {
        for (const NodeId faded : fadedNodesOf(scene, object)) {
            scene.edit(faded).alpha = 1;
        }
    }
    return scene;
}

/// Art under alpha `least` is dropped, and art from there to just under `raisedBelow` becomes opaque. Masks stay.
Scene withAlphasFiltered(Scene scene, NodePair pair, int least, int raisedBelow)
{
    // A texel takes four bytes of colour and one of alpha.
    auto& recent = scene.memos().of<AlphaFilter, Bitmap>(
        8U, std::int64_t{256} << 20,
        [](const AlphaFilter&, const Bitmap& changed) { return 5 * changed.texture->image().area().area(); });
    for (const NodeId object : {pair.a, pair.b}) {
        for (const NodeId id : drawnNodesOf(scene, object)) {
            Content& content = scene.edit(id).content;
            if (auto* bitmap = std::get_if<Bitmap>(&content)) {
                const AlphaFilter filter{bitmap->texture, least, raisedBelow};
                *bitmap = *recent.get(filter, [&] { return Bitmap::of(filteredImage(filter)); });
            } else if (auto* shape = std::get_if<Shape>(&content)) {
                const AlphaFilter filter{nullptr, least, raisedBelow};
                shape->fill = filter.of(shape->fill);
                shape->stroke = filter.of(shape->stroke);
            }
        }
    }
    return scene;
}

/// These share one experiment, the test without rounding. They differ in how wide a margin they can decide.
constexpr Causes roundings{Cause::SubPixel, Cause::RoundedPosition, Cause::TwipRounding};
constexpr Causes alphaCauses{Cause::ClearPixels, Cause::FaintPixels};
constexpr Causes windowCauses{Cause::MixedSpaces, Cause::WrongCorner};
/// These change where or how a method looks, not what it takes as solid.
constexpr Causes ofSearch = windowCauses | roundings | Causes{Cause::ShortWindow, Cause::CornerPixel, Cause::SoftEdges,
                                                              Cause::NoSamples,   Cause::CoarseGrid,  Cause::NodeAlpha};

/// How far a point of the object can move if positions are rounded to `positionStep` in each parent's space, and
/// matrices to 32-bit floats.
double stepReach(const Scene& scene, NodeId object, double positionStep)
{
    const auto scalesDownTo = [&](NodeId id) {
        double sum = 0;
        for (const NodeId step : lineage(scene, id)) {
            sum += stageMatrix(scene, step).largestScale();
        }
        return sum;
    };
    double scales = scalesDownTo(object);
    for (const Part& part : figureOf(scene, object, Hidden::Counted).parts) {
        scales = std::max(scales, scalesDownTo(part.node));
    }
    const Rect box = stageBox(scene, object).value_or(Rect{});
    return 2 * (1 + scales) * positionStep + 1e-6 * (length(box.topLeft()) + length(box.bottomRight()));
}

/// The causes that follow from what a rule takes as solid in this object.
Causes causesOfRule(const Case& wrong, NodeId object, const SolidRule& rule)
{
    const Scene& scene = wrong.scene;
    const int lowest = std::min(lowestOf(rule.texels), lowestOf(rule.paints));
    const Figure figure = figureOf(scene, object, Hidden::Counted);
    const auto anyPart = [&](auto test) { return std::ranges::any_of(figure.parts, test); };
    const std::initializer_list<std::pair<Cause, bool>> tried{
        {Cause::Hidden, rule.hidden != Hidden::LeftOut && !hiddenNodesOf(scene, object).empty()},
        {Cause::IgnoredTransform, rule.placedAt && *rule.placedAt != stageMatrix(scene, object)},
        {Cause::ClearPixels, lowest == 0},
        {Cause::FaintPixels,
         rule.texels.any() &&
             (wrong.reference.hit ? lowest > scene.solidAlpha() : lowest < scene.solidAlpha() || rule.composites)},
        {Cause::IgnoredMask,
         rule.masks != SolidRule::Masks::All && anyPart([](const Part& part) { return !part.clips.empty(); })},
        {Cause::FlashStroke, rule.restroke != nullptr && anyPart([](const Part& part) {
                                 const auto* shape = std::get_if<Shape>(&part.content);
                                 return (shape != nullptr && shape->stroke) || !part.clips.empty();
                             })},
        {Cause::NodeAlpha, rule.composites && !fadedNodesOf(scene, object).empty()}};
    Causes causes = rule.standIn ? rule.standIn->causes : Causes{};
    for (const auto& [cause, applies] : tried) {
        causes = applies ? causes | Causes{cause} : causes;
    }
    return causes;
}

/// Calls `accept` with each set of `count` of the causes from `first` on, in order, until it returns true.
std::optional<Causes> firstSubset(Causes of, int first, int count, Causes chosen,
                                  const std::function<bool(Causes)>& accept)
{
    if (count == 0) {
        return accept(chosen) ? std::optional(chosen) : std::nullopt;
    }
    for (int next = first; next < causeCount; ++next) {
        const auto cause = static_cast<Cause>(next);
        if (const auto found =
                of.has(cause) ? firstSubset(of, next + 1, count - 1, chosen | Causes{cause}, accept) : std::nullopt) {
            return found;
        }
    }
    return std::nullopt;
}

} // namespace

NodeIds hiddenNodesOf(const Scene& scene, NodeId object)
{
    if (isHidden(scene, object)) {
        return {object};
    }
    NodeIds hidden;
    collectHidden(scene, object, hidden);
    for (const NodeId mask : outerMasksOf(scene, object)) {
        collectHidden(scene, mask, hidden);
    }
    return hidden;
}

NodeIds fadedNodesOf(const Scene& scene, NodeId object)
{
    NodeIds faded = drawnNodesOf(scene, object);
    std::erase_if(faded, [&](NodeId id) { return id == object || scene.node(id).alpha == 1 || isHidden(scene, id); });
    return faded;
}

Experiments::Experiments(const Case& wrong)
    : m_case(wrong), m_rules{wrong.ruleFor(wrong.pair.a), wrong.ruleFor(wrong.pair.b)},
      m_geometric(roundings | Causes{Cause::IgnoredTransform, Cause::EmptyBox, Cause::LooseFit, Cause::TightFit,
                                     Cause::IgnoredMask, Cause::FlashStroke})
{
    if (std::ranges::none_of(wrong.method.options, setsAlpha)) {
        m_geometric = m_geometric | alphaCauses;
    }
    if (wrong.method.causes.has(Cause::RoundedPosition)) {
        m_roundingReach += m_rules[0].roundingReach + m_rules[1].roundingReach;
    }
    if (wrong.method.causes.has(Cause::TwipRounding)) {
        m_roundingReach += stepReach(wrong.scene, wrong.pair.a, wrong.method.positionStep) +
                           stepReach(wrong.scene, wrong.pair.b, wrong.method.positionStep);
    }
    m_answers[{}] = wrong.answer;
}

Causes Experiments::findCauses()
{
    const double margin = m_case.reference.margin(m_roundingReach);
    // No change of a shape helps while a switch or a negative size keeps it from the other.
    const bool truth = m_case.reference.hit;
    if (const Causes switches = m_case.method.causes & switchedOff;
        truth && switches.any() && rerun(switches).isHit()) {
        return smallestOf(switches, {});
    }
    for (const auto& [cause, applies] :
         {std::pair(Cause::NegativeSize, truth), std::pair(Cause::Touching, !truth && margin < subPixelMargin),
          std::pair(Cause::UnevenScale, !truth), std::pair(Cause::StaleBody, true)}) {
        if (applies && m_case.method.causes.has(cause) && rerun({cause}).isHit() == truth) {
            return {cause};
        }
    }
    const Causes usual = candidates();
    // Shapes that stand in for the art are moved by rounding, and not sampled, so the pixels' places are no cause.
    const bool shapesAreMoved =
        std::ranges::any_of(m_rules, [](const SolidRule& rule) { return rule.standIn && rule.roundedBy != Point{}; });
    const Cause nearness = shapesAreMoved ? Cause::RoundedPosition : Cause::SubPixel;
    if (const Causes found = smallestOf(margin < subPixelMargin ? usual | Causes{nearness} : usual, {}); found.any()) {
        return found;
    }
    // Testing without rounding corrects almost any verdict, so at a wider margin it is tried only after the others.
    if (margin >= subPixelMargin && margin < m_roundingReach) {
        const bool wholePixels = m_case.method.causes.has(Cause::RoundedPosition) &&
                                 margin < subPixelMargin + m_rules[0].roundingReach + m_rules[1].roundingReach;
        return smallestOf(usual, {wholePixels ? Cause::RoundedPosition : Cause::TwipRounding});
    }
    // A grid that is fine enough may exceed the limit on samples, so the exact geometry stands in for it.
    m_geometric = m_geometric | Causes{Cause::CoarseGrid};
    return usual.has(Cause::CoarseGrid) ? smallestOf(usual, {Cause::CoarseGrid}) : Causes{};
}

Causes Experiments::candidates() const
{
    Causes all = m_case.method.causes | causesOfRule(m_case, m_case.pair.a, m_rules[0]) |
                 causesOfRule(m_case, m_case.pair.b, m_rules[1]);
    for (const Fault& fault : faults()) {
        if (fault.gives == (m_case.reference.hit ? Fault::Gives::FalseHits : Fault::Gives::FalseMisses)) {
            all = all - Causes{fault.cause};
        }
    }
    return all - roundings - setupCauses - Causes{Cause::Touching, Cause::NegativeSize};
}

Causes Experiments::smallestOf(Causes candidates, Causes always)
{
    for (int count = always.any() ? 0 : 1; count <= causeCount; ++count) {
        if (const auto found =
                firstSubset(candidates - always, 0, count, always, [this](Causes tried) { return corrects(tried); })) {
            return *found;
        }
    }
    return {};
}

bool Experiments::corrects(Causes corrected)
{
    if (m_case.stop.stop_requested()) {
        throw RegionFailure(Answer::cancelled().reason);
    }
    const bool truth = m_case.reference.hit;
    if (!(corrected & m_geometric).any()) {
        // Any change can move the samples off an overlap by luck. That proves nothing while the overlap is still there.
        return rerun(corrected).isHit() == truth && (truth || !testedContact(corrected).hit);
    }
    if (testedContact(corrected).hit != truth || (truth && !windowHoldsOverlap(corrected))) {
        return false;
    }
    return (corrected & (roundings | Causes{Cause::CoarseGrid})).any() || geometryDecides(corrected);
}

bool Experiments::geometryDecides(Causes corrected)
{
    // Testing the geometry also removes rounding, so the cause counts only if removing rounding alone is not enough.
    const Contact& before = testedContact(corrected - m_geometric);
    if (before.hit != m_case.reference.hit) {
        return true;
    }
    const double marginBefore = before.margin(m_roundingReach);
    const double marginAfter = testedContact(corrected).margin(m_roundingReach);
    return (marginBefore < subPixelMargin && marginAfter >= subPixelMargin) ||
           (marginBefore < m_roundingReach && marginAfter >= m_roundingReach);
}

bool Experiments::windowHoldsOverlap(Causes corrected)
{
    const auto holds = [&](Causes tried) {
        const auto window = rerun(tried & windowCauses).window;
        return window && std::ranges::any_of(m_case.reference.overlap, [&](const Polylines& piece) {
                   return intersection(window->grown(1), boundsOf(Polygons{piece})).has_value();
               });
    };
    const Causes all = m_case.method.causes & windowCauses;
    return !(all - corrected).any() || holds(corrected) || !holds(all);
}

const Contact& Experiments::testedContact(Causes corrected)
{
    corrected = corrected - ofSearch;
    if (!m_contacts.contains(corrected)) {
        const Scene scene = sceneFor(corrected & Causes{Cause::Hidden});
        const OptionValues values = valuesFor(corrected);
        const Query query{.scene = scene, .a = m_case.pair.a, .b = m_case.pair.b, .corrected = corrected};
        const auto artOf = [&](NodeId object) {
            return testedArt(scene, object, m_case.method.solid(query, object, values), corrected);
        };
        m_contacts[corrected] = contactOf(artOf(query.a), artOf(query.b));
    }
    return m_contacts.at(corrected);
}

const Answer& Experiments::rerun(Causes corrected)
{
    if (!m_answers.contains(corrected)) {
        const Scene scene = sceneFor(corrected);
        const Query query{
            .scene = scene, .a = m_case.pair.a, .b = m_case.pair.b, .stop = m_case.stop, .corrected = corrected};
        m_answers[corrected] = corrected.has(Cause::CoarseGrid) ? runFiner(query, valuesFor(corrected))
                                                                : m_case.method.run(query, valuesFor(corrected));
    }
    return m_answers.at(corrected);
}

Answer Experiments::runFiner(const Query& query, OptionValues values)
{
    // Spacings under a pixel are tried only in small windows. Under the method's position step, samples would repeat.
    constexpr std::int64_t manySamples = 50'000;
    const Option& option = *optionWith(m_case.method, Option::Effect::SampleSpacing);
    Answer answer;
    for (double spacing = numberOf(option, values); !answer.isHit() && answer.hit &&
                                                    spacing > m_case.method.positionStep &&
                                                    (spacing > 1 || answer.work.count < manySamples);) {
        spacing = std::exp2(std::ceil(std::log2(spacing)) - 1);
        values[option.id] = spacing;
        answer = m_case.method.run(query, values);
        m_spacingFound = answer.isHit() ? spacing : m_spacingFound;
    }
    return answer;
}

Scene Experiments::sceneFor(Causes corrected) const
{
    Scene scene = corrected.has(Cause::Hidden) ? withoutHidden(m_case.scene, m_case.pair) : m_case.scene;
    if (corrected.has(Cause::NodeAlpha)) {
        scene = withoutFading(std::move(scene), m_case.pair);
    }
    // A method that composites layers has no true alpha threshold to set, so the art's alphas are changed instead.
    if (m_rules[0].composites && (corrected & alphaCauses).any()) {
        const bool faint = corrected.has(Cause::FaintPixels);
        const int least = faint ? scene.solidAlpha() : 1;
        scene = withAlphasFiltered(std::move(scene), m_case.pair, least, faint ? lowestOf(m_rules[0].paints) : 0);
    }
    return scene;
}

OptionValues Experiments::valuesFor(Causes corrected) const
{
    if (m_rules[0].composites || !(corrected & alphaCauses).any()) {
        return m_case.values;
    }
    if (corrected.has(Cause::FaintPixels)) {
        return solidFrom(m_case.method, m_case.values, m_case.scene.solidAlpha());
    }
    OptionValues values = m_case.values;
    for (const Option& option : m_case.method.options) {
        if (option.effect == Option::Effect::Threshold && valueOf(option, values) == OptionValue(0.0)) {
            values[option.id] = 1.0;
        }
    }
    return values;
}

} // namespace hitscope
