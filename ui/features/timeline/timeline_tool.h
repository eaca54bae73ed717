#pragma once

#include "ui/canvas/selecting_tool.h"
#include "ui/features/timeline/timeline.h"

namespace hitscope {

/// Selects and drags as usual, and gives the arrow keys to the timeline.
class TimelineTool final : public SelectingTool {
    Q_OBJECT

public:
    TimelineTool(Document& document, CanvasView& view, Timeline& timeline)
        : SelectingTool(document, view), m_timeline(timeline)
    {
    }

    void press(const Pointer& pointer) override;
    bool key(const QKeyEvent& event) override;
    [[nodiscard]] bool claims(const QKeyEvent& event) const override;
    bool cancel() override;
    void paint(OverlayCanvas& canvas) const override { selector().paint(canvas); }
    [[nodiscard]] bool showsOverlays() const override { return true; }
    [[nodiscard]] std::optional<Statement> statement(const Inspection* inspection) const override;
    [[nodiscard]] QString hint() const override;

private:
    void activate() override;

    Timeline& m_timeline;
};

} // namespace hitscope
