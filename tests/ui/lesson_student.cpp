#include "tests/ui/lesson_student.h"

#include <QApplication>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QSettings>
#include <QTextDocumentFragment>

namespace hitscope::testing {

LessonStudent::LessonStudent()
{
    QSettings().remove("lessons");
}

void LessonStudent::startBuiltIn(int index)
{
    watchRefusals();
    driver.window.workbench().actions.menu("lessons").actions().at(index)->trigger();
    settle();
}

void LessonStudent::open(const QString& path)
{
    watchRefusals();
    driver.window.start({path});
    settle();
}

void LessonStudent::click(QWidget* button)
{
    QVERIFY(button != nullptr && button->isVisible() && button->isEnabled());
    // A check box takes clicks only on its box and its text.
    QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
    settle();
}

void LessonStudent::click(const QString& name)
{
    click(find<QPushButton>(name));
}

void LessonStudent::predict(std::size_t option)
{
    click(bench().window.findChildren<QPushButton*>("predictionOption").at(static_cast<qsizetype>(option)));
}

void LessonStudent::press(Qt::Key key)
{
    QVERIFY(QApplication::focusWidget() != nullptr);
    QTest::keyClick(QApplication::focusWidget(), key);
    settle();
}

void LessonStudent::drag(Point from, Point to)
{
    CanvasView& canvas = bench().canvas;
    const auto onScreen = [&](Point stage) {
        const Point at = canvas.toScreen().map(stage) * canvas.magnification();
        return QPointF(at.x, at.y).toPoint();
    };
    QTest::mousePress(canvas.viewport(), Qt::LeftButton, {}, onScreen(from));
    QTest::mouseMove(canvas.viewport(), onScreen(to));
    QTest::mouseRelease(canvas.viewport(), Qt::LeftButton, {}, onScreen(to));
    settle();
}

void LessonStudent::settle()
{
    QApplication::processEvents();
    QVERIFY(QTest::qWaitFor([this] { return runner().stage().isSettled(); }, 60'000));
    QTest::qWait(50);
    QApplication::processEvents();
}

QString LessonStudent::textOf(const QString& name)
{
    const auto* label = find<QLabel>(name);
    return label != nullptr && label->isVisible() ? QTextDocumentFragment::fromHtml(label->text()).toPlainText()
                                                  : QString();
}

void LessonStudent::watchRefusals()
{
    if (!std::exchange(m_isWatching, true)) {
        QObject::connect(&bench().document, &Document::refused, [this](const QString& why) { refusals.append(why); });
    }
}

bool isWhollyInView(const QWidget& widget)
{
    return widget.isVisible() && widget.visibleRegion().boundingRect().size() == widget.size();
}

} // namespace hitscope::testing
