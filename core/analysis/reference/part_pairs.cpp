#include "core/analysis/reference/part_pairs.h"

#include "core/geometry/circle.h"
#include "core/support/memo.h"

#include <limits>
#include <unordered_map>
#include <unordered_set>

namespace hitscope {
namespace {

/// Comparing this many pairs of hulls takes about a tenth of a second.
constexpr std::int64_t mostHullPairs = 100'000;

double distanceBetween(const Rect& p, const Rect& q)
{
    return length(
        {std::max({p.left - q.right, q.left - p.right, 0.0}), std::max({p.top - q.bottom, q.top - p.bottom, 0.0})});
}

/// How far all of `second` lies past all of `first` in a direction.
double leadAlong(Point direction, std::span<const Point> first, std::span<const Point> second)
{
    double endOfFirst = std::numeric_limits<double>::lowest();
    for (const Point point : first) {
        endOfFirst = std::max(endOfFirst, dot(point, direction));
    }
    double startOfSecond = std::numeric_limits<double>::max();
    for (const Point point : second) {
        startOfSecond = std::min(startOfSecond, dot(point, direction));
    }
    return direction == Point{} ? 0 : (startOfSecond - endOfFirst) / length(direction);
}

/// Whether two convex polygons are shown to lie at least `distance` apart, which must be above 0. `towards` leads
/// roughly from the first to the second.
bool areHullsApart(std::span<const Point> first, std::span<const Point> second, Point towards, double distance)
{
    const auto anEdgeParts = [&](std::span<const Point> hull) {
        for (std::size_t i = 0; i < hull.size(); ++i) {
            const Point along = hull[(i + 1) % hull.size()] - hull[i];
            const Point normal{along.y, -along.x};
            if (leadAlong(dot(normal, towards) < 0 ? -normal : normal, first, second) >= distance) {
                return true;
            }
        }
        return false;
    };
    return leadAlong(towards, first, second) >= distance || anEdgeParts(first) || anEdgeParts(second);
}

bool isEitherClipped(const Part& first, const Part& second)
{
    return !first.clips.empty() || !second.clips.empty();
}

/// Empty if nothing in it is solid.
std::vector<Point> localHullOf(const Content& content, const SolidArt& art)
{
    std::vector<Point> corners;
    if (const auto* bitmap = std::get_if<Bitmap>(&content)) {
        const auto outlines = bitmap->texture->outlines(art.texels);
        for (const Polylines& rings : *outlines) {
            corners.insert(corners.end(), rings.front().points.begin(), rings.front().points.end());
        }
        return convexHull(std::move(corners));
    }
    const auto isSolid = [&](const std::optional<Color>& paint) { return paint && art.paints[alphaOf(*paint)]; };
    const auto& shape = std::get<Shape>(content);
    if (const auto box = shape.bounds(); box && (isSolid(shape.fill) || isSolid(shape.stroke))) {
        std::ranges::copy(box->corners(), std::back_inserter(corners));
    }
    return corners;
}

} // namespace

PartPairs::Side::Side(const SolidArt& of) : art(of)
{
    std::unordered_map<const Texture*, std::vector<Point>> hullsOfTextures;
    std::unordered_map<const Figure*, std::optional<Rect>> boxesOfClips;
    for (const Part& part : art.figure.parts) {
        const auto* bitmap = std::get_if<Bitmap>(&part.content);
        const auto [known, isNew] = hullsOfTextures.try_emplace(bitmap != nullptr ? bitmap->texture.get() : nullptr);
        if (isNew || bitmap == nullptr) {
            known->second = localHullOf(part.content, art);
        }
        std::vector<Point> hull = known->second;
        std::optional<Rect> box;
        for (Point& corner : hull) {
            corner = part.toStage.map(corner);
            unite(box, corner);
        }
        for (const auto& clip : part.clips) {
            const auto [ofClip, isNewClip] = boxesOfClips.try_emplace(clip.get());
            ofClip->second = isNewClip ? clip->box() : ofClip->second;
            box = intersection(box, ofClip->second);
        }
        if (box && part.toStage.inverse()) {
            parts.push_back(&part);
            hulls.push_back(std::move(hull));
            boxes.push_back(*box);
        }
    }
    tree = BoxTree(boxes);
}

PartPairs::PartPairs(const SolidArt& a, const SolidArt& b) : m_a(a), m_b(b) {}

std::array<SolidArt, 2> PartPairs::partsThatMayMeet() const
{
    return {partsNear(m_a, m_b), partsNear(m_b, m_a)};
}

SolidArt PartPairs::partsNear(const Side& own, const Side& other)
{
    SolidArt near{{}, own.art.texels, own.art.paints};
    std::int64_t hullPairs = 0;
    for (std::size_t i = 0; i < own.parts.size(); ++i) {
        const Rect reach = own.boxes[i].grown(regionTolerance);
        const auto mayMeet = [&](std::size_t j) {
            return ++hullPairs > mostHullPairs / 10 ||
                   !areHullsApart(own.hulls[i], other.hulls[j], other.boxes[j].centre() - reach.centre(),
                                  regionTolerance);
        };
        if (other.tree.hasAny([&](const Rect& box) { return intersection(reach, box).has_value(); }, mayMeet)) {
            near.figure.parts.push_back(*own.parts[i]);
        }
    }
    return near;
}

/// Measures pairs of parts from the likeliest on, and passes over those whose boxes or hulls show that they are farther
/// apart than the nearest so far.
class PartPairs::NearestSearch {
public:
    NearestSearch(const Side& a, const Side& b)
        : m_a(a), m_b(b), m_regionInA(regionsOfParts(a.art)), m_regionInB(regionsOfParts(b.art))
    {
    }

