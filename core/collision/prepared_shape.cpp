#include "core/collision/prepared_shape.h"

#include "core/raster/scan_convert.h"
#include "core/scene/solid.h"

#include <deque>
#include <mutex>
#include <unordered_map>

namespace hitscope {
namespace {

class ShapeStore {
public:
    std::shared_ptr<const PreparedShape> get(const Shape& shape, double tolerance)
    {
        const Key key{shape, tolerance};
        std::unique_lock lock(m_mutex);
        if (auto known = m_shapes[key].lock()) {
            return known;
        }
        lock.unlock();
        auto made = std::make_shared<const PreparedShape>(shape, tolerance);
        lock.lock();
        m_shapes[key] = made;
        m_recent.push_back(made);
        if (m_recent.size() > mostKeptUnused) {
            m_recent.pop_front();
        }
        if (m_shapes.size() > m_sweepAt) {
            std::erase_if(m_shapes, [](const auto& entry) { return entry.second.expired(); });
            m_sweepAt = 2 * (m_shapes.size() + mostKeptUnused);
        }
        return made;
    }

private:
    using Key = std::pair<Shape, double>;
    struct Hash {
        std::size_t operator()(const Key& key) const
        {
            const Geometry& geometry = key.first.geometry;
            return std::hash<std::string>()(geometry.pathData()) ^
                   std::hash<double>()(geometry.size().x + 1021 * geometry.size().y + 8191 * key.first.strokeWidth +
                                       key.second);
        }
    };
    static constexpr std::size_t mostKeptUnused = 256;

    std::mutex m_mutex;
    std::unordered_map<Key, std::weak_ptr<const PreparedShape>, Hash> m_shapes;
    std::deque<std::shared_ptr<const PreparedShape>> m_recent;
    std::size_t m_sweepAt = 0;
};

} // namespace

std::shared_ptr<const PreparedShape> PreparedShape::of(const Shape& shape, double tolerance)
{
    static ShapeStore store;
    const auto box = shape.bounds();
    return (shape.fill || shape.stroke) && box && box->hasArea() ? store.get(shape, tolerance) : nullptr;
}

PreparedShape::PreparedShape(const Shape& shape, double tolerance)
    : m_box(shape.bounds().value_or(Rect{})), m_rule(shape.fillRule), m_strokeRadius(shape.strokeWidth / 2)
{
    const bool isEllipse = shape.geometry.kind() == Geometry::Kind::Ellipse;
    const Polylines outline = isEllipse && !shape.stroke ? Polylines() : flatten(shape.geometry.path(), tolerance);
    if (shape.fill && isEllipse) {
        m_ellipse = shape.geometry.bounds();
    } else if (shape.fill) {
        m_fill.emplace(outline, true, 0);
    }
    if (shape.stroke) {
        m_stroke.emplace(outline, false, m_strokeRadius);
    }
    drawCover(shape, tolerance);
}

void PreparedShape::drawCover(const Shape& shape, double tolerance)
{
    // About two stage pixels a texel, and for a filled rectangle one texel in all.
    constexpr double mostTexels = 512;
    const bool isBox = shape.geometry.kind() == Geometry::Kind::Rect && shape.fill;
    const double texel =
        std::max({2 * tolerance / pixelCurveTolerance, m_box.width() / mostTexels, m_box.height() / mostTexels});
    m_toCover =
        (isBox ? Matrix::scaling(1 / m_box.width(), 1 / m_box.height()) : Matrix::scaling(1 / texel, 1 / texel)) *
        Matrix::translation(-m_box.topLeft());
    const Rect extent = m_toCover.mapBox(m_box);
    AlphaPlane cover(isBox ? 1 : toPixel(extent.right) + 1, isBox ? 1 : toPixel(extent.bottom) + 1, isBox ? 1 : 0);
    const auto lattice = PixelLattice::of(m_toCover);
    if (!isBox && lattice) {
        // A texel holds art if its centre does, or if an edge comes within half its diagonal. With the
        // rough flattening, that is under a texel.
        const Polylines rough = flatten(shape.geometry.path(), 0.2 * texel);
        Polylines closed = rough;
        for (Polyline& line : closed) {
            line.closed = true;
        }
        BitMask touched(cover.area());
        if (shape.fill) {
            scanFill(touched, *lattice, closed, shape.fillRule);
            scanStroke(touched, *lattice, closed, 2 * texel);
        }
        if (shape.stroke) {
            scanStroke(touched, *lattice, rough, shape.strokeWidth + 2 * texel);
        }
        touched.forEachRun([&](int y, int from, int to) { std::fill_n(&cover.at(from, y), to - from, 1); });
    }
    m_cover.emplace(cover, 1);
    m_toCover = Matrix::translation(-m_cover->bits.box().toRect().topLeft()) * m_toCover;
}

bool PreparedShape::contains(Point local) const
{
    if (m_ellipse && m_ellipse->hasArea()) {
        const Point offset = local - m_ellipse->centre();
        const Point unit{2 * offset.x / m_ellipse->width(), 2 * offset.y / m_ellipse->height()};
        if (dot(unit, unit) < 1) {
            return true;
        }
    }
    if (m_fill && isFilled(m_fill->windingAround(local), m_rule)) {
        return true;
    }
    return m_stroke && std::ranges::any_of(m_stroke->near(local.y), [&](const Edge& edge) {
               const Point away = local - nearestOnSegment(local, edge.from, edge.to);
               return dot(away, away) < m_strokeRadius * m_strokeRadius;
           });
}

} // namespace hitscope
