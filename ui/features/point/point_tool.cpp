#include "ui/features/point/point_tool.h"

#include "core/analysis/point/placed_point_test.h"
#include "core/collision/flash/display_object.h"
#include "core/render/colors.h"
#include "core/render/qt_geometry.h"
#include "core/scene/node_path.h"
#include "core/support/text.h"

namespace hitscope {

PointTool::PointTool(Document& document, const Inspector& inspector, CanvasView& view)
    : SelectingTool(document, view), m_inspector(inspector)
{
    connect(this, &Tool::changed, this, [this] { m_reading.reset(); });
    connect(&inspector, &Inspector::choicesChanged, this, &Tool::changed);
    connect(&document, &Document::changed, this, &PointTool::follow);
}

void PointTool::setSettings(const Settings& settings)
{
    m_settings = settings;
    retarget();
    emit changed();
}

const std::optional<PointTool::Reading>& PointTool::reading() const
{
    const Scene& scene = m_document.scene();
    // The canvas asks for a statement as soon as a node is removed, which is before `follow` has heard of it.
    const auto isGone = [&](const std::optional<NodeId>& id) { return id && !scene.contains(*id); };
    if (isGone(m_settings.target) || isGone(m_settings.source) || isGone(m_lastUnderPoint) ||
        (m_reading && isGone(m_reading->target))) {
        m_reading.reset();
        return m_reading;
    }
    if (m_reading || scene.children(NodeId::Stage).empty()) {
        return m_reading;
    }
    const NodeId fallback = m_document.pair() ? m_document.pair()->a : scene.children(NodeId::Stage).front();
    Reading reading{m_settings.target.value_or(m_lastUnderPoint.value_or(fallback)), testedPoint()};
    if (const auto source = m_settings.source) {
        reading.source = flash::localToGlobal(scene, scene.parent(*source), flash::position(scene, *source));
    }
    reading.probe = flash::probe(scene, reading.target, reading.point, m_settings.shapeFlag);
    reading.request = {
        scene, reading.target, reading.point, m_settings.shapeFlag, m_inspector.engine(), m_inspector.settings()};
    reading.judged =
        checkOnStage(scene, reading.target) ? judgePoint(reading.request) : PointVerdict{reading.probe.hit};
    m_reading = std::move(reading);
    return m_reading;
}

void PointTool::move(const Pointer& pointer)
{
    selector().move(pointer);
    m_pointer = pointer.stage;
    retarget();
    emit changed();
}

bool PointTool::key(const QKeyEvent& event)
{
    if (!claims(event)) {
        return event.key() != Qt::Key_Escape && selector().key(event);
    }
    Settings toggled = m_settings;
    toggled.shapeFlag = !toggled.shapeFlag;
    setSettings(toggled);
    return true;
}

bool PointTool::claims(const QKeyEvent& event) const
{
    return event.key() == Qt::Key_S && event.modifiers() == Qt::NoModifier;
}

void PointTool::paint(OverlayCanvas& canvas) const
{
    const auto& now = reading();
    if (!now) {
        return;
    }
    const Scene& scene = m_document.scene();
    const auto nameOf = [&](NodeId id) {
        return id == NodeId::Stage ? tr("world") : QString::fromStdString(scene.node(id).name);
    };
    const auto around = [&](Point point) { return Rect::spanning(point, point).grown(12 / canvas.zoom()); };
    const QColor color = now->judged.hit ? colors::overlap : colors::neutral;
    const QString heading = QString::fromStdString(now->request.test().title);
    selector().paint(canvas);

    PointRequest byBox = now->request;
    byBox.byShape = false;
    if (const auto box = PlacedPointTest(byBox.test(), scene, now->target, byBox.settings).shape().box()) {
        const QPen pen(colors::neutral, m_settings.shapeFlag ? 1 : 2,
                       m_settings.shapeFlag ? Qt::DotLine : Qt::SolidLine);
        canvas.strokeBox(*box, pen);
        canvas.addLegend(heading,
                         m_settings.shapeFlag ? tr("the target's box; its shapes are tested")
                                              : tr("the box that is tested"),
                         OverlayCanvas::lineSymbol(pen));
    }
    if (now->source && *now->source != now->point) {
        canvas.stroke(toQt(Polylines{{{*now->source, now->point}}}), QPen(colors::warning, 1.5, Qt::DashLine));
        canvas.ring(*now->source, colors::warning);
        canvas.addLabel(tr("%1 is really here").arg(nameOf(*m_settings.source)), colors::warning, around(*now->source),
                        OverlayCanvas::Side::Above);
    }
    canvas.ring(now->point, color);
    canvas.addLegend(heading, tr("the point"), OverlayCanvas::ringSymbol(color));
    QStringList spaces;
    for (const auto& [space, point] : now->probe.steps) {
        spaces.append(nameOf(space) + " " + QString::fromStdString(describe(point)));
    }
    canvas.keepClear(around(now->point));
    canvas.addLabel(spaces.join('\n'), color, around(now->point), OverlayCanvas::Side::Below);
}

std::optional<Statement> PointTool::statement(const Inspection* /*inspection*/) const
{
    const auto& now = reading();
    if (!now) {
        return Statement{{tr("Test: a point"), tr("Add an object to test a point against")}};
    }
    const QString heading = tr("Test: a point on %1 (%2)")
                                .arg(QString::fromStdString(m_document.scene().node(now->target).name),
                                     QString::fromStdString(now->request.test().title));
    PointVerdict judged = now->judged;
    if (now->source && *now->source != now->point && judged.verdict != Verdict::NotApplicable) {
        // The game tests one point, and the player sees another.
        PointRequest seen = now->request;
        seen.point = *now->source;
        const PointVerdict there = judgePoint(seen);
        judged.truth = there.truth;
        judged.verdict =
            verdictOf(judged.hit, there.verdict == Verdict::TrueHit || there.verdict == Verdict::FalseNegative);
    }
    const QString truth = QString::fromStdString(judged.truth);
    return Statement::of(heading, judged.hit, truth.left(1).toUpper() + truth.mid(1), judged.verdict);
}

QString PointTool::hint() const
{
    return tr("S switches between the box and the shape. The panel chooses the target and the point. Objects can be "
              "dragged.");
}

void PointTool::follow(const DocumentChange& change)
{
    for (std::optional<NodeId>* id : {&m_settings.target, &m_settings.source, &m_lastUnderPoint}) {
        if (*id && (change.replaced || !m_document.scene().contains(**id))) {
            id->reset();
        }
    }
    if (change.replaced) {
        m_pointer = stageBox(m_document.scene(), NodeId::Stage).value_or(Rect{}).centre();
    }
    emit changed();
}

Point PointTool::testedPoint() const
{
    if (!m_settings.source) {
        return m_pointer;
    }
    const Scene& scene = m_document.scene();
    const Point local = flash::position(scene, *m_settings.source);
    return m_settings.localToGlobal ? flash::localToGlobal(scene, scene.parent(*m_settings.source), local) : local;
}

void PointTool::retarget()
{
    const Scene& scene = m_document.scene();
    if (const auto source = m_settings.source) {
        // A node always hits itself, so the point is tried on the one of the pair that it does not belong to.
        const auto pair = m_document.pair();
        m_lastUnderPoint = pair ? std::optional(isWithin(scene, *source, pair->a) ? pair->b : pair->a) : std::nullopt;
    } else if (const auto leaf = m_view.leafAt(m_pointer)) {
        m_lastUnderPoint = leaf;
    }
}

} // namespace hitscope
