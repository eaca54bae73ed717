#include "ui/canvas/stage_scene.h"

#include "core/scene/solid.h"
#include "ui/overlays/art_painter.h"
#include "ui/overlays/qt_geometry.h"

#include <QGraphicsItem>

namespace hitscope {

class StageScene::PartItem final : public QGraphicsItem {
public:
    explicit PartItem(Part part) : m_art(std::move(part)), m_box(boxOf(m_art.part()))
    {
        setAcceptedMouseButtons(Qt::NoButton);
    }

    [[nodiscard]] const Part& part() const { return m_art.part(); }
    void setPart(Part part)
    {
        prepareGeometryChange();
        m_box = boxOf(part);
        m_art = ArtPainter(std::move(part));
    }

    [[nodiscard]] QRectF boundingRect() const override { return m_box; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) override
    {
        m_art.paint(*painter);
    }

private:
    /// Qt turns this into screen integers, so it is cut off far outside any view that could overflow them.
    static QRectF boxOf(const Part& part)
    {
        const Rect box = part.toStage.mapBox(boundsOf(part.content).value_or(Rect{})).grown(1);
        return toQt(intersection(box, Rect{}.grown(4e6)).value_or(Rect{}));
    }

    ArtPainter m_art;
    QRectF m_box;
};

StageScene::StageScene(const Document& document, QObject* parent) : QGraphicsScene(parent), m_document(document)
{
    // Keeping an index of moving items costs more than it saves.
    setItemIndexMethod(NoIndex);
    setSceneRect(0, 0, 1, 1);
    connect(&document, &Document::changed, this, [this](const DocumentChange& change) { follow(change.scene); });
    rebuild();
}

std::optional<NodeId> StageScene::leafAt(Point stage, double reach) const
{
    Figure near;
    const QRectF around = toQt(Rect::spanning(stage, stage).grown(reach));
    for (const QGraphicsItem* item : items(around, Qt::IntersectsItemBoundingRect, Qt::AscendingOrder)) {
        near.parts.push_back(static_cast<const PartItem*>(item)->part());
    }
    return hitscope::leafAt(near, stage, reach, 1);
}

void StageScene::follow(const SceneChanges& changes)
{
    const Scene& scene = m_document.scene();
    const auto showsOrHides = [&](NodeId id) { return scene.node(id).hidesItself() != m_shown.node(id).hidesItself(); };
    if (changes.structure || changes.settings || std::ranges::any_of(changes.edited, showsOrHides)) {
        rebuild();
        return;
    }
    for (NodeId id : changes.edited) {
        // A mask shows through its siblings.
        const NodeIds line = lineage(scene, id);
        if (const auto mask = std::ranges::find_if(line, [&](NodeId step) { return scene.isMask(step); });
            mask != line.end()) {
            id = scene.parent(*mask);
        }
        for (Part& part : figureOf(scene, id).parts) {
            PartItem* item = m_items.at(part.node);
            item->setPart(std::move(part));
        }
    }
    m_shown = scene;
}

void StageScene::rebuild()
{
    clear();
    m_items.clear();
    m_shown = m_document.scene();
    for (Part& part : figureOf(m_shown, NodeId::Stage).parts) {
        auto* item = new PartItem(std::move(part));
        m_items[item->part().node] = item;
        addItem(item);
    }
}

} // namespace hitscope
