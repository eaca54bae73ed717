#include "ui/features/colliders/frame_table.h"

#include "core/analysis/colliders/body_frames.h"
#include "ui/widgets/plain_text.h"

#include <QHeaderView>

namespace hitscope {

FrameTable::FrameTable(ColliderEditor& editor, Document& document, CanvasView& canvas)
    : m_editor(editor), m_document(document), m_canvas(canvas),
      m_ranking(
          [this] {
              return [scene = m_document.scene(), target = *m_editor.target(),
                      sprite = shown().sprite](const std::stop_token& stop) {
                  return Ranking{sprite, scene.node(target).shows ? rankFrames(scene, sprite, stop)
                                                                  : rankFramesOfBody(scene, target, stop)};
              };
          },
          [this] { fill(); })
{
    setObjectName("frameTable");
    setAccessibleName(tr("Frames, worst fitting first"));
    setHeaderLabels({tr("Worst first"), tr("Added"), tr("Left out")});
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setTextElideMode(Qt::ElideLeft);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    setMinimumHeight(6 * fontMetrics().height());
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    connect(this, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* row) {
        if (row != nullptr) {
            showFrame(row->data(0, Qt::UserRole).value<std::size_t>());
        }
    });
}

FrameRef FrameTable::shown() const
{
    const auto holder = m_editor.target() ? frameHolderOf(m_document.scene(), *m_editor.target()) : std::nullopt;
    return holder ? m_document.scene().node(*holder).shows : FrameRef{};
}

void FrameTable::refresh()
{
    const SpriteAsset* sprite = shown() ? &m_document.scene().sprite(shown().sprite) : nullptr;
    const bool isBody = sprite != nullptr && m_editor.sprite() == nullptr;
    const std::vector<Node> ofBody =
        isBody ? m_document.scene().node(*m_editor.target()).colliders : std::vector<Node>();
    setVisible(sprite != nullptr && sprite->frames.size() > 1 && (isBody || sprite->hasColliders()));
    if (isHidden()) {
        return;
    }
    if (*sprite != m_ranked || ofBody != m_rankedBody || m_solidAlpha != m_document.scene().solidAlpha()) {
        if (sprite->name != m_ranked.name || sprite->frames.size() != m_ranked.frames.size()) {
            m_ranking.discard();
            const QSignalBlocker quiet(this);
            clear();
        }
        m_ranked = *sprite;
        m_rankedBody = ofBody;
        m_solidAlpha = m_document.scene().solidAlpha();
        m_ranking.invalidate();
        static_cast<void>(m_ranking.get());
    }
    const QSignalBlocker quiet(this);
    const std::size_t current = shown().frame;
    for (int i = 0; i < topLevelItemCount(); ++i) {
        if (topLevelItem(i)->data(0, Qt::UserRole).value<std::size_t>() == current) {
            // The worst frames stay in view, so this does not scroll.
            selectionModel()->select(indexFromItem(topLevelItem(i)),
                                     QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        }
    }
}

void FrameTable::fill()
{
    const Ranking* ranking = shown() ? m_ranking.get() : nullptr;
    {
        const QSignalBlocker quiet(this);
        clear();
        for (const FrameFit& fit : ranking != nullptr && ranking->fits ? *ranking->fits : std::vector<FrameFit>()) {
            // Most tile types are scenery, and are meant to have none.
            if (m_ranked.tileset && fit.colliders == 0) {
                continue;
            }
            const auto percent = [&](double area) {
                return tr("%1%").arg(std::lround(100 * area / std::max(fit.error.artArea, 1.0)));
            };
            const QString name = toQt(m_ranked.frames.at(fit.frame).name);
            auto* row = new QTreeWidgetItem(
                this, {m_ranked.tileset ? tr("Tile %1").arg(name) : name, percent(fit.error.addedArea),
                       fit.colliders > 0 ? percent(fit.error.leftOutArea) : tr("no collider")});
            row->setData(0, Qt::UserRole, QVariant::fromValue(fit.frame));
            row->setToolTip(0, plainTooltip(name));
            row->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
            row->setTextAlignment(2, Qt::AlignRight | Qt::AlignVCenter);
        }
    }
    refresh();
}

/// A tile on a map keeps its type, so the table goes to a place where that type is used.
void FrameTable::showFrame(std::size_t frame)
{
    const Scene& scene = m_document.scene();
    const NodeId target = *frameHolderOf(scene, *m_editor.target());
    FrameRef wanted = scene.node(target).shows;
    wanted.frame = static_cast<decltype(wanted.frame)>(frame);
    if (!m_ranked.tileset) {
        const auto edit = [&](EditState& state) {
            setFrame(state.scene, target, wanted);
            return Done{};
        };
        m_document.apply(tr("Show Frame"), edit, Document::Repeat::Merge);
        return;
    }
    std::optional<NodeId> use;
    forEachNode(scene, NodeId::Stage, [&](NodeId id) { use = !use && scene.node(id).shows == wanted ? id : use; });
    if (use) {
        m_document.select({*use});
        m_canvas.reveal(stageBox(m_document.scene(), *use));
    }
}

} // namespace hitscope
