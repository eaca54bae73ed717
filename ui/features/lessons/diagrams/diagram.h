#pragma once

#include "core/io/text/json_fields.h"
#include "core/render/overlay_canvas.h"
#include "core/render/statement.h"
#include "ui/document/inspector.h"

// A diagram is a teaching picture over a lesson's scene. It takes its answers from the core's own tests.
namespace hitscope {

/// Its kind follows from `initial`: a switch, a number, or text, which is one of `choices` or else a node's path.
struct DiagramSetting {
    std::string name{};
    Json initial{};
    double least = 0;
    double most = 0;
    std::vector<std::string> choices{};

    /// The value at `key`. Throws a ReadFailure.
    Json parse(JsonFields& holder, const std::string& key, const Scene& scene) const;
};

struct DiagramInput {
    const Scene& scene;
    std::optional<NodePair> pair;
    const Inspector& inspector;
    /// Has every setting.
    const Json& settings;

    /// The node that a setting names, if there is one.
    [[nodiscard]] std::optional<NodeId> node(const char* setting) const;
    /// The least alpha that the chosen test takes as solid in one of the pair. 256 if it takes none.
    [[nodiscard]] int leastSolidAlpha(NodeId object) const;
};

/// Empty where the scene lacks what the diagram needs.
struct DiagramView {
    Json readings = Json::object();
    /// For the banner, in place of the chosen test's.
    std::optional<Statement> statement{};
    std::function<void(OverlayCanvas&)> paint{};
};

struct DiagramKind {
    /// Its settings and readings are the values "NAME.KEY".
    std::string name{};
    std::vector<DiagramSetting> settings{};
    std::vector<std::string> readings{};
    DiagramView (*compute)(const DiagramInput&) = nullptr;
};

/// In the order in which they are drawn.
const std::vector<DiagramKind>& diagramKinds();

DiagramKind axesDiagram();
DiagramKind probeDiagram();
DiagramKind pixelDiagram();
DiagramKind bitsDiagram();
DiagramKind silhouetteDiagram();
DiagramKind distanceDiagram();
DiagramKind moveDiagram();
DiagramKind pairsDiagram();

/// Where a node's x and y lie on the stage.
Point worldPositionOf(const Scene& scene, NodeId id);

void strokeDiagramLine(const OverlayCanvas& canvas, Point from, Point to, const QPen& pen);
/// Text with a dark rim, centred on a screen point. `height` is in screen pixels; 0 keeps the canvas's own.
void paintDiagramText(const OverlayCanvas& canvas, Point screen, const QString& text, const QColor& color,
                      int height = 0);

} // namespace hitscope
