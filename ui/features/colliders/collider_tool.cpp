#include "ui/features/colliders/collider_tool.h"

#include "core/analysis/colliders/body_frames.h"
#include "core/analysis/colliders/collider_method.h"
#include "core/analysis/reference/reference.h"
#include "core/render/colors.h"
#include "core/render/qt_geometry.h"
#include "core/scene/solid.h"
#include "core/support/text.h"
#include "ui/document/transforms.h"
#include "ui/features/colliders/collider_painter.h"

namespace hitscope {
namespace {

constexpr double colliderGrip = 7;

/// The shape that a drag between two local points draws. Nothing while it has no size.
std::optional<Node> draggedShape(ColliderTool::Mode mode, Point from, Point to, double snap)
{
    const Rect box = Rect::spanning(from, to);
    if (mode == ColliderTool::Mode::Circle) {
        const double radius = snapped(length(to - from), snap / 2);
        return radius > 0 ? std::optional(circleCollider({from, radius})) : std::nullopt;
    }
    if (mode == ColliderTool::Mode::Segment) {
        return from != to ? std::optional(segmentCollider(from, to)) : std::nullopt;
    }
    if (!box.hasArea()) {
        return std::nullopt;
    }
    const double longer = tidy(std::max(box.width(), box.height()));
    return mode == ColliderTool::Mode::Box
               ? boxCollider(box)
               : capsuleCollider(box.centre(), tidy(std::min(box.width(), box.height())) / 2, longer,
                                 box.width() > box.height() ? 90 : 0);
}

} // namespace

Result<std::vector<Node>> ScopedFit::run(const Scene& scene, NodeId target, const std::stop_token& stop) const
{
    if (const std::vector<FrameRef> frames = framesWornBy(scene, target); !frames.empty()) {
        return fitBodyAcrossFrames(scene, target, frames, options, stop);
    }
    return scope.kind == ColliderScope::Kind::Node
               ? fitColliders(scene, target, options, stop)
               : fitAcrossFrames(scene, scope.sprite, framesIn(scene, scope), options, stop);
}

ColliderTool::ColliderTool(Document& document, CanvasView& view)
    : Tool(document, view), m_editor(document), m_measured([this] { return measuring(); }, [this] { emit changed(); })
{
    connect(&document, &Document::changed, this, &ColliderTool::follow);
    connect(&m_editor, &ColliderEditor::changed, this, &Tool::changed);
}

void ColliderTool::setMode(Mode mode)
{
    m_corners.clear();
    m_mode = mode;
    setPreview(std::nullopt);
}

void ColliderTool::setPreview(const std::optional<ScopedFit>& fit)
{
    if (std::exchange(m_preview, fit) != fit) {
        m_measured.invalidate();
        m_editor.choose(std::nullopt);
    }
    emit changed();
}

const ColliderTool::Measured* ColliderTool::measured() const
{
    const Measured* newest = target() ? m_measured.get() : nullptr;
    return newest != nullptr && newest->node == target() ? newest : nullptr;
}

OnDemand<ColliderTool::Measured>::Work ColliderTool::measuring() const
{
    return [scene = m_document.scene(), id = *target(), preview = m_preview](const std::stop_token& stop) {
        const auto shown = preview ? preview->run(scene, id, stop) : collidersOf(scene, id);
        return shown ? Measured{id, *shown, measureFit(scene, id, *shown, stop)} : Measured{id, {}, shown.error()};
    };
}

void ColliderTool::press(const Pointer& pointer)
{
    m_pointer = pointer;
    m_pressedAt = pointer.screen;
    m_hasDragged = false;
    if (m_mode == Mode::Edit || !target()) {
        pressToEdit(pointer);
        return;
    }
    const Point from = localOf(pointer);
    if (m_mode == Mode::Polygon) {
        const bool closes = m_corners.size() >= 3 && length((m_view.toScreen() * toStage()).map(m_corners.front()) -
                                                            pointer.screen) <= colliderGrip;
        if (closes) {
            finishPolygon();
        } else if (m_corners.empty() || m_corners.back() != from) {
            m_corners.push_back(from);
        }
        return;
    }
    m_editor.choose(std::nullopt);
    m_document.beginPreview();
    m_drag = [this, from](Point to) {
        const auto shape = draggedShape(m_mode, from, to, m_snap);
        return shape ? m_editor.adding(*shape) : Document::Edit();
    };
}

void ColliderTool::pressToEdit(const Pointer& pointer)
{
    const auto handle = handleAt(pointer.screen);
    const auto chosen = handle ? m_editor.chosen() : colliderAt(pointer.stage);
    const bool isCorner =
        handle && !handle->inserts && shapeOfCollider(m_editor.colliderAt(*chosen)).kind == ColliderKind::Polygon;
    m_editor.choose(chosen, isCorner ? handle : std::nullopt);
    if (!chosen) {
        selectObjectAt(pointer.stage);
        return;
    }
    m_document.beginPreview();
    m_drag = [handle, ref = *chosen, old = m_editor.colliderAt(*chosen), from = localOf(pointer)](Point to) {
        Node moved = old;
        moved.placement = old.placement.movedBy(to - from);
        return ColliderEditor::replacing(ref, handle ? withHandleAt(old, *handle, to) : moved);
    };
}

/// A click takes A or B if it is on one, but a sprite or a tile inside them has colliders of its own.
void ColliderTool::selectObjectAt(Point stage)
{
    const auto leaf = m_view.leafAt(stage);
    if (!leaf) {
        return;
    }
    const Scene& scene = m_document.scene();
    const bool isOwn = scene.node(*leaf).shows || hasColliders(scene, *leaf);
    const NodePair pair = isOwn ? NodePair{*leaf, *leaf} : m_document.pair().value_or(NodePair{*leaf, *leaf});
    const NodeIds choices{pair.a, pair.b, *leaf};
    m_document.select({*std::ranges::find_if(choices, [&](NodeId id) { return isWithin(scene, *leaf, id); })});
}

void ColliderTool::move(const Pointer& pointer)
{
    // A click on a corner must not snap it elsewhere.
    constexpr double dragThreshold = 3;
    m_pointer = pointer;
    if (!m_drag || !m_document.isPreviewing() ||
        (!m_hasDragged && length(pointer.screen - m_pressedAt) < dragThreshold)) {
        return;
    }
    if (const Document::Edit edit = m_drag(localOf(pointer))) {
        m_hasDragged = true;
        m_document.preview(edit);
    }
}

void ColliderTool::release(const Pointer& /*pointer*/)
{
    if (std::exchange(m_drag, nullptr)) {
        m_document.commitPreview(m_mode == Mode::Edit ? tr("Edit Collider") : tr("Add Collider"));
        if (m_mode != Mode::Edit && m_hasDragged && !collidersIn(m_document.scene(), m_editor.scopeForNew()).empty()) {
            setMode(Mode::Edit);
            m_editor.chooseNewest();
        }
    }
}

void ColliderTool::doubleClick(const Pointer& pointer)
{
    m_mode == Mode::Polygon ? finishPolygon() : press(pointer);
}

void ColliderTool::finishPolygon()
{
    if (m_corners.size() < 3 || !target()) {
        return;
    }
    // A polygon that crosses itself stays on the canvas, to be mended with Backspace.
    const Node polygon = polygonCollider(woundClockwise({{{m_corners, true}}}).front());
    if (m_document.apply(tr("Add Collider"), m_editor.adding(polygon))) {
        setMode(Mode::Edit);
        m_editor.chooseNewest();
    }
}

bool ColliderTool::claims(const QKeyEvent& event) const
{
    const bool copies = event.matches(QKeySequence::Copy) || event.matches(QKeySequence::Cut) ||
                        event.keyCombination() == (Qt::CTRL | Qt::Key_D);
    return event.key() == Qt::Key_Delete || event.key() == Qt::Key_Backspace || (copies && m_editor.chosen()) ||
           (event.matches(QKeySequence::Paste) && ColliderEditor::canPaste());
}

bool ColliderTool::key(const QKeyEvent& event)
{
    if (m_drag) {
        return claims(event);
    }
    if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) {
        finishPolygon();
    } else if (arrowDirection(event) != Point{} && m_editor.chosen()) {
        nudge(event);
    } else if (!claims(event)) {
        return false;
    } else if (event.matches(QKeySequence::Paste)) {
        m_editor.paste();
    } else if (event.matches(QKeySequence::Copy) || event.matches(QKeySequence::Cut)) {
        m_editor.copy();
        if (event.matches(QKeySequence::Cut)) {
            m_editor.remove();
        }
    } else if (event.key() == Qt::Key_D) {
        m_editor.add(tr("Duplicate Collider"), m_editor.colliderAt(*m_editor.chosen()));
    } else {
        deleteUnderPointer();
    }
    return true;
}

