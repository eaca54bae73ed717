#pragma once

#include "ui/inspection/map_job.h"
#include "ui/tools/selecting_tool.h"

namespace hitscope {

/// Shows where around A the chosen method is wrong, and moves B to a place on that map. The map is laid out by B's
/// centre. Outside it, objects are selected and dragged as usual.
class MapTool final : public SelectingTool {
    Q_OBJECT

public:
    MapTool(Document& document, const Inspector& inspector, CanvasView& view);

    /// Nothing is computed while the tool is not in use.
    void setInUse(bool inUse);

    [[nodiscard]] const MapJob& shifts() const { return m_shifts; }
    [[nodiscard]] const MapJob& rotations() const { return m_rotations; }
    [[nodiscard]] bool isRunning() const { return m_shifts.isRunning() || m_rotations.isRunning(); }
    [[nodiscard]] const std::optional<MapVerdict>& here() const { return m_here; }
    void stop();
    void restart();

    /// In -180..180. Nothing without a pair.
    [[nodiscard]] std::optional<double> rotation() const;
    /// Shows B with this rotation. All turns until endTurn make one undo step.
    void turnTo(double degrees);
    void endTurn();

    void press(const Pointer& pointer) override;
    void move(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void doubleClick(const Pointer& pointer) override { press(pointer); }
    bool key(const QKeyEvent& event) override;
    bool cancel() override;
    void paint(OverlayCanvas& canvas) const override;
    [[nodiscard]] QCursor cursor() const override { return Qt::CrossCursor; }
    [[nodiscard]] QString hint() const override;

signals:
    void changed();

private:
    [[nodiscard]] std::optional<MapRequest> request() const;
    [[nodiscard]] std::optional<Point> centreOfB(const Scene& scene) const;
    [[nodiscard]] bool isOnMap(Point stage) const;
    void follow(bool sceneChanged);
    void judgeHere(const MapRequest& now);
    void placeB(Point stage);
    void fitOnce();

    Document& m_document;
    const Inspector& m_inspector;
    CanvasView& m_view;
    bool m_inUse = false;
    bool m_wantsFit = false;
    bool m_placing = false;
    bool m_turning = false;
    /// What the newest map of shifts was asked for.
    std::optional<MapRequest> m_mapped;
    std::optional<MapVerdict> m_here;
    MapJob m_shifts{mapShifts};
    MapJob m_rotations{mapRotations};
    BackgroundJob m_hereJob;
};

} // namespace hitscope
