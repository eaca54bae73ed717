#pragma once

#include "core/scene/restructure.h"
#include "ui/document/document.h"

#include <QCoreApplication>

namespace hitscope {

/// The edits that menus and keys make to the selection. Each is one undo step.
class Commands {
    Q_DECLARE_TR_FUNCTIONS(Commands)

public:
    explicit Commands(Document& document) : m_document(document) {}

    void group();
    void ungroup();
    void duplicate();
    void remove();
    void restack(Restack direction);
    /// Makes the topmost selected node the mask of the others, which must be its siblings.
    void mask();
    /// Ends every mask relation of the selected nodes.
    void releaseMask();
    /// Hides the selection or, if all of it is hidden, shows it.
    void toggleVisible();
    /// Mirrors as seen on screen, about the middle of the selection.
    void flip(Qt::Orientation orientation);
    /// Repeats merge into one step.
    void nudge(Point stageShift);
    void selectAll();

    /// Makes the selected node A or B. If it is the other one already, the two swap.
    void assignToPair(NodeId NodePair::*letter);
    void swapPair();

    /// Adds each scene's top-level nodes. With a centre, the scenes are laid out side by side around it; without,
    /// they stay where they are. Two scenes of one node each become the pair.
    void add(const QString& label, const std::vector<Scene>& scenes, std::optional<Point> centre);

private:
    Document& m_document;
};

/// Adds a node at the top of the stage, under a free name, and selects it.
void addAndSelect(EditState& state, Node node);

} // namespace hitscope
