#include "ui/features/lessons/lesson_tool.h"

#include "core/render/colors.h"
#include "ui/document/transforms.h"
#include "ui/widgets/plain_text.h"

namespace hitscope {
namespace {

/// It covers the empty canvas's own advice, which names tools that a lesson does not show.
void paintDropZone(const OverlayCanvas& canvas)
{
    QPainter& painter = canvas.painter();
    painter.save();
    painter.setPen(QPen(colors::neutral, 1.5, Qt::DashLine));
    painter.setBrush(colors::canvas);
    painter.drawRoundedRect(canvas.viewport().adjusted(8, 8, -8, -8), 8, 8);
    painter.drawText(canvas.viewport(), Qt::AlignCenter, LessonTool::tr("Drop your images here"));
    painter.restore();
}

} // namespace

LessonTool::LessonTool(Document& document, CanvasView& view, const DiagramSet& diagrams)
    : Tool(document, view), m_diagrams(diagrams)
{
    connect(&diagrams, &DiagramSet::changed, this, &Tool::changed);
}

void LessonTool::prepare(NodeIds draggable, const std::optional<Rect>& bounds, bool showsOverlays)
{
    cancel();
    m_draggable = std::move(draggable);
    m_bounds = bounds;
    m_showsOverlays = showsOverlays;
    m_isHovering = m_hasMoved = false;
}

void LessonTool::press(const Pointer& pointer)
{
    if (const auto held = draggableAt(pointer.stage)) {
        std::iter_swap(m_draggable.begin(), std::ranges::find(m_draggable, *held));
        m_pressed = pointer.stage;
        m_hasMoved = true;
        m_document.beginPreview();
    }
}

void LessonTool::move(const Pointer& pointer)
{
    m_isHovering = draggableAt(pointer.stage).has_value();
    if (m_pressed) {
        m_document.preview(moveBy(pointer.stage - *m_pressed));
    }
}

void LessonTool::release(const Pointer& /*pointer*/)
{
    if (std::exchange(m_pressed, std::nullopt)) {
        m_document.commitPreview(tr("Move"));
    }
}

bool LessonTool::key(const QKeyEvent& event)
{
    const Point direction = arrowDirection(event);
    if (direction == Point{} || m_pressed || m_draggable.empty() || !boxOf(m_draggable.front())) {
        return false;
    }
    m_hasMoved = true;
    m_document.apply(tr("Move"), moveBy(direction * (event.modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1)),
                     Document::Repeat::Merge);
    return true;
}

bool LessonTool::cancel()
{
    const bool wasDragging = std::exchange(m_pressed, std::nullopt).has_value();
    if (wasDragging) {
        m_document.cancelPreview();
    }
    return wasDragging;
}

void LessonTool::paint(OverlayCanvas& canvas) const
{
    if (m_document.scene().children(NodeId::Stage).empty()) {
        paintDropZone(canvas);
    }
    m_diagrams.paint(canvas);
    if (m_hasMoved || m_view.isTakingPicture()) {
        return;
    }
    for (const NodeId id : m_draggable) {
        if (const auto box = boxOf(id)) {
            canvas.addLabel(tr("Drag the %1").arg(toQt(m_document.scene().node(id).name)), colors::selection,
                            box->grown(8 / canvas.zoom()), OverlayCanvas::Side::Above);
        }
    }
}

std::optional<Statement> LessonTool::statement(const Inspection* /*inspection*/) const
{
    const auto own = m_diagrams.statement();
    return own || m_document.pair() ? own : Statement{{tr("Test"), tr("A test needs two objects")}};
}

QCursor LessonTool::cursor() const
{
    if (m_pressed) {
        return Qt::ClosedHandCursor;
    }
    return m_isHovering ? Qt::OpenHandCursor : Qt::ArrowCursor;
}

QString LessonTool::hint() const
{
    if (m_draggable.empty() || !boxOf(m_draggable.front())) {
        return tr("Nothing is dragged in this step. The mouse wheel zooms.");
    }
    return tr("Drag the %1, or move it by a pixel with the arrow keys. The mouse wheel zooms.")
        .arg(toQt(m_document.scene().node(m_draggable.front()).name));
}

std::optional<Rect> LessonTool::boxOf(NodeId id) const
{
    return m_document.scene().contains(id) ? stageBox(m_document.scene(), id) : std::nullopt;
}

/// A node is held anywhere in or near its box. Of several, the smallest is taken, so that each can be reached.
std::optional<NodeId> LessonTool::draggableAt(Point stage) const
{
    constexpr double reach = 16;
    std::optional<NodeId> smallest;
    for (const NodeId id : m_draggable) {
        const auto box = boxOf(id);
        if (box && box->grown(reach / m_view.zoom()).contains(stage) &&
            (!smallest || box->width() < boxOf(*smallest)->width())) {
            smallest = id;
        }
    }
    return smallest;
}

Document::Edit LessonTool::moveBy(Point shift) const
{
    return [shift, id = m_draggable.front(), bounds = m_bounds](EditState& state) {
        Point allowed = shift;
        if (const auto box = stageBox(state.scene, id); box && bounds) {
            const Rect room = bounds->moved(-box->centre());
            allowed = {std::clamp(shift.x, room.left, room.right), std::clamp(shift.y, room.top, room.bottom)};
        }
        moveOnStage(state.scene, {id}, snapped(allowed, 1));
        return Done{};
    };
}

} // namespace hitscope
