#pragma once

#include "core/analysis/colliders/collider_fit.h"
#include "ui/canvas/canvas_view.h"
#include "ui/features/colliders/collider_editor.h"
#include "ui/jobs/on_demand.h"

namespace hitscope {

/// A fit, and what it is for. For an animation, a sprite or a body, it is one set of colliders across all their frames.
struct ScopedFit {
    FitOptions options{};
    ColliderScope scope{};

    /// `target` is a node that has the scope.
    [[nodiscard]] Result<std::vector<Node>> run(const Scene& scene, NodeId target, const std::stop_token& stop) const;

    friend bool operator==(const ScopedFit&, const ScopedFit&) = default;
};

/// Draws and edits the colliders of one node, and shows how they, or a fit that is being tried, depart from its art.
class ColliderTool final : public Tool {
    Q_OBJECT

public:
    enum class Mode { Edit, Box, Circle, Polygon, Capsule, Segment };
    struct Measured {
        NodeId node = NodeId::Stage;
        std::vector<Node> colliders{};
        Result<FitError> error = Error{};
    };

    ColliderTool(Document& document, CanvasView& view);

    ColliderEditor& editor() { return m_editor; }
    [[nodiscard]] std::optional<NodeId> target() const { return m_editor.target(); }
    [[nodiscard]] Mode mode() const { return m_mode; }
    void setMode(Mode mode);
    /// Drawing and dragging go by multiples of this, in the target's own pixels.
    void setSnap(double step) { m_snap = step; }
    /// While it is set, that fit is shown and measured in place of the target's own colliders.
    [[nodiscard]] const std::optional<ScopedFit>& preview() const { return m_preview; }
    void setPreview(const std::optional<ScopedFit>& fit);
    /// Of what is shown. Null until it has been worked out.
    [[nodiscard]] const Measured* measured() const;
    [[nodiscard]] QString absenceText() const { return m_measured.absenceText(tr("Measuring…")); }

    void press(const Pointer& pointer) override;
    void move(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void doubleClick(const Pointer& pointer) override;
    bool key(const QKeyEvent& event) override;
    [[nodiscard]] bool claims(const QKeyEvent& event) const override;
    bool cancel() override;
    void paint(OverlayCanvas& canvas) const override;
    [[nodiscard]] bool showsOverlays() const override { return false; }
    [[nodiscard]] QCursor cursor() const override { return m_mode == Mode::Edit ? Qt::ArrowCursor : Qt::CrossCursor; }
    [[nodiscard]] std::optional<Statement> statement(const Inspection* inspection) const override;
    [[nodiscard]] QString hint() const override;

private:
    [[nodiscard]] Matrix toStage() const { return stageMatrix(m_document.scene(), *target()); }
    [[nodiscard]] Point localOf(const Pointer& pointer) const;
    [[nodiscard]] std::optional<ShapeHandle> handleAt(Point screen) const;
    [[nodiscard]] std::optional<ColliderRef> colliderAt(Point stage) const;
    [[nodiscard]] OnDemand<Measured>::Work measuring() const;
    void pressToEdit(const Pointer& pointer);
    void selectObjectAt(Point stage);
    void finishPolygon();
    void deleteUnderPointer();
    void nudge(const QKeyEvent& event);
    void follow(const DocumentChange& change);

    ColliderEditor m_editor;
    Mode m_mode = Mode::Edit;
    double m_snap = 1;
    std::optional<ScopedFit> m_preview;
    /// Set during a drag: the edit for the pointer's local position, which is empty while there is no shape yet.
    std::function<Document::Edit(Point)> m_drag;
    Point m_pressedAt;
    bool m_hasDragged = false;
    std::vector<Point> m_corners;
    Pointer m_pointer;
    OnDemand<Measured> m_measured;
};

} // namespace hitscope
