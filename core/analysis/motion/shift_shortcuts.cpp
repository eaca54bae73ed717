#include "core/analysis/motion/shift_shortcuts.h"

#include "core/analysis/colliders/collider_method.h"
#include "core/analysis/motion/moving_pair.h"
#include "core/collision/bitmap.h"
#include "core/collision/blend.h"
#include "core/collision/flash/bitmap_data.h"
#include "core/collision/flash/display_object.h"
#include "core/raster/offset_map.h"
#include "core/raster/scan_convert.h"
#include "core/scene/solid.h"

namespace hitscope {
namespace {

/// Flash rounds to twips, so its numbers for a moved B are not B's numbers moved. This really moves B, in a copy.
class ShiftedB {
public:
    explicit ShiftedB(const MapRequest& request) : m_request(request), m_scene(request.scene) {}

    const Scene& by(int x, int y)
    {
        m_scene.edit(m_request.pair.b).placement =
            shiftedPlacement(m_request.scene, m_request.pair.b, {static_cast<double>(x), static_cast<double>(y)});
        return m_scene;
    }

private:
    const MapRequest& m_request;
    Scene m_scene;
};

/// Whether a move of B along one axis changes no number on the other.
bool axesAreSeparate(const MapRequest& request)
{
    return std::ranges::all_of(lineage(request.scene, request.scene.parent(request.pair.b)), [&](NodeId group) {
        const Matrix matrix = request.scene.node(group).placement.toMatrix();
        return matrix.b == 0 && matrix.c == 0;
    });
}

BitMask mapOfBounds(const MapRequest& request, const PixelRect& shifts)
{
    BitMask map(shifts);
    const auto a = flash::hitBox(request.scene, request.pair.a);
    if (!a || !flash::hitBox(request.scene, request.pair.b)) {
        return map;
    }
    ShiftedB shifted(request);
    BitMask columns({shifts.left, 0, shifts.right, 1});
    for (int x = shifts.left; x < shifts.right; ++x) {
        const Rect b = flash::hitBox(shifted.by(x, 0), request.pair.b).value();
        if (b.left <= a->right && b.right >= a->left) {
            columns.set(x, 0);
        }
    }
    for (int y = shifts.top; y < shifts.bottom; ++y) {
        const Rect b = flash::hitBox(shifted.by(0, y), request.pair.b).value();
        if (b.top <= a->bottom && b.bottom >= a->top) {
            std::ranges::copy(columns.row(0), map.row(y).begin());
        }
    }
    return map;
}

BitMask uprightTexels(const Scene& scene, NodeId id, int threshold)
{
    const AlphaPlane& alpha = std::get<Bitmap>(scene.node(id).content).texture->alpha();
    BitMask mask(alpha.area());
    scanTexels(mask, PixelLattice::of({}).value(), alpha, threshold);
    return mask;
}

/// `byCorner` holds the answers by the place of B's corner, counted from A's.
BitMask mapOfBitmap(const MapRequest& request, const PixelRect& shifts, const BitMask& byCorner,
                    const std::stop_token& stop)
{
    const auto cornerOf = [](const Scene& scene, NodeId id) {
        return flash::wholePixel(flash::localToGlobal(scene, id, {}));
    };
    const Point a = cornerOf(request.scene, request.pair.a);
    ShiftedB shifted(request);
    const auto cornerAt = [&](int x, int y) { return cornerOf(shifted.by(x, y), request.pair.b) - a; };
    const bool separate = axesAreSeparate(request);
    std::vector<int> columns;
    for (int x = shifts.left; x < shifts.right; ++x) {
        columns.push_back(toPixel(cornerAt(x, 0).x));
    }
    BitMask map(shifts);
    for (int y = shifts.top; y < shifts.bottom && !stop.stop_requested(); ++y) {
        int row = toPixel(cornerAt(0, y).y);
        for (int x = shifts.left; x < shifts.right; ++x) {
            int column = columns[static_cast<std::size_t>(x - shifts.left)];
            if (!separate) {
                const Point corner = cornerAt(x, y);
                column = toPixel(corner.x);
                row = toPixel(corner.y);
            }
            if (byCorner.test(column, row)) {
                map.set(x, y);
            }
        }
    }
    return map;
}

int maskThresholdOf(const MapRequest& request)
{
    return valueOr(request.values, "threshold", request.scene.solidAlpha());
}

} // namespace

ShiftShortcut pixelShortcut(const MapRequest& request, const PixelRect& shifts, Hidden hidden, int threshold)
{
    const MovingFigures figures = movingFigures(request.scene, request.pair, hidden);
    // Only when both have art does the limit on shifts bound their sizes.
    const bool bothHaveArt = figures.still.box() && figures.moving.box();
    const auto pixelsOf = [&](const Figure& figure) {
        return bothHaveArt ? solidPixels(figure, threshold, PixelRect::covering(*figure.box())) : BitMask();
    };
    return [a = pixelsOf(figures.still), b = pixelsOf(figures.moving), shifts](const std::stop_token& stop) {
        return offsetMap(a, b, shifts, stop);
    };
}

ShiftShortcut shortcutFor(const MapRequest& request, const PixelRect& shifts)
{
    const std::string& id = request.method->id;
    if (id == "mask") {
        return pixelShortcut(request, shifts, Hidden::LeftOut, maskThresholdOf(request));
    }
    if (const auto blend = BlendOptions::from(request.values); id == "blend" && blend.pixels) {
        return pixelShortcut(request, shifts, Hidden::ChildrenLeftOut, blend.threshold());
    }
    if (id == "bounds" && axesAreSeparate(request)) {
        return [&request, shifts](const std::stop_token&) { return mapOfBounds(request, shifts); };
    }
    if (id == "bitmap") {
        const BitmapThresholds initial;
        return [&request, shifts,
                a = uprightTexels(request.scene, request.pair.a, valueOr(request.values, "threshold", initial.a)),
                b = uprightTexels(request.scene, request.pair.b, valueOr(request.values, "threshold-b", initial.b))](
                   const std::stop_token& stop) {
            return mapOfBitmap(request, shifts, offsetMap(a, b, overlappingShifts(a.area(), b.area()), stop), stop);
        };
    }
    return {};
}

std::optional<ShiftBracket> bracketFor(const MapRequest& request, const PixelRect& shifts, const std::stop_token& stop)
{
    const auto bracket = [&](const Figure& a, const Figure& b, const AlphaSet& solid) {
        auto found = bracketShifts({a, solid, solid}, {b, solid, solid}, shifts, stop);
        return found ? std::optional(std::move(*found)) : std::nullopt;
    };
    if (request.method->id == "colliders") {
        return bracket(colliderFigureOf(request.scene, request.pair.a), colliderFigureOf(request.scene, request.pair.b),
                       alphasFrom(0));
    }
    if (request.method->id == "exact") {
        const MovingFigures figures = movingFigures(request.scene, request.pair);
        return bracket(figures.still, figures.moving, alphasFrom(request.scene.solidAlpha()));
    }
    return std::nullopt;
}

bool isMapReference(const MapRequest& request)
{
    return request.method->id == "mask" && maskThresholdOf(request) == request.scene.solidAlpha();
}

} // namespace hitscope
