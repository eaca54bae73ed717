#include "core/analysis/otherwise/suspect_words.h"

#include "core/analysis/audit/misleading_art.h"
#include "core/analysis/diagnosis/tested.h"
#include "core/analysis/inspection.h"
#include "core/analysis/otherwise/collider_fault.h"
#include "core/analysis/otherwise/setup.h"
#include "core/analysis/pair_neighbourhood.h"
#include "core/geometry/rect_text.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

/// "400 px left of and 200 px above"
std::string describeDirections(Point shift)
{
    std::vector<std::string> ways;
    if (std::abs(shift.x) >= 0.005) {
        ways.push_back(formatNumber(std::abs(shift.x)) + (shift.x < 0 ? " px left of" : " px right of"));
    }
    if (std::abs(shift.y) >= 0.005) {
        ways.push_back(formatNumber(std::abs(shift.y)) + (shift.y < 0 ? " px above" : " px below"));
    }
    return join(ways, " and ");
}

/// The scene with an object rotated about its pivot until it is upright on the stage.
Scene withObjectUpright(Scene scene, NodeId object)
{
    const Matrix toStage = stageMatrix(scene, object);
    const auto toParent = stageMatrix(scene, scene.parent(object)).inverse();
    if (toParent && object != NodeId::Stage) {
        Placement& placement = scene.edit(object).placement;
        const double degrees = std::remainder(degreesOf({toStage.a, toStage.b}), 180);
        placement =
            placement.matching(*toParent * Matrix::rotation(-degrees).about(toStage.map(placement.pivot)) * toStage);
    }
    return scene;
}

class SuspectWriter {
    using Kind = Mistake::Kind;

public:
    SuspectWriter(const Evidence& evidence, const Hypothesis& hypothesis)
        : m_evidence(evidence), m_hypothesis(hypothesis), m_seen(*evidence.worst()), m_pair(evidence.pair),
          m_view(hypothesis.viewIn(m_seen.scene, evidence))
    {
    }

    DescribedHypothesis write()
    {
        if (m_hypothesis.method != nullptr) {
            tellEngineTest();
        } else if (m_hypothesis.mistakes.empty()) {
            tellShapes();
        } else {
            tellMistakes();
        }
        if (m_seen.position != m_evidence.question->presentPosition()) {
            const std::string what = m_evidence.question->isOfPoint() ? "the point" : "B";
            m_suspect.text += " That is with " + what + " at " + describe(m_seen.position) + ".";
        }
        return {std::move(m_suspect), m_isShownByScene};
    }

private:
    [[nodiscard]] NodeId objectOn(std::size_t side) const { return side == 0 ? m_pair.a : m_pair.b; }

    [[nodiscard]] std::string nameOf(NodeId id) const
    {
        return id == NodeId::Stage ? "the world" : m_seen.scene.node(id).name;
    }

    [[nodiscard]] std::string titleFor(const Mistake& mistake) const
    {
        std::string title(wordsFor(mistake.kind).title);
        if (mistake.kind == Kind::Threshold) {
            const auto [least, most] = *m_hypothesis.thresholds;
            return title + ": " + std::to_string(least) + (most > least ? " to " + std::to_string(most) : "");
        }
        if (mistake.kind == Kind::ReversedOffset || mistake.kind == Kind::BoxesOnly || mistake.kind >= Kind::Touching) {
            return title;
        }
        constexpr std::array<const char*, 3> reach{"", ", parents included", ", parts included"};
        return title + ": " + describeWho(mistake.who) + reach.at(static_cast<std::size_t>(mistake.reach));
    }

    [[nodiscard]] std::string describeWho(Mistake::Who who) const
    {
        if (who == Mistake::Who::Both) {
            return "both";
        }
        return who == Mistake::Who::A ? "A (" + nameOf(m_pair.a) + ")" : "B (" + nameOf(m_pair.b) + ")";
    }

    /// Starts over with the table's words for one mistake.
    void blame(const Mistake& mistake)
    {
        const MistakeWords& words = wordsFor(mistake.kind);
        m_suspect = {.mistakes = {mistake},
                     .title = titleFor(mistake),
                     .text = std::string(words.meaning),
                     .fix = std::string(words.fix)};
    }

    void append(const std::string& sentences) { m_suspect.text += sentences.empty() ? "" : " " + sentences; }

