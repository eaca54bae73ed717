#include "core/collision/body.h"

#include "core/collision/prepared_shape.h"
#include "core/scene/solid.h"

namespace hitscope {
namespace {

PixelRect unitedBox(const PixelRect& p, const PixelRect& q)
{
    std::optional<PixelRect> box = p.isEmpty() ? q : p;
    unite(box, q.isEmpty() ? *box : q);
    return *box;
}

} // namespace

Body::Body(const Figure& figure, int threshold)
{
    std::unordered_map<const Figure*, std::size_t> clipNumbers;
    m_pieces.reserve(figure.parts.size());
    for (const Part& part : figure.parts) {
        Piece piece{.toFigure = part.toStage};
        if (const auto* bitmap = std::get_if<Bitmap>(&part.content)) {
            piece.bitmap = bitmap->texture->silhouette(figure.texelThreshold(threshold));
        } else {
            piece.shape = std::get<Shape>(part.content);
            for (std::optional<Color>* paint : {&piece.shape->fill, &piece.shape->stroke}) {
                *paint = figure.takes(*paint, threshold) ? std::optional(Shape::defaultFill) : std::nullopt;
            }
        }
        for (const auto& clip : part.clips) {
            if (clipNumbers.emplace(clip.get(), m_clips.size()).second) {
                m_clips.emplace_back(*clip, threshold);
            }
            piece.clips.push_back(clipNumbers.at(clip.get()));
        }
        m_pieces.push_back(std::move(piece));
    }
    m_branchBoxes.resize(m_pieces.size() > 1 ? m_pieces.size() : 0);
    m_isPlainBitmap = m_pieces.size() == 1 && m_pieces[0].bitmap && m_clips.empty() && m_pieces[0].toFigure == Matrix{};
    place({});
}

Body::Body(const Bitmap& bitmap, int threshold) : Body(Figure{{{.content = bitmap}}, {}}, threshold) {}

void Body::place(const Matrix& map)
{
    if (m_isPlainBitmap) {
        placeBitmap(m_pieces.front(), map);
        m_box = m_pieces.front().box;
    } else {
        placePieces(map);
    }
}

void Body::placePieces(const Matrix& map)
{
    for (Body& clip : m_clips) {
        clip.place(map);
    }
    for (Piece& piece : m_pieces) {
        piece.bitmap ? placeBitmap(piece, map * piece.toFigure) : placeShape(piece, map * piece.toFigure);
        for (const std::size_t clip : piece.clips) {
            piece.box = piece.box.intersected(m_clips[clip].box());
        }
    }
    for (std::size_t node = m_branchBoxes.size(); node-- > 1;) {
        m_branchBoxes[node] = unitedBox(boxOf(2 * node), boxOf(2 * node + 1));
    }
    m_box = m_pieces.empty() ? PixelRect{} : boxOf(1);
}

[[gnu::flatten]] void Body::placeBitmap(Piece& piece, const Matrix& toStage)
{
    const PackedMask& bits = piece.bitmap->bits;
    const PixelRect& solid = bits.box();
    piece.isMoved = toStage.isTranslation() && bits.isPacked();
    if (!piece.lattice.reset(toStage) || solid.isEmpty()) {
        piece.box = {};
    } else if (piece.isMoved) {
        const Point first = piece.lattice.fromLocal({});
        const int x = piece.cornerX = piece.lattice.columnFrom(first.x);
        const int y = piece.cornerY = piece.lattice.rowFrom(first.y);
        piece.box = {x + solid.left, y + solid.top, x + solid.right, y + solid.bottom};
    } else {
        piece.box = piece.lattice.pixelsOf(solid.toRect());
    }
}

void Body::placeShape(Piece& piece, const Matrix& toStage)
{
    if (!piece.lattice.reset(toStage)) {
        piece.box = {};
        return;
    }
    if (const double tolerance = localCurveTolerance(toStage); tolerance != piece.tolerance) {
        piece.tolerance = tolerance;
        piece.prepared = PreparedShape::of(*piece.shape, tolerance);
    }
    const bool covers = piece.prepared && !piece.prepared->cover().bits.box().isEmpty();
    piece.box = covers ? piece.lattice.pixelsOf(piece.prepared->box()) : PixelRect{};
}

FieldView Body::Piece::fieldFrom(int column, int row) const
{
    Matrix toField = lattice.toLocalFrom(column, row);
    if (!bitmap) {
        return {&prepared->cover(), prepared->toCover() * toField};
    }
    toField.tx -= bitmap->bits.box().left;
    toField.ty -= bitmap->bits.box().top;
    return {bitmap.get(), toField};
}

bool Body::isSolid(int column, int row) const
{
    return !m_pieces.empty() && isSolidUnder(1, column, row);
}

bool Body::isSolidUnder(std::size_t node, int column, int row) const
{
    if (!boxOf(node).contains(column, row)) {
        return false;
    }
    return isPiece(node) ? isSolid(m_pieces[node - m_pieces.size()], column, row)
                         : isSolidUnder(2 * node, column, row) || isSolidUnder(2 * node + 1, column, row);
}

bool Body::isSolid(const Piece& piece, int column, int row) const
{
    const Point local = piece.lattice.sampleOf(column, row);
    return (piece.bitmap ? piece.bitmap->contains(local) : piece.prepared->contains(local)) &&
           (piece.clips.empty() ||
            std::ranges::all_of(piece.clips, [&](std::size_t clip) { return m_clips[clip].isSolid(column, row); }));
}

/// Descends two bodies' trees together, and searches each two pieces whose boxes overlap.
class BodyPairSearch {
public:
    BodyPairSearch(const Body& a, const Body& b, bool findsAll)
        : m_a(a), m_b(b), m_search{.isHit = isHit, .context = this, .findsAll = findsAll}
    {
    }

