#include "core/engines/flash/published/kept_drawings.h"

#include "core/collision/flash/display_object.h"
#include "core/engines/flash/api/drawn_layer.h"
#include "core/support/limits.h"

namespace hitscope {
namespace {

void collectBitmapPlaces(const Scene& scene, NodeId id, const flash::TwipMatrix& matrix, std::vector<double>& xs,
                         std::vector<double>& ys)
{
    if (std::holds_alternative<Bitmap>(scene.node(id).content)) {
        xs.push_back(matrix.translation.x);
        ys.push_back(matrix.translation.y);
    }
    for (const NodeId child : scene.children(id)) {
        collectBitmapPlaces(scene, child, matrix * flash::localMatrix(scene, child), xs, ys);
    }
}

int twipsPastAPixel(double twips)
{
    constexpr auto pixel = static_cast<std::int64_t>(flash::twipsPerPixel);
    return static_cast<int>((static_cast<std::int64_t>(twips) % pixel + pixel) % pixel);
}

/// A mask whose pixel (0, 0) lies at (x, y).
struct MovedMask {
    const BitMask& mask;
    int x;
    int y;

    [[nodiscard]] PixelRect area() const
    {
        const PixelRect& own = mask.area();
        return {own.left + x, own.top + y, own.right + x, own.bottom + y};
    }
    /// 64 pixels of a row, from one that lies inside.
    [[nodiscard]] BitMask::Word wordAt(int column, int row) const
    {
        const auto words = mask.row(row - y);
        const auto bit = static_cast<std::size_t>(column - x - mask.area().left);
        const BitMask::Word next = bit / 64 + 1 < words.size() ? words[bit / 64 + 1] : 0;
        return words[bit / 64] >> (bit % 64) | next << 1U << (63 - bit % 64);
    }
};

/// Whether both are set at a pixel of the window other than (0, 0), which Flash reports as none.
bool meetPastTheCorner(const MovedMask& a, const MovedMask& b, const PixelRect& window)
{
    const PixelRect common = window.intersected(a.area()).intersected(b.area());
    for (int y = common.top; y < common.bottom; ++y) {
        for (int x = y == 0 ? std::max(1, common.left) : common.left; x < common.right; x += 64) {
            if ((a.wordAt(x, y) & b.wordAt(x, y)) << std::max(0, x + 64 - common.right) != 0) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

std::shared_ptr<KeptDrawings> KeptDrawings::of(const Query& query, const flash::ColorTransform& transform,
                                               const AlphaSet& alphas)
{
    const bool canBeKept = !query.scene.maskOf(query.b) && !alphas[0] && !query.corrected.any();
    return canBeKept ? std::make_shared<KeptDrawings>(transform, alphas) : nullptr;
}

std::shared_ptr<KeptDrawings> KeptDrawings::forCyan(const Query& query, int tolerance)
{
    // Only opaque white over opaque red gives exactly cyan.
    return of(query, {.offsets = {0, 0, 0, tolerance}}, alphasFrom(255));
}

Answer KeptDrawings::search(const Query& query, const Rect& window, Player player,
                            const std::optional<flash::TwipMatrix>& fromStage)
{
    if (auto refusal = refuseBitmapSize(window, player)) {
        return std::move(*refusal);
    }
    const auto maskOf = [&](Object& object, NodeId id) -> std::optional<MovedMask> {
        const flash::TwipMatrix toStage = flash::concatenatedMatrix(query.scene, id);
        const flash::TwipMatrix matrix = intoWindow(fromStage ? *fromStage * toStage : toStage, window);
        const Drawing* drawing = drawingOf(object, query.scene, id, matrix);
        if (drawing == nullptr) {
            return std::nullopt;
        }
        const Point moved = flash::toPixels(matrix.translation - drawing->drawnAt);
        return MovedMask{drawing->solid, toPixel(moved.x), toPixel(moved.y)};
    };
    const auto a = maskOf(m_objects[0], query.a);
    const auto b = maskOf(m_objects[1], query.b);
    const Point size = sizeOf(window);
    if (!a || !b) {
        return Answer::notApplicable("The objects are too large to keep drawn.");
    }
    return {.hit = meetPastTheCorner(*a, *b, {0, 0, toPixel(size.x), toPixel(size.y)})};
}

const KeptDrawings::Drawing* KeptDrawings::drawingOf(Object& object, const Scene& scene, NodeId id,
                                                     const flash::TwipMatrix& matrix)
{
    // A drawing takes four bytes a pixel while it is made, and a bit a pixel once it is kept.
    constexpr std::int64_t largestDrawing = std::int64_t{16} << 20;
    constexpr std::int64_t mostPixelsKept = 8 * limits::cacheBytes;
    constexpr std::int64_t pixelsForAnEntry = 2048;
    const std::lock_guard lock(m_mutex);
    if (object.drawings.empty()) {
        object.bitmapXs.clear();
        object.bitmapYs.clear();
        collectBitmapPlaces(scene, id, {matrix.a, matrix.b, matrix.c, matrix.d, {}}, object.bitmapXs, object.bitmapYs);
    }
    const auto phaseOf = [](double origin, const std::vector<double>& bitmaps) {
        return Phase(twipsPastAPixel(origin), std::ranges::count_if(bitmaps, [&](double place) {
                         return origin + place < 0 && twipsPastAPixel(origin + place) == flash::twipsPerPixel / 2;
                     }));
    };
    const std::pair key(phaseOf(matrix.translation.x, object.bitmapXs), phaseOf(matrix.translation.y, object.bitmapYs));
    if (const auto kept = object.drawings.find(key); kept != object.drawings.end()) {
        return &kept->second;
    }
    const PixelRect area = flash::drawnArea(scene, id, matrix).value_or(PixelRect{0, 0, 1, 1});
    if (area.area() > largestDrawing || m_pixelsKept + area.area() > mostPixelsKept) {
        return nullptr;
    }
    m_pixelsKept += area.area() + pixelsForAnEntry;
    const flash::BitmapData layer = flash::drawnLayer(scene, id, matrix, m_transform, flash::Quality::High, area);
    BitMask solid = maskWhere(
        area, [&](int x, int y) { return m_alphas[alphaOf(layer.stored().at(x - area.left, y - area.top))]; });
    return &object.drawings.emplace(key, Drawing{std::move(solid), matrix.translation}).first->second;
}

} // namespace hitscope
