#pragma once

#include "ui/document/document.h"

#include <QGraphicsScene>
#include <unordered_map>

namespace hitscope {

/// Mirrors the document with one item for each visible leaf. Items take no input and decide nothing.
class StageScene : public QGraphicsScene {
public:
    explicit StageScene(const Document& document, QObject* parent = nullptr);

    /// The topmost visible leaf with art within `reach` of a stage point. The core decides; items only narrow it down.
    [[nodiscard]] std::optional<NodeId> leafAt(Point stage, double reach) const;

private:
    class PartItem;

    void follow(const SceneChanges& changes);
    void rebuild();

    const Document& m_document;
    Scene m_shown;
    std::unordered_map<NodeId, PartItem*> m_items;
};

} // namespace hitscope
