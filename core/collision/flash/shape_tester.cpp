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

std::optional<NodeId> ShapeTester::leafAt(Point stage) const
{
    return m_root != nullptr ? find(*m_root, toTwips(stage)) : std::nullopt;
}

bool ShapeTester::Leaf::hits(Point stageTwips) const
{
    const Point point = toLocal.map(stageTwips);
    if (fill && isFilled(windingAt(*fill, point), rule)) {
        return true;
    }
    return stroke && std::ranges::any_of(stroke->near(point.y), [&](const Edge& edge) {
               return length(point - nearestOnSegment(point, edge.from, edge.to)) <= strokeRadius;
           });
}

const ShapeTester::Item* ShapeTester::prepare(const Scene& scene, NodeId id)
{
    if (const auto known = m_items.find(id); known != m_items.end()) {
        return known->second.get();
    }
    Item& item = *(m_items[id] = std::make_unique<Item>());
    item.node = id;
    if (!scene.node(id).isGroup()) {
        prepareLeaf(item, scene.node(id).content, concatenatedMatrix(scene, id));
    }
    for (const NodeId child : scene.children(id)) {
        if (!scene.isMask(child)) {
            item.children.push_back(prepare(scene, child));
            unite(item.reach, item.children.back()->reach);
        }
    }
    if (const auto mask = scene.maskOf(id)) {
        item.mask = prepare(scene, *mask);
    }
    return &item;
}

void ShapeTester::prepareLeaf(Item& item, const Content& content, const TwipMatrix& toStage)
{
    const auto toLocal = toStage.inverse();
    const auto* bitmap = std::get_if<Bitmap>(&content);
    const Shape shape =
        bitmap != nullptr ? Shape{Geometry::rect(bitmap->texture->box().bottomRight())} : std::get<Shape>(content);
    const Path outline = outlineInTwips(shape.geometry);
    const auto box = outline.bounds();
    if (!toLocal || !box) {
        return;
    }
    const Polylines lines = flatten(outline, curveToleranceInTwips);
    Leaf leaf{.toLocal = *toLocal, .rule = shape.fillRule};
    if (shape.fill) {
        leaf.fill.emplace(lines, true, 0);
    }
    if (shape.stroke) {
        leaf.strokeRadius = strokeWidthInTwips(shape, *toLocal) / 2;
        leaf.stroke.emplace(lines, shape.fill.has_value(), leaf.strokeRadius);
    }
    item.leaf = std::move(leaf);
    // The margins cover the rounding of a point on its way into local space.
    const Rect reach = toStage.mapBox(box->grown(item.leaf->strokeRadius + 2));
    item.reach = reach.grown(2 + 1e-5 * (length(reach.centre()) + reach.width() + reach.height()));
}

std::optional<NodeId> ShapeTester::find(const Item& item, Point stageTwips)
{
    if (!item.reach || !item.reach->contains(stageTwips) || (item.mask != nullptr && !find(*item.mask, stageTwips))) {
        return std::nullopt;
    }
    if (item.leaf) {
        return item.leaf->hits(stageTwips) ? std::optional(item.node) : std::nullopt;
    }
    for (auto child = item.children.rbegin(); child != item.children.rend(); ++child) {
        if (const auto found = find(**child, stageTwips)) {
            return found;
        }
    }
    return std::nullopt;
}

} // namespace hitscope::flash