    /// "The y of a, 20.5, is tested at 20." The number is the position if that becomes whole, and else the box's
    /// corner.
    [[nodiscard]] std::string describeRounding(const std::array<Point, 2>& shifts) const
    {
        std::vector<std::string> sentences;
        for (std::size_t side = 0; side < shifts.size(); ++side) {
            const NodeId object = objectOn(side);
            const Point position = stageMatrix(m_seen.scene, object).map(m_seen.scene.node(object).placement.pivot);
            const Point corner = stageBox(m_seen.scene, object).value_or(Rect{}).topLeft();
            for (const auto& [axis, name, edge] :
                 {std::tuple(&Point::x, "x", "left edge"), {&Point::y, "y", "top edge"}}) {
                const double shift = shifts.at(side).*axis;
                const bool isPosition = std::abs(std::remainder(position.*axis + shift, 1)) < 1e-6;
                const double value = (isPosition ? position : corner).*axis;
                if (std::abs(shift) > 1e-6) {
                    sentences.push_back("The " + std::string(isPosition ? name : edge) + " of " + nameOf(object) +
                                        ", " + formatNumber(value, 3) + ", is tested at " +
                                        formatNumber(value + shift, 3) + ".");
                }
            }
        }
        return join(sentences, " ");
    }

    [[nodiscard]] std::array<Point, 2> shiftsOfArt() const
    {
        const auto drawn = Hypothesis{}.viewIn(m_seen.scene, m_evidence).artBoxes;
        std::array<Point, 2> shifts{};
        for (std::size_t side = 0; side < shifts.size(); ++side) {
            if (const auto& from = drawn.at(side), &to = m_view.artBoxes.at(side); from && to) {
                shifts.at(side) = to->centre() - from->centre();
            }
        }
        return shifts;
    }

    [[nodiscard]] std::string describeAnswer() const
    {
        const GameAnswer answer = m_hypothesis.answerIn(m_seen.scene, m_evidence).value_or(GameAnswer{});
        if (m_evidence.question->isOfPoint()) {
            return answer.isHit() ? "Then the point is inside." : "Then the point is outside.";
        }
        if (m_view.shapes == TestedShapes::Pixels) {
            const std::string lead =
                m_hypothesis.thresholds ? "With alpha ≥ " + std::to_string(m_view.threshold) : "Then";
            return lead + (m_view.threshold == 0 ? ", which counts transparent pixels too," : "") + " they share " +
                   (answer.isHit() ? formatCount(answer.pixels, "pixel") : "no pixel") + ".";
        }
        constexpr std::array shapes{"", "The boxes", "The boxes of the solid pixels", "The colliders"};
        return shapes.at(static_cast<std::size_t>(m_view.shapes)) +
               (answer.isHit() ? " overlap by " + describeSizeAndPlace(*answer.overlap) + "." : " do not meet.");
    }

    void tellMistakes()
    {
        const std::vector<Mistake>& mistakes = m_hypothesis.mistakes;
        blame(mistakes.front());
        if (mistakes.size() > 1) {
            m_suspect.mistakes = mistakes;
            m_suspect.title += " + " + titleFor(mistakes[1]);
            m_suspect.fix += " " + std::string(wordsFor(mistakes[1].kind).fix);
            append(std::string(wordsFor(mistakes[1].kind).meaning));
        }
        if (std::ranges::all_of(mistakes, &Mistake::isRounding)) {
            append(describeRounding(shiftsOfArt()));
            m_suspect.fix = adviceOnRounding(m_evidence.question->engine);
        } else if (m_hypothesis.has(Kind::TrimmedSize)) {
            const auto& box = m_view.artBoxes.at(mistakes.back().who == Mistake::Who::B ? 1 : 0);
            append("It covers " + describeSizeAndPlace(box.value_or(Rect{})) + ".");
        } else {
            appendMoves();
        }
        if (m_hypothesis.has(Kind::Touching)) {
            m_isShownByScene = mistakes.size() == 1;
            return;
        }
        append(describeAnswer());
        if (mistakes.size() == 1 && m_hypothesis.thresholds && m_hypothesis.thresholds->second > 0) {
            tellFaintFill();
        }
    }

    void appendMoves()
    {
        const auto shifts = shiftsOfArt();
        for (std::size_t side = 0; side < shifts.size(); ++side) {
            if (const std::string ways = describeDirections(shifts.at(side)); !ways.empty()) {
                append("So " + nameOf(objectOn(side)) + " is tested " + ways + " where it is drawn.");
            }
        }
    }

