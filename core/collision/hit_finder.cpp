#include "core/collision/hit_finder.h"

#include <stdexcept>

namespace hitscope {
namespace {

/// How many pairs ahead of their turn memory is asked for.
constexpr std::size_t lookAhead = 8;

/// Unless it is inlined first, g++ takes it for a function without effect and drops the call.
[[gnu::always_inline]] inline void prefetch(const Body& body)
{
    const auto* bytes = reinterpret_cast<const char*>(&body);
    __builtin_prefetch(bytes);
    __builtin_prefetch(bytes + sizeof body / 2);
    __builtin_prefetch(bytes + sizeof body - 1);
}

} // namespace

const IndexPairs& HitFinder::hits(std::span<const Body> bodies)
{
    m_boxes.resize(bodies.size());
    std::ranges::transform(bodies, m_boxes.begin(), centresBox);
    return search(bodies);
}

const IndexPairs& HitFinder::hits(std::span<Body> bodies, std::span<const Matrix> maps)
{
    if (maps.size() != bodies.size()) {
        throw std::invalid_argument("each body needs one transform");
    }
    m_boxes.resize(bodies.size());
    forEachOn(m_threads, bodies.size(), 512, [&](std::size_t i) {
        bodies[i].place(maps[i]);
        m_boxes[i] = centresBox(bodies[i]);
    });
    return search(bodies);
}

const IndexPairs& HitFinder::search(std::span<const Body> bodies)
{
    m_sweep.find(m_boxes, m_pairs);
    m_isHit.resize(m_pairs.size());
    forEachOn(m_threads, m_pairs.size(), 256, [&](std::size_t i) {
        if (i + lookAhead < m_pairs.size()) {
            prefetch(bodies[m_pairs[i + lookAhead].first]);
            prefetch(bodies[m_pairs[i + lookAhead].second]);
        }
        m_isHit[i] = overlaps(bodies[m_pairs[i].first], bodies[m_pairs[i].second]) ? 1 : 0;
    });
    std::size_t kept = 0;
    for (std::size_t i = 0; i < m_pairs.size(); ++i) {
        m_pairs[kept] = m_pairs[i];
        kept += m_isHit[i];
    }
    m_pairs.resize(kept);
    sortPairs(m_pairs, bodies.size());
    return m_pairs;
}

std::optional<Rect> centresBox(const Body& body)
{
    return body.box().isEmpty() ? std::nullopt : std::optional(body.box().toRect().grown(-0.5));
}

} // namespace hitscope
