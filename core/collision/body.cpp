#include "core/collision/body.h"

#include "core/collision/piece_tree.h"

namespace hitscope {
namespace {

/// The bitmap of a figure that is nothing else.
const Bitmap* loneBitmapOf(const Figure& figure)
{
    const bool isLone = figure.parts.size() == 1 && figure.parts.front().clips.empty();
    return isLone ? std::get_if<Bitmap>(&figure.parts.front().content) : nullptr;
}

[[gnu::noinline, gnu::flatten]] bool spritesOverlapIn(const PixelRect& window, const Silhouette& artOfA,
                                                      const Matrix& aToStage, const Silhouette& artOfB,
                                                      const Matrix& bToStage)
{
    PlacedArt a;
    PlacedArt b;
    a.bitmap = &artOfA;
    b.bitmap = &artOfB;
    a.lattice.reset(aToStage);
    b.lattice.reset(bToStage);
    const std::pair both(&a, &b);
    WindowSearch search{.isHit =
                            [](const void* context, int column, int row) {
                                const auto [first, second] = *static_cast<decltype(&both)>(context);
                                return first->isSolid(column, row) && second->isSolid(column, row);
                            },
                        .context = &both};
    searchWindow(a.fieldUnder(window), b.fieldUnder(window), window, search);
    return !search.found.isEmpty();
}

} // namespace

Body::Body(const Figure& figure, int threshold)
{
    const Bitmap* bitmap = loneBitmapOf(figure);
    auto silhouette = bitmap != nullptr ? bitmap->texture->silhouette(figure.texelThreshold(threshold)) : nullptr;
    if (silhouette && hasPackedBits(*silhouette)) {
        m_sprite = std::move(silhouette);
        m_discs = bitmap->texture->discBounds(figure.texelThreshold(threshold));
        m_spriteToFigure = figure.parts.front().toStage;
        m_isPlainSprite = m_spriteToFigure.isDefault();
    } else {
        m_pieces = std::make_unique<PieceTree>(figure, threshold);
    }
    place({});
}

Body::Body(const Bitmap& bitmap, int threshold) : Body(Figure{{{.content = bitmap}}, {}}, threshold) {}

Body::Body(const Body& other)
    : m_box(other.m_box), m_path(other.m_path), m_isPlainSprite(other.m_isPlainSprite), m_sprite(other.m_sprite),
      m_discs(other.m_discs), m_spriteToFigure(other.m_spriteToFigure), m_spritePose(other.m_spritePose),
      m_pieces(other.m_pieces ? std::make_unique<PieceTree>(*other.m_pieces) : nullptr)
{
}

Body& Body::operator=(const Body& other)
{
    return *this = Body(other);
}

Body::Body(Body&& other) noexcept = default;
Body& Body::operator=(Body&& other) noexcept = default;
Body::~Body() = default;

[[gnu::flatten]] void Body::place(const Matrix& map)
{
    if (m_isPlainSprite) {
        placeSprite(map);
    } else {
        placeAnyFigure(map);
    }
}

[[gnu::noinline]] void Body::placeAnyFigure(const Matrix& map)
{
    if (m_pieces) {
        m_pieces->place(map);
        m_box = m_pieces->placed().box();
    } else {
        placeSprite(map * *m_spriteToFigure);
    }
}

void Body::placeSprite(const Matrix& toStage)
{
    if (const auto moved = movedBoxOf(m_sprite->bits.box(), toStage)) {
        m_box = *moved;
        m_path = Path::Bits;
        m_spritePose = {toStage};
    } else {
        turnSprite(toStage);
    }
}

[[gnu::noinline]] void Body::turnSprite(const Matrix& toStage)
{
    m_spritePose.toStage = toStage;
    if (m_spritePose.measureScales()) {
        if (const auto box = PixelLattice::pixelsUnder(toStage, m_discs->middle, m_discs->halfSize)) {
            m_box = *box;
            m_path = Path::Discs;
            return;
        }
    }
    m_box = PlacedArt(*m_sprite, toStage).box;
    m_path = Path::Pieces;
}

[[gnu::flatten]] bool Body::isSolid(int column, int row) const
{
    if (!m_box.contains(column, row)) {
        return false;
    }
    if (m_pieces) {
        return m_pieces->placed().isSolid(column, row);
    }
    if (m_path == Path::Bits) {
        return m_sprite->texels.at(column - m_box.left, row - m_box.top) == 0;
    }
    const auto lattice = PixelLattice::of(m_spritePose.toStage);
    return lattice && m_sprite->contains(lattice->sampleOf(column, row));
}

[[gnu::noinline]] bool Body::overlapsSprite(const Body& other) const
{
    PixelRect window = m_box.intersected(other.m_box);
    if (window.isEmpty()) {
        return false;
    }
    const DiscVerdict verdict = compareDiscs(*m_discs, m_spritePose, *other.m_discs, other.m_spritePose, window);
    if (verdict != DiscVerdict::Unsure) {
        return verdict == DiscVerdict::Overlapping;
    }
    return spritesOverlapIn(window, *m_sprite, m_spritePose.toStage, *other.m_sprite, other.m_spritePose.toStage);
}

[[gnu::noinline]] PieceOverlap Body::searchAgainst(const Body& other, bool findsAll) const
{
    if (m_box.intersected(other.m_box).isEmpty()) {
        return {};
    }
    const auto piecesOf = [](const Body& body, PlacedPiece& room) {
        if (body.m_pieces) {
            return body.m_pieces->placed();
        }
        room = {body.m_box, {*body.m_sprite, body.m_spritePose.toStage}};
        return PlacedPieces{{&room, 1}};
    };
    PlacedPiece ownSprite;
    PlacedPiece otherSprite;
    return searchPieces(piecesOf(*this, ownSprite), piecesOf(other, otherSprite), findsAll);
}

bool overlaps(const Body& a, const Body& b)
{
    switch (std::min(a.m_path, b.m_path)) {
    case Body::Path::Bits:
        return movedBitmapsOverlap(a.m_sprite->bits, a.m_box, b.m_sprite->bits, b.m_box);
    case Body::Path::Discs:
        return a.overlapsSprite(b);
    default:
        return a.searchAgainst(b, false).isHit;
    }
}

std::optional<PixelRect> overlapBox(const Body& a, const Body& b, std::int64_t* cells)
{
    const PieceOverlap overlap = a.searchAgainst(b, true);
    if (cells != nullptr) {
        *cells += overlap.cells;
    }
    return overlap.isHit ? std::optional(overlap.box) : std::nullopt;
}

} // namespace hitscope
