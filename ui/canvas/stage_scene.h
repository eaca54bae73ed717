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

    /// The art is drawn into each of these parts of the view, which are of one size. The view's transform starts at
    /// each one's top left.
    void setPanes(std::vector<QRectF> panes) { m_panes = std::move(panes); }
    /// What was last drawn into them, or null.
    [[nodiscard]] const QImage* art() const { return m_art; }

private:
    class ArtItem;

    void follow(const SceneChanges& changes);
    /// Moves the whole picture, if most of it has only been moved. Returns whether it did.
    bool followCommonMove(const NodeIds& edited);
    void replaceParts(NodeId id);
    void rebuild();

    const Document& m_document;
    Scene m_shown;
    StagePicture m_picture;
    std::vector<QRectF> m_panes{{0, 0, 1, 1}};
    const QImage* m_art = nullptr;
};

} // namespace hitscope
