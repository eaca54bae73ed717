#pragma once

#include "core/scene/collider.h"

// Whether two shapes overlap, by the axes on which Godot Physics 2D tries to separate them.
namespace hitscope::engines::godot {

/// A collider on the stage.
struct StageShape {
    /// Outline is a polygon that is concave or has holes.
    enum class Kind { Rectangle, Round, Convex, Outline };

    Kind kind = Kind::Convex;
    /// The corners; or the centre of a circle, or those of a capsule's two caps.
    std::vector<Point> points{};
    /// Of a round shape, before `toStage`.
    double radius = 0;
    /// From its own space, in which a rectangle or a round shape is centred on the origin.
    Matrix toStage{};
    /// The unit axes that are tried whatever the other shape is.
    std::vector<Point> faceAxes{};
    /// Of an outline.
    Polylines rings{};
    /// A box that holds it.
    Rect box{};

    /// Nothing for a stroke, which Godot has no shape for, and for a shape that is scaled to nothing. Curves become
    /// polygons.
    static std::optional<StageShape> of(const Node& collider, const Matrix& ownerToStage);

    void moveBy(Point shift);
    /// Whether it is a round shape that is stretched, or a rectangle that is skewed. Godot's axes do not suit those.
    [[nodiscard]] bool isDistorted() const;
};

/// Godot's behaviour, with parts of it switched off for an experiment.
struct OverlapRules {
    bool touchingHits = true;
    /// Distorted shapes are tested as they are drawn.
    bool undoesDistortion = false;
};

/// The shape's box in Godot's broad phase, which widens it by a twentieth of its mean side. No hit lies outside it.
Rect reachOf(const StageShape& shape);

bool shapesOverlap(const StageShape& a, const StageShape& b, OverlapRules rules = {});

/// A move that frees `b` from `a`. It is the shortest unless one of them is an outline or is distorted.
struct WayOut {
    double depth = 0;
    Point normal{};
};
WayOut wayOutOf(const StageShape& a, const StageShape& b);

} // namespace hitscope::engines::godot
