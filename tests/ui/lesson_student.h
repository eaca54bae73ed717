#pragma once

#include "tests/ui/window_driver.h"
#include "ui/features/lessons/lesson_runner.h"

namespace hitscope::testing {

/// Works a lesson in the real window, with the mouse and the keys. It starts with no progress.
class LessonStudent {
public:
    LessonStudent();

    /// Why an edit or a lesson's action was refused. A test that expects none checks that it stays empty.
    QStringList refusals;
    WindowDriver driver;

    /// From the Learn menu, counting from 0.
    void startBuiltIn(int index);
    void open(const QString& path);

    Workbench& bench() { return driver.window.workbench().secondWindow(); }
    LessonRunner& runner() { return *bench().window.findChild<LessonRunner*>(); }
    LessonPlayer& player() { return runner().player(); }
    bool isDone() { return player().stepProgress().isDone; }
    template <class T> T* find(const QString& name) { return bench().window.findChild<T*>(name); }

    /// Clicks a button, and waits for what it does.
    void click(QWidget* button);
    void click(const QString& name);
    void predict(std::size_t option);
    /// Goes to whichever widget has the focus, as a real key does.
    void press(Qt::Key key);
    /// Positions are stage points.
    void drag(Point from, Point to);
    /// Waits for the canvas, and then for the lesson to look at it.
    void settle();

    /// The plain text of one part of the open step. Empty if it is not shown.
    QString textOf(const QString& name);

private:
    void watchRefusals();

    bool m_isWatching = false;
};

/// Whether all of the widget can be seen without scrolling.
bool isWhollyInView(const QWidget& widget);

} // namespace hitscope::testing
