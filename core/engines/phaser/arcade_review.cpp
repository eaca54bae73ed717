#include "core/engines/phaser/arcade_review.h"

#include "core/engines/phaser/arcade_body.h"
#include "core/engines/phrasebook.h"
#include "core/geometry/rect_text.h"
#include "core/scene/node_path.h"
#include "core/scene/physics_words.h"
#include "core/scene/tree.h"
#include "core/support/text.h"

namespace hitscope::engines::phaser {
namespace {

using BodyPair = std::array<ArcadeBody, 2>;

/// Intersecting bodies come first, then those that no switch keeps apart, then the nearest.
std::optional<BodyPair> nearestBodies(const Query& query, const ArcadeRules& rules)
{
    const std::vector<ArcadeBody> ofB = arcadeBodiesOf(query.scene, query.b, rules);
    std::optional<BodyPair> nearest;
    std::tuple<bool, bool, double> best;
    for (const ArcadeBody& a : arcadeBodiesOf(query.scene, query.a, rules)) {
        for (const ArcadeBody& b : ofB) {
            const std::tuple rank(!bodiesIntersect(a, b), blockersBetween(a, b).any(),
                                  length(a.box.centre() - b.box.centre()));
            if (!nearest || rank < best) {
                best = rank;
                nearest = {a, b};
            }
        }
    }
    return nearest;
}

/// As code calls what has the body's category and mask: the body, or a tile's layer.
std::string holderOfCategory(const Scene& scene, const ArcadeBody& body)
{
    return body.isTile ? identifierFor(scene.node(scene.parent(body.node)).name)
                       : identifierFor(scene.node(body.node).name) + ".body";
}

SetupFault categoryFault(const Scene& scene, const ArcadeBody& blind, const ArcadeBody& unseen)
{
    const std::uint32_t bit = bitOfLayer(lowestLayerOf(unseen.category != 0 ? unseen.category : blind.mask));
    const std::vector<std::string> words{pathOf(scene, blind.node),
                                         pathOf(scene, unseen.node),
                                         std::to_string(bit),
                                         holderOfCategory(scene, blind),
                                         holderOfCategory(scene, unseen),
                                         describeLayers(scene, blind.mask),
                                         describeLayers(scene, unseen.category)};
    std::vector<std::string> orders;
    std::vector<std::string> lines;
    if (unseen.category == 0) {
        orders.push_back(filledIn("Give {1} the category {2}.", words));
        lines.push_back(filledIn("{4}.setCollisionCategory({2});", words));
    }
    if ((blind.mask & bit) == 0) {
        orders.push_back(filledIn("Let {0} collide with the category {2}.", words));
        lines.push_back(filledIn("{3}.addCollidesWith({2});", words));
    }
    return {Cause::Layers,
            filledIn("The collisionMask of {0} has {5}, but the collisionCategory of {1} is {6}.", words),
            join(orders, " "), join(lines, "\n"), [blind = blind.node, unseen = unseen.node, bit](Scene& edited) {
                addLayerBits(edited, blind, 0, bit);
                addLayerBits(edited, unseen, bit, 0);
            }};
}

SetupFault disabledFault(const Scene& scene, const ArcadeBody& body)
{
    const std::string name = pathOf(scene, body.node);
    return {Cause::Disabled, "The body of " + name + " is switched off, as after disableBody().",
            "Enable the body of " + name + ".",
            body.isTile ? "" : "this.physics.world.enable(" + identifierFor(scene.node(body.node).name) + ");",
            [address = ColliderAddress{body.node, body.index}](Scene& edited) {
                editCollider(edited, address).visible = true;
            }};
}

SetupFault staleFault(const Scene& scene, const ArcadeBody& body)
{
    const std::string name = pathOf(scene, body.node);
    if (body.staleness == ArcadeBody::Staleness::InContainer) {
        return {Cause::StaleBody,
                "A static body ignores its sprite's container, so that of " + name + " lies at " +
                    describe(body.box.topLeft()) + ".",
                "Take " + name +
                    " out of the container, or give it a dynamic body that is immovable and has no gravity.",
                {},
                [id = body.node](Scene& edited) { edited.edit(id).body = BodyTraits{}; }};
    }
    const Rect frame = mappedBox(scene, body.node, {}).value_or(Rect{});
    SetupFault fault{Cause::StaleBody,
                     "The static body of " + name + " is " + describeSizeAndPlace(body.box, 2) + ", and its sprite " +
                         describeSizeAndPlace(stageBox(scene, body.node).value_or(Rect{}), 2) +
                         ". A static body stays as it was made when its sprite is moved or scaled.",
                     "Call refreshBody() on " + name + " after moving or scaling it.",
                     identifierFor(scene.node(body.node).name) + ".refreshBody();"};
    if (body.staleness == ArcadeBody::Staleness::LeftBehind) {
        fault.edit = [address = ColliderAddress{body.node, body.index}, fresh = boxCollider(frame)](Scene& edited) {
            Node& collider = editCollider(edited, address);
            collider.content = fresh.content;
            collider.placement = fresh.placement;
        };
    }
    return fault;
}

/// A sentence for each way in which the body is not its sprite's collider, or frame, as that is drawn.
std::string describeQuirks(const Scene& scene, const ArcadeBody& body, const ArcadeBody& other,
                           const ArcadeRules& rules)
{
    const std::string name = pathOf(scene, body.node);
    if (body.isTile) {
        return "A tile collides as its whole cell, whatever its shapes. ";
    }
    const Matrix toStage = stageMatrix(scene, body.node);
    const Placement pose = scene.node(body.node).placement.matching(toStage);
    const ArcadeSprite sprite = ArcadeSprite::of(scene, body.node, rules);
    const auto shape = body.collider != nullptr ? std::optional(shapeOfCollider(*body.collider)) : std::nullopt;
    const Rect drawn =
        shape ? (toStage * shape->toNode).mapBox(Rect::spanning({}, shape->size)) : toStage.mapBox(sprite.frame);
    const bool isMoved = length(drawn.centre() - body.box.centre()) > 0.01;
    std::string text;
    if (pose.rotation != 0 && (isMoved || !body.isCircle)) {
        text += "The body of " + name + " does not rotate with its sprite, which is at " + formatNumber(pose.rotation) +
                "°. ";
    }
    if ((pose.scale.x < 0 || pose.scale.y < 0) && isMoved) {
        text += sprite.scale.x < 0 || sprite.scale.y < 0
                    ? "A negative scale moves the body of " + name + " aside instead of mirroring it. "
                    : "The body of " + name + " does not flip with its sprite. ";
    }
    if (body.isCircle && other.isTile) {
        text += "Against tiles, the circle of " + name + " is tested as its box. ";
    }
    if (!shape && hasColliders(scene, body.node)) {
        text += "Arcade Physics has only boxes and circles, so the body of " + name + " is its frame. ";
    }
    return text;
}

} // namespace

std::vector<SetupFault> reviewArcadeSetup(const Query& query, const OptionValues& values)
{
    const auto pair = nearestBodies(query, ArcadeRules::from(values));
    std::vector<SetupFault> faults;
    for (std::size_t side = 0; pair && side < 2; ++side) {
        const ArcadeBody& body = pair->at(side);
        const ArcadeBody& other = pair->at(1 - side);
        if ((body.mask & other.category) == 0) {
            faults.push_back(categoryFault(query.scene, body, other));
        }
        if (!body.isEnabled) {
            faults.push_back(disabledFault(query.scene, body));
        }
    }
    // A body that stayed behind may be far from the other, so the pair is chosen by where the sprites are.
    const auto meant = nearestBodies(query, ArcadeRules::from(values, {Cause::StaleBody}));
    for (const NodeId object : {query.a, query.b}) {
        for (const ArcadeBody& body : arcadeBodiesOf(query.scene, object, ArcadeRules::from(values))) {
            const auto isAmong = [&](const std::optional<BodyPair>& bodies) {
                return bodies && std::ranges::count(*bodies, body.node, &ArcadeBody::node) > 0;
            };
            if (body.staleness != ArcadeBody::Staleness::None && (isAmong(pair) || isAmong(meant))) {
                faults.push_back(staleFault(query.scene, body));
            }
        }
    }
    return faults;
}

std::string rewordArcadeCause(const Query& query, const OptionValues& values, Cause cause, const std::string& general)
{
    if (cause == Cause::Touching) {
        return "The bodies only touch, and with a circle Arcade Physics counts that as an overlap.";
    }
    const ArcadeRules rules = ArcadeRules::from(values);
    const auto pair = nearestBodies(query, rules);
    std::string before;
    std::string after;
    for (std::size_t side = 0; pair && side < 2; ++side) {
        const ArcadeBody& body = pair->at(side);
        if (Causes{Cause::EmptyBox, Cause::LooseFit, Cause::TightFit}.has(cause)) {
            before += describeQuirks(query.scene, body, pair->at(1 - side), rules);
        } else if (Causes{Cause::SubPixel, Cause::RoundedPosition}.has(cause) && body.isCircle &&
                   body.half.x != body.box.width() / 2) {
            after += " Phaser rounds the radius of " + pathOf(query.scene, body.node) + " down from " +
                     formatNumber(body.box.width() / 2) + " to " + formatNumber(body.half.x) + " px.";
        }
    }
    return before + general + after;
}

} // namespace hitscope::engines::phaser
