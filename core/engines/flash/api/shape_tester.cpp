#include "core/collision/flash/shape_tester.h"

#include "core/collision/flash/display_object.h"

namespace hitscope::flash {
namespace {

/// Query points are whole twips, so curves need only be much finer than that.
constexpr double curveToleranceInTwips = 0.02;

/// An edge counts if its smaller y <= y < its larger y, and the point is at or left of the crossing.
int windingAt(const EdgeIndex& edges, Point point)
{
    int winding = 0;
    for (const Edge& edge : edges.near(point.y)) {
        const bool down = edge.from.y < edge.to.y;
        const Point upper = down ? edge.from : edge.to;
        const Point lower = down ? edge.to : edge.from;
        if (upper.y <= point.y && point.y < lower.y && cross(lower - upper, point - upper) >= 0) {
            winding += down ? 1 : -1;
        }
    }
    return winding;
}

} // namespace

ShapeTester::ShapeTester(const Scene& scene, NodeId id)
{
    if (!scene.isMask(id)) {
        m_root = prepare(scene, id);
    }
}

bool ShapeTester::hits(Point stage) const
{
    return m_root != nullptr && find(*m_root, toTwips(stage), Wanted::AnyLeaf);
}

std::optional<NodeId> ShapeTester::leafAt(Point stage) const
{
    return m_root != nullptr ? find(*m_root, toTwips(stage), Wanted::Topmost) : std::nullopt;
}

std::optional<Rect> ShapeTester::reach() const
{
    return m_root != nullptr && m_root->reach ? std::optional(toPixels(m_root->reach->grown(2))) : std::nullopt;
}

bool ShapeTester::Outline::hits(Point point) const
{
    if (fill && isFilled(windingAt(*fill, point), rule)) {
        return true;
    }
    return stroke && std::ranges::any_of(stroke->near(point.y), [&](const Edge& edge) {
               return length(point - nearestOnSegment(point, edge.from, edge.to)) <= strokeRadius;
           });
}

const ShapeTester::Item* ShapeTester::prepare(const Scene& scene, NodeId id)
{
    Item& item = m_items.emplace_back();
    item.node = id;
    if (!scene.node(id).isGroup()) {
        prepareLeaf(item, scene.node(id).content, concatenatedMatrix(scene, id));
    }
    for (const NodeId child : scene.children(id)) {
        if (const Item* inner = scene.isMask(child) ? nullptr : prepare(scene, child);
            inner != nullptr && inner->reach) {
            item.children.push_back(inner);
            unite(item.reach, inner->reach);
        }
    }
    indexChildren(item);
    if (const auto mask = scene.maskOf(id)) {
        const Item*& known = m_masks[*mask];
        known = known != nullptr ? known : prepare(scene, *mask);
        item.mask = known;
    }
    return &item;
}

void ShapeTester::prepareLeaf(Item& item, const Content& content, const TwipMatrix& toStage)
{
    const auto toLocal = toStage.inverse();
    if (!toLocal) {
        return;
    }
    item.toLocal = *toLocal;
    if (const auto* bitmap = std::get_if<Bitmap>(&content)) {
        const Outline*& known = m_bitmapOutlines[{bitmap->texture->width(), bitmap->texture->height()}];
        known = known != nullptr ? known : prepareOutline({Geometry::rect(bitmap->texture->box().bottomRight())}, {});
        item.outline = known;
    } else {
        item.outline = prepareOutline(std::get<Shape>(content), *toLocal);
    }
    if (item.outline != nullptr) {
        // The margins cover the rounding of a point on its way into local space.
        const Rect reach = toStage.mapBox(item.outline->box.grown(item.outline->strokeRadius + 2));
        item.reach = reach.grown(2 + 1e-5 * (length(reach.centre()) + reach.width() + reach.height()));
    }
}

const ShapeTester::Outline* ShapeTester::prepareOutline(const Shape& shape, const TwipMatrix& toLocal)
{
    const Path path = outlineInTwips(shape.geometry);
    const auto box = path.bounds();
    if (!box) {
        return nullptr;
    }
    const Polylines lines = flatten(path, curveToleranceInTwips);
    Outline& outline = m_outlines.emplace_back(Outline{.rule = shape.fillRule, .box = *box});
    if (shape.fill) {
        outline.fill.emplace(lines, true, 0);
    }
    if (shape.stroke) {
        outline.strokeRadius = strokeWidthInTwips(shape, toLocal) / 2;
        outline.stroke.emplace(lines, shape.fill.has_value(), outline.strokeRadius);
    }
    return &outline;
}

void ShapeTester::indexChildren(Item& group)
{
    constexpr std::size_t fewChildren = 32;
    if (group.children.size() > fewChildren) {
        std::vector<Rect> reaches(group.children.size());
        std::ranges::transform(group.children, reaches.begin(), [](const Item* child) { return *child->reach; });
        group.tree = &m_trees.emplace_back(reaches);
    }
}

std::optional<NodeId> ShapeTester::find(const Item& item, Point stageTwips, Wanted wanted)
{
    if (!item.reach || !item.reach->contains(stageTwips) ||
        (item.mask != nullptr && !find(*item.mask, stageTwips, Wanted::AnyLeaf))) {
        return std::nullopt;
    }
    if (item.outline != nullptr) {
        return item.outline->hits(item.toLocal.map(stageTwips)) ? std::optional(item.node) : std::nullopt;
    }
    std::optional<NodeId> found;
    const auto isHit = [&](std::size_t child) {
        return (found = find(*item.children[child], stageTwips, wanted)).has_value();
    };
    const auto holdsPoint = [&](const Rect& reach) { return reach.contains(stageTwips); };
    if (item.tree == nullptr) {
        for (std::size_t child = item.children.size(); child > 0 && !found; --child) {
            isHit(child - 1);
        }
        return found;
    }
    if (wanted == Wanted::AnyLeaf) {
        return item.tree->hasAny(holdsPoint, isHit) ? found : std::nullopt;
    }
    std::vector<std::uint32_t> near = item.tree->all(holdsPoint);
    std::ranges::sort(near, std::greater());
    return std::ranges::any_of(near, isHit) ? found : std::nullopt;
}

} // namespace hitscope::flash
