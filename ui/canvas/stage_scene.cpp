#include "ui/canvas/stage_scene.h"

#include "core/render/qt_geometry.h"
#include "core/scene/solid.h"

#include <QGraphicsItem>
#include <QWidget>
#include <QtMath>

namespace hitscope {
namespace {

/// Each child of a large group counts as one, so that this is quick for a map.
std::size_t roughLeafCount(const Scene& scene, NodeId id)
{
    const NodeIds& children = scene.children(id);
    if (children.empty() || scene.isLarge(id)) {
        return std::max<std::size_t>(children.size(), 1);
    }
    std::size_t count = 0;
    for (const NodeId child : children) {
        count += roughLeafCount(scene, child);
    }
    return count;
}

/// How far a node has moved in its parent's space, if it looks the same otherwise.
std::optional<Point> plainMoveOf(const Node& before, const Node& now)
{
    Placement back = now.placement;
    back.position = before.placement.position;
    Point move = now.placement.position - before.placement.position;
    if (back.matrix && before.placement.matrix) {
        move = back.matrix->origin() - before.placement.matrix->origin();
        back.matrix->tx = before.placement.matrix->tx;
        back.matrix->ty = before.placement.matrix->ty;
    }
    const bool looksTheSame = back == before.placement && now.alpha == before.alpha && now.content == before.content;
    return looksTheSame ? std::optional(move) : std::nullopt;
}

/// The stage shift of these nodes, if they are siblings that have all just moved by it, and no mask is involved.
std::optional<Point> commonMoveOf(const Scene& before, const Scene& now, const NodeIds& ids)
{
    const NodeId parent = now.parent(ids.front());
    const auto hasMaskRole = [&](NodeId id) { return now.isMask(id) || now.maskOf(id); };
    const auto first = plainMoveOf(before.node(ids.front()), now.node(ids.front()));
    const auto movedAlike = [&](NodeId id) {
        const auto move = plainMoveOf(before.node(id), now.node(id));
        return id != NodeId::Stage && now.parent(id) == parent && !hasMaskRole(id) && move &&
               length(*move - *first) < 1e-9;
    };
    if (!first || std::ranges::any_of(lineage(now, parent), hasMaskRole) || !std::ranges::all_of(ids, movedAlike)) {
        return std::nullopt;
    }
    return stageMatrix(now, parent).mapVector(*first);
}

} // namespace

class StageScene::ArtItem final : public QGraphicsItem {
public:
    explicit ArtItem(StageScene& stage) : m_stage(stage) { setAcceptedMouseButtons(Qt::NoButton); }

    /// Qt turns this into screen integers, so it ends before any zoom could overflow them.
    [[nodiscard]] QRectF boundingRect() const override { return toQt(Rect{}.grown(4e6)); }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* widget) override
    {
        const double density = widget->devicePixelRatioF();
        const Matrix toImage = Matrix::scaling(density, density) * fromQt(painter->worldTransform());
        const QSizeF size = m_stage.m_panes.front().size() * density;
        m_stage.m_art = &m_stage.m_picture.image(toImage, {qCeil(size.width()), qCeil(size.height())});
        painter->save();
        painter->setWorldTransform(QTransform::fromScale(1 / density, 1 / density));
        for (const QRectF& pane : m_stage.m_panes) {
            painter->drawImage((pane.topLeft() * density).toPoint(), *m_stage.m_art);
        }
        painter->restore();
    }

private:
    StageScene& m_stage;
};

StageScene::StageScene(const Document& document, QObject* parent) : QGraphicsScene(parent), m_document(document)
{
    setItemIndexMethod(NoIndex);
    setSceneRect(0, 0, 1, 1);
    addItem(new ArtItem(*this));
    connect(&document, &Document::changed, this, [this](const DocumentChange& change) { follow(change.scene); });
    rebuild();
}

std::optional<NodeId> StageScene::leafAt(Point stage, double reach) const
{
    return hitscope::leafAt(m_picture.partsNear(Rect::spanning(stage, stage).grown(reach)), stage, reach, 1);
}

void StageScene::follow(const SceneChanges& changes)
{
    const Scene& scene = m_document.scene();
    const auto showsOrHides = [&](NodeId id) { return scene.node(id).hidesItself() != m_shown.node(id).hidesItself(); };
    if (changes.structure || changes.settings || std::ranges::any_of(changes.edited, showsOrHides)) {
        rebuild();
        return;
    }
    if (!followCommonMove(changes.edited)) {
        for (const NodeId id : changes.edited) {
            // A mask shows through its siblings.
            const NodeIds line = lineage(scene, id);
            const auto mask = std::ranges::find_if(line, [&](NodeId step) { return scene.isMask(step); });
            replaceParts(mask != line.end() ? scene.parent(*mask) : id);
        }
    }
    m_shown = scene;
}

bool StageScene::followCommonMove(const NodeIds& edited)
{
    const Scene& scene = m_document.scene();
    std::size_t movedParts = 0;
    for (auto id = edited.begin(); id != edited.end() && 2 * movedParts <= m_picture.partCount(); ++id) {
        movedParts += roughLeafCount(scene, *id);
    }
    const bool isMost = m_picture.isCrowded() && 2 * movedParts > m_picture.partCount();
    const auto shift = isMost ? commonMoveOf(m_shown, scene, edited) : std::nullopt;
    if (!shift) {
        return false;
    }
    m_picture.moveAll(*shift);
    // The rest is put back where it belongs. `edited` is in ascending order.
    NodeIds line = lineage(scene, scene.parent(edited.front()));
    line.push_back(NodeId::Stage);
    for (const NodeId group : line) {
        for (const NodeId child : scene.children(group)) {
            if (!std::ranges::binary_search(edited, child) && std::ranges::count(line, child) == 0) {
                replaceParts(child);
            }
        }
    }
    return true;
}

void StageScene::replaceParts(NodeId id)
{
    for (Part& part : figureOf(m_document.scene(), id).parts) {
        m_picture.setPart(std::move(part));
    }
}

void StageScene::rebuild()
{
    m_shown = m_document.scene();
    m_picture.setFigure(figureOf(m_shown, NodeId::Stage));
}

} // namespace hitscope
