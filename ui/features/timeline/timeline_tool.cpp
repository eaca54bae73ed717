#include "ui/features/timeline/timeline_tool.h"

namespace hitscope {

void TimelineTool::activate()
{
    if (!m_timeline.isShowing()) {
        m_timeline.stepTo(static_cast<std::ptrdiff_t>(m_timeline.index()));
    }
}

void TimelineTool::press(const Pointer& pointer)
{
    m_timeline.setPlaying(false);
    SelectingTool::press(pointer);
}

bool TimelineTool::key(const QKeyEvent& event)
{
    // Escape also ends the tool. A recording has no scene of its own to go back to.
    if (event.key() == Qt::Key_Escape && !m_document.hasOnlyFrame()) {
        m_timeline.leaveFrame();
    }
    return m_timeline.key(event);
}

bool TimelineTool::claims(const QKeyEvent& event) const
{
    return event.modifiers() == Qt::NoModifier && (event.key() == Qt::Key_PageUp || event.key() == Qt::Key_PageDown);
}

bool TimelineTool::cancel()
{
    const bool wasPlaying = m_timeline.isPlaying();
    m_timeline.setPlaying(false);
    return SelectingTool::cancel() || wasPlaying;
}

std::optional<Statement> TimelineTool::statement(const Inspection* /*inspection*/) const
{
    if (m_document.pair() || !m_timeline.isShowing() || m_timeline.frame()->call) {
        return std::nullopt;
    }
    return Statement{{tr("Your game, in frame %1").arg(m_timeline.run()->recording->frameNumber(m_timeline.index())),
                      m_timeline.frame()->frame.calls.empty() ? tr("No test") : tr("No hit")}};
}

QString TimelineTool::hint() const
{
    return m_timeline.frameCount() > 0
               ? tr("Left and Right step, Page Up and Page Down jump to a wrong answer, and Enter plays.")
               : tr("Drop a recording or a game's log here, or choose File > Record a Game.");
}

} // namespace hitscope
