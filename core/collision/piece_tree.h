#pragma once

#include "core/collision/placed_art.h"
#include "core/scene/figure.h"

#include <span>

namespace hitscope {

class PieceTree;

/// One part of a figure, as it is placed.
struct PlacedPiece {
    /// The art's, cut to those of its clips.
    PixelRect box{};
    PlacedArt art{};
    /// Where the numbers of its clips lie in PlacedPieces::clipNumbers.
    std::uint32_t firstClip = 0;
    std::uint32_t clipCount = 0;
};

/// A view of pieces that form a binary tree of boxes. Node n has the children 2n and 2n + 1, the root is 1, and the
/// leaves start at the count of pieces.
struct PlacedPieces {
    std::span<const PlacedPiece> pieces;
    std::span<const PixelRect> branchBoxes{};
    /// Positions in `clips`.
    std::span<const std::uint32_t> clipNumbers{};
    const PieceTree* clips = nullptr;

    [[nodiscard]] bool isPiece(std::size_t node) const { return node >= pieces.size(); }
    [[nodiscard]] const PlacedPiece& pieceAt(std::size_t node) const { return pieces[node - pieces.size()]; }
    [[nodiscard]] const PixelRect& boxOf(std::size_t node) const
    {
        return isPiece(node) ? pieceAt(node).box : branchBoxes[node];
    }
    [[nodiscard]] PixelRect box() const { return pieces.empty() ? PixelRect{} : boxOf(1); }

    [[nodiscard]] bool isSolid(int column, int row, std::size_t node = 1) const;
    [[nodiscard]] bool isSolid(const PlacedPiece& piece, int column, int row) const;
};

/// What a Body keeps of any figure that it does not hold as a sprite.
class PieceTree {
public:
    PieceTree(const Figure& figure, int threshold);

    void place(const Matrix& map);
    /// It is good until the tree is changed, copied or moved.
    [[nodiscard]] PlacedPieces placed() const { return {m_pieces, m_branchBoxes, m_clipNumbers, m_clips.data()}; }

private:
    struct PieceSource {
        Matrix toFigure{};
        std::shared_ptr<const Silhouette> bitmap{};
        std::shared_ptr<const PreparedShape> prepared{};
        /// A vector shape with only its solid paint, and the tolerance that it is prepared for.
        std::optional<Shape> shape{};
        double tolerance = 0;

        void place(PlacedArt& art, const Matrix& map);
    };

    /// Both in the order of the leaves.
    std::vector<PlacedPiece> m_pieces;
    std::vector<PieceSource> m_sources;
    std::vector<PixelRect> m_branchBoxes;
    std::vector<std::uint32_t> m_clipNumbers;
    std::vector<PieceTree> m_clips;
};

struct PieceOverlap {
    bool isHit = false;
    /// Of all hits, if all were asked for.
    PixelRect box{};
    /// The cells that were looked up.
    std::int64_t cells = 0;
};

/// Searches each two pieces whose boxes overlap, for any one pixel that is solid in both or for the box of all.
PieceOverlap searchPieces(const PlacedPieces& a, const PlacedPieces& b, bool findsAll);

} // namespace hitscope
