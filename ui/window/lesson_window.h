#pragma once

#include "ui/lessons/lesson_panel.h"
#include "ui/window/main_window.h"

namespace hitscope {

/// A second editor with a lesson beside its canvas, so that a lesson never touches the user's own work.
class LessonWindow : public MainWindow {
    Q_OBJECT

public:
    LessonWindow();

    /// Starts the lesson in this file. A failure is shown to the user.
    bool teach(const QString& path);
    LessonPanel& panel() { return *m_panel; }

protected:
    [[nodiscard]] QString title() const override;

private:
    void addCommands();
    void addBannerToArena();
    void leaveScene();

    LessonPanel* m_panel;
    QDockWidget* m_dock;
    /// While it is set, the scene is the lesson's, and changes to it are not worth a question or an autosave.
    bool m_teaching = false;
};

} // namespace hitscope
