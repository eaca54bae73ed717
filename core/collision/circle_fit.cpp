#include "core/collision/circle_fit.h"

#include "core/raster/circle_cover.h"
#include "core/scene/solid.h"
#include "core/scene/tree.h"

#include <list>
#include <mutex>

namespace hitscope {
namespace {

/// What is left of a matrix without its turn, flip, even scale and move. It is rounded, so that those leave it equal.
Matrix distortionOf(const Matrix& m)
{
    const double squared = m.a * m.a + m.b * m.b;
    const double shear = (m.a * m.c + m.b * m.d) / squared;
    return {1, 0, std::round(shear * 0x1p24) * 0x1p-24, static_cast<float>(std::abs(m.determinant()) / squared), 0, 0};
}

bool looksTheSame(const Figure& p, const Figure& q)
{
    const auto samePart = [](const Part& left, const Part& right) {
        return left.content == right.content && left.toStage == right.toStage &&
               std::ranges::equal(left.clips, right.clips,
                                  [](const auto& one, const auto& other) { return looksTheSame(*one, *other); });
    };
    return p.stencilAlpha == q.stencilAlpha && std::ranges::equal(p.parts, q.parts, samePart);
}

std::vector<Circle> fitFigure(const Figure& figure, int count, int threshold)
{
    const auto box = figure.box();
    if (!box || !box->hasArea()) {
        return {};
    }
    // Small art is sampled at a whole multiple, and large art texel for texel while that is affordable.
    const double side = std::max(box->width(), box->height());
    const double zoom = side <= 448 ? std::floor(448 / side) : std::min(1.0, 2048 / side);
    const Matrix toPixels = Matrix::scaling(zoom, zoom) * Matrix::translation(-box->topLeft());
    const PixelRect area = PixelRect::covering(toPixels.mapBox(*box));
    std::vector<Circle> circles = coverWithCircles(solidPixels(figure.mapped(toPixels), threshold, area), count);
    for (Circle& circle : circles) {
        // Art can reach a little past the last pixel whose centre it covers.
        circle = {box->topLeft() + circle.centre / zoom, (circle.radius + 0.5) / zoom};
    }
    return circles;
}

class RecentFits {
public:
    std::vector<Circle> fit(const Figure& figure, int count, int threshold)
    {
        constexpr std::size_t mostKept = 16;
        std::unique_lock lock(m_mutex);
        for (auto entry = m_entries.begin(); entry != m_entries.end(); ++entry) {
            if (entry->count == count && entry->threshold == threshold && looksTheSame(entry->figure, figure)) {
                m_entries.splice(m_entries.begin(), m_entries, entry);
                return entry->circles;
            }
        }
        lock.unlock();
        std::vector<Circle> circles = fitFigure(figure, count, threshold);
        lock.lock();
        m_entries.push_front({figure, count, threshold, circles});
        if (m_entries.size() > mostKept) {
            m_entries.pop_back();
        }
        return circles;
    }

private:
    struct Entry {
        Figure figure;
        int count;
        int threshold;
        std::vector<Circle> circles;
    };

    std::mutex m_mutex;
    std::list<Entry> m_entries;
};

} // namespace

std::vector<Circle> fitCircles(const Scene& scene, NodeId id, int count, int threshold)
{
    static RecentFits recent;
    const Matrix toStage = stageMatrix(scene, id);
    if (!toStage.inverse()) {
        return {};
    }
    const Matrix distortion = distortionOf(toStage);
    const Matrix similarity = toStage * distortion.inverse().value_or(Matrix{});
    std::vector<Circle> circles = recent.fit(localFigureOf(scene, id).mapped(distortion), count, threshold);
    for (Circle& circle : circles) {
        circle = {similarity.map(circle.centre), circle.radius * similarity.largestScale()};
    }
    return circles;
}

} // namespace hitscope
