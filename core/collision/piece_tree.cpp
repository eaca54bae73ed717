#include "core/collision/piece_tree.h"

#include "core/scene/solid.h"

#include <numeric>

namespace hitscope {
namespace {

PixelRect unitedBox(const PixelRect& p, const PixelRect& q)
{
    std::optional<PixelRect> box = p.isEmpty() ? q : p;
    unite(box, q.isEmpty() ? *box : q);
    return *box;
}

/// Deals a figure's parts to the leaves of its tree, so that each branch holds parts that lie together.
class LeafOrder {
public:
    explicit LeafOrder(const Figure& figure) : m_parts(figure.parts.size())
    {
        // A few parts are searched as quickly in drawing order.
        constexpr std::size_t fewParts = 64;
        std::iota(m_parts.begin(), m_parts.end(), 0);
        if (m_parts.size() <= fewParts) {
            return;
        }
        std::vector<PartCentre> centres;
        for (const Part& part : figure.parts) {
            const Point centre = part.toStage.map(boundsOf(part.content).value_or(Rect{}).centre());
            centres.push_back({std::isfinite(centre.x + centre.y) ? centre : Point{}, centres.size()});
        }
        deal(1, centres);
    }

    /// Positions in the figure, leaf by leaf.
    [[nodiscard]] const std::vector<std::size_t>& parts() const { return m_parts; }

private:
    struct PartCentre {
        Point at;
        std::size_t part;
    };

    [[nodiscard]] std::size_t leavesUnder(std::size_t node) const
    {
        const std::size_t firstLeaf = m_parts.size();
        std::size_t leaves = 0;
        for (std::size_t from = node, to = node + 1; from < 2 * firstLeaf; from *= 2, to *= 2) {
            leaves += std::clamp(to, firstLeaf, 2 * firstLeaf) - std::max(from, firstLeaf);
        }
        return leaves;
    }

    void deal(std::size_t node, std::span<PartCentre> centres)
    {
        if (node >= m_parts.size()) {
            m_parts[node - m_parts.size()] = centres.front().part;
            return;
        }
        Point least = centres.front().at;
        Point most = least;
        for (const PartCentre& centre : centres) {
            least = {std::min(least.x, centre.at.x), std::min(least.y, centre.at.y)};
            most = {std::max(most.x, centre.at.x), std::max(most.y, centre.at.y)};
        }
        const auto axis = most.x - least.x > most.y - least.y ? &Point::x : &Point::y;
        const std::size_t first = leavesUnder(2 * node);
        std::nth_element(centres.begin(), centres.begin() + static_cast<std::ptrdiff_t>(first), centres.end(),
                         [axis](const PartCentre& p, const PartCentre& q) { return p.at.*axis < q.at.*axis; });
        deal(2 * node, centres.first(first));
        deal(2 * node + 1, centres.subspan(first));
    }

    std::vector<std::size_t> m_parts;
};

/// Descends two trees together.
class PiecePairSearch {
public:
    PiecePairSearch(const PlacedPieces& a, const PlacedPieces& b, bool findsAll)
        : m_a(a), m_b(b), m_search{.isHit = isHit, .context = this, .findsAll = findsAll}
    {
    }

    PieceOverlap run()
    {
        const bool isOver = !m_a.pieces.empty() && !m_b.pieces.empty() && descend(1, 1);
        return {isOver || !m_search.found.isEmpty(), m_search.found, m_search.cells};
    }

private:
    static bool isHit(const void* context, int column, int row)
    {
        const auto& self = *static_cast<const PiecePairSearch*>(context);
        return self.m_a.isSolid(*self.m_pieceA, column, row) && self.m_b.isSolid(*self.m_pieceB, column, row);
    }

    /// Returns whether the search is over.
    [[gnu::flatten]] bool descend(std::size_t nodeA, std::size_t nodeB)
    {
        const PixelRect window = m_a.boxOf(nodeA).intersected(m_b.boxOf(nodeB));
        // The window is empty, or nothing in it could add to the box of the hits.
        if (window.intersected(m_search.found) == window) {
            return false;
        }
        if (!m_a.isPiece(nodeA) && (m_b.isPiece(nodeB) || m_a.boxOf(nodeA).area() >= m_b.boxOf(nodeB).area())) {
            return descend(2 * nodeA, nodeB) || descend(2 * nodeA + 1, nodeB);
        }
        if (!m_b.isPiece(nodeB)) {
            return descend(nodeA, 2 * nodeB) || descend(nodeA, 2 * nodeB + 1);
        }
        return searchPair(m_a.pieceAt(nodeA), m_b.pieceAt(nodeB), window);
    }