void ColliderTool::deleteUnderPointer()
{
    if (!m_corners.empty()) {
        m_corners.pop_back();
        return;
    }
    const auto handle = m_editor.corner() ? m_editor.corner() : handleAt(m_pointer.screen);
    const auto smaller =
        handle && !handle->inserts ? withoutCorner(m_editor.colliderAt(*m_editor.chosen()), *handle) : std::nullopt;
    if (smaller) {
        m_editor.choose(m_editor.chosen());
        m_editor.change(tr("Delete Corner"), [&](const Node&) { return *smaller; });
    } else {
        m_editor.remove();
    }
}

/// The arrow points the way on screen, even on a flipped or rotated node, and the step is in the node's own pixels.
void ColliderTool::nudge(const QKeyEvent& event)
{
    const Point local = toStage().inverse().value_or(Matrix{}).mapVector(arrowDirection(event));
    const Point along = std::abs(local.x) > std::abs(local.y) ? Point{std::copysign(1.0, local.x), 0}
                                                              : Point{0, std::copysign(1.0, local.y)};
    const double fine = event.modifiers().testFlag(Qt::ControlModifier) ? 0.05 : 1;
    m_editor.nudge(along * (event.modifiers().testFlag(Qt::ShiftModifier) ? 10 : fine));
}

