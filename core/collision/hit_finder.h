#pragma once

#include "core/collision/body.h"
#include "core/collision/broad_phase.h"

namespace hitscope {

/// Finds all hits among many bodies, on every core or on threads of your own.
/// Keep one from frame to frame, so that its memory is reused.
class HitFinder {
public:
    /// Works on the library's threads, which start with the first crowd that is worth sharing.
    HitFinder() = default;
    /// Works on `threads`, and starts none. Pass onCallingThread to use no other thread at all.
    explicit HitFinder(const ParallelFor& threads) : m_threads(threads), m_sweep(threads) {}

    /// Every two bodies that overlap, in ascending order. The list is good until the next call.
    const IndexPairs& hits(std::span<const Body> bodies);
    /// The same, after placing each body by its map. Throws std::invalid_argument unless each has one.
    const IndexPairs& hits(std::span<Body> bodies, std::span<const Matrix> maps);

    /// How many pairs of boxes met in the last call.
    [[nodiscard]] std::size_t tested() const { return m_isHit.size(); }

private:
    const IndexPairs& search(std::span<const Body> bodies);

    ParallelFor m_threads = onAllCores;
    BoxSweep m_sweep;
    std::vector<std::optional<Rect>> m_boxes;
    std::vector<std::uint8_t> m_isHit;
    IndexPairs m_pairs;
};

/// The box of a body's pixel centres, so that two such boxes meet only if the bodies' boxes share a pixel.
std::optional<Rect> centresBox(const Body& body);

} // namespace hitscope
