#pragma once

#include "core/scene/scene.h"

namespace hitscope {

struct Figure;

/// One leaf's art on the stage.
struct Part {
    NodeId node = NodeId::Stage;
    Content content{};
    Matrix toStage{};
    /// The product of the node alphas above it. It changes how the part looks, not where it is solid.
    double opacity = 1;
    /// The part exists only where all of these masks do.
    std::vector<std::shared_ptr<const Figure>> clips{};
};

/// An object without its tree: the leaves that it draws, in drawing order. It does not refer back to the scene.
struct Figure {
    std::vector<Part> parts;
    /// Set on a mask. Its shapes then count whatever their alpha, and its texels from this alpha up.
    std::optional<int> stencilAlpha;

    /// Whether this paint is solid, for a test that takes alphas from `threshold` up.
    [[nodiscard]] bool takes(const std::optional<Color>& paint, int threshold) const
    {
        return paint && (stencilAlpha || alphaOf(*paint) >= threshold);
    }
    [[nodiscard]] int texelThreshold(int threshold) const { return stencilAlpha.value_or(threshold); }

    /// The united stage boxes of the parts, unclipped.
    [[nodiscard]] std::optional<Rect> box() const;
    /// The figure without the parts whose boxes are more than a pixel away from a stage box.
    [[nodiscard]] Figure partsNear(const Rect& area) const;
    /// The figure, masks included, after `map` is applied on the stage.
    [[nodiscard]] Figure mapped(const Matrix& map) const;
    /// Of all that decides where it is solid, as the key of a remembered result.
    [[nodiscard]] std::uint64_t hash() const;
};

/// Which hidden nodes a figure leaves out.
enum class Hidden {
    /// All of them: the figure is what a player sees.
    LeftOut,
    /// Those inside the object. The object itself is drawn even if it or an ancestor is hidden, as by Flash's draw().
    ChildrenLeftOut,
    /// As that, but children of alpha 0 stay, as under a colour transform that makes them opaque.
    InvisibleChildrenLeftOut,
    /// None.
    Counted,
};

/// The art of a node and its descendants, clipped by their masks and by those of its ancestors.
Figure figureOf(const Scene& scene, NodeId id, Hidden hidden = Hidden::LeftOut);

/// The visible figure in the node's own space. Unless a mask outside it clips it, moving the node changes no number.
Figure localFigureOf(const Scene& scene, NodeId id);

/// What a node clips to when it is used as a mask. `parentMatrix` maps its parent's space.
Figure stencilOf(const Scene& scene, NodeId mask, const Matrix& parentMatrix);

} // namespace hitscope
