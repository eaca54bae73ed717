#pragma once

#include "core/engines/collider_edits.h"
#include "core/engines/godot/shape_overlap.h"

// The shapes of Godot's bodies and areas, and the switches that decide which of them can meet.
namespace hitscope::engines::godot {

/// One shape of a body or an area. It refers to the scene, which must outlive it unchanged.
struct BodyShape {
    const Node* collider = nullptr;
    ColliderAddress address{};
    /// The nearest node with a kind of body, from the collider's owner up. Without one, the owner.
    NodeId body = NodeId::Stage;
    const BodyTraits* traits = nullptr;
    StageShape placed{};

    [[nodiscard]] bool is(BodyTraits::Kind kind) const { return traits->kind == kind; }
};

/// An object's shapes, disabled ones too. Bodies inside a body that has shapes, such as a hurtbox, are left out.
std::vector<BodyShape> shapesOfObject(const Scene& scene, NodeId object);

/// Two shapes, as the one whose mask counts and the one whose layer does.
struct Sighting {
    const BodyShape* watcher = nullptr;
    const BodyShape* target = nullptr;

    /// A watches, unless only B can: an area watches a body, and a moving body a static one.
    static Sighting of(const BodyShape& ofA, const BodyShape& ofB);

    [[nodiscard]] bool isNotMonitoring() const;
    [[nodiscard]] bool isNotMonitorable() const;
    /// Godot keeps an area that is not monitorable among its static objects, which it never tests against each other.
    [[nodiscard]] bool isStaticToStatic() const;
    /// What keeps the watcher from seeing the target wherever they lie.
    [[nodiscard]] Causes blockers() const;
};

} // namespace hitscope::engines::godot
