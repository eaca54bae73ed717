#include "ui/features/lessons/window_cover.h"

#include <QDockWidget>
#include <QEvent>
#include <QMenuBar>

namespace hitscope {

WindowCover::WindowCover(QMainWindow& host, QMainWindow& cover) : m_host(host), m_cover(cover)
{
    cover.menuBar()->setNativeMenuBar(false);
    cover.setParent(&host);
    cover.setAutoFillBackground(true);
    cover.setAttribute(Qt::WA_NoMousePropagation);
    cover.hide();
    host.installEventFilter(this);
}

void WindowCover::show(const QString& title)
{
    if (!isShown()) {
        m_hostTitle = m_host.windowTitle();
        setHostAside();
    }
    m_host.setWindowModified(false);
    m_host.setWindowTitle(QString(title).replace("[*]", "[*][*]") + "[*]");
    m_cover.setGeometry(m_host.rect());
    m_cover.show();
    m_cover.raise();
}

void WindowCover::hide()
{
    if (!isShown()) {
        return;
    }
    m_host.setWindowTitle(*std::exchange(m_hostTitle, std::nullopt));
    m_host.setAcceptDrops(true);
    m_cover.hide();
    for (const QPointer<QWidget>& part : std::exchange(m_disabled, {})) {
        if (part != nullptr) {
            part->removeEventFilter(this);
            part->setEnabled(true);
        }
    }
    for (const QPointer<QWidget>& dock : std::exchange(m_floating, {})) {
        if (dock != nullptr) {
            dock->show();
        }
    }
}

bool WindowCover::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == &m_host && event->type() == QEvent::Resize) {
        m_cover.setGeometry(m_host.rect());
    } else if (watched != &m_host && event->type() == QEvent::ZOrderChange) {
        m_cover.raise();
    }
    return QObject::eventFilter(watched, event);
}

/// A disabled menu bar or tool bar also gives up its shortcuts, which the cover has too.
void WindowCover::setHostAside()
{
    m_host.setAcceptDrops(false);
    for (QWidget* part : m_host.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (part->isWindow() && part->isVisible() && qobject_cast<QDockWidget*>(part) != nullptr) {
            m_floating.emplace_back(part);
            part->hide();
        } else if (!part->isWindow() && part != &m_cover && part->isEnabled() &&
                   !part->testAttribute(Qt::WA_TransparentForMouseEvents)) {
            m_disabled.emplace_back(part);
            part->setEnabled(false);
            part->installEventFilter(this);
        }
    }
}

} // namespace hitscope
