#include "ui/features/lessons/lesson_stage.h"

#include "ui/features/lessons/lesson_actions.h"

#include <QtMath>

namespace hitscope {

LessonStage::LessonStage(Workbench& bench)
    : m_bench(bench), m_diagrams(bench.document, bench.inspector), m_values(bench, m_diagrams),
      m_tool(bench.document, bench.canvas, m_diagrams)
{
    bench.canvas.installEventFilter(this);
    connect(&bench.canvas, &CanvasView::toolChanged, this, &LessonStage::followTool, Qt::QueuedConnection);
    connect(&bench.document, &Document::changed, this, &LessonStage::followTool, Qt::QueuedConnection);
    connect(&m_tool, &Tool::finished, &bench.selectTool, &Tool::finished);
    // Changes to a lesson's scene are not worth a question about saving them.
    QUndoStack& history = bench.document.undoStack();
    connect(&history, &QUndoStack::indexChanged, this, [&history] { history.setClean(); });
}

Status LessonStage::enter(const Lesson& lesson, std::size_t step)
{
    clear();
    if (!lesson.usesEditor) {
        return showSetting(lesson.steps[step].setting);
    }
    m_bench.files.openUntitled(lesson.steps.front().setting.scene);
    m_bench.inspector.showChosenAlone();
    for (std::size_t earlier = 0; earlier < step; ++earlier) {
        // An action can need a result that is not there yet. The student can still do by hand what it leaves undone.
        static_cast<void>(goOnTo(lesson, earlier));
        static_cast<void>(demonstrate(lesson, earlier));
    }
    return goOnTo(lesson, step);
}

Status LessonStage::goOnTo(const Lesson& lesson, std::size_t step)
{
    return lesson.usesEditor ? perform(lesson.steps[step].setup, m_bench, lesson.path) : enter(lesson, step);
}

Status LessonStage::demonstrate(const Lesson& lesson, std::size_t step)
{
    if (lesson.usesEditor) {
        return perform(lesson.steps[step].demonstration, m_bench, lesson.path);
    }
    // The solution holds from the step's start, and the student may have changed other things since.
    const Status entered = enter(lesson, step);
    return entered ? m_values.write(lesson.steps[step].solution) : entered;
}

void LessonStage::clear()
{
    m_setting.reset();
    m_diagrams.show({});
    m_bench.setSideWindow(nullptr);
    m_bench.document.undoStack().setClean();
    m_bench.files.openUntitled({});
}

bool LessonStage::isSettled() const
{
    const auto waitsFor = [this](const char* name) { return m_values.read(name).is_null(); };
    const bool isMapping =
        m_setting && m_setting->showsErrorMap && m_bench.document.pair() && waitsFor("map.falsePositives");
    const bool isJudging = m_setting && m_setting->recording && waitsFor("recording.decisions");
    return !m_bench.inspector.isBusy() && !m_bench.document.isPreviewing() && !isMapping && !isJudging;
}

Json LessonStage::read(const std::vector<std::string>& names) const
{
    Json found = Json::object();
    for (const std::string& name : names) {
        found[name] = m_values.read(name);
    }
    return found;
}

QImage LessonStage::picture(QSize size) const
{
    if (QMainWindow* side = m_bench.sideWindow(); side != nullptr && side->isVisible()) {
        return side->grab().toImage();
    }
    const Statement banner = m_bench.canvas.statement();
    const QFont font = m_bench.canvas.plainFont();
    const int bannerHeight = std::min(qCeil(banner.heightFor(font, size.width())), size.height() / 2);
    const auto view = m_setting && m_setting->view ? m_setting->view : m_bench.canvas.visibleStage();
    QImage image(size, QImage::Format_RGB32);
    QPainter painter(&image);
    painter.setFont(font);
    painter.drawImage(0, bannerHeight, m_bench.canvas.picture().render(view, size - QSize(0, bannerHeight)));
    banner.paint(painter, QRectF(0, 0, size.width(), bannerHeight));
    painter.end();
    return image;
}

bool LessonStage::eventFilter(QObject* watched, QEvent* event)
{
    const auto* resize = event->type() == QEvent::Resize ? static_cast<QResizeEvent*>(event) : nullptr;
    if ((resize != nullptr && resize->size().width() != resize->oldSize().width()) ||
        event->type() == QEvent::FontChange) {
        QTimer::singleShot(0, this, &LessonStage::frameView);
    }
    return QObject::eventFilter(watched, event);
}

Status LessonStage::showSetting(const StepSetting& setting)
{
    if (setting.recording) {
        emit m_bench.files.recordingOpened(setting.recordingPath, setting.recording);
    } else {
        m_bench.files.openUntitled(setting.scene);
    }
    m_setting = setting;
    m_diagrams.show(setting.diagrams);
    m_tool.prepare(setting.draggable, setting.view, !setting.overlays.empty());
    Status written = m_values.write(setting.values);
    showOverlays(setting.overlays);
    takeTool();
    frameView();
    return written;
}

void LessonStage::showOverlays(const std::vector<std::string>& names)
{
    Inspector& inspector = m_bench.inspector;
    const auto step = inspector.overlays().step;
    const auto isWanted = [&](const char* name) { return std::ranges::count(names, name) > 0; };
    inspector.showChosenAlone();
    inspector.showOverlay(inspector.chosen().id, isWanted("test"));
    for (const char* name : {OverlayChoice::why, OverlayChoice::tested, OverlayChoice::rect}) {
        inspector.showOverlay(name, isWanted(name));
    }
    inspector.showStep(step);
}

void LessonStage::takeTool()
{
    if (m_setting->recording || (m_setting->showsErrorMap && m_bench.document.pair())) {
        m_bench.actions[m_setting->recording ? "tool.replay" : "tool.map"].trigger();
    } else {
        m_bench.canvas.setTool(m_tool);
    }
}

void LessonStage::frameView()
{
    if (!m_setting) {
        return;
    }
    m_bench.panels["findings"].setVisible(m_setting->showsFindings);
    if (!m_setting->view) {
        return;
    }
    CanvasView& canvas = m_bench.canvas;
    canvas.fit(m_setting->view);
    // Fitting stops at a zoom that suits sprites. The digits of a bit mask need more.
    constexpr double largestFittedZoom = 32;
    const double spare = std::min(canvas.visibleStage().width() / m_setting->view->width(),
                                  canvas.visibleStage().height() / m_setting->view->height());
    if (canvas.zoom() >= largestFittedZoom) {
        canvas.zoomAbout(canvas.toScreen().map(m_setting->view->centre()), std::floor(canvas.zoom() * spare * 0.95));
    }
}

/// Escape hands the canvas to the selection tool, and a step has no tool bar with which to take it back. An error map
/// of the student's own files starts once there are two.
void LessonStage::followTool()
{
    const bool isMapDue = m_setting && m_setting->showsErrorMap && m_tool.isActive() && m_bench.document.pair();
    if (isMapDue || (m_setting && m_bench.selectTool.isActive())) {
        takeTool();
    }
}

} // namespace hitscope
