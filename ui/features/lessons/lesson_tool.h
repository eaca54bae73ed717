#pragma once

#include "ui/canvas/canvas_view.h"
#include "ui/features/lessons/diagrams/diagram_set.h"

namespace hitscope {

/// The canvas during a step: it draws the step's diagrams, and moves only the nodes that the step lets the student
/// move. Nothing can be selected, so the pair stays the step's own.
class LessonTool final : public Tool {
    Q_OBJECT

public:
    LessonTool(Document& document, CanvasView& view, const DiagramSet& diagrams);

    /// The middle of a dragged node stays within `bounds`.
    void prepare(NodeIds draggable, const std::optional<Rect>& bounds, bool showsOverlays);

    void press(const Pointer& pointer) override;
    void move(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool key(const QKeyEvent& event) override;
    bool cancel() override;
    void paint(OverlayCanvas& canvas) const override;
    [[nodiscard]] bool showsOverlays() const override { return m_showsOverlays; }
    [[nodiscard]] std::optional<Statement> statement(const Inspection* inspection) const override;
    [[nodiscard]] QCursor cursor() const override;
    [[nodiscard]] QString hint() const override;

private:
    [[nodiscard]] std::optional<Rect> boxOf(NodeId id) const;
    [[nodiscard]] std::optional<NodeId> draggableAt(Point stage) const;
    [[nodiscard]] Document::Edit moveBy(Point shift) const;

    const DiagramSet& m_diagrams;
    /// The arrow keys move the first, which is the one that was held last.
    NodeIds m_draggable;
    std::optional<Rect> m_bounds;
    bool m_showsOverlays = false;
    bool m_isHovering = false;
    bool m_hasMoved = false;
    /// Set during a drag.
    std::optional<Point> m_pressed;
};

} // namespace hitscope
