#include "ui/overlays/trace_painter.h"

#include "core/scene/node_path.h"
#include "ui/overlays/art_painter.h"
#include "ui/overlays/colors.h"
#include "ui/overlays/qt_geometry.h"
#include "ui/overlays/sample_grid_painter.h"

#include <QCoreApplication>

namespace hitscope {
namespace {

/// Draws one method's trace as it stands at one step.
class TracePainter {
    Q_DECLARE_TR_FUNCTIONS(TracePainter)

public:
    TracePainter(OverlayCanvas& canvas, const MethodRun& run, std::int64_t step)
        : m_canvas(canvas), m_run(run), m_step(step), m_heading(QString::fromStdString(run.method->id))
    {
    }

    void paintImages() const
    {
        QPainter& painter = m_canvas.painter();
        for (const TraceImage& image : m_run.trace.images) {
            if (!image.steps.contains(m_step)) {
                continue;
            }
            painter.save();
            painter.setOpacity(image.role == Role::Found ? 1 : 0.36);
            painter.setTransform(toQt(m_canvas.toScreen() * image.toStage), true);
            paintTexels(painter, *image.image);
            painter.restore();
            for (const TraceSwatch& swatch : m_run.trace.swatches) {
                m_canvas.addLegend(m_heading, QString::fromStdString(swatch.meaning),
                                   OverlayCanvas::swatchSymbol(QColor::fromRgba(swatch.color)));
            }
        }
    }

    void paintLines() const
    {
        for (const TraceBox& box : m_run.trace.boxes) {
            if (box.steps.contains(m_step)) {
                const QPen pen = penFor(box.role);
                m_canvas.strokeBox(box.rect, pen,
                                   box.role == Role::Overlap ? QBrush(colors::faded(colors::overlap, 16)) : QBrush());
                m_canvas.addLegend(m_heading, boxName(box.role), OverlayCanvas::lineSymbol(pen));
            }
        }
    }

    void paintPoints() const
    {
        if (m_run.trace.grid) {
            paintSampleGrid(m_canvas, *m_run.trace.grid, m_step, m_heading);
        }
    }

    void paintRect() const
    {
        if (const auto& rect = m_run.answer.rect) {
            const QPen pen(colors::overlap, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin);
            m_canvas.strokeBox(*rect, pen);
            m_canvas.addLabel(m_heading + ": " + QString::fromStdString(describe(*rect)), colors::overlap, *rect,
                              OverlayCanvas::Side::Below);
            m_canvas.addLegend(OverlayChoice::rect, tr("intersection: x, y, width × height"),
                               OverlayCanvas::lineSymbol(pen));
        }
    }

private:
    static QPen penFor(Role role)
    {
        QPen pen(colors::overlap, 1, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin);
        if (role == Role::A || role == Role::B) {
            pen.setColor(role == Role::A ? colors::a : colors::b);
            pen.setWidth(2);
        }
        if (role == Role::B) {
            pen.setDashPattern({3, 1.5});
        } else if (role == Role::Window) {
            pen.setColor(colors::neutral);
            pen.setDashPattern({2, 2});
        }
        return pen;
    }

    static QString boxName(Role role)
    {
        if (role == Role::A || role == Role::B) {
            return role == Role::A ? tr("A's box") : tr("B's box");
        }
        return role == Role::Window ? tr("window") : tr("overlap");
    }

    OverlayCanvas& m_canvas;
    const MethodRun& m_run;
    std::int64_t m_step;
    QString m_heading;
};

void labelPair(OverlayCanvas& canvas, const InspectionRequest& request)
{
    const auto label = [&](const QString& letter, NodeId id, const QColor& color) {
        if (const auto box = stageBox(request.scene, id)) {
            canvas.addLabel(letter + "  " + QString::fromStdString(pathOf(request.scene, id)), color, *box,
                            OverlayCanvas::Side::Above);
        }
    };
    label("A", request.pair.a, colors::a);
    label("B", request.pair.b, colors::b);
}

} // namespace

void paintOverlays(OverlayCanvas& canvas, const Inspection& inspection, const OverlayChoice& choice)
{
    labelPair(canvas, inspection.request);
    std::vector<TracePainter> painters;
    for (const MethodRun& run : inspection.runs) {
        if (choice.shows(run.method->id)) {
            painters.emplace_back(canvas, run, StepRange::outcome);
        }
    }
    for (const auto layer : {&TracePainter::paintImages, &TracePainter::paintLines, &TracePainter::paintPoints}) {
        for (const TracePainter& painter : painters) {
            (painter.*layer)();
        }
    }
    for (const MethodRun& run : inspection.runs) {
        if (choice.shows(OverlayChoice::rect) && (run.method == choice.chosen || run.method->id == "blend")) {
            TracePainter(canvas, run, StepRange::outcome).paintRect();
        }
    }
}

} // namespace hitscope
