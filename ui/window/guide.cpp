#include "ui/window/guide.h"

#include "ui/widgets/icons.h"
#include "ui/widgets/plain_text.h"
#include "ui/window/command_list.h"
#include "ui/window/lesson_window.h"
#include "ui/window/start_page.h"

#include <QFileDialog>
#include <QMenuBar>
#include <QToolBar>

namespace hitscope {

Guide::Guide(MainWindow& window) : m_window(window), m_lessons(new QMenu(tr("&Learn"), window.menuBar()))
{
    auto* help = window.findChild<QMenu*>("help");
    m_lessons->setObjectName("lessons");
    window.menuBar()->insertMenu(help->menuAction(), m_lessons);
    for (const auto& [path, title] : builtInLessons()) {
        m_lessons->addAction(plainMenuText(title), this, [this, file = path] { teach(file); });
    }
    m_lessons->addSeparator();
    m_lessons
        ->addAction(tr("Open a Lesson…"), this,
                    [this] {
                        if (const QString path = QFileDialog::getOpenFileName(&m_window, tr("Open a Lesson"), {},
                                                                              tr("Lessons (*.lesson);;All files (*)"));
                            !path.isEmpty()) {
                            teach(path);
                        }
                    })
        ->setObjectName("openLesson");

    QAction* start = help->addAction(icon("start"), tr("&Start Page"), Qt::Key_F1, this, &Guide::showStartPage);
    start->setObjectName("start");
    start->setToolTip(
        tr("Recent files, examples and lessons (%1)").arg(start->shortcut().toString(QKeySequence::NativeText)));
    auto* bar = window.findChild<QToolBar*>("tools");
    bar->insertAction(bar->actions().front(), start);
    QAction* find =
        help->addAction(tr("Find a &Command…"), this, [this] { (new CommandList(*m_window.menuBar()))->open(); });
    find->setShortcuts({tr("Ctrl+K"), tr("Ctrl+Shift+P")});
    help->insertActions(help->actions().front(), {start, find});

    connect(&window.document(), &Document::changed, this, [this](const DocumentChange& change) {
        if (m_startPage != nullptr && change.scene.any()) {
            m_startPage->close();
        }
    });
}

Guide::~Guide() = default;

void Guide::showStartPage()
{
    if (m_startPage != nullptr && m_startPage->isVisible()) {
        m_startPage->close();
        return;
    }
    m_startPage = new StartPage(*m_window.centralWidget(),
                                {{tr("Recent"), m_window.findChild<QMenu*>("recent")},
                                 {tr("Examples"), m_window.findChild<QMenu*>("examples")},
                                 {tr("Lessons"), m_lessons}},
                                {m_window.findChild<QAction*>("new"), m_window.findChild<QAction*>("open")});
    connect(m_startPage, &QObject::destroyed, &m_window.canvas(), qOverload<>(&QWidget::setFocus));
}

bool Guide::closeLessons()
{
    return !m_lessonWindow || m_lessonWindow->close();
}

void Guide::teach(const QString& path)
{
    auto* lessons = qobject_cast<LessonWindow*>(&m_window);
    if (lessons == nullptr) {
        if (!m_lessonWindow) {
            m_lessonWindow = std::make_unique<LessonWindow>();
        }
        lessons = m_lessonWindow.get();
    }
    if (lessons->teach(path)) {
        lessons->show();
        lessons->raise();
        lessons->activateWindow();
    }
}

} // namespace hitscope
