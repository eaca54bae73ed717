#include "core/geometry/matrix.h"

#include <numbers>

namespace hitscope {

Matrix Matrix::rotation(double degrees)
{
    const double turn = std::fmod(degrees, 360.0);
    double cosine = std::cos(turn * std::numbers::pi / 180);
    double sine = std::sin(turn * std::numbers::pi / 180);
    if (std::fmod(turn, 90.0) == 0) {
        cosine = std::round(cosine) + 0.0; // Adding zero turns -0 into 0.
        sine = std::round(sine) + 0.0;
    }
    return {cosine, sine, 0.0 - sine, cosine, 0, 0};
}

Rect Matrix::mapBox(const Rect& box) const
{
    std::optional<Rect> mapped;
    for (const Point corner : box.corners()) {
        unite(mapped, map(corner));
    }
    return *mapped;
}

std::optional<Matrix> Matrix::inverse() const
{
    // A determinant that is only the rounding error of its two products belongs to a flat map.
    const double det = determinant();
    if (!std::isnormal(det) || std::abs(det) < 1e-14 * std::abs(a * d)) {
        return std::nullopt;
    }
    return Matrix{d / det, -b / det, -c / det, a / det, (c * ty - d * tx) / det, (b * tx - a * ty) / det};
}

double Matrix::largestScale() const
{
    return (length({a + d, b - c}) + length({a - d, b + c})) / 2;
}

Matrix Matrix::about(Point centre) const
{
    return translation(centre) * *this * translation(-centre);
}

double degreesOf(Point vector)
{
    return std::atan2(vector.y, vector.x) * 180 / std::numbers::pi;
}

} // namespace hitscope