    bool tellFaintFill()
    {
        const std::string fill =
            m_seen.truth ? "" : describeMisleadingArt(m_seen.scene, m_pair, m_seen.contact, m_evidence.stop);
        if (!fill.empty()) {
            m_suspect.title = "A nearly clear fill" + (m_hypothesis.thresholds ? " + " + m_suspect.title : "");
            m_suspect.text = fill;
            m_suspect.fix = "Remove the fill from the art.";
            m_isShownByScene = true;
        }
        return !fill.empty();
    }

    /// The game makes no mistake, but tests other shapes than the art.
    void tellShapes()
    {
        if (m_hypothesis.shapes == TestedShapes::Pixels) {
            blame({Kind::PixelGrid});
            append(describeAnswer());
        } else if (m_view.comparesBoxes()) {
            blame({Kind::BoxesOnly});
            tellSwollenBoxes();
            append(describeAnswer());
        } else if (isHidden(m_seen.scene, m_pair.a) || isHidden(m_seen.scene, m_pair.b)) {
            blame({Kind::Hidden, isHidden(m_seen.scene, m_pair.a) ? Mistake::Who::A : Mistake::Who::B});
            append("Hiding an object leaves its colliders on. " + describeAnswer());
        } else {
            blame({Kind::ColliderMisfit});
            tellColliderFault();
            append(describeAnswer());
        }
    }

    bool tellColliderFault()
    {
        const auto fault = findColliderFault(m_evidence, m_hypothesis);
        if (fault) {
            const Mistake::Who who = isWithin(m_seen.scene, fault->owner, m_pair.a) ? Mistake::Who::A : Mistake::Who::B;
            m_suspect = {.mistakes = {{Kind::ColliderMisfit, who}},
                         .title = "The collider is off its art: " + describeWho(who),
                         .text = fault->text,
                         .fix = fault->fix};
            m_isShownByScene = true;
        }
        return fault.has_value();
    }

    /// Tells of each tested box that rotation has made more than a tenth larger.
    bool tellSwollenBoxes()
    {
        std::vector<std::string> sentences;
        Scene upright = m_seen.scene;
        for (std::size_t side = 0; side < 2 && m_seen.hit; ++side) {
            const Scene turned = withObjectUpright(upright, objectOn(side));
            const GameView view = m_hypothesis.viewIn(turned, m_evidence);
            const auto before = (side == 0 ? view.a : view.b).box();
            const auto after = (side == 0 ? m_view.a : m_view.b).box();
            if (before && after && after->width() * after->height() > 1.1 * before->width() * before->height()) {
                sentences.push_back("Rotation enlarged the box of " + nameOf(objectOn(side)) + " from " +
                                    describeSize(*before) + " to " + describeSize(*after, 1) +
                                    ", since a box stays upright.");
                upright = turned;
            }
        }
        if (sentences.empty()) {
            return false;
        }
        const bool stillHits = m_hypothesis.answerIn(upright, m_evidence).value_or(GameAnswer{}).isHit();
        m_suspect = {.mistakes = {{Kind::BoxesOnly}},
                     .title = "Rotation enlarged the box",
                     .text = join(sentences, " ") + (stillHits ? " It would hit without the rotation too."
                                                               : " It would miss without the rotation."),
                     .fix = stillHits ? "Test a shape that rotates with the art, or its pixels."
                                      : "Rotate only what is drawn, or test a shape that rotates with the art."};
        return true;
    }

    void tellEngineTest()
    {
        const Method& method = *m_hypothesis.method;
        tellFaultOfEngineTest();
        const std::string option = m_hypothesis.varied == nullptr
                                       ? ""
                                       : " (" + m_hypothesis.varied->id + " " +
                                             formatOption(valueOf(*m_hypothesis.varied, m_hypothesis.values)) + ")";
        m_suspect.title += ", in " + method.title;
        m_suspect.text = "Your game answers as " + method.title + option + " does. " + m_suspect.text;
        m_suspect.method = &method;
        m_isShownByScene = m_isShownByScene || m_hypothesis.varied == nullptr;
    }

