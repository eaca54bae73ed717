#include "core/analysis/recorded/body_fault.h"

#include "core/analysis/audit/fit_rules.h"
#include "core/analysis/audit/overlay.h"
#include "core/analysis/colliders/collider_method.h"
#include "core/analysis/colliders/primitive_fit.h"
#include "core/analysis/recorded/body_judge.h"

#include <numeric>

namespace hitscope {
namespace {

/// The looks that were seen most. Judging one takes milliseconds.
std::vector<const BodyLook*> commonLooksOf(const BodyState& state)
{
    constexpr std::size_t mostJudged = 12;
    std::vector<const BodyLook*> looks;
    for (const auto& [hash, look] : state.looks) {
        if (!isZone(look.side)) {
            looks.push_back(&look);
        }
    }
    std::ranges::sort(looks, {}, [](const BodyLook* look) { return std::pair(-look->seen, look->frame); });
    looks.resize(std::min(looks.size(), mostJudged));
    return looks;
}

std::int64_t framesOf(const std::vector<const BodyLook*>& looks)
{
    return std::transform_reduce(looks.begin(), looks.end(), std::int64_t{0}, std::plus(),
                                 [](const BodyLook* look) { return look->seen; });
}

std::optional<RecordedCause> asRecordedFault(const std::optional<AuditFinding>& fit)
{
    static const std::map<AuditCause, RecordedCause> faults{{AuditCause::Shifted, RecordedCause::Shifted},
                                                            {AuditCause::NotFlipped, RecordedCause::NotFlipped},
                                                            {AuditCause::NotScaled, RecordedCause::NotScaled},
                                                            {AuditCause::SticksOut, RecordedCause::SticksOut}};
    // A small shape at a character's feet looks like one that has shrunk toward the origin.
    const bool isAtTheFeet = fit && fit->cause == AuditCause::NotScaled && fit->verdict == Verdict::FalseNegative;
    return fit && !isAtTheFeet && faults.contains(fit->cause) ? std::optional(faults.at(fit->cause)) : std::nullopt;
}

bool standsForArt(const Node& collider)
{
    return !audit::subjectWith({}, {collider}).body.empty();
}

std::optional<Rect> boxOfBody(const std::vector<Node>& colliders)
{
    return colliderFigureOf(audit::subjectWith({}, colliders).body).box();
}

/// A box, circle or capsule takes a scale into its size, since engines want their shapes unscaled.
Node mappedCollider(Node collider, const Matrix& map)
{
    const ColliderShape shape = shapeOfCollider(collider);
    const Matrix whole = map * shape.toNode;
    const bool isUpright = (whole.b == 0 && whole.c == 0) || (whole.a == 0 && whole.d == 0);
    const double scale = whole.largestScale();
    const Point centre = tidy(map.map(shape.centre()));
    std::optional<Node> remade;
    if (shape.kind == ColliderKind::Box && isUpright) {
        const Rect box = whole.mapBox(Rect::spanning({}, shape.size));
        remade = boxCollider(Rect::spanning(tidy(box.topLeft()), tidy(box.bottomRight())));
    } else if (shape.kind == ColliderKind::Circle) {
        remade = circleCollider({centre, tidy(shape.radius * scale)});
    } else if (shape.kind == ColliderKind::Capsule) {
        remade = capsuleCollider(centre, tidy(shape.radius * scale), tidy(shape.size.y * scale),
                                 tidy(degreesOf({whole.d, -whole.c})));
    }
    collider.placement = remade ? remade->placement : collider.placement.matching(whole);
    collider.content = remade ? remade->content : collider.content;
    return collider;
}

std::vector<Node> mappedBody(std::vector<Node> colliders, const Matrix& map)
{
    for (Node& collider : colliders) {
        collider = standsForArt(collider) ? mappedCollider(collider, map) : collider;
    }
    return colliders;
}

/// The part of a state's art box that the other states of its body have too, leaving out any that would halve it.
Rect artBoxSharedBy(const BodyState::Key& key, const BodyTally& tally)
{
    const Rect own = tally.states.at(key).artBox.value();
    Rect shared = own;
    for (const auto& [otherKey, other] : tally.states) {
        const auto common = otherKey.body == key.body ? intersection(shared, other.artBox) : std::nullopt;
        if (common && common->width() * common->height() * 2 >= own.width() * own.height()) {
            shared = *common;
        }
    }
    return shared;
}

Matrix boxOntoBox(const Rect& from, const Rect& to)
{
    return Matrix::translation(to.topLeft()) * Matrix::scaling(to.width() / from.width(), to.height() / from.height()) *
           Matrix::translation(-from.topLeft());
}

} // namespace

std::optional<ColliderKind> kindOfOnlyShape(const std::vector<Node>& colliders)
{
    const std::vector<Node> body = audit::subjectWith({}, colliders).body;
    return body.size() == 1 ? std::optional(shapeOfCollider(body[0]).kind) : std::nullopt;
}

Figure BodyFitter::artOf(const BodyLook& look)
{
    Figure art;
    for (const PosedImage& picture : fittedPicturesOf(look.side)) {
        art.parts.push_back(
            {.content = m_geometry.image(picture.image).bitmap(), .toStage = poseOnBody(look.side, picture)});
    }
    return art;
}

double BodyFitter::allowanceFor(const BodyLook& look) const
{
    // Enlarged pixel art is not held to less than one of its own pixels.
    return std::max(m_allowance, std::min(m_allowance, 1.0) * fittedPicturesOf(look.side).front().pose.largestScale());
}

std::optional<AuditFinding> BodyFitter::judgeFit(const BodyLook& look, const std::vector<Node>& colliders)
{
    audit::Subject subject = audit::subjectWith(artOf(look), colliders);
    subject.scale = look.side.pose.largestScale();
    if (!m_geometry.hasSolidArt(look.side)) {
        return std::nullopt;
    }
    auto fit = withRegions({}, [&] { return audit::judgeFit(subject, Scene::defaultSolidAlpha, allowanceFor(look)); });
    return fit ? *fit : std::nullopt;
}

std::int64_t BodyFitter::framesAtFault(const Looks& looks, const std::vector<Node>& colliders)
{
    Looks atFault = looks;
    std::erase_if(atFault, [&](const BodyLook* look) { return !asRecordedFault(judgeFit(*look, colliders)); });
    return framesOf(atFault);
}

bool BodyFitter::fits(const std::vector<Node>& colliders, const BodyState& state)
{
    const Looks looks = commonLooksOf(state);
    return framesAtFault(looks, colliders) * 2 <= framesOf(looks);
}

double BodyFitter::shareInCommon(const BodyLook& look, const std::vector<Node>& colliders)
{
    const audit::Subject subject = audit::subjectWith(artOf(look), colliders);
    const auto fit = withRegions({}, [&] {
        const auto box = audit::solidBoxOf(subject, Scene::defaultSolidAlpha);
        return box && !subject.body.empty() ? audit::Overlay(subject, *box, Scene::defaultSolidAlpha).fit() : 0;
    });
    return fit ? *fit : 0;
}

std::optional<BodyFault> BodyFitter::suspectedFault(const Looks& looks)
{
    constexpr double clearlyBetter = 0.05;
    BodyFault fault;
    for (const BodyLook* look : looks) {
        const RecordedBody& body = *look->side.body;
        const RecordedBody::Suspicion& suspicion = body.suspicion.value();
        const Rect own = look->side.pose.mapBox(body.box);
        const Rect right = look->side.pose.mapBox(RecordedBody::of(suspicion.colliders).box);
        const double error = std::max({std::abs(own.left - right.left), std::abs(own.top - right.top),
                                       std::abs(own.right - right.right), std::abs(own.bottom - right.bottom)});
        const auto cause = recordedCauseNamed(suspicion.cause);
        if (cause && error > m_allowance &&
            shareInCommon(*look, suspicion.colliders) > shareInCommon(*look, body.colliders) + clearlyBetter) {
            const std::int64_t frames = fault.framesBefore + look->seen;
            fault =
                error > fault.error ? BodyFault{*cause, look, error, suspicion.reason, {}, suspicion.colliders} : fault;
            fault.framesBefore = frames;
        }
    }
    return fault.look != nullptr ? std::optional(fault) : std::nullopt;
}

std::vector<Node> BodyFitter::asRoundBody(ColliderKind kind, const RecordedBody& body, const Looks& looks,
                                          const Rect& artBox)
{
    std::vector<Figure> figures;
    std::ranges::transform(looks, std::back_inserter(figures), [this](const BodyLook* look) { return artOf(*look); });
    // A person would type these numbers, and the search is no finer than this.
    const ColliderShape found = shapeOfCollider(bestPrimitive(kind, figures, artBox, Scene::defaultSolidAlpha));
    const auto inHalves = [](double number) { return std::round(number * 2) / 2; };
    const Point centre{inHalves(found.centre().x), inHalves(found.centre().y)};
    const double radius = std::max(0.5, inHalves(found.radius));
    const Node best = found.kind == ColliderKind::Circle
                          ? circleCollider({centre, radius})
                          : capsuleCollider(centre, radius, std::max(2 * radius, inHalves(found.size.y)),
                                            found.toNode.isTranslation() ? 0 : 90);
    std::vector<Node> colliders = body.colliders;
    Node& round = *std::ranges::find_if(colliders, standsForArt);
    round.content = best.content;
    round.placement = best.placement;
    return colliders;
}

std::vector<Node> BodyFitter::trimmed(const RecordedBody& body, const Looks& looks, const Rect& artBox)
{
    const auto kind = kindOfOnlyShape(body.colliders);
    std::vector<Node> colliders = body.colliders;
    if (kind == ColliderKind::Circle || kind == ColliderKind::Capsule) {
        return asRoundBody(*kind, body, looks, artBox);
    }
    const Rect box = boxOfBody(colliders).value();
    const auto common = intersection(box, artBox);
    return mappedBody(colliders, boxOntoBox(box, common && common->hasArea() ? *common : artBox));
}

std::optional<BodyFault> BodyFitter::betterRoundBody(const BodyState& state)
{
    const Looks looks = commonLooksOf(state);
    if (looks.empty() || !state.artBox || looks.front()->side.image != ImageId::None ||
        looks.front()->side.body->suspicion) {
        return std::nullopt;
    }
    const RecordedBody& body = *looks.front()->side.body;
    const auto kind = kindOfOnlyShape(body.colliders);
    const bool isBox = kind == ColliderKind::Box;
    if (!isBox && kind != ColliderKind::Circle && kind != ColliderKind::Capsule) {
        return std::nullopt;
    }
    const std::vector<Node> round = asRoundBody(isBox ? ColliderKind::Circle : *kind, body, looks, *state.artBox);
    const Rect box = RecordedBody::of(round).box;
    // A body that is smaller than the best one is meant to forgive.
    const bool isSmaller = box.width() * box.height() <= body.box.width() * body.box.height() * (isBox ? 1.1 : 1);
    const bool isFarBetter =
        isSmaller && std::ranges::all_of(looks, [&](const BodyLook* look) {
            return shareInCommon(*look, round) >=
                   std::max(isBox ? 0.85 : 0, shareInCommon(*look, body.colliders) + (isBox ? 0.1 : 0.15));
        });
    if (!isFarBetter) {
        return std::nullopt;
    }
    const std::string text = isBox ? "The art is round, and the box takes in its empty corners."
                                   : "The " + std::string(colliderKindName(*kind)) +
                                         " takes in much empty space, which a smaller one would not.";
    return BodyFault{RecordedCause::LooseFit, looks.front(), state.wrongHits.worst.error, text, {}, round,
                     framesOf(looks)};
}

std::optional<BodyFault> BodyFitter::faultOf(const BodyState::Key& key, const BodyTally& tally)
{
    const BodyState& state = tally.states.at(key);
    const Looks looks = commonLooksOf(state);
    if (looks.empty() || !state.artBox) {
        return std::nullopt;
    }
    const RecordedBody& body = *looks.front()->side.body;
    if (body.suspicion) {
        return suspectedFault(looks);
    }
    // Art moves within a body that its frames share, so a body within the art of them all is meant.
    const auto box = boxOfBody(body.colliders);
    const double allowed = allowanceFor(*looks.front()) / looks.front()->side.pose.largestScale();
    const bool isWithin = !box || liesWithin(*box, state.artBox->grown(allowed + 0.01));
    if (isWithin && !(key.isFlipped && state.wrongHits.count > 0)) {
        return std::nullopt;
    }
    std::map<RecordedCause, Looks> byCause;
    for (const BodyLook* look : looks) {
        look->fit = look->fit ? look->fit : judgeFit(*look, body.colliders);
        if (const auto cause = asRecordedFault(*look->fit);
            cause && (!isWithin || cause == RecordedCause::NotFlipped)) {
            byCause[*cause].push_back(look);
        }
    }
    BodyFault fault;
    for (const auto& [cause, showing] : byCause) {
        fault.cause =
            fault.framesBefore == 0 || framesOf(showing) > framesOf(byCause.at(fault.cause)) ? cause : fault.cause;
        fault.framesBefore += framesOf(showing);
    }
    if (fault.framesBefore * 2 <= framesOf(looks)) {
        return std::nullopt;
    }
    // The look that is seen most gives the correction, and the worst one shows the fault.
    const Looks& showing = byCause.at(fault.cause);
    std::optional<Correction> correction = showing.front()->fit->value().correction;
    fault.look = std::ranges::max(showing, {}, [](const BodyLook* look) { return look->fit->value().worst; });
    fault.error = fault.look->fit->value().worst;
    fault.text = fault.look->fit->value().text;
    // A body that takes in all of its art is better trimmed than scaled.
    if (fault.cause == RecordedCause::NotScaled && liesWithin(*state.artBox, box->grown(allowed))) {
        fault.cause = RecordedCause::SticksOut;
        fault.text = "The collider sticks out all around its art, by up to " + audit::inPixels(fault.error) + ".";
        correction.reset();
    }
    fault.mended =
        correction ? mappedBody(body.colliders, correction->map) : trimmed(body, looks, artBoxSharedBy(key, tally));
    fault.correction = correction ? showing.front()->fit->value().remedy : "";
    // To a box, the flip of lopsided art looks like a shift. It is the flip if the body fits without one.
    const auto plain = tally.states.find({key.body, key.animation, false, key.turn});
    if (fault.cause == RecordedCause::Shifted && key.isFlipped && plain != tally.states.end() && plain->second.artBox &&
        fits(body.colliders, plain->second)) {
        const Point between = (plain->second.artBox->centre() + state.artBox->centre()) / 2;
        fault.cause = RecordedCause::NotFlipped;
        fault.mended = key.turn == 0 ? mappedBody(body.colliders, Matrix::scaling(-1, 1).about(between)) : fault.mended;
    }
    const auto mendedBox = boxOfBody(fault.mended);
    fault.framesAfter = mendedBox && liesWithin(*mendedBox, state.artBox->grown(allowed + 0.01))
                            ? 0
                            : framesAtFault(looks, fault.mended);
    return fault;
}

} // namespace hitscope
