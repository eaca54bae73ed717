#include "core/scene/figure.h"

#include "core/scene/tree.h"
#include "core/support/memo.h"

#include <unordered_map>

namespace hitscope {
namespace {

class FigureCollector {
public:
    explicit FigureCollector(const Scene& scene, Hidden hidden = Hidden::LeftOut) : m_scene(scene), m_hidden(hidden) {}

    /// `inherited` with the node's own placement, alpha and mask added.
    Part enter(NodeId id, Part inherited)
    {
        if (const auto mask = m_scene.maskOf(id)) {
            inherited.clips.push_back(stencil(*mask, inherited.toStage));
        }
        const Node& node = m_scene.node(id);
        inherited.node = id;
        inherited.toStage = inherited.toStage * node.placement.toMatrix();
        inherited.opacity *= node.alpha;
        return inherited;
    }

    void collect(Figure& figure, Part entered)
    {
        const NodeId id = entered.node;
        if (!m_scene.node(id).isGroup()) {
            entered.content = m_scene.node(id).content;
            figure.parts.push_back(std::move(entered));
            return;
        }
        if (figure.parts.empty()) {
            figure.parts.reserve(m_scene.children(id).size());
        }
        for (const NodeId child : m_scene.children(id)) {
            const Node& node = m_scene.node(child);
            const bool fadedIn = m_hidden == Hidden::InvisibleChildrenLeftOut && node.visible && !figure.stencilAlpha;
            if (!m_scene.isMask(child) && (!node.hidesItself() || fadedIn || m_hidden == Hidden::Counted)) {
                collect(figure, enter(child, entered));
            }
        }
    }

    std::shared_ptr<const Figure> stencil(NodeId mask, const Matrix& parentToStage)
    {
        if (!m_stencils.contains(mask)) {
            auto figure = std::make_shared<Figure>();
            figure->stencilAlpha = m_scene.solidAlpha();
            collect(*figure, enter(mask, {.toStage = parentToStage}));
            m_stencils[mask] = std::move(figure);
        }
        return m_stencils[mask];
    }

private:
    const Scene& m_scene;
    Hidden m_hidden;
    std::unordered_map<NodeId, std::shared_ptr<const Figure>> m_stencils;
};

using MappedClips = std::unordered_map<const Figure*, std::shared_ptr<const Figure>>;

Figure mapFigure(Figure figure, const Matrix& map, MappedClips& done)
{
    for (Part& part : figure.parts) {
        part.toStage = map * part.toStage;
        for (auto& clip : part.clips) {
            if (!done.contains(clip.get())) {
                auto mapped = std::make_shared<const Figure>(mapFigure(*clip, map, done));
                done[clip.get()] = std::move(mapped);
            }
            clip = done[clip.get()];
        }
    }
    return figure;
}

} // namespace

std::optional<Rect> Figure::box() const
{
    std::optional<Rect> united;
    for (const Part& part : parts) {
        if (const auto own = boundsOf(part.content)) {
            unite(united, part.toStage.mapBox(*own));
        }
    }
    return united;
}

Figure Figure::partsNear(const Rect& area) const
{
    Figure near{{}, stencilAlpha};
    std::ranges::copy_if(parts, std::back_inserter(near.parts), [&](const Part& part) {
        const auto own = boundsOf(part.content);
        return own && intersection(area.grown(1), part.toStage.mapBox(*own));
    });
    return near;
}

Figure Figure::mapped(const Matrix& map) const
{
    MappedClips done;
    return mapFigure(*this, map, done);
}

std::uint64_t Figure::hash() const
{
    std::uint64_t all = hashAll(stencilAlpha, parts.size());
    for (const Part& part : parts) {
        const auto* shape = std::get_if<Shape>(&part.content);
        const Matrix& m = part.toStage;
        all = hashAll(all, shape != nullptr ? shape->hash() : std::get<Bitmap>(part.content).texture->serial(), m.a,
                      m.b, m.c, m.d, m.tx, m.ty);
        for (const auto& clip : part.clips) {
            all = hashAll(all, clip->hash());
        }
    }
    return all;
}

Figure figureOf(const Scene& scene, NodeId id, Hidden hidden)
{
    Figure figure;
    if (hidden == Hidden::LeftOut && isHidden(scene, id)) {
        return figure;
    }
    FigureCollector collector(scene, hidden);
    Part entered;
    for (const NodeId step : lineage(scene, id)) {
        entered = collector.enter(step, std::move(entered));
    }
    collector.collect(figure, std::move(entered));
    return figure;
}

Figure localFigureOf(const Scene& scene, NodeId id)
{
    if (!outerMasksOf(scene, id).empty()) {
        const auto toLocal = stageMatrix(scene, id).inverse();
        return toLocal ? figureOf(scene, id).mapped(*toLocal) : Figure{};
    }
    Figure figure;
    if (!isHidden(scene, id)) {
        FigureCollector(scene).collect(figure, {.node = id});
    }
    return figure;
}

Figure stencilOf(const Scene& scene, NodeId mask, const Matrix& parentMatrix)
{
    return *FigureCollector(scene).stencil(mask, parentMatrix);
}

} // namespace hitscope
