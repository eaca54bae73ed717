#include "core/scene/solid.h"

#include "core/raster/scan_convert.h"

#include <unordered_map>

namespace hitscope {
namespace {

class FigureScanner {
public:
    FigureScanner(int threshold, const PixelRect& area) : m_threshold(threshold), m_area(area) {}

    BitMask scan(const Figure& figure)
    {
        BitMask mask(m_area);
        // Neighbouring parts mostly share their clips, which are then applied once.
        for (auto part = figure.parts.begin(); part != figure.parts.end();) {
            const auto& clips = part->clips;
            BitMask clipped(clips.empty() ? PixelRect{} : m_area);
            for (; part != figure.parts.end() && part->clips == clips; ++part) {
                scanPart(clips.empty() ? mask : clipped, figure, *part);
            }
            if (!clips.empty()) {
                for (const auto& clip : clips) {
                    clipped &= stencil(*clip);
                }
                mask |= clipped;
            }
        }
        return mask;
    }

private:
    const BitMask& stencil(const Figure& clip)
    {
        if (!m_stencils.contains(&clip)) {
            BitMask mask = scan(clip);
            m_stencils[&clip] = std::move(mask);
        }
        return m_stencils[&clip];
    }

    void scanPart(BitMask& mask, const Figure& figure, const Part& part) const
    {
        const auto lattice = PixelLattice::of(part.toStage);
        const auto box = boundsOf(part.content);
        if (!lattice || !box || lattice->pixelsOf(*box).intersected(m_area).isEmpty()) {
            return;
        }
        if (const auto* bitmap = std::get_if<Bitmap>(&part.content)) {
            scanTexels(mask, *lattice, bitmap->texture->alpha(), figure.texelThreshold(m_threshold));
            return;
        }
        const auto& shape = std::get<Shape>(part.content);
        const auto outline = [&] { return flatten(shape.geometry.path(), localCurveTolerance(part.toStage)); };
        if (figure.takes(shape.fill, m_threshold)) {
            if (shape.geometry.kind() == Geometry::Kind::Ellipse) {
                scanEllipse(mask, *lattice, *shape.geometry.bounds());
            } else {
                scanFill(mask, *lattice, outline(), shape.fillRule);
            }
        }
        if (figure.takes(shape.stroke, m_threshold)) {
            scanStroke(mask, *lattice, outline(), shape.strokeWidth);
        }
    }

    int m_threshold;
    PixelRect m_area;
    std::unordered_map<const Figure*, BitMask> m_stencils;
};

} // namespace

BitMask solidPixels(const Figure& figure, int threshold, const PixelRect& area)
{
    return FigureScanner(threshold, area).scan(figure);
}

std::optional<NodeId> leafAt(const Figure& figure, Point point, double reach, int threshold)
{
    // Art right under the point wins over art that is only near it.
    constexpr int samplesPerReach = 8;
    const double zoom = samplesPerReach / std::max(reach, 1e-6);
    const Matrix toSamples =
        Matrix::translation({0.5, 0.5}) * Matrix::scaling(zoom, zoom) * Matrix::translation(-point);
    for (const int radius : {0, samplesPerReach}) {
        for (auto part = figure.parts.rbegin(); part != figure.parts.rend(); ++part) {
            const auto box = boundsOf(part->content);
            if (!box || !part->toStage.mapBox(*box).grown(reach).contains(point)) {
                continue;
            }
            const Figure alone = Figure{{*part}, figure.stencilAlpha}.mapped(toSamples);
            if (solidPixels(alone, threshold, {-radius, -radius, radius + 1, radius + 1}).count() > 0) {
                return part->node;
            }
        }
    }
    return std::nullopt;
}

} // namespace hitscope