    bool run()
    {
        const PixelRect window = m_a.box().intersected(m_b.box());
        if (window.isEmpty()) {
            return false;
        }
        const bool areSingle = m_a.m_branchBoxes.empty() && m_b.m_branchBoxes.empty();
        return (areSingle ? searchPieces(m_a.m_pieces.front(), m_b.m_pieces.front(), window) : descend(1, 1)) ||
               !m_search.found.isEmpty();
    }
    [[nodiscard]] const WindowSearch& result() const { return m_search; }

private:
    static bool isHit(const void* context, int column, int row)
    {
        const auto& self = *static_cast<const BodyPairSearch*>(context);
        return self.m_a.isSolid(*self.m_pieceA, column, row) && self.m_b.isSolid(*self.m_pieceB, column, row);
    }

    /// Returns whether the search is over.
    bool descend(std::size_t nodeA, std::size_t nodeB)
    {
        const PixelRect window = m_a.boxOf(nodeA).intersected(m_b.boxOf(nodeB));
        if (window.isEmpty()) {
            return false;
        }
        if (!m_a.isPiece(nodeA) && (m_b.isPiece(nodeB) || m_a.boxOf(nodeA).area() >= m_b.boxOf(nodeB).area())) {
            return descend(2 * nodeA, nodeB) || descend(2 * nodeA + 1, nodeB);
        }
        if (!m_b.isPiece(nodeB)) {
            return descend(nodeA, 2 * nodeB) || descend(nodeA, 2 * nodeB + 1);
        }
        return searchPieces(m_a.m_pieces[nodeA - m_a.m_pieces.size()], m_b.m_pieces[nodeB - m_b.m_pieces.size()],
                            window);
    }

    [[gnu::flatten]] bool searchPieces(const Body::Piece& a, const Body::Piece& b, const PixelRect& window)
    {
        if (a.isMoved && b.isMoved) {
            if (!overlaps(a.bitmap->bits, b.bitmap->bits, b.cornerX - a.cornerX, b.cornerY - a.cornerY)) {
                return false;
            }
            if (!m_search.findsAll && a.clips.empty() && b.clips.empty()) {
                return true;
            }
        }
        m_pieceA = &a;
        m_pieceB = &b;
        searchWindow(a.fieldFrom(window.left, window.top), b.fieldFrom(window.left, window.top), window, m_search);
        return !m_search.findsAll && !m_search.found.isEmpty();
    }

    const Body& m_a;
    const Body& m_b;
    const Body::Piece* m_pieceA = nullptr;
    const Body::Piece* m_pieceB = nullptr;
    WindowSearch m_search;
};

bool overlaps(const Body& a, const Body& b)
{
    return BodyPairSearch(a, b, false).run();
}

std::optional<PixelRect> overlapBox(const Body& a, const Body& b, std::int64_t* cells)
{
    BodyPairSearch search(a, b, true);
    const bool hit = search.run();
    if (cells != nullptr) {
        *cells += search.result().cells;
    }
    return hit ? std::optional(search.result().found) : std::nullopt;
}

} // namespace hitscope
