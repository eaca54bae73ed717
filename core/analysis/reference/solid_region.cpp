#include "core/analysis/reference/solid_region.h"

#include "core/analysis/reference/cluster_union.h"
#include "core/support/limits.h"
#include "core/support/memo.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

/// A shape with only its solid paint, and the flattening that its scale calls for.
struct ShapeRequest {
    Shape shape;
    double tolerance;

    friend bool operator==(const ShapeRequest&, const ShapeRequest&) = default;
};

Polygons outlineOf(const ShapeRequest& request)
{
    const Shape& shape = request.shape;
    const Polylines lines = flatten(shape.geometry.path(), request.tolerance);
    return Region::unionOf({shape.fill ? Region::filled(lines, shape.fillRule) : Region(),
                            shape.stroke ? Region::stroked(lines, shape.strokeWidth, request.tolerance) : Region()})
        .polygons();
}

std::int64_t countCorners(const Polygons& polygons)
{
    std::int64_t corners = 0;
    for (const Polylines& rings : polygons) {
        for (const Polyline& ring : rings) {
            corners += std::ssize(ring.points);
        }
    }
    return corners;
}

class RegionBuilder {
public:
    explicit RegionBuilder(const std::optional<Rect>& near) : m_near(near) {}

    Region build(const Figure& figure, const AlphaSet& texels, const AlphaSet& paints)
    {
        checkMergingWork(figure, texels, paints);
        std::vector<Region> clipped;
        for (auto part = figure.parts.begin(); part != figure.parts.end();) {
            const auto& clips = part->clips;
            std::vector<Region> pieces;
            std::vector<std::optional<Rect>> boxes;
            for (; part != figure.parts.end() && part->clips == clips; ++part) {
                if (const auto local = localOutline(*part, texels, paints)) {
                    count(*local);
                    pieces.emplace_back(*local, part->toStage);
                    boxes.emplace_back(part->toStage.mapBox(*boundsOf(part->content)).grown(regionTolerance));
                }
            }
            Region region =
                m_near && std::ssize(pieces) > manyParts ? unionByClusters(pieces, boxes) : Region::unionOf(pieces);
            for (const auto& clip : clips) {
                region = region.isEmpty() ? region : region.intersected(stencil(*clip));
            }
            clipped.push_back(region);
        }
        return Region::unionOf(clipped);
    }

    /// Of a part that no mask clips.
    [[nodiscard]] Polygons placedOutline(const Part& part, const AlphaSet& texels, const AlphaSet& paints)
    {
        const auto local = localOutline(part, texels, paints);
        Polygons placed = local ? *local : Polygons{};
        count(placed);
        for (Polylines& rings : placed) {
            for (Polyline& ring : rings) {
                std::ranges::for_each(ring.points, [&](Point& point) { point = part.toStage.map(point); });
            }
        }
        return placed;
    }

private:
    /// Merging many outlines takes about a second for this many corners, and a pair's verdict needs several merges.
    /// Only the search near another object has this limit. It is checked before any merging is begun.
    void checkMergingWork(const Figure& figure, const AlphaSet& texels, const AlphaSet& paints) const
    {
        constexpr std::int64_t mostMergedCorners = 250'000;
        if (!m_near || std::ssize(figure.parts) <= manyParts) {
            return;
        }
        std::int64_t parts = 0;
        std::int64_t corners = 0;
        for (const Part& part : figure.parts) {
            if (const auto local = localOutline(part, texels, paints)) {
                ++parts;
                corners += countCorners(*local);
            }
            if (parts > manyParts && corners > mostMergedCorners) {
                throw RegionFailure("Near the other object, an object has more than " + formatCount(manyParts, "part") +
                                    " whose outlines have more than the limit of " +
                                    formatCount(mostMergedCorners, "corner") + " to merge.");
            }
        }
    }

    const Region& stencil(const Figure& clip)
    {
        if (!m_stencils.contains(&clip)) {
            Region region = build(clip, alphasFrom(clip.stencilAlpha.value_or(0)), alphasFrom(0));
            m_stencils.emplace(&clip, std::move(region));
        }
        return m_stencils.at(&clip);
    }

    /// Null for a part that adds nothing.
    [[nodiscard]] std::shared_ptr<const Polygons> localOutline(const Part& part, const AlphaSet& texels,
                                                               const AlphaSet& paints) const
    {
        static Memo<ShapeRequest, Polygons> recent(128, limits::cacheBytes,
                                                   [](const ShapeRequest& key, const Polygons& outline) {
                                                       return key.shape.geometry.bytes() + bytesOf(outline);
                                                   });
        const auto box = boundsOf(part.content);
        if (!box || !part.toStage.inverse() || (m_near && !intersection(m_near, part.toStage.mapBox(*box)))) {
            return nullptr;
        }
        if (const auto* bitmap = std::get_if<Bitmap>(&part.content)) {
            return bitmap->texture->outlines(texels);
        }
        // A power of two, so that rotating the shape or scaling it a little finds the same outline again.
        ShapeRequest request{std::get<Shape>(part.content),
                             std::exp2(std::floor(std::log2(regionTolerance / part.toStage.largestScale())))};
        for (std::optional<Color>* paint : {&request.shape.fill, &request.shape.stroke}) {
            *paint = *paint && paints[**paint >> 24] ? std::optional(Shape::defaultFill) : std::nullopt;
        }
        return recent.get(request, [&] { return outlineOf(request); });
    }

    void count(const Polygons& polygons)
    {
        m_corners += countCorners(polygons);
        if (m_corners > limits::outlineCorners) {
            throw RegionFailure("An object's outline has more than the limit of " +
                                formatCount(limits::outlineCorners, "corner") + ".");
        }
    }

    std::optional<Rect> m_near;
    std::int64_t m_corners = 0;
    std::unordered_map<const Figure*, Region> m_stencils;
};

} // namespace

SolidArt SolidArt::visible(const Scene& scene, NodeId id)
{
    return {figureOf(scene, id), alphasFrom(scene.solidAlpha()), alphasFrom(scene.solidAlpha())};
}

Region regionOf(const SolidArt& art, const std::optional<Rect>& near)
{
    return RegionBuilder(near).build(art.figure, art.texels, art.paints);
}

std::function<Region(const Part&)> regionsOfParts(const SolidArt& art)
{
    const auto isFewShapes = [](const std::shared_ptr<const Figure>& clip) {
        return std::ssize(clip->parts) <= manyParts && std::ranges::all_of(clip->parts, [](const Part& part) {
                   return part.clips.empty() && std::holds_alternative<Shape>(part.content);
               });
    };
    return [&art, isFewShapes, keeper = RegionBuilder(std::nullopt)](const Part& part) mutable {
        const Figure alone{{part}, {}};
        return std::ranges::all_of(part.clips, isFewShapes) ? keeper.build(alone, art.texels, art.paints)
                                                            : regionOf({alone, art.texels, art.paints}, alone.box());
    };
}

Polygons polygonsOf(const Part& part, const AlphaSet& texels, const AlphaSet& paints)
{
    return part.clips.empty() ? RegionBuilder(std::nullopt).placedOutline(part, texels, paints)
                              : regionOf({{{part}, {}}, texels, paints}).polygons();
}

} // namespace hitscope
