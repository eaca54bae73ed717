#pragma once

#include <QLabel>
#include <QPushButton>

// What an article is made of. A click on any of it leaves the keys with the canvas.
namespace hitscope {

/// Shows HTML that lesson_text.h has made, in the article's style and the theme's colours.
class ArticleText : public QLabel {
public:
    ArticleText();

    /// It is hidden while it is empty.
    void setHtml(const QString& html);

protected:
    void changeEvent(QEvent* event) override;

private:
    void render();

    QString m_html;
};

/// A tinted box with a coloured edge, around a column of widgets.
class ArticleCard : public QWidget {
public:
    ArticleCard(const QColor& accent, std::initializer_list<QWidget*> parts);

    void add(QWidget* part);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QColor m_accent;
};

/// A button that follows the action, and has its name.
QPushButton* buttonForAction(QAction& action);

/// Keeps a control from taking the focus on a click, and from taking the wheel while the page scrolls past it.
void keepOutOfTheWay(QWidget& control);

} // namespace hitscope
