#include "core/analysis/colliders/collider_fit.h"

#include "core/analysis/colliders/body_frames.h"
#include "core/analysis/colliders/collider_method.h"
#include "core/analysis/colliders/collider_role.h"
#include "core/analysis/colliders/primitive_fit.h"
#include "core/analysis/judge.h"
#include "core/collision/circle_fit.h"
#include "core/scene/restructure.h"

#include <numeric>

namespace hitscope {
namespace {

/// A scene whose stage holds just this node's art and mask, in its local space.
Scene artAlone(const Scene& scene, NodeId id)
{
    Scene alone;
    alone.setSolidAlpha(scene.solidAlpha());
    const auto toLocal = stageMatrix(scene, id).inverse();
    const NodeId holder = alone.add(NodeId::Stage, {});
    if (const auto copies = scene.maskOf(id) && toLocal ? copyNodes(scene, {id}, alone, holder) : Error{}) {
        Node& copy = alone.edit(copies->front());
        copy.visible = true;
        copy.alpha = 1;
        alone.edit(holder).placement.matrix = toLocal;
    } else {
        copyChildren(scene, id, alone, alone.add(holder, {.content = scene.node(id).content}));
    }
    return alone;
}

std::vector<Node> circlesFor(const Scene& art, int count)
{
    std::vector<Node> shapes;
    for (const Circle& circle : fitCircles(art, NodeId::Stage, count, art.solidAlpha())) {
        // Rounded for people to read, and outward, so that it still covers the art.
        const Point centre{std::round(circle.centre.x * 100) / 100, std::round(circle.centre.y * 100) / 100};
        shapes.push_back(
            ellipseCollider(Rect::spanning(centre, centre).grown(std::ceil(circle.radius * 100 + 1) / 100)));
    }
    return shapes;
}

Polygons hullOf(const Polygons& polygons)
{
    std::vector<Point> corners;
    for (const Polylines& rings : polygons) {
        corners.insert(corners.end(), rings.front().points.begin(), rings.front().points.end());
    }
    return {{{convexHull(std::move(corners)), true}}};
}

/// Each top-level node of `art` is one frame.
Node bestFor(const Scene& art, FitOptions::Kind kind, const Rect& box)
{
    std::vector<Figure> frames;
    for (const NodeId frame : art.children(NodeId::Stage)) {
        frames.push_back(figureOf(art, frame));
    }
    const ColliderKind round = kind == FitOptions::Kind::Circles ? ColliderKind::Circle : ColliderKind::Capsule;
    return bestPrimitive(kind == FitOptions::Kind::Box ? ColliderKind::Box : round, frames, box, art.solidAlpha());
}

/// A scene with a top-level node for each of the frames, all in one place.
Scene framesAlone(const Scene& scene, SpriteId sprite, const FrameIndices& frames)
{
    Scene alone;
    alone.setSolidAlpha(scene.solidAlpha());
    for (const std::size_t index : frames) {
        const SpriteFrame& frame = scene.sprite(sprite).frames.at(index);
        alone.add(NodeId::Stage, {.name = frame.name, .content = frame.bitmap});
    }
    return alone;
}

std::vector<Node> shapesFor(const Scene& art, const FitOptions& options)
{
    const Region region = regionOf(SolidArt::visible(art, NodeId::Stage));
    const Polygons outline = region.polygons();
    if (outline.empty()) {
        return {};
    }
    if (options.isBest && options.hasBestFit()) {
        return {bestFor(art, options.kind, *boundsOf(outline))};
    }
    switch (options.kind) {
    case FitOptions::Kind::Box:
        return {boxCollider(*boundsOf(outline))};
    case FitOptions::Kind::Circles:
        return circlesFor(art, options.circles);
    case FitOptions::Kind::Capsule:
        return {coveringCapsule(hullOf(outline).front().front().points)};
    case FitOptions::Kind::Hull:
    case FitOptions::Kind::Polygon:
        break;
    }
    const Polygons polygons = woundClockwise(
        options.kind == FitOptions::Kind::Hull ? hullOf(outline) : region.simplified(options.error).polygons());
    std::vector<Node> shapes;
    if (options.mostCorners < 3) {
        std::ranges::transform(polygons, std::back_inserter(shapes), polygonCollider);
    } else {
        for (const Polyline& piece : splitIntoConvex(polygons, options.mostCorners, options.leastWidth)) {
            shapes.push_back(polygonCollider({piece}));
        }
    }
    return shapes;
}

} // namespace

Result<std::vector<Node>> fitColliders(const Scene& scene, NodeId id, const FitOptions& options,
                                       const std::stop_token& stop)
{
    if (const std::string refusal = refusalFor(scene, {id}); !refusal.empty()) {
        return Error{.cause = refusal};
    }
    return withRegions(stop, [&] { return shapesFor(artAlone(scene, id), options); });
}

Result<FitError> measureFit(const Scene& scene, NodeId id, const std::vector<Node>& colliders,
                            const std::stop_token& stop)
{
    if (const std::string refusal = refusalFor(scene, {id}); !refusal.empty()) {
        return Error{.cause = refusal};
    }
    return withRegions(stop, [&] {
        const Region art = regionOf(SolidArt::visible(artAlone(scene, id), NodeId::Stage));
        const Region shapes = regionOf({colliderFigureOf(colliders), {}, alphasFrom(0)});
        const Region added = shapes.without(art);
        const Region leftOut = art.without(shapes);
        return FitError{added.polygons(), leftOut.polygons(), added.area(), leftOut.area(), art.area()};
    });
}

FrameIndices framesIn(const Scene& scene, const ColliderScope& scope)
{
    switch (scope.kind) {
    case ColliderScope::Kind::Node:
        return {};
    case ColliderScope::Kind::Frame:
        return {scope.index};
    case ColliderScope::Kind::Animation:
        return scene.sprite(scope.sprite).animations.at(scope.index).frames;
    case ColliderScope::Kind::Sprite:
        break;
    }
    FrameIndices all(scene.sprite(scope.sprite).frames.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

Result<std::vector<Node>> fitAcrossFrames(const Scene& scene, SpriteId sprite, const FrameIndices& frames,
                                          const FitOptions& options, const std::stop_token& stop)
{
    const Scene art = framesAlone(scene, sprite, frames);
    if (const std::string refusal = refusalFor(art, {NodeId::Stage}); !refusal.empty()) {
        return Error{.cause = refusal};
    }
    return withRegions(stop, [&] { return shapesFor(art, options); });
}

Result<std::vector<Node>> fitBodyAcrossFrames(const Scene& scene, NodeId body, const std::vector<FrameRef>& frames,
                                              const FitOptions& options, const std::stop_token& stop)
{
    Scene art;
    art.setSolidAlpha(scene.solidAlpha());
    for (const FrameRef frame : frames) {
        const NodeId pose = art.add(NodeId::Stage, {.name = scene.sprite(frame.sprite).frames.at(frame.frame).name});
        copyChildren(withFrameShown(scene, body, frame), body, art, pose);
    }
    if (const std::string refusal = refusalFor(art, {NodeId::Stage}); !refusal.empty()) {
        return Error{.cause = refusal};
    }
    return withRegions(stop, [&] { return shapesFor(art, options); });
}

void applyFit(Scene& scene, const ColliderScope& scope, std::vector<Node> fit)
{
    if (scope.kind != ColliderScope::Kind::Frame) {
        for (const std::size_t frame : framesIn(scene, scope)) {
            std::erase_if(scene.editSprite(scope.sprite).frames.at(frame).colliders, [](const Node& collider) {
                return collider.name.empty() && *collider.traits == ColliderTraits{};
            });
        }
    }
    std::vector<Node>& colliders = editColliders(scene, scope);
    const auto body = std::ranges::min_element(colliders, {}, [](const Node& collider) {
        return std::pair(isAttackOrSensor(collider), !collider.traits->tag.empty());
    });
    if (body != colliders.end() && !isAttackOrSensor(*body)) {
        const Node replaced = *body;
        std::erase_if(colliders, [&](const Node& collider) {
            return !isAttackOrSensor(collider) && collider.traits == replaced.traits;
        });
        for (Node& piece : fit) {
            piece.name = replaced.name;
            piece.traits = replaced.traits;
        }
    } else if (scope.kind == ColliderScope::Kind::Node && isBodyGroup(scene.node(scope.node)) &&
               colliders.size() == 1 && !fit.empty()) {
        // A body's only shape stands for it, even if the body is on no layer.
        for (Node& piece : fit) {
            piece.name = colliders.front().name;
            piece.traits = colliders.front().traits;
        }
        colliders.clear();
    }
    colliders.insert(colliders.begin(), fit.begin(), fit.end());
}

Result<std::vector<FrameFit>> rankFrames(const Scene& scene, SpriteId sprite, const std::stop_token& stop)
{
    const SpriteAsset& asset = scene.sprite(sprite);
    std::vector<FrameFit> fits;
    for (std::size_t frame = 0; frame < asset.frames.size(); ++frame) {
        if (asset.frames[frame].isMissing()) {
            continue;
        }
        std::vector<Node> colliders;
        asset.forEachCollider(frame, [&](const Node& collider) { colliders.push_back(collider); });
        const Scene art = framesAlone(scene, sprite, {frame});
        const auto error = measureFit(art, art.children(NodeId::Stage).front(), colliders, stop);
        if (!error) {
            return error.error();
        }
        fits.push_back({frame, colliders.size(), {{}, {}, error->addedArea, error->leftOutArea, error->artArea}});
    }
    std::ranges::stable_sort(fits, std::greater(), [](const FrameFit& fit) { return fit.error.share(); });
    return fits;
}

Result<std::vector<FrameFit>> rankFramesOfBody(const Scene& scene, NodeId body, const std::stop_token& stop)
{
    const std::vector<Node>& colliders = scene.node(body).colliders;
    std::vector<FrameFit> fits;
    for (const FrameRef frame : framesWornBy(scene, body)) {
        if (scene.sprite(frame.sprite).frames.at(frame.frame).isMissing()) {
            continue;
        }
        const auto error = measureFit(withFrameShown(scene, body, frame), body, colliders, stop);
        if (!error) {
            return error.error();
        }
        fits.push_back({frame.frame, colliders.size(), {{}, {}, error->addedArea, error->leftOutArea, error->artArea}});
    }
    std::ranges::stable_sort(fits, std::greater(), [](const FrameFit& fit) { return fit.error.share(); });
    return fits;
}

} // namespace hitscope
