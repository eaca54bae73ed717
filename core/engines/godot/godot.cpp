#include "core/engines/engine.h"
#include "core/engines/godot/bodies.h"
#include "core/engines/godot/setup_review.h"
#include "core/scene/node_path.h"
#include "core/scene/tree.h"
#include "core/support/text.h"

namespace hitscope {
namespace engines::godot {
namespace {

using BodyShapes = std::vector<BodyShape>;

bool isSeen(const BodyShape& a, const BodyShape& b, Causes corrected)
{
    const OverlapRules rules{.touchingHits = !corrected.has(Cause::Touching),
                             .undoesDistortion = corrected.has(Cause::UnevenScale)};
    return !(Sighting::of(a, b).blockers() - corrected).any() && shapesOverlap(a.placed, b.placed, rules);
}

bool isAnySeen(const BodyShapes& ofA, const BodyShapes& ofB, Causes corrected)
{
    return std::ranges::any_of(ofA, [&](const BodyShape& a) {
        return std::ranges::any_of(ofB, [&](const BodyShape& b) { return isSeen(a, b, corrected); });
    });
}

std::optional<Penetration> deepestSeen(const BodyShapes& ofA, const BodyShapes& ofB, Causes corrected)
{
    std::optional<Penetration> deepest;
    for (const BodyShape& a : ofA) {
        for (const BodyShape& b : ofB) {
            if (!isSeen(a, b, corrected)) {
                continue;
            }
            if (const WayOut way = wayOutOf(a.placed, b.placed); !deepest || way.depth > deepest->depth) {
                deepest = {way.depth, way.normal, namedCollider(*a.collider, a.address),
                           namedCollider(*b.collider, b.address)};
            }
        }
    }
    return deepest;
}

std::string explainNoShapes(const Scene& scene, NodeId object, const std::string& letter)
{
    const NodeId parent = scene.parent(object);
    if (object != NodeId::Stage && hasColliders(scene, parent)) {
        return letter + " has no collision shape. Choose its body, " + pathOf(scene, parent) + ".";
    }
    return letter + " has no collision shape; draw or fit one.";
}

/// The outline on the stage. A segment's is its line there and back.
Polylines outlineOnStage(const Scene& scene, const BodyShape& shape)
{
    const Matrix toStage = stageMatrix(scene, shape.address.owner) * shape.collider->placement.toMatrix();
    Polylines rings = flatten(std::get<Shape>(shape.collider->content).geometry.path(), 0.02 / toStage.largestScale());
    for (Polyline& ring : rings) {
        ring.closed = true;
        std::ranges::transform(ring.points, ring.points.begin(), [&](Point point) { return toStage.map(point); });
    }
    return rings;
}

void traceBodyShapes(const Query& query, const BodyShapes& shapes, const BodyShapes& others, Role role)
{
    constexpr std::size_t mostDrawn = 500;
    const std::string whose = role == Role::A ? "A's shapes" : "B's shapes";
    TraceRegion region{{}, role, query.trace->beginStep(whose + " are placed in the world."), whose};
    const Rect near = others.front().placed.box.grown(256);
    for (const BodyShape& shape : shapes) {
        if (shape.collider->visible && region.polygons.size() < mostDrawn &&
            (shapes.size() <= mostDrawn || intersection(near, shape.placed.box))) {
            region.polygons.push_back(outlineOnStage(query.scene, shape));
        }
    }
    query.trace->regions.push_back(std::move(region));
}

std::string describeSighting(const Scene& scene, const Answer& answer)
{
    if (!answer.penetration) {
        return answer.reason.empty() ? "The shapes do not overlap: a miss." : answer.reason;
    }
    const auto nameOf = [&](const Penetration::Collider& shape) {
        return shape.name + " of " + pathOf(scene, shape.owner);
    };
    return "The shapes " + nameOf(answer.penetration->a) + " and " + nameOf(answer.penetration->b) +
           (answer.penetration->depth > 0 ? " overlap" : " touch") + ", and the layer is in the mask: a hit.";
}

Answer testGodotShapes(const Query& query, const OptionValues& /*values*/)
{
    const BodyShapes ofA = shapesOfObject(query.scene, query.a);
    const BodyShapes ofB = shapesOfObject(query.scene, query.b);
    if (ofA.empty() || ofB.empty()) {
        return Answer::notApplicable(ofA.empty() ? explainNoShapes(query.scene, query.a, "A")
                                                 : explainNoShapes(query.scene, query.b, "B"));
    }
    Answer answer{.hit = isAnySeen(ofA, ofB, query.corrected),
                  .work = {std::ssize(ofA) * std::ssize(ofB), "shape test"}};
    if (!query.wantsDepth && query.trace == nullptr) {
        return answer;
    }
    if (answer.isHit()) {
        answer.penetration = deepestSeen(ofA, ofB, query.corrected);
    } else if (isAnySeen(ofA, ofB, {Cause::Layers, Cause::Disabled, Cause::NotMonitoring})) {
        answer.reason = "The shapes overlap, but the set-up keeps them apart: a miss.";
    }
    if (query.trace != nullptr) {
        traceBodyShapes(query, ofA, ofB, Role::A);
        traceBodyShapes(query, ofB, ofA, Role::B);
        query.trace->beginStep(describeSighting(query.scene, answer));
    }
    return answer;
}

SolidRule godotShapesRule(const Query& query, NodeId object, const OptionValues& /*values*/)
{
    SolidRule rule = SolidRule::from(query.scene.solidAlpha());
    rule.hidden = Hidden::Counted;
    rule.standIn = {{}, {Cause::LooseFit, Cause::TightFit}};
    for (const BodyShape& shape : shapesOfObject(query.scene, object)) {
        if (!shape.collider->visible) {
            continue;
        }
        const Geometry& geometry = std::get<Shape>(shape.collider->content).geometry;
        Part part =
            standInPart(geometry, stageMatrix(query.scene, shape.address.owner) * shape.collider->placement.toMatrix());
        part.node = shape.address.owner;
        if (geometry.kind() == Geometry::Kind::Segment) {
            // A figure holds only areas.
            part.content = Shape{geometry, std::nullopt, FillRule::EvenOdd, Shape::defaultFill, 0.01};
        }
        rule.standIn->figure.parts.push_back(std::move(part));
    }
    return rule;
}

ShiftShortcut godotShapesShortcut(const Query& query, const OptionValues& /*values*/, const PixelRect& shifts)
{
    return [scene = query.scene, a = query.a, b = query.b, shifts](const std::stop_token& stop) {
        BitMask map(shifts);
        const BodyShapes ofB = shapesOfObject(scene, b);
        for (const BodyShape& still : shapesOfObject(scene, a)) {
            for (const BodyShape& moving : ofB) {
                if (Sighting::of(still, moving).blockers().any()) {
                    continue;
                }
                const Rect p = reachOf(still.placed);
                const Rect q = reachOf(moving.placed);
                const Rect meeting{p.left - q.right, p.top - q.bottom, p.right - q.left, p.bottom - q.top};
                StageShape moved;
                forEachPixel(PixelRect::covering(meeting.grown(1)).intersected(shifts), [&](int x, int y) {
                    if (map.test(x, y) || stop.stop_requested()) {
                        return;
                    }
                    moved = moving.placed;
                    moved.moveBy({static_cast<double>(x), static_cast<double>(y)});
                    if (shapesOverlap(still.placed, moved)) {
                        map.set(x, y);
                    }
                });
            }
        }
        return map;
    };
}

std::string rewordGodotCause(const Query& query, const OptionValues& /*values*/, Cause cause,
                             const std::string& general)
{
    for (const NodeId object : {query.a, query.b}) {
        if (cause == Cause::LooseFit && !stageBox(query.scene, object)) {
            return pathOf(query.scene, object) + " has no art to hold its shapes against. If it is meant to be unseen, "
                                                 "as a trigger or a hurtbox is, nothing is wrong.";
        }
    }
    if (cause == Cause::Hidden) {
        return general + " In Godot, hiding a node leaves its shapes on.";
    }
    return cause == Cause::Touching ? "The shapes only touch, and Godot counts that as an overlap." : general;
}

Method godotMethod()
{
    return {.id = "godot",
            .title = "Godot Area2D",
            .summary =
                "Does A, as an area, see B? Their shapes must overlap or touch, and B's layer must be in A's mask.",
            .family = Method::Family::Engine,
            .test = testGodotShapes,
            .solid = godotShapesRule,
            .causes = {Cause::Layers, Cause::Disabled, Cause::NotMonitoring, Cause::UnevenScale, Cause::Touching},
            .mapShortcut = godotShapesShortcut,
            .positionStep = 0,
            .searchBox =
                [](const Scene& scene, NodeId object) {
                    std::optional<Rect> box;
                    for (const BodyShape& shape : shapesOfObject(scene, object)) {
                        unite(box, reachOf(shape.placed));
                    }
                    return box;
                },
            .rewordCause = rewordGodotCause,
            .reviewSetup = [](const Query& query, const OptionValues&) { return reviewSetup(query); },
            .estimatesDepth = true};
}

} // namespace
} // namespace engines::godot

Engine godotEngine()
{
    return {.id = "godot", .title = "Godot", .methods = {engines::godot::godotMethod()}};
}

} // namespace hitscope
