#include "tests/support/scenes.h"
#include "tests/support/suite.h"
#include "tests/ui/window_driver.h"
#include "ui/features/command_list/command_list.h"
#include "ui/features/start_page/start_page.h"

#include <QAccessible>
#include <QDockWidget>
#include <QLineEdit>
#include <QListWidget>
#include <QSettings>

namespace hitscope::testing {
namespace {

/// The visible controls for which a screen reader would have no name.
QStringList namelessControls(const QWidget& window)
{
    QStringList nameless;
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        const auto isA = [widget](auto... kinds) { return (widget->inherits(kinds) || ...); };
        const bool isPart = isA("QScrollBar", "QHeaderView") || widget->objectName().startsWith("qt_") ||
                            widget->parent()->inherits("QTabBar") || widget->parent()->inherits("QLineEdit");
        if (widget->isVisible() && !isPart &&
            isA("QAbstractButton", "QAbstractSlider", "QAbstractSpinBox", "QComboBox", "QLineEdit",
                "QAbstractItemView") &&
            widget->accessibleName().isEmpty() &&
            (isA("QComboBox") || QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())) {
            nameless.append(widget->parent()->metaObject()->className() +
                            ("/" + QString(widget->metaObject()->className()) + " " + widget->objectName()));
        }
    }
    return nameless;
}

} // namespace

class ExperienceTest : public QObject {
    Q_OBJECT

private slots:
    void aCommandIsFoundAndRunByKeyboard();
    void theStartPageOpensAnExample();
    void theLayoutIsRememberedAndCanBeReset();
    void leavingAToolBringsBackTheFormerTab();
    void themesAndLargeTextApplyAtOnce();
    void everyToolFitsTheSmallestScreenAndNamesItsControls();
};

void ExperienceTest::aCommandIsFoundAndRunByKeyboard()
{
    WindowDriver driver;
    driver.key(Qt::Key_K, Qt::ControlModifier);
    auto* search = driver.find<CommandList>()->findChild<QLineEdit*>();
    QTest::keyClicks(search, "hollow example");
    QTest::keyClick(search, Qt::Key_Return);
    QTRY_COMPARE(driver.window.inspector().chosen().id, "blend");
    QCOMPARE(driver.scene().node(driver.window.document().pair()->a).name, "frame");
}

void ExperienceTest::theStartPageOpensAnExample()
{
    WindowDriver driver;
    driver.key(Qt::Key_F1);
    QCOMPARE(driver.find<QListWidget>("start.lessons")->count(), 14);
    auto* examples = driver.find<QListWidget>("start.examples");
    QCOMPARE(examples->count(), QDir(sourcePath("resources/examples"), "*.hitscope").count());
    for (int row = 0; row < examples->count(); ++row) {
        QTRY_VERIFY(!examples->item(row)->data(Qt::DecorationRole).isNull());
        QVERIFY(examples->item(row)->data(Qt::AccessibleDescriptionRole).toString().endsWith('.'));
    }
    QTest::mouseClick(examples->viewport(), Qt::LeftButton, {}, examples->visualItemRect(examples->item(0)).center());
    QTRY_VERIFY(driver.window.document().pair().has_value());
    QTRY_VERIFY(driver.find<StartPage>() == nullptr);
}

void ExperienceTest::theLayoutIsRememberedAndCanBeReset()
{
    {
        WindowDriver first;
        first.key(Qt::Key_T);
        first.find<QDockWidget>("outlineDock")->close();
        QVERIFY(first.window.close());
    }
    WindowDriver second;
    QVERIFY(second.find<QDockWidget>("outlineDock")->isHidden());
    QVERIFY(second.find<QDockWidget>("pointDock")->isHidden());
    second.find<QAction>("resetLayout")->trigger();
    QVERIFY(!second.find<QDockWidget>("outlineDock")->isHidden());
    QSettings().remove("layout");
}

void ExperienceTest::leavingAToolBringsBackTheFormerTab()
{
    WindowDriver driver;
    const auto isInFront = [&](const char* name) { return !driver.find<QDockWidget>(name)->visibleRegion().isEmpty(); };
    QTRY_VERIFY(isInFront("whyDock"));
    for (const char* former : {"whyDock", "blendDock"}) {
        driver.openPanel(QString(former).remove("Dock"));
        QTRY_VERIFY(isInFront(former));
        driver.key(Qt::Key_T);
        QTRY_VERIFY(isInFront("pointDock"));
        driver.key(Qt::Key_M);
        QTRY_VERIFY(isInFront("mapDock"));
        driver.key(Qt::Key_V);
        QTRY_VERIFY(isInFront(former));
    }
}

void ExperienceTest::themesAndLargeTextApplyAtOnce()
{
    WindowDriver driver;
    const int usualHeight = driver.window.fontMetrics().height();
    driver.find<QAction>("theme.dark")->trigger();
    driver.key(Qt::Key_F5);
    QTRY_VERIFY(driver.window.palette().window().color().lightness() < 80);
    QTRY_VERIFY(driver.window.canvas().fontMetrics().height() > usualHeight * 5 / 4);
    driver.find<QAction>("theme.")->trigger();
    driver.key(Qt::Key_F5);
    QTRY_COMPARE(driver.window.fontMetrics().height(), usualHeight);
}

void ExperienceTest::everyToolFitsTheSmallestScreenAndNamesItsControls()
{
    WindowDriver driver;
    driver.window.files().openExample("near-miss");
    driver.window.document().select({at(driver.scene(), "ship")});
    QStringList nameless;
    for (QAction* tool : driver.window.findChildren<QAction*>(QRegularExpression("^tool\\."))) {
        tool->trigger();
        driver.settle();
        QTest::qWait(20);
        QVERIFY2(driver.window.minimumSizeHint().boundedTo({1280, 800}) == driver.window.minimumSizeHint(),
                 qPrintable(tool->text()));
        QVERIFY2(tool->toolTip().contains(tool->shortcut().toString()), qPrintable(tool->text()));
        nameless += namelessControls(driver.window);
    }
    nameless.removeDuplicates();
    QCOMPARE(nameless.join(", "), "");
}

const bool experienceTestAdded = addSuite<ExperienceTest>("experience");

} // namespace hitscope::testing

#include "experience_test.moc"