    void tellFaultOfEngineTest()
    {
        const Method& method = *m_hypothesis.method;
        const Scene near = cutForMethods(m_seen.scene, m_pair, 0);
        const Query query{near, m_pair.a, m_pair.b};
        const std::array rules{method.solid(query, m_pair.a, m_hypothesis.values),
                               method.solid(query, m_pair.b, m_hypothesis.values)};
        const auto unrounded = withRegions(m_evidence.stop, [&] {
            return contactOf(testedArt(near, m_pair.a, rules[0]), testedArt(near, m_pair.b, rules[1]));
        });
        if (unrounded && unrounded->hit == m_seen.truth) {
            if (const std::string numbers = describeRounding({rules[0].roundedBy, rules[1].roundedBy});
                !numbers.empty()) {
                tellEngineRounding(rules, numbers);
                return;
            }
            if (unrounded->gap() == 0.0 && m_seen.hit) {
                blame({Kind::Touching});
                return;
            }
        }
        const bool hasStandIn = rules[0].standIn || rules[1].standIn;
        if (tellColliderFault()) {
            return;
        }
        blame({Kind::EngineTest});
        const bool isUprightBox = std::ranges::all_of(std::array{&m_view.a, &m_view.b}, [](const Figure* figure) {
            const auto* shape = figure->parts.size() == 1 ? std::get_if<Shape>(&figure->parts[0].content) : nullptr;
            return shape != nullptr && shape->geometry.kind() == Geometry::Kind::Rect &&
                   figure->parts[0].toStage.b == 0;
        });
        if (!(hasStandIn ? isUprightBox && tellSwollenBoxes() : tellFaintFill())) {
            tellProvenCause();
        }
    }

    void tellEngineRounding(const std::array<SolidRule, 2>& rules, const std::string& numbers)
    {
        bool truncates = true;
        for (std::size_t side = 0; side < rules.size(); ++side) {
            const Point corner = stageBox(m_seen.scene, objectOn(side)).value_or(Rect{}).topLeft();
            const Point shift = rules.at(side).roundedBy;
            truncates = truncates && shift.x * corner.x <= 0 && shift.y * corner.y <= 0;
        }
        const bool movesA = rules[0].roundedBy != Point{};
        const bool movesB = rules[1].roundedBy != Point{};
        const Mistake::Who one = movesA ? Mistake::Who::A : Mistake::Who::B;
        blame(
            {truncates ? Kind::TruncatedPosition : Kind::RoundedPosition, movesA && movesB ? Mistake::Who::Both : one});
        m_suspect.text = numbers;
        m_suspect.fix = adviceOnRounding(m_evidence.question->engine);
    }

    /// In the words of the diagnosis that `test` gives.
    void tellProvenCause()
    {
        const Method* method = m_hypothesis.method;
        const Inspection inspection = inspect({.scene = m_seen.scene,
                                               .pair = m_pair,
                                               .settings = {{method->id, m_hypothesis.values}},
                                               .methods = {method},
                                               .explained = {method}},
                                              m_evidence.stop);
        if (inspection.runs.empty() || !inspection.runs[0].diagnosis ||
            inspection.runs[0].diagnosis->findings.empty()) {
            return;
        }
        const Diagnosis& diagnosis = *inspection.runs[0].diagnosis;
        const Cause cause = diagnosis.findings[0].cause;
        if (cause == Cause::EmptyBox) {
            blame({Kind::BoxesOnly});
        }
        m_suspect.title = titleOf(cause);
        m_suspect.text = inspection.runs[0].explanation;
        if (diagnosis.fix && diagnosis.fix->method == method) {
            m_suspect.fix = diagnosis.fix->text;
        }
        std::vector<std::string> orders;
        for (const SetupFault& fault : inspection.runs[0].setup) {
            if (inspection.runs[0].blames({fault.cause})) {
                orders.push_back(fault.fix);
            }
        }
        m_suspect.fix = orders.empty() ? m_suspect.fix : join(orders, " ");
    }

    const Evidence& m_evidence;
    const Hypothesis& m_hypothesis;
    const JudgedObservation& m_seen;
    NodePair m_pair;
    GameView m_view;
    Suspect m_suspect;
    bool m_isShownByScene = false;
};

} // namespace

DescribedHypothesis describeHypothesis(const Evidence& evidence, const Hypothesis& hypothesis)
{
    return SuspectWriter(evidence, hypothesis).write();
}

} // namespace hitscope
