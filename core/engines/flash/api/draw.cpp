#include "core/collision/flash/draw.h"

#include "core/collision/flash/display_object.h"
#include "core/engines/flash/api/drawn_layer.h"
#include "core/raster/coverage.h"
#include "core/raster/scan_convert.h"
#include "core/scene/solid.h"

namespace hitscope::flash {
namespace {

/// What a node inherits while it is drawn.
struct DrawState {
    TwipMatrix matrix{};
    ColorTransform transform{};
    std::shared_ptr<const BitMask> clip{};

    [[nodiscard]] bool reaches(int x, int y) const { return !clip || clip->test(x, y); }
};

/// A shape as it lies on the pixels.
struct DrawnShape {
    Path outline;
    /// In twips, as the outline is.
    double strokeWidth;
    Matrix fromTwips;
    PixelRect area;

    /// Nothing if it covers no pixel.
    static std::optional<DrawnShape> of(const Shape& shape, const TwipMatrix& matrix)
    {
        const Matrix fromTwips = matrix.inPixels() * Matrix::scaling(1 / twipsPerPixel, 1 / twipsPerPixel);
        const auto toLocal = matrix.inverse();
        Path outline = outlineInTwips(shape.geometry);
        const auto box = outline.bounds();
        if (!toLocal || !box) {
            return std::nullopt;
        }
        const double strokeWidth = shape.stroke ? strokeWidthInTwips(shape, *toLocal) : 0;
        return DrawnShape{std::move(outline), strokeWidth, fromTwips,
                          PixelRect::covering(fromTwips.mapBox(box->grown(strokeWidth / 2)))};
    }
};

/// A bitmap that is neither rotated nor scaled snaps to the nearest pixel.
std::optional<PixelLattice> bitmapLattice(const TwipMatrix& twips)
{
    const Matrix matrix = twips.inPixels();
    const bool snaps =
        std::max({std::abs(matrix.a - 1), std::abs(matrix.b), std::abs(matrix.c), std::abs(matrix.d - 1)}) <= 0.001;
    return PixelLattice::of(snaps ? Matrix::translation({std::round(matrix.tx), std::round(matrix.ty)}) : matrix);
}

class LayerPainter {
public:
    /// `layer` holds the pixels of `area`.
    LayerPainter(BitmapData& layer, const PixelRect& area, const Scene& scene, Quality quality)
        : m_layer(layer), m_area(area), m_scene(scene), m_quality(quality)
    {
    }

    /// `parentMatrix` places the node's siblings, and so its mask.
    void paint(NodeId id, DrawState state, const Matrix& parentMatrix)
    {
        if (const auto mask = m_scene.maskOf(id)) {
            BitMask clip = solidPixels(stencilOf(m_scene, *mask, parentMatrix), 1, m_area);
            if (state.clip) {
                clip &= *state.clip;
            }
            state.clip = std::make_shared<const BitMask>(std::move(clip));
        }
        const Content& content = m_scene.node(id).content;
        if (const auto* shape = std::get_if<Shape>(&content)) {
            paintShape(*shape, state);
        } else if (const auto* bitmap = std::get_if<Bitmap>(&content)) {
            paintBitmap(bitmap->texture->image(), state);
        }
        for (const NodeId child : m_scene.children(id)) {
            const Node& node = m_scene.node(child);
            if (node.visible && !m_scene.isMask(child)) {
                paint(child,
                      {state.matrix * localMatrix(m_scene, child), state.transform.afterAlpha(node.alpha), state.clip},
                      state.matrix.inPixels());
            }
        }
    }

private:
    void paintShape(const Shape& shape, const DrawState& state)
    {
        const auto drawn = DrawnShape::of(shape, state.matrix);
        const PixelRect area = drawn ? drawn->area.intersected(m_area) : PixelRect{};
        if (area.isEmpty()) {
            return;
        }
        const auto cover = m_quality == Quality::High ? coverageOf : hardCoverageOf;
        Polylines lines = flatten(drawn->outline, 0.01 / drawn->fromTwips.largestScale());
        if (shape.fill) {
            paintCovered(*shape.fill, state, area,
                         cover(area, drawn->fromTwips, [&](BitMask& mask, const PixelLattice& lattice) {
                             scanFill(mask, lattice, lines, shape.fillRule);
                         }));
            for (Polyline& line : lines) {
                line.closed = true;
            }
        }
        if (shape.stroke) {
            paintCovered(*shape.stroke, state, area,
                         cover(area, drawn->fromTwips, [&](BitMask& mask, const PixelLattice& lattice) {
                             scanStroke(mask, lattice, lines, drawn->strokeWidth);
                         }));
        }
    }

    void paintCovered(Color paint, const DrawState& state, const PixelRect& area, const AlphaPlane& coverage)
    {
        const Color color = state.transform.applyToPaint(paint);
        forEachPixel(area, [&](int x, int y) {
            const int alpha = (alphaOf(color) * coverage.at(x - area.left, y - area.top) + 127) / 255;
            if (alpha > 0 && state.reaches(x, y)) {
                m_layer.blendPixel(x - m_area.left, y - m_area.top,
                                   premultiplied((color & 0xFFFFFF) | (static_cast<Color>(alpha) << 24)));
            }
        });
    }

    void paintBitmap(const Image& image, const DrawState& state)
    {
        if (const auto lattice = bitmapLattice(state.matrix)) {
            forEachSampledTexel(*lattice, image, m_area, [&](int x, int y, Color texel) {
                if (state.reaches(x, y)) {
                    m_layer.blendPixel(x - m_area.left, y - m_area.top,
                                       premultiplied(state.transform.applyToPixel(texel)));
                }
            });
        }
    }

    BitmapData& m_layer;
    PixelRect m_area;
    const Scene& m_scene;
    Quality m_quality;
};

} // namespace

BitmapData drawnLayer(const Scene& scene, NodeId id, const TwipMatrix& matrix, const ColorTransform& transform,
                      Quality quality, const PixelRect& area)
{
    BitmapData layer(area.width(), area.height(), true, 0);
    const Matrix parentMatrix = matrix.inPixels() * localMatrix(scene, id).inPixels().inverse().value_or(Matrix{});
    LayerPainter(layer, area, scene, quality).paint(id, {matrix, transform}, parentMatrix);
    return layer;
}

std::optional<PixelRect> drawnArea(const Scene& scene, NodeId id, const TwipMatrix& matrix)
{
    std::optional<PixelRect> area;
    const auto add = [&](const std::optional<PixelRect>& more) {
        if (more && !more->isEmpty()) {
            unite(area, *more);
        }
    };
    const Content& content = scene.node(id).content;
    if (const auto* shape = std::get_if<Shape>(&content)) {
        const auto drawn = DrawnShape::of(*shape, matrix);
        add(drawn ? drawn->area : PixelRect{});
    } else if (const auto* bitmap = std::get_if<Bitmap>(&content)) {
        const auto lattice = bitmapLattice(matrix);
        add(lattice ? lattice->pixelsOf(bitmap->texture->box()) : PixelRect{});
    }
    for (const NodeId child : scene.children(id)) {
        add(drawnArea(scene, child, matrix * localMatrix(scene, child)));
    }
    return area;
}

void draw(BitmapData& target, const Scene& scene, NodeId id, const TwipMatrix& matrix, const ColorTransform& transform,
          BlendMode mode, Quality quality)
{
    target.draw(drawnLayer(scene, id, matrix, transform, quality, target.area()), mode);
}

} // namespace hitscope::flash
