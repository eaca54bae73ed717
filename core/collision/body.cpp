#include "core/collision/body.h"

#include "core/collision/prepared_shape.h"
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

/// Deals a figure's parts to the leaves of a body's tree, so that each branch holds parts that lie together.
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

} // namespace

Body::Body(const Figure& figure, int threshold)
{
    std::unordered_map<const Figure*, std::size_t> clipNumbers;
    m_pieces.reserve(figure.parts.size());
    const LeafOrder order(figure);
    for (const std::size_t index : order.parts()) {
        const Part& part = figure.parts[index];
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

[[gnu::flatten]] void Body::place(const Matrix& map)
{
    if (m_isPlainBitmap) {
        Piece& piece = m_pieces.front();
        m_box = piece.box = placeBitmap(piece, map);
        m_movedBits = piece.isMoved ? &piece.bitmap->bits : nullptr;
    } else {
        placePieces(map);
    }
}

void Body::prefetch() const
{
    constexpr std::size_t cacheLine = 64;
    const auto* piece = reinterpret_cast<const char*>(m_pieces.data());
    for (std::size_t offset = 0; offset < 4 * cacheLine && piece != nullptr; offset += cacheLine) {
        __builtin_prefetch(piece + offset);
    }
}

[[gnu::noinline]] void Body::placePieces(const Matrix& map)
{
    for (Body& clip : m_clips) {
        clip.place(map);
    }
    for (Piece& piece : m_pieces) {
        piece.box = piece.bitmap ? placeBitmap(piece, map * piece.toFigure) : placeShape(piece, map * piece.toFigure);
        for (const std::size_t clip : piece.clips) {
            piece.box = piece.box.intersected(m_clips[clip].box());
        }
    }
    for (std::size_t node = m_branchBoxes.size(); node-- > 1;) {
        m_branchBoxes[node] = unitedBox(boxOf(2 * node), boxOf(2 * node + 1));
    }
    m_box = m_pieces.empty() ? PixelRect{} : boxOf(1);
}

PixelRect Body::placeBitmap(Piece& piece, const Matrix& toStage)
{
    // Within this reach, no sum of pixel positions overflows.
    constexpr double movedReach = 1 << 29;
    const PackedMask& bits = piece.bitmap->bits;
    piece.isMoved = toStage.isTranslation() && std::abs(toStage.tx) + std::abs(toStage.ty) < movedReach &&
                    bits.isPacked() && !bits.box().isEmpty();
    if (piece.isMoved) {
        return moveBitmap(piece, toStage.origin());
    }
    return piece.lattice.reset(toStage) && !bits.box().isEmpty() ? piece.lattice.pixelsOf(bits.box().toRect())
                                                                 : PixelRect{};
}

/// It gives the numbers that a lattice would, with a fraction of the work.
PixelRect Body::moveBitmap(Piece& piece, Point to)
{
    const auto pixelHolding = [](double place) {
        const auto truncated = static_cast<int>(place);
        return truncated - (truncated > place ? 1 : 0);
    };
    const int column = piece.originX = pixelHolding(to.x);
    const int row = piece.originY = pixelHolding(to.y);
    const Point sample = piece.originSample = pixelSample - Point{to.x - column, to.y - row};
    const int x = piece.cornerX = column + (sample.x < 0 ? 1 : 0);
    const int y = piece.cornerY = row + (sample.y < 0 ? 1 : 0);
    const PixelRect& solid = piece.bitmap->bits.box();
    return {x + solid.left, y + solid.top, x + solid.right, y + solid.bottom};
}

PixelRect Body::placeShape(Piece& piece, const Matrix& toStage)
{
    if (!piece.lattice.reset(toStage)) {
        return {};
    }
    if (const double tolerance = localCurveTolerance(toStage); tolerance != piece.tolerance) {
        piece.tolerance = tolerance;
        piece.prepared = PreparedShape::of(*piece.shape, tolerance);
    }
    const bool covers = piece.prepared && !piece.prepared->cover().bits.box().isEmpty();
    return covers ? piece.lattice.pixelsOf(piece.prepared->box()) : PixelRect{};
}

Point Body::Piece::sampleOf(int column, int row) const
{
    return isMoved ? Point{static_cast<double>(column) - originX, static_cast<double>(row) - originY} + originSample
                   : lattice.sampleOf(column, row);
}

FieldView Body::Piece::fieldFrom(int column, int row) const
{
    Matrix toField = isMoved ? Matrix::translation(sampleOf(column, row)) : lattice.toLocalFrom(column, row);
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
    const Point local = piece.sampleOf(column, row);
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
    if (a.m_movedBits == nullptr || b.m_movedBits == nullptr) {
        return BodyPairSearch(a, b, false).run();
    }
    const PixelRect& solidOfA = a.m_movedBits->box();
    const PixelRect& solidOfB = b.m_movedBits->box();
    return overlaps(*a.m_movedBits, *b.m_movedBits, b.m_box.left - a.m_box.left + solidOfA.left - solidOfB.left,
                    b.m_box.top - a.m_box.top + solidOfA.top - solidOfB.top);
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