bool ColliderTool::cancel()
{
    const bool wasBusy = m_drag || m_mode != Mode::Edit || m_preview;
    if (std::exchange(m_drag, nullptr)) {
        m_document.cancelPreview();
    }
    setMode(Mode::Edit);
    return wasBusy;
}

Point ColliderTool::localOf(const Pointer& pointer) const
{
    return snapped(toStage().inverse().value_or(Matrix{}).map(pointer.stage),
                   pointer.holds(Qt::ShiftModifier) ? std::max(m_snap, 1.0) : m_snap);
}

std::optional<ShapeHandle> ColliderTool::handleAt(Point screen) const
{
    const auto& chosen = m_editor.chosen();
    return chosen ? nearestHandle(m_editor.colliderAt(*chosen), m_view.toScreen() * toStage(), screen) : std::nullopt;
}

/// The smallest wins, so that one inside another can be picked.
std::optional<ColliderRef> ColliderTool::colliderAt(Point stage) const
{
    std::optional<ColliderRef> best;
    double least = std::numeric_limits<double>::infinity();
    for (const ColliderRef& ref : m_preview ? std::vector<ColliderRef>() : m_editor.all()) {
        Node collider = m_editor.colliderAt(ref);
        collider.visible = true;
        Figure figure = colliderFigureOf({collider}, toStage());
        const Rect box = figure.box().value_or(Rect{});
        for (Part& part : figure.parts) {
            // A line needs a width to be picked by.
            auto& shape = std::get<Shape>(part.content);
            shape.strokeWidth = std::max(shape.strokeWidth, 6 / (m_view.zoom() * part.toStage.largestScale()));
        }
        if (box.width() * box.height() <= least && leafAt(figure, stage, 3 / m_view.zoom(), 0)) {
            least = box.width() * box.height();
            best = ref;
        }
    }
    return best;
}

