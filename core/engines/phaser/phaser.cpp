#include "core/engines/engine.h"
#include "core/engines/phaser/arcade_body.h"
#include "core/engines/phaser/arcade_review.h"
#include "core/engines/shifted_scene.h"
#include "core/geometry/rect_text.h"
#include "core/scene/node_path.h"
#include "core/support/text.h"

namespace hitscope {
namespace engines::phaser {
namespace {

using ArcadeBodies = std::vector<ArcadeBody>;

bool bodiesOverlap(const ArcadeBody& a, const ArcadeBody& b, Causes corrected)
{
    return !(blockersBetween(a, b) - corrected).any() && bodiesIntersect(a, b, !corrected.has(Cause::Touching));
}

bool anyBodiesOverlap(const ArcadeBodies& ofA, const ArcadeBodies& ofB, Causes corrected)
{
    return std::ranges::any_of(ofA, [&](const ArcadeBody& a) {
        return std::ranges::any_of(ofB, [&](const ArcadeBody& b) { return bodiesOverlap(a, b, corrected); });
    });
}

/// The shortest move that frees `b` from `a`, without the names.
Penetration wayOutOfBody(const ArcadeBody& a, const ArcadeBody& b)
{
    // Each is a box with round corners: a circle is a point with its radius.
    const bool areBoxes = a.isTile || b.isTile;
    const auto coreOf = [&](const ArcadeBody& body) {
        const Circle circle = body.circle();
        return body.isCircle && !areBoxes ? std::pair(Rect::spanning(circle.centre, circle.centre), circle.radius)
                                          : std::pair(body.box, 0.0);
    };
    const auto [p, radiusOfA] = coreOf(a);
    const auto [q, radiusOfB] = coreOf(b);
    const Point gap{std::max(q.left - p.right, 0.0) + std::min(q.right - p.left, 0.0),
                    std::max(q.top - p.bottom, 0.0) + std::min(q.bottom - p.top, 0.0)};
    if (length(gap) > 0) {
        return {radiusOfA + radiusOfB - length(gap), gap / length(gap)};
    }
    Penetration way =
        std::ranges::min(std::array{Penetration{p.right - q.left, {1, 0}}, Penetration{q.right - p.left, {-1, 0}},
                                    Penetration{p.bottom - q.top, {0, 1}}, Penetration{q.bottom - p.top, {0, -1}}},
                         {}, &Penetration::depth);
    way.depth += radiusOfA + radiusOfB;
    return way;
}

Penetration::Collider namedBody(const ArcadeBody& body)
{
    return body.collider != nullptr ? namedCollider(*body.collider, {body.node, body.index})
                                    : Penetration::Collider{body.node, body.isTile ? "cell" : "frame"};
}

void addDeepestBodies(Answer& answer, const ArcadeBodies& ofA, const ArcadeBodies& ofB, Causes corrected)
{
    for (const ArcadeBody& a : ofA) {
        for (const ArcadeBody& b : ofB) {
            if (!bodiesOverlap(a, b, corrected)) {
                continue;
            }
            if (const Penetration way = wayOutOfBody(a, b);
                !answer.penetration || way.depth > answer.penetration->depth) {
                answer.penetration = {way.depth, way.normal, namedBody(a), namedBody(b)};
                answer.rect = intersection(a.box, b.box);
            }
        }
    }
}

bool isTestedAsCircle(const ArcadeBody& body, const ArcadeBodies& others)
{
    return body.isCircle && (others.empty() || !std::ranges::all_of(others, &ArcadeBody::isTile));
}

std::string describeArcadeBody(const ArcadeBody& body)
{
    if (body.isCircle) {
        return "a circle of radius " + formatNumber(body.half.x) + " px around " + describe(body.circle().centre);
    }
    return (body.collider != nullptr ? "a box of " : "its whole frame: ") + describeSizeAndPlace(body.box, 2);
}

void traceArcadeBodies(Trace& trace, const ArcadeBodies& bodies, const ArcadeBodies& others, Role role)
{
    constexpr std::size_t mostDrawn = 500;
    const std::string letter = role == Role::A ? "A" : "B";
    const StepRange steps =
        trace.beginStep(bodies.size() == 1 ? letter + "'s body is " + describeArcadeBody(bodies.front()) + "."
                                           : letter + " has " + formatCount(std::ssize(bodies), "body shape") + ".");
    const bool isCrowd = bodies.size() > mostDrawn && !others.empty();
    for (const ArcadeBody& body : bodies) {
        if (!body.isEnabled || (isCrowd && !intersection(others.front().box.grown(256), body.box))) {
            continue;
        }
        if (isTestedAsCircle(body, others)) {
            trace.circles.push_back({body.circle(), role, steps});
        } else {
            trace.boxes.push_back({body.box, role, steps});
        }
    }
}

void traceArcadeOutcome(Trace& trace, const Answer& answer)
{
    if (!answer.penetration) {
        trace.beginStep(answer.reason.empty() ? "The bodies do not overlap: a miss." : answer.reason);
        return;
    }
    const Penetration& way = *answer.penetration;
    const StepRange steps =
        trace.beginStep(way.depth > 0 ? "The bodies overlap: a hit. A move of " + formatNumber(way.depth) +
                                            " px along the normal " + describe(way.normal) + " frees B."
                                      : "The bodies touch, and with a circle that counts: a hit.");
    const Point from = answer.rect.value_or(Rect{}).centre() - way.normal * (way.depth / 2);
    trace.measures.push_back({.from = from, .to = from + way.normal * way.depth, .steps = steps, .isDepth = true});
}

Answer testArcadeBodies(const Query& query, const OptionValues& values)
{
    const ArcadeRules rules = ArcadeRules::from(values, query.corrected);
    const ArcadeBodies ofA = arcadeBodiesOf(query.scene, query.a, rules);
    const ArcadeBodies ofB = arcadeBodiesOf(query.scene, query.b, rules);
    Answer answer{.hit = anyBodiesOverlap(ofA, ofB, query.corrected),
                  .work = {std::ssize(ofA) * std::ssize(ofB), "body test"}};
    if (answer.isHit()) {
        addDeepestBodies(answer, ofA, ofB, query.corrected);
    } else if ((query.wantsDepth || query.trace != nullptr) &&
               anyBodiesOverlap(ofA, ofB, {Cause::Layers, Cause::Disabled})) {
        answer.reason = "The bodies overlap, but the set-up keeps them apart: a miss.";
    }
    if (query.trace != nullptr) {
        traceArcadeBodies(*query.trace, ofA, ofB, Role::A);
        traceArcadeBodies(*query.trace, ofB, ofA, Role::B);
        traceArcadeOutcome(*query.trace, answer);
    }
    return answer;
}

Part arcadeDisc(const Circle& circle)
{
    // A circle without area still meets others, so it must not vanish as geometry.
    const Point half = Point{1, 1} * std::max(circle.radius, 0.01);
    return standInPart(Geometry::ellipse(half * 2), Matrix::translation(circle.centre - half));
}

SolidRule arcadeBodiesRule(const Query& query, NodeId object, const OptionValues& values)
{
    const ArcadeRules rules = ArcadeRules::from(values);
    const ArcadeBodies bodies = arcadeBodiesOf(query.scene, object, rules);
    const ArcadeBodies others = std::ranges::any_of(bodies, &ArcadeBody::isCircle)
                                    ? arcadeBodiesOf(query.scene, object == query.a ? query.b : query.a, rules)
                                    : ArcadeBodies();
    SolidRule rule{.hidden = Hidden::Counted,
                   .asRounded = Figure{},
                   .roundingReach = 0,
                   .standIn = SolidRule::StandIn{{}, {Cause::LooseFit, Cause::TightFit}}};
    for (const ArcadeBody& body : bodies) {
        if (!body.isEnabled) {
            continue;
        }
        Part exact = SolidRule::box(body.box).standIn->figure.parts.front();
        Part tested = exact;
        if (isTestedAsCircle(body, others)) {
            exact = arcadeDisc({body.box.centre(), body.box.width() / 2});
            tested = arcadeDisc(body.circle());
            rule.roundedBy = tidy(body.circle().centre - body.box.centre());
            rule.roundingReach = 1 + std::numbers::sqrt2;
        }
        rule.standIn->figure.parts.push_back(std::move(exact));
        rule.asRounded->parts.push_back(std::move(tested));
    }
    if (bodies.size() == 1 && bodies.front().collider == nullptr) {
        const Rect art = stageBox(query.scene, object).value_or(Rect{});
        const Rect& box = bodies.front().box;
        if (length(art.topLeft() - box.topLeft()) + length(art.bottomRight() - box.bottomRight()) < 1e-6) {
            rule.standIn->causes = {Cause::EmptyBox};
        }
    }
    return rule;
}

ShiftShortcut arcadeBodiesShortcut(const Query& query, const OptionValues& values, const PixelRect& shifts)
{
    const ArcadeRules rules = ArcadeRules::from(values);
    const ArcadeBodies still = arcadeBodiesOf(query.scene, query.a, rules);
    if (still.size() > 16 || arcadeBodiesOf(query.scene, query.b, rules).size() != 1 ||
        !ShiftedScene(query.scene, query.b).axesAreSeparate()) {
        return {};
    }
    // A move along one axis changes no number on the other, so one row and one column of shifts give every body.
    return [still, rules, shifted = ShiftedScene(query.scene, query.b), id = query.b,
            shifts](const std::stop_token&) mutable {
        const auto movedBy = [&](int x, int y) { return arcadeBodiesOf(shifted.by(x, y), id, rules).at(0); };
        std::vector<Rect> columns;
        for (int x = shifts.left; x < shifts.right; ++x) {
            columns.push_back(movedBy(x, 0).box);
        }
        BitMask map(shifts);
        for (int y = shifts.top; y < shifts.bottom; ++y) {
            ArcadeBody moving = movedBy(0, y);
            for (int x = shifts.left; x < shifts.right; ++x) {
                const Rect& column = columns[static_cast<std::size_t>(x - shifts.left)];
                moving.box = {column.left, moving.box.top, column.right, moving.box.bottom};
                if (std::ranges::any_of(still, [&](const ArcadeBody& a) { return bodiesOverlap(a, moving, {}); })) {
                    map.set(x, y);
                }
            }
        }
        return map;
    };
}

Method arcadeMethod()
{
    return {
        .id = "phaser-arcade",
        .title = "Phaser physics.overlap",
        .summary = "Compares two Arcade bodies: the node's rect or circle collider, or else its frame. A body does not "
                   "rotate or flip with its sprite.",
        .family = Method::Family::Engine,
        .options = {{.id = "mirror",
                     .title = "Mirrored by",
                     .help = "What a node's negative scale is in the game: setFlipX or setFlipY, or a negative scale.",
                     .kind = Option::Kind::Choice,
                     .initial = std::string("flip"),
                     .choices = {"flip", "scale"}},
                    {.id = "offset-follows",
                     .title = "Offset follows a flip",
                     .help = "The game calls setOffset whenever it mirrors a sprite, so the body stays on its art.",
                     .kind = Option::Kind::Switch,
                     .initial = false},
                    {.id = "refreshed",
                     .title = "Static bodies refreshed",
                     .help = "The game calls refreshBody() after it scales or rotates a sprite with a static body.",
                     .kind = Option::Kind::Switch,
                     .initial = true}},
        .test = testArcadeBodies,
        .solid = arcadeBodiesRule,
        .causes = {Cause::Layers, Cause::Disabled, Cause::StaleBody, Cause::Touching, Cause::RoundedPosition},
        .mapShortcut = arcadeBodiesShortcut,
        .positionStep = 0,
        .boxMargin = 1,
        .rewordCause = rewordArcadeCause,
        .reviewSetup = reviewArcadeSetup};
}

} // namespace
} // namespace engines::phaser

Engine phaserEngine()
{
    // Matter physics tests colliders of any shape.
    return {.id = "phaser", .title = "Phaser", .methods = {engines::phaser::arcadeMethod()}, .borrowed = {"colliders"}};
}

} // namespace hitscope
