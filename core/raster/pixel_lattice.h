#pragma once

#include "core/geometry/matrix.h"

namespace hitscope {

/// Where a pixel is sampled, from its top left corner: at its centre, plus a tiny offset right and a smaller one down.
/// That puts left and top edges in and right and bottom edges out under any flip or rotation, and keeps rounding noise,
/// which is far smaller, from deciding a tie. The offsets are in no simple ratio, so that no edge between round
/// coordinates passes through a sample.
inline constexpr Point pixelSample{0.5 + 0x1p-26, 0.5 + 0x1.6a09ep-32};

/// Relates an object's local space to the pixels' sample points.
///
/// Lattice space is stage space, shifted so that samples have whole coordinates and the object's origin is near
/// zero. Moving the object by whole pixels therefore changes no number in it.
class PixelLattice {
public:
    /// Nothing if `toStage` flattens the object, which then covers no pixel.
    static std::optional<PixelLattice> of(const Matrix& toStage)
    {
        PixelLattice lattice;
        return lattice.reset(toStage) ? std::optional(lattice) : std::nullopt;
    }

    /// As `of`, in place. After a failure the lattice means nothing.
    bool reset(const Matrix& toStage)
    {
        const Point origin{std::floor(toStage.tx), std::floor(toStage.ty)};
        const Point shift = toStage.origin() - origin - pixelSample;
        const Matrix fromLocal{toStage.a, toStage.b, toStage.c, toStage.d, shift.x, shift.y};
        const auto inverse = toStage.isTranslation() ? Matrix::translation(-shift) : fromLocal.inverse();
        if (!inverse) {
            return false;
        }
        m_origin = origin;
        m_fromLocal = fromLocal;
        m_toLocal = *inverse;
        return std::isfinite(inverse->tx + inverse->ty);
    }

    [[nodiscard]] Point fromLocal(Point local) const { return m_fromLocal.map(local); }
    [[nodiscard]] Point toLocal(Point lattice) const { return m_toLocal.map(lattice); }
    /// Maps a pixel's column and row, counted from the given pixel, to its sample in local space.
    [[nodiscard]] Matrix toLocalFrom(int column, int row) const
    {
        const Point first = sampleOf(column, row);
        return {m_toLocal.a, m_toLocal.b, m_toLocal.c, m_toLocal.d, first.x, first.y};
    }
    /// Where a pixel's sample lies in local space.
    [[nodiscard]] Point sampleOf(int column, int row) const { return toLocal({xOf(column), yOf(row)}); }
    /// The local step from one pixel to its right neighbour.
    [[nodiscard]] Point localStep() const { return {m_toLocal.a, m_toLocal.b}; }

    [[nodiscard]] double xOf(int column) const { return column - m_origin.x; }
    [[nodiscard]] double yOf(int row) const { return row - m_origin.y; }
    /// The first column or row whose samples lie at or past this lattice coordinate.
    [[nodiscard]] int columnFrom(double x) const { return toPixel(std::ceil(x) + m_origin.x); }
    [[nodiscard]] int rowFrom(double y) const { return toPixel(std::ceil(y) + m_origin.y); }

    /// At least the pixels whose samples fall in a local box.
    [[nodiscard]] PixelRect pixelsOf(const Rect& local) const
    {
        const Point half{local.width() / 2, local.height() / 2};
        if (const auto near = pixelsWithinReach(m_fromLocal, m_origin, local.topLeft() + half, half)) {
            return *near;
        }
        return PixelRect::covering(m_fromLocal.mapBox(local).moved(m_origin).grown(1));
    }
    /// The same without a lattice, which is far quicker to place. Nothing for a box a billion pixels from the origin.
    static std::optional<PixelRect> pixelsUnder(const Matrix& toStage, Point middle, Point halfSize)
    {
        return pixelsWithinReach(toStage, -pixelSample, middle, halfSize);
    }

private:
    static constexpr int wholeReach = (1 << 30) - 2;

    /// The next whole number above, give or take 2^-20, within wholeReach. The offset makes truncation round down.
    static int nextWhole(double value) { return static_cast<int>(value + wholeReach) - (wholeReach - 1); }

    /// `map` and then `shift` take local space to one in which samples have their pixels' numbers.
    static std::optional<PixelRect> pixelsWithinReach(const Matrix& map, Point shift, Point middle, Point half)
    {
        const Point centre = map.map(middle) + shift;
        const Point reach{std::abs(map.a) * half.x + std::abs(map.c) * half.y + 0x1p-10,
                          std::abs(map.b) * half.x + std::abs(map.d) * half.y + 0x1p-10};
        const Point from = centre - reach;
        const Point to = centre + reach;
        if (std::abs(centre.x) + std::abs(centre.y) + reach.x + reach.y < wholeReach) {
            return PixelRect{nextWhole(from.x), nextWhole(from.y), nextWhole(to.x), nextWhole(to.y)};
        }
        return std::nullopt;
    }

    Point m_origin;
    Matrix m_fromLocal;
    Matrix m_toLocal;
};

} // namespace hitscope