void ColliderTool::follow(const DocumentChange& change)
{
    if (change.selection || change.pair || !target()) {
        m_drag = nullptr;
        m_corners.clear();
    }
    // The fit that is being tried follows the node and its frame.
    if (m_preview && !target()) {
        m_preview.reset();
    } else if (m_preview && std::ranges::count(m_editor.scopes(), m_preview->scope) == 0) {
        m_preview->scope = usualColliderScopeOf(m_document.scene(), *target());
    }
    change.replaced ? m_measured.discard() : m_measured.invalidate();
    emit changed();
}

void ColliderTool::paint(OverlayCanvas& canvas) const
{
    const Scene& scene = m_document.scene();
    paintOtherColliders(canvas, scene, target());
    if (!target()) {
        return;
    }
    const Measured* now = measured();
    if (now != nullptr && now->error && !now->colliders.empty()) {
        paintFitError(canvas, *now->error, toStage());
    }
    paintColliders(canvas, m_preview && now != nullptr ? now->colliders : collidersOf(scene, *target()), toStage(),
                   m_preview.has_value());
    if (const auto box = stageBox(scene, *target())) {
        canvas.addLabel(QString::fromStdString(scene.node(*target()).name), colors::neutral, *box,
                        OverlayCanvas::Side::Below);
    }
    if (!m_corners.empty()) {
        std::vector<Point> line = m_corners;
        line.push_back(localOf(m_pointer));
        canvas.stroke(toQt(toStage()).map(toQt(Polylines{{line}})), QPen(colors::selection, 2));
        canvas.ring(toStage().map(line.front()), colors::selection);
    }
    if (m_editor.chosen() && !m_view.isTakingPicture()) {
        paintShapeHandles(canvas, m_editor.colliderAt(*m_editor.chosen()), toStage());
        if (m_editor.corner()) {
            canvas.ring(toStage().map(m_editor.corner()->at), colors::selection);
        }
    }
}

std::optional<Statement> ColliderTool::statement(const Inspection* /*inspection*/) const
{
    if (!target()) {
        return Statement{{tr("Colliders"), tr("Click an object to give it colliders")}};
    }
    const QString name = QString::fromStdString(m_document.scene().node(*target()).name);
    const QString heading = (m_preview ? tr("Fit for %1, not yet applied") : tr("Colliders of %1")).arg(name);
    const Measured* now = measured();
    if (now == nullptr || !now->error) {
        return Statement{{heading, now != nullptr ? QString::fromStdString(now->error.error().cause) : absenceText()}};
    }
    const FitError& error = *now->error;
    const auto share = [&](double area) { return QString::number(100 * area / std::max(error.artArea, 1e-9), 'f', 1); };
    return Statement{
        {heading, QString::fromStdString(formatCount(std::ssize(now->colliders), "shape"))},
        {tr("Truth"), tr("The art covers %1 px²").arg(QString::fromStdString(formatMeasure(error.artArea)))},
        {tr("Added, and left out"), tr("+%1%, −%2%").arg(share(error.addedArea), share(error.leftOutArea))}};
}

QString ColliderTool::hint() const
{
    switch (m_mode) {
    case Mode::Box:
    case Mode::Capsule:
        return tr("Drag from corner to corner.");
    case Mode::Circle:
        return tr("Drag from the centre outward.");
    case Mode::Segment:
        return tr("Drag from end to end.");
    case Mode::Polygon:
        return tr("Click each corner, then the first one again, or press Enter. Backspace takes one back.");
    case Mode::Edit:
        break;
    }
    return tr("Click an object, then a collider. Drag it or a corner, or use the arrow keys; a dot adds a corner. "
              "Ctrl+C and Ctrl+V copy it.");
}

} // namespace hitscope
