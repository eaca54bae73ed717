#include "core/raster/coverage.h"

namespace hitscope {

AlphaPlane coverageOf(const PixelRect& area, const Matrix& toPixels,
                      const std::function<void(BitMask&, const PixelLattice&)>& scan)
{
    constexpr int fine = 16;
    constexpr int pixelsPerBand = 1 << 16;
    AlphaPlane coverage(area.width(), area.height());
    const auto lattice =
        PixelLattice::of(Matrix::scaling(fine, fine) * Matrix::translation(-area.toRect().topLeft()) * toPixels);
    if (!lattice || area.isEmpty()) {
        return coverage;
    }
    const int bandHeight = std::max(1, pixelsPerBand / area.width());
    for (int top = 0; top < area.height(); top += bandHeight) {
        const int rows = std::min(bandHeight, area.height() - top);
        BitMask samples({0, top * fine, area.width() * fine, (top + rows) * fine});
        scan(samples, *lattice);
        // Each entry is a pixel's count minus that of its left neighbour, so a run costs the same at any length.
        Plane<int> changes(area.width() + 2, rows);
        samples.forEachRun([&](int y, int from, int to) {
            for (const auto& [x, sign] : {std::pair(from, 1), std::pair(to, -1)}) {
                changes.at(x / fine, y / fine - top) += sign * (fine - x % fine);
                changes.at(x / fine + 1, y / fine - top) += sign * (x % fine);
            }
        });
        for (int y = 0; y < rows; ++y) {
            for (int x = 0, count = 0; x < area.width(); ++x) {
                count += changes.at(x, y);
                coverage.at(x, top + y) = static_cast<std::uint8_t>(count > 128 ? count - 1 : count);
            }
        }
    }
    return coverage;
}

AlphaPlane hardCoverageOf(const PixelRect& area, const Matrix& toPixels,
                          const std::function<void(BitMask&, const PixelLattice&)>& scan)
{
    AlphaPlane coverage(area.width(), area.height());
    BitMask samples(area);
    if (const auto lattice = PixelLattice::of(toPixels)) {
        scan(samples, *lattice);
    }
    samples.forEachRun(
        [&](int y, int from, int to) { std::fill_n(&coverage.at(from - area.left, y - area.top), to - from, 255); });
    return coverage;
}

} // namespace hitscope
