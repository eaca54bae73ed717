#pragma once

#include "core/analysis/pixels/alpha_survey.h"
#include "ui/inspection/on_demand.h"
#include "ui/tools/selecting_tool.h"

namespace hitscope {

/// Shows the stage's alpha in false colour, and surveys the selection or, without one, everything.
class AlphaTool final : public SelectingTool {
    Q_OBJECT

public:
    AlphaTool(Document& document, CanvasView& view);

    /// Null until the first one is ready.
    [[nodiscard]] const AlphaSurvey* survey() const;
    /// The index in the survey's findings of the one that is highlighted.
    [[nodiscard]] std::optional<std::size_t> highlighted() const;
    void highlight(std::optional<std::size_t> index);

    void move(const Pointer& pointer) override;
    bool key(const QKeyEvent& event) override;
    void paint(OverlayCanvas& canvas) const override;
    [[nodiscard]] QString hint() const override;

signals:
    void changed();

private:
    struct Snapshot {
        AlphaSurvey survey;
        Figure falseColor;
        int threshold = 0;
    };

    [[nodiscard]] OnDemand<Snapshot>::Work prepare() const;
    void announce();
    static void paintFalseColor(OverlayCanvas& canvas, const Snapshot& snapshot);
    static void paintFinding(OverlayCanvas& canvas, const AlphaSurvey::Entry& entry);

    Document& m_document;
    CanvasView& m_view;
    Point m_pointer;
    /// Kept by leaf and kind, so that it outlasts a change of the threshold.
    std::optional<std::tuple<NodeId, AlphaFinding::Kind, std::size_t>> m_highlight;
    OnDemand<Snapshot> m_snapshot;
};

} // namespace hitscope
