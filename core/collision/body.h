#pragma once

#include "core/raster/pixel_lattice.h"
#include "core/raster/window_search.h"
#include "core/scene/figure.h"

namespace hitscope {

class PreparedShape;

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

    /// Puts the figure, mapped by `map`, on the stage. This allocates nothing, unless a vector shape's scale crosses a
    /// power of two, at which the shape is flattened again.
    void place(const Matrix& map);

    /// Holds every solid pixel; empty if there can be none.
    [[nodiscard]] const PixelRect& box() const { return m_box; }
    [[nodiscard]] bool isSolid(int column, int row) const;

private:
    friend class BodyPairSearch;
    friend class HitFinder;
    friend bool overlaps(const Body& a, const Body& b);

    /// One part of the figure. What a test of two bitmaps reads comes first, in as few cache lines as it fits.
    struct Piece {
        /// As it is placed. If the box is empty, the rest means nothing.
        PixelRect box{};
        PixelLattice lattice{};
        /// Whether it is a bitmap that is only moved. The members that follow then stand in for the lattice.
        bool isMoved = false;
        /// The stage pixel of its texel (0, 0).
        int cornerX = 0;
        int cornerY = 0;
        /// The stage pixel that holds its origin, and that pixel's sample in local space.
        int originX = 0;
        int originY = 0;
        Point originSample{};
        std::shared_ptr<const Silhouette> bitmap{};
        /// Positions in m_clips.
        std::vector<std::size_t> clips{};

        Matrix toFigure{};
        std::shared_ptr<const PreparedShape> prepared{};
        /// A vector shape with only its solid paint, and the tolerance that it is prepared for.
        std::optional<Shape> shape{};
        double tolerance = 0;

        /// Where a pixel's sample lies in local space.
        [[nodiscard]] Point sampleOf(int column, int row) const;
        [[nodiscard]] FieldView fieldFrom(int column, int row) const;
    };

    /// Starts to load what `place` and `overlaps` will read, so that they need not wait for memory.
    void prefetch() const;
    void placePieces(const Matrix& map);
    static PixelRect placeBitmap(Piece& piece, const Matrix& toStage);
    static PixelRect moveBitmap(Piece& piece, Point to);
    static PixelRect placeShape(Piece& piece, const Matrix& toStage);
    [[nodiscard]] bool isSolid(const Piece& piece, int column, int row) const;
    /// The pieces form a binary tree: node n has the children 2n and 2n + 1, and the leaves start at the piece count.
    [[nodiscard]] bool isPiece(std::size_t node) const { return node >= m_pieces.size(); }
    [[nodiscard]] const PixelRect& boxOf(std::size_t node) const
    {
        return isPiece(node) ? m_pieces[node - m_pieces.size()].box : m_branchBoxes[node];
    }
    [[nodiscard]] bool isSolidUnder(std::size_t node, int column, int row) const;

    PixelRect m_box;
    /// One bitmap, at the origin and without a mask: the usual sprite, which is placed with less work.
    bool m_isPlainBitmap = false;
    /// Set while such a bitmap is only moved.
    const PackedMask* m_movedBits = nullptr;
    std::vector<Piece> m_pieces;
    std::vector<PixelRect> m_branchBoxes;
    std::vector<Body> m_clips;
};

/// Is any stage pixel solid in both? It allocates nothing, and costs by the length of outline that is near contact.
bool overlaps(const Body& a, const Body& b);

/// The box of the pixels that are solid in both, if there are any. `cells` is raised by the cells that were looked up.
std::optional<PixelRect> overlapBox(const Body& a, const Body& b, std::int64_t* cells = nullptr);

} // namespace hitscope
