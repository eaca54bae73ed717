#include "core/analysis/audit/audit.h"
#include "core/analysis/colliders/collider_fit.h"
#include "core/analysis/colliders/placed_collider.h"
#include "core/analysis/pair_neighbourhood.h"
#include "core/analysis/remedy/changes.h"
#include "core/geometry/rect_text.h"
#include "core/scene/neighbourhood.h"
#include "core/scene/node_path.h"
#include "core/support/text.h"

#include <bit>
#include <set>

namespace hitscope {
namespace {

/// The colliders of `object` that lie near the other, or whose owner's art does.
PlacedColliders collidersNearOther(const Scene& scene, NodeId object, NodeId other)
{
    const Rect reach = holdsLargeGroup(scene, other) ? stageBox(scene, other).value_or(Rect{})
                                                     : testedReachOf(scene, other).value_or(Rect{});
    PlacedColliders near = placedCollidersOf(scene, object, reach.grown(std::max(reach.width(), reach.height()) + 256));
    std::erase_if(near, [&](const PlacedCollider& placed) {
        return placed.part.node != object && !intersection(reach.grown(1), placed.box()) &&
               !intersection(reach.grown(1), stageBox(scene, placed.part.node));
    });
    return near;
}

std::optional<GameChange> placingColliders(const ChangeSearch& search)
{
    constexpr std::size_t mostOwners = 16;
    const Scene& scene = search.scene();
    const NodePair pair = search.pair();
    NodeIds owners;
    std::vector<ColliderScope> corrected;
    std::vector<Correction> corrections;
    std::vector<std::string> sentences;
    for (const NodePair& roles : {pair, NodePair{pair.b, pair.a}}) {
        for (const PlacedCollider& placed : collidersNearOther(scene, roles.a, roles.b)) {
            const NodeId owner = placed.part.node;
            if (std::ranges::count(owners, owner) > 0 || owners.size() == mostOwners) {
                continue;
            }
            owners.push_back(owner);
            auto found = misplacementOf(scene, owner, search.stop);
            if (!found) {
                continue;
            }
            // Tiles of one type share their colliders, which must move only once.
            std::erase_if(found->correction->scopes, [&](const ColliderScope& scope) {
                return collidersIn(scene, scope).empty() || std::ranges::count(corrected, scope) > 0;
            });
            if (!found->correction->scopes.empty()) {
                std::ranges::copy(found->correction->scopes, std::back_inserter(corrected));
                corrections.push_back(*found->correction);
                sentences.push_back("The collider of " + pathOf(scene, owner) +
                                    found->text.substr(std::string_view("The collider").size()) + " " + found->remedy);
            }
        }
    }
    if (corrections.empty()) {
        return std::nullopt;
    }
    const auto edit = [corrections](Scene& edited) {
        std::ranges::for_each(corrections, [&](const Correction& one) { applyCorrection(edited, one); });
    };
    return search.withCode({.text = join(sentences, " "), .method = search.run.method, .edit = edit}, owners);
}

/// Adds to each of two overlapping colliders that does not see the other the lowest layer that the other is on.
std::optional<GameChange> joiningLayers(const ChangeSearch& search)
{
    const Scene& scene = search.scene();
    const PlacedColliders ofB = collidersNearOther(scene, search.pair().b, search.pair().a);
    for (const PlacedCollider& p : collidersNearOther(scene, search.pair().a, search.pair().b)) {
        const auto q = std::ranges::find_if(ofB, [&](const PlacedCollider& other) {
            return intersection(p.box(), other.box()) && p.traits().layer != 0 && other.traits().layer != 0;
        });
        if (q == ofB.end()) {
            continue;
        }
        std::vector<std::string> orders;
        std::vector<std::tuple<NodeId, Node, int>> edits;
        for (const auto& [blind, seen] : {std::pair(&p, &*q), std::pair(&*q, &p)}) {
            if (!blind->traits().sees(seen->traits())) {
                const int layer = std::countr_zero(seen->traits().layer);
                edits.emplace_back(blind->part.node, *blind->collider, layer);
                orders.push_back("layer " + std::to_string(layer + 1) + " to the mask of " +
                                 describe(scene, blind->named()));
            }
        }
        const auto edit = [edits](Scene& edited) {
            for (const auto& [owner, collider, layer] : edits) {
                Node seeing = collider;
                ColliderTraits traits = *collider.traits;
                traits.collidesWith |= 1U << layer;
                seeing.traits = traits;
                for (const ColliderScope& scope : colliderScopesOf(edited, owner)) {
                    std::ranges::replace(editColliders(edited, scope), collider, seeing);
                }
            }
        };
        return GameChange{.text = "Add " + join(orders, ", and ") + ".", .method = search.run.method, .edit = edit};
    }
    return std::nullopt;
}

struct FittedBody {
    NodeId object;
    std::vector<Node> colliders;
    /// "a box of 20 × 28 px, at (4, 2) in its image"
    std::string words;
};

/// With its edges on whole pixels of the image as it is drawn, which is all that some engines can hold.
Node onWholePixels(const Node& box, const Rect& image, const Matrix& toStage)
{
    const ColliderShape shape = shapeOfCollider(box);
    const Matrix toDrawn = Matrix::translation(-toStage.mapBox(image).topLeft()) * toStage;
    const Rect drawn = (toDrawn * shape.toNode).mapBox(Rect::spanning({}, shape.size));
    const Rect whole{std::round(drawn.left), std::round(drawn.top), std::round(drawn.right), std::round(drawn.bottom)};
    return whole.hasArea() && toDrawn.inverse() ? boxCollider(toDrawn.inverse()->mapBox(whole)) : box;
}

/// With numbers that a person would type, unless it is too small for that.
Node onHalfPixels(const Node& circle)
{
    const ColliderShape shape = shapeOfCollider(circle);
    const auto halves = [](double value) { return std::round(value * 2) / 2; };
    const Point centre{halves(shape.centre().x), halves(shape.centre().y)};
    return shape.radius < 4 ? circle : circleCollider({centre, halves(shape.radius)});
}

std::string describeBody(const std::vector<Node>& colliders, const Rect& image)
{
    const ColliderShape shape = shapeOfCollider(colliders.front());
    const std::string centre = ", centred at " + describe(shape.centre() - image.topLeft()) + " in its image";
    switch (shape.kind) {
    case ColliderKind::Box:
        return "a box of " +
               describeSizeAndPlace(shape.toNode.mapBox(Rect::spanning({}, shape.size)).moved(-image.topLeft()), 2) +
               " in its image";
    case ColliderKind::Circle:
        return "a circle of radius " + formatNumber(shape.radius) + " px" + centre;
    case ColliderKind::Capsule:
        return std::string(shape.toNode.isTranslation() ? "an upright" : "a lying") + " capsule of radius " +
               formatNumber(shape.radius) + " px and length " + formatNumber(shape.size.y) + " px" + centre;
    default:
        return colliders.size() > 1 ? "polygons that follow its art" : "a polygon that follows its art";
    }
}

/// Whether an object is so many pictures that one body would not stand for them, and fitting it would take seconds.
bool isCrowdOfArt(const ChangeSearch& search, NodeId object)
{
    constexpr std::int64_t mostCorners = 25'000;
    const SolidArt art = SolidArt::visible(search.scene(), object);
    const auto hasTooManyCorners = [&] {
        std::int64_t corners = 0;
        return std::ranges::any_of(art.figure.parts, [&](Part part) {
            part.clips.clear();
            for (const Polyline& ring : allRingsOf(polygonsOf(part, art.texels, art.paints))) {
                corners += std::ssize(ring.points);
            }
            return corners > mostCorners;
        });
    };
    if (std::ssize(art.figure.parts) <= manyParts) {
        return false;
    }
    const auto counted = withRegions(search.stop, hasTooManyCorners);
    return !counted || *counted;
}

std::optional<FittedBody> fitBody(const ChangeSearch& search, NodeId object, BodyKind kind, bool isBest)
{
    const Scene& scene = search.scene();
    const Matrix toStage = stageMatrix(scene, object);
    const bool isUpright = (toStage.b == 0 && toStage.c == 0) || (toStage.a == 0 && toStage.d == 0);
    const bool isOneBody =
        !holdsLargeGroup(scene, object) &&
        std::ranges::none_of(scene.children(object), [&](NodeId child) { return holdsColliders(scene, child); });
    // A box that suits one angle of a turning sprite suits no other.
    if (!isOneBody || (kind == BodyKind::Box && !isUpright) || isCrowdOfArt(search, object)) {
        return std::nullopt;
    }
    using Kind = FitOptions::Kind;
    constexpr std::array kinds{Kind::Box, Kind::Circles, Kind::Circles, Kind::Capsule, Kind::Polygon};
    const FitOptions options{
        .kind = kinds.at(static_cast<std::size_t>(kind)), .circles = 1, .error = 0.5, .isBest = isBest};
    auto fit = fitColliders(scene, object, options, search.stop);
    if (!fit || fit->empty()) {
        return std::nullopt;
    }
    const Rect image = mappedBox(scene, object, {}).value_or(Rect{});
    if (kind == BodyKind::Box) {
        *fit = {onWholePixels(fit->front(), image, toStage)};
    } else if (kind == BodyKind::CentredCircle) {
        const double radius = std::round(shapeOfCollider(fit->front()).radius * 2) / 2;
        *fit = {circleCollider({image.centre(), std::max(radius, 0.5)})};
    } else if (kind == BodyKind::Circle) {
        *fit = {onHalfPixels(fit->front())};
    }
    return FittedBody{object, *fit, describeBody(*fit, image)};
}

GameChange givingBodies(const ChangeSearch& search, GameChange test, const std::vector<FittedBody>& bodies)
{
    NodeIds edited;
    std::vector<std::string> gifts;
    for (const FittedBody& body : bodies) {
        edited.push_back(body.object);
        gifts.push_back(pathOf(search.scene(), body.object) + " " + body.words);
    }
    test.text = "Give " + join(gifts, ", and ") + "." + (test.text.empty() ? "" : " " + test.text);
    test.edit = [bodies](Scene& scene) {
        for (const FittedBody& body : bodies) {
            const std::vector<ColliderScope> scopes = colliderScopesOf(scene, body.object);
            const auto used = std::ranges::find_if(
                scopes, [&](const ColliderScope& scope) { return !collidersIn(scene, scope).empty(); });
            applyFit(scene, used != scopes.end() ? *used : usualColliderScopeOf(scene, body.object), body.colliders);
        }
    };
    return search.withCode(std::move(test), edited);
}

} // namespace

std::vector<GameChange> colliderRepairs(const ChangeSearch& search)
{
    const auto repair =
        search.blames({Cause::Layers}) && search.run.setup.empty() ? joiningLayers(search) : placingColliders(search);
    return repair ? std::vector{*repair} : std::vector<GameChange>();
}

std::vector<GameChange> withFittedBodies(const ChangeSearch& search, const GameChange& test,
                                         const std::vector<BodyKind>& kinds)
{
    std::vector<GameChange> changes;
    for (const BodyKind kind : kinds) {
        for (const bool isBest : {true, false}) {
            if (!isBest && kind != BodyKind::Box) {
                continue;
            }
            std::vector<FittedBody> both;
            for (const NodeId object : {search.pair().a, search.pair().b}) {
                if (auto body = fitBody(search, object, kind, isBest)) {
                    changes.push_back(givingBodies(search, test, {*body}));
                    both.push_back(std::move(*body));
                }
            }
            if (both.size() == 2) {
                changes.push_back(givingBodies(search, test, both));
            }
        }
    }
    // The best box is often the covering one.
    std::set<std::string> texts;
    std::erase_if(changes, [&](const GameChange& change) { return !texts.insert(change.text).second; });
    return changes;
}

} // namespace hitscope
