#include "ui/features/lessons/lesson_layout.h"

namespace hitscope {

LessonLayout::LessonLayout(Workbench& bench, QWidget* article) : m_bench(bench), m_article(article)
{
    QDockWidget& dock = bench.addPanel(article, "lesson", Workbench::tr("Lesson"), Panels::Area::Left);
    dock.setFeatures(QDockWidget::NoDockWidgetFeatures);
    dock.setTitleBarWidget(new QWidget);
    dock.toggleViewAction()->setVisible(false);
    bench.panels["outline"].hide();
    bench.panels["properties"].hide();
    // These would replace the lesson's scene, or take its place on the left.
    for (const char* name : {"start", "resetLayout"}) {
        bench.actions[name].setVisible(false);
    }
    bench.actions["legend"].setChecked(true);
    bench.window.installEventFilter(this);
}

void LessonLayout::showEditor(bool shown)
{
    if (std::exchange(m_showsEditor, shown) == shown) {
        fitArticle();
        return;
    }
    // Presentation mode remembers what to bring back, so it ends while that changes.
    QAction& presentation = m_bench.actions["presentation"];
    const bool wasPresenting = presentation.isChecked();
    if (wasPresenting) {
        presentation.trigger();
    }
    QMenuBar& bar = *m_bench.window.menuBar();
    QAction* firstKept = &m_bench.actions["lesson"];
    if (shown) {
        bar.insertActions(firstKept, std::exchange(m_editorMenus, {}));
    } else {
        m_editorMenus = bar.actions().first(bar.actions().indexOf(firstKept));
        std::ranges::for_each(m_editorMenus, std::bind_front(&QWidget::removeAction, &bar));
    }
    m_bench.panels.setHidden(!shown, true);
    m_bench.toolBar.setVisible(shown);
    // A step has its own slider for this.
    m_bench.scripting.control<QWidget>("stepBar")->setMaximumHeight(shown ? QWIDGETSIZE_MAX : 0);
    for (QWidget* widget : std::initializer_list<QWidget*>{&m_bench.canvas, &m_bench.window}) {
        widget->setContextMenuPolicy(shown ? Qt::DefaultContextMenu : Qt::PreventContextMenu);
    }
    if (wasPresenting) {
        presentation.trigger();
    }
    fitArticle();
}

void LessonLayout::acceptFiles(bool accepts)
{
    for (QWidget* widget :
         std::initializer_list<QWidget*>{&m_bench.canvas, m_bench.canvas.viewport(), &m_bench.window}) {
        widget->setAcceptDrops(accepts);
    }
}

bool LessonLayout::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::FontChange) {
        QTimer::singleShot(0, this, &LessonLayout::fitArticle);
    }
    return QObject::eventFilter(watched, event);
}

void LessonLayout::fitArticle()
{
    const int letters = m_showsEditor ? 52 : 84;
    const double mostOfWindow = m_showsEditor && !m_bench.actions["presentation"].isChecked() ? 0.28 : 0.46;
    m_bench.panels.widths.set(Qt::LeftDockWidgetArea, std::min(letters * m_article->fontMetrics().averageCharWidth(),
                                                               qRound(m_bench.window.width() * mostOfWindow)));
}

} // namespace hitscope
