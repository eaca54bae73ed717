#pragma once

#include "ui/workbench/workbench.h"

namespace hitscope {

/// Arranges the lessons' window: the article beside the canvas alone or, for a lesson that names them, with all of the
/// editor's panels and tools.
class LessonLayout : public QObject {
public:
    /// Takes over `article`.
    LessonLayout(Workbench& bench, QWidget* article);

    void showEditor(bool shown);
    void acceptFiles(bool accepts);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fitArticle();

    Workbench& m_bench;
    QWidget* m_article;
    bool m_showsEditor = true;
    /// The menus that only the editor has, while they are out of the menu bar.
    QList<QAction*> m_editorMenus;
};

} // namespace hitscope
