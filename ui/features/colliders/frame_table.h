#pragma once

#include "core/analysis/colliders/collider_fit.h"
#include "ui/canvas/canvas_view.h"
#include "ui/features/colliders/collider_editor.h"
#include "ui/jobs/on_demand.h"

#include <QTreeWidget>

namespace hitscope {

/// The frames of the target's sprite, or its tileset's tile types, with the worst fitting first. A click shows one.
class FrameTable : public QTreeWidget {
    Q_OBJECT

public:
    FrameTable(ColliderEditor& editor, Document& document, CanvasView& canvas);

    void refresh();

private:
    struct Ranking {
        SpriteId sprite;
        Result<std::vector<FrameFit>> fits;
    };

    /// On the target or, if that is a body, on the sprite inside it.
    [[nodiscard]] FrameRef shown() const;
    void fill();
    void showFrame(std::size_t frame);

    ColliderEditor& m_editor;
    Document& m_document;
    CanvasView& m_canvas;
    /// What the ranking is about, so that showing another frame does not repeat it.
    SpriteAsset m_ranked;
    std::vector<Node> m_rankedBody;
    int m_solidAlpha = 0;
    OnDemand<Ranking> m_ranking;
};

} // namespace hitscope
