#pragma once

#include <QObject>
#include <QPointer>
#include <memory>

class QMenu;

namespace hitscope {

class LessonWindow;
class MainWindow;
class StartPage;

/// What helps a newcomer find the way: the start page, the lessons and the list of commands.
class Guide : public QObject {
    Q_OBJECT

public:
    /// Adds its entries to the window's menus, which must be there already.
    explicit Guide(MainWindow& window);
    ~Guide() override;

    void showStartPage();
    /// Null until a lesson has been opened.
    LessonWindow* lessonWindow() { return m_lessonWindow.get(); }
    /// False if the lesson window holds work that the user wants to keep.
    bool closeLessons();

private:
    void teach(const QString& path);

    MainWindow& m_window;
    QMenu* m_lessons;
    QPointer<StartPage> m_startPage;
    std::unique_ptr<LessonWindow> m_lessonWindow;
};

} // namespace hitscope
