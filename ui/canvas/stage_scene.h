#pragma once

#include "ui/canvas/stage_picture.h"
#include "ui/document/document.h"

#include <QGraphicsScene>

namespace hitscope {

/// Mirrors the document's visible art in one item, since Qt takes microseconds a frame for each. It takes no input.
class StageScene : public QGraphicsScene {
public:
    explicit StageScene(const Document& document, QObject* parent = nullptr);

    /// The topmost visible leaf with art within `reach` of a stage point.
    [[nodiscard]] std::optional<NodeId> leafAt(Point stage, double reach) const;

private:
    class ArtItem;

    void follow(const SceneChanges& changes);
    void rebuild();

    const Document& m_document;
    Scene m_shown;
    StagePicture m_picture;
};

} // namespace hitscope