    [[gnu::noinline, gnu::flatten]] bool searchPair(const PlacedPiece& a, const PlacedPiece& b, const PixelRect& window)
    {
        if (a.art.isMoved && b.art.isMoved) {
            if (!movedBitmapsOverlap(a.art.bitmap->bits, a.art.box, b.art.bitmap->bits, b.art.box)) {
                return false;
            }
            if (!m_search.findsAll && a.clipCount == 0 && b.clipCount == 0) {
                return true;
            }
        }
        m_pieceA = &a;
        m_pieceB = &b;
        searchWindow(a.art.fieldUnder(window), b.art.fieldUnder(window), window, m_search);
        return !m_search.findsAll && !m_search.found.isEmpty();
    }

    const PlacedPieces& m_a;
    const PlacedPieces& m_b;
    const PlacedPiece* m_pieceA = nullptr;
    const PlacedPiece* m_pieceB = nullptr;
    WindowSearch m_search;
};

} // namespace

bool PlacedPieces::isSolid(int column, int row, std::size_t node) const
{
    if (pieces.empty() || !boxOf(node).contains(column, row)) {
        return false;
    }
    return isPiece(node) ? isSolid(pieceAt(node), column, row)
                         : isSolid(column, row, 2 * node) || isSolid(column, row, 2 * node + 1);
}

bool PlacedPieces::isSolid(const PlacedPiece& piece, int column, int row) const
{
    return piece.art.isSolid(column, row) &&
           std::ranges::all_of(clipNumbers.subspan(piece.firstClip, piece.clipCount),
                               [&](std::uint32_t clip) { return clips[clip].placed().isSolid(column, row); });
}

PieceTree::PieceTree(const Figure& figure, int threshold)
    : m_branchBoxes(figure.parts.size() > 1 ? figure.parts.size() : 0)
{
    std::unordered_map<const Figure*, std::uint32_t> numberOfClip;
    m_pieces.reserve(figure.parts.size());
    m_sources.reserve(figure.parts.size());
    const LeafOrder order(figure);
    for (const std::size_t index : order.parts()) {
        const Part& part = figure.parts[index];
        PieceSource& source = m_sources.emplace_back(PieceSource{.toFigure = part.toStage});
        if (const auto* bitmap = std::get_if<Bitmap>(&part.content)) {
            source.bitmap = bitmap->texture->silhouette(figure.texelThreshold(threshold));
        } else {
            source.shape = std::get<Shape>(part.content);
            for (std::optional<Color>* paint : {&source.shape->fill, &source.shape->stroke}) {
                *paint = figure.takes(*paint, threshold) ? std::optional(Shape::defaultFill) : std::nullopt;
            }
        }
        m_pieces.push_back({.firstClip = static_cast<std::uint32_t>(m_clipNumbers.size()),
                            .clipCount = static_cast<std::uint32_t>(part.clips.size())});
        for (const auto& clip : part.clips) {
            if (numberOfClip.emplace(clip.get(), m_clips.size()).second) {
                m_clips.emplace_back(*clip, threshold);
            }
            m_clipNumbers.push_back(numberOfClip.at(clip.get()));
        }
    }
}

[[gnu::flatten]] void PieceTree::place(const Matrix& map)
{
    for (PieceTree& clip : m_clips) {
        clip.place(map);
    }
    const PlacedPieces tree = placed();
    for (std::size_t i = 0; i < m_pieces.size(); ++i) {
        PlacedPiece& piece = m_pieces[i];
        m_sources[i].place(piece.art, map);
        piece.box = piece.art.box;
        for (const std::uint32_t clip : tree.clipNumbers.subspan(piece.firstClip, piece.clipCount)) {
            piece.box = piece.box.intersected(m_clips[clip].placed().box());
        }
    }
    for (std::size_t node = m_branchBoxes.size(); node-- > 1;) {
        m_branchBoxes[node] = unitedBox(tree.boxOf(2 * node), tree.boxOf(2 * node + 1));
    }
}

void PieceTree::PieceSource::place(PlacedArt& art, const Matrix& map)
{
    const Matrix toStage = map * toFigure;
    if (bitmap) {
        art.place(*bitmap, toStage);
        return;
    }
    art.box = {};
    if (!art.lattice.reset(toStage)) {
        return;
    }
    if (const double wanted = localCurveTolerance(toStage); wanted != tolerance) {
        tolerance = wanted;
        prepared = PreparedShape::of(*shape, tolerance);
    }
    art.shape = prepared.get();
    if (prepared && !prepared->cover().bits.box().isEmpty()) {
        art.box = art.lattice.pixelsOf(prepared->box());
    }
}

PieceOverlap searchPieces(const PlacedPieces& a, const PlacedPieces& b, bool findsAll)
{
    return PiecePairSearch(a, b, findsAll).run();
}

} // namespace hitscope