    std::optional<Nearest> run()
    {
        const Rect allOfB = m_b.art.figure.box().value_or(Rect{});
        std::vector<std::pair<double, std::size_t>> partsOfA;
        for (std::size_t i = 0; i < m_a.parts.size(); ++i) {
            partsOfA.emplace_back(distanceBetween(m_a.boxes[i], allOfB), i);
        }
        std::ranges::sort(partsOfA);
        for (const auto& [least, i] : partsOfA) {
            if (least >= m_gap) {
                break;
            }
            for (const auto& [apart, j] : partsOfBNear(m_a.boxes[i])) {
                if (apart < m_gap && isNewPose(*m_a.parts[i], *m_b.parts[j])) {
                    measure(i, j);
                }
                if (++m_boxPairs > mostBoxPairs || m_hullPairs > mostHullPairs || m_corners > mostCorners ||
                    m_clippedPairs > mostClippedPairs) {
                    return std::nullopt;
                }
            }
        }
        return m_line ? std::optional(Nearest{*m_line, m_corners}) : std::nullopt;
    }

private:
    static constexpr std::int64_t mostBoxPairs = 10 * mostHullPairs;
    static constexpr std::int64_t mostCorners = 500'000;
    /// Each is cut to its masks, whatever is left of it.
    static constexpr std::int64_t mostClippedPairs = 200;

    /// With the distances of their boxes, nearest first.
    [[nodiscard]] std::vector<std::pair<double, std::size_t>> partsOfBNear(const Rect& own) const
    {
        std::vector<std::pair<double, std::size_t>> near;
        for (const std::size_t j : m_b.tree.all([&](const Rect& box) { return distanceBetween(own, box) < m_gap; })) {
            near.emplace_back(distanceBetween(own, m_b.boxes[j]), j);
        }
        std::ranges::sort(near);
        return near;
    }

    /// In a regular layout, thousands of pairs are the same two images, lying to each other in the same way.
    bool isNewPose(const Part& first, const Part& second)
    {
        const auto hashOf = [](const Part& part) {
            const auto* bitmap = std::get_if<Bitmap>(&part.content);
            const Matrix& map = part.toStage;
            return hashAll(bitmap != nullptr ? bitmap->texture->serial() : std::get<Shape>(part.content).hash(), map.a,
                           map.b, map.c, map.d);
        };
        const Point offset = second.toStage.origin() - first.toStage.origin();
        return isEitherClipped(first, second) ||
               m_poses.insert(hashAll(hashOf(first), hashOf(second), offset.x, offset.y)).second;
    }

    void measure(std::size_t i, std::size_t j)
    {
        ++m_hullPairs;
        if (areHullsApart(m_a.hulls[i], m_b.hulls[j], m_b.boxes[j].centre() - m_a.boxes[i].centre(), m_gap)) {
            return;
        }
        const Region first = m_regionInA(*m_a.parts[i]);
        const Region second = m_regionInB(*m_b.parts[j]);
        m_clippedPairs += isEitherClipped(*m_a.parts[i], *m_b.parts[j]) ? 1 : 0;
        m_corners += first.cornerCount() + second.cornerCount();
        if (first.isEmpty() || second.isEmpty()) {
            return;
        }
        if (const Edge line = first.nearestTo(second); length(line.to - line.from) < m_gap) {
            m_line = line;
            m_gap = length(line.to - line.from);
        }
    }

    const Side& m_a;
    const Side& m_b;
    std::function<Region(const Part&)> m_regionInA;
    std::function<Region(const Part&)> m_regionInB;
    std::optional<Edge> m_line;
    double m_gap = std::numeric_limits<double>::infinity();
    std::unordered_set<std::uint64_t> m_poses;
    std::int64_t m_boxPairs = 0;
    std::int64_t m_hullPairs = 0;
    std::int64_t m_clippedPairs = 0;
    std::int64_t m_corners = 0;
};

std::optional<PartPairs::Nearest> PartPairs::nearest() const
{
    return NearestSearch(m_a, m_b).run();
}

} // namespace hitscope
