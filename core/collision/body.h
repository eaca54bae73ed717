#pragma once

#include "core/raster/disc_bounds.h"
#include "core/raster/pixel_lattice.h"
#include "core/raster/window_search.h"
#include "core/scene/figure.h"
#include "core/support/boxed.h"

namespace hitscope {

class PieceTree;
class PreparedShape;
struct PieceOverlap;

/// An object, prepared for fast pixel tests and placed on the stage. It is what a game keeps for each sprite.
///
/// Its solid pixels are exactly those of solidPixels. Bodies of the same art share what was prepared, and any number
/// of threads may test bodies that none of them is placing.
class Body {
public:
    /// As the figure stands. Art is solid from alpha `threshold` up.
    Body(const Figure& figure, int threshold);
    /// One bitmap, with its corner at the origin.
    explicit Body(const Bitmap& bitmap, int threshold = Scene::defaultSolidAlpha);
    Body(const Body& other);
    Body(Body&& other) noexcept;
    Body& operator=(const Body& other);
    Body& operator=(Body&& other) noexcept;
    ~Body();

    /// Puts the figure, mapped by `map`, on the stage. This allocates nothing, unless a vector shape's scale crosses a
    /// power of two, at which the shape is flattened again.
    void place(const Matrix& map);

    /// Holds every solid pixel; empty if there can be none.
    [[nodiscard]] const PixelRect& box() const { return m_box; }
    [[nodiscard]] bool isSolid(int column, int row) const;

private:
    friend bool overlaps(const Body& a, const Body& b);
    friend std::optional<PixelRect> overlapBox(const Body& a, const Body& b, std::int64_t* cells);

    /// Which test a body can take, as it is placed.
    enum class Path : std::uint8_t {
        /// That of any figure.
        Pieces,
        /// A sprite that is rotated or scaled: its discs first.
        Discs,
        /// A sprite that is only moved: its packed bits against another such, and else as above.
        Bits
    };

    void placeSprite(const Matrix& toStage);
    void placeAnyFigure(const Matrix& map);
    void turnSprite(const Matrix& toStage);
    [[nodiscard]] bool overlapsSprite(const Body& other) const;
    [[nodiscard]] PieceOverlap searchAgainst(const Body& other, bool findsAll) const;

    PixelRect m_box;
    Path m_path = Path::Pieces;
    /// Whether it is a sprite whose corner lies at the figure's origin.
    bool m_isPlainSprite = false;
    /// A sprite is one bitmap with packed bits and no mask. It is held here whole, so that a crowd lies in one array,
    /// and placing it only finds its box. Any other figure is in m_pieces.
    std::shared_ptr<const Silhouette> m_sprite;
    std::shared_ptr<const DiscBounds> m_discs;
    Boxed<Matrix> m_spriteToFigure;
    DiscPose m_spritePose;
    std::unique_ptr<PieceTree> m_pieces;
};

/// Is any stage pixel solid in both? It allocates nothing, and costs by the length of outline that is near contact.
bool overlaps(const Body& a, const Body& b);

/// The box of the pixels that are solid in both, if there are any. `cells` is raised by the cells that were looked up.
std::optional<PixelRect> overlapBox(const Body& a, const Body& b, std::int64_t* cells = nullptr);

} // namespace hitscope
