#pragma once

#include "core/analysis/arena/pair_search.h"
#include "ui/inspection/on_demand.h"
#include "ui/tools/selecting_tool.h"

namespace hitscope {

/// Lays Skinner's grid over the scene, and shows the chosen method's hits that it loses. Objects can still be dragged.
class ProximityTool final : public SelectingTool {
    Q_OBJECT

public:
    struct Findings {
        Scene scene;
        NodeIds objects;
        Result<ProximityLoss> loss;
    };

    ProximityTool(Document& document, const Inspector& inspector, CanvasView& view);

    [[nodiscard]] const ProximityGrid& grid() const { return m_grid; }
    void setCell(double cell);
    [[nodiscard]] const Method& method() const { return m_inspector.chosen(); }
    /// Null until the first search ends. Asking starts one, if one is due.
    [[nodiscard]] const Findings* findings() const { return m_findings.get(); }
    /// Makes that lost pair the document's pair, and brings it into view.
    void pick(std::size_t lost);

    void paint(OverlayCanvas& canvas) const override;
    [[nodiscard]] QString hint() const override;

signals:
    void changed();

private:
    [[nodiscard]] OnDemand<Findings>::Work search() const;
    void paintGrid(OverlayCanvas& canvas, const Findings& found, const ProximityLoss& loss) const;
    void announce();

    Document& m_document;
    const Inspector& m_inspector;
    CanvasView& m_view;
    ProximityGrid m_grid;
    OnDemand<Findings> m_findings;
};

} // namespace hitscope
