#include "tests/support/suite.h"
#include "tests/ui/window_driver.h"
#include "ui/features/manual/manual_page.h"

#include <QDir>
#include <QRegularExpression>
#include <QScrollBar>

namespace hitscope::testing {

class ManualTest : public QObject {
    Q_OBJECT

private slots:
    void helpOpensItAndItsLinksLeadOn();
    void everyLinkAndPictureExists();
};

void ManualTest::helpOpensItAndItsLinksLeadOn()
{
    WindowDriver user;
    user.find<QAction>("tour")->trigger();
    ManualPage& page = *user.find<ManualPage>();
    QVERIFY(page.isVisible() && page.toPlainText().startsWith("A tour in ten minutes"));
    QVERIFY(!page.loadResource(QTextDocument::ImageResource, QUrl("images/window.png")).value<QImage>().isNull());

    emit page.anchorClicked(QUrl("godot.md#write-to-godot"));
    QVERIFY(page.toPlainText().startsWith("Godot") && page.verticalScrollBar()->value() > 0);
    page.backward();
    QVERIFY(page.toPlainText().startsWith("A tour in ten minutes"));
}

void ManualTest::everyLinkAndPictureExists()
{
    static const QRegularExpression link(R"(\]\((?!http)([^)#\s]*)#?([^)\s]*)\))");
    const QString contents = QString::fromUtf8(readBytes(sourcePath("docs/README.md")));
    ManualPage target;
    for (const QString& name : QDir(sourcePath("docs")).entryList({"*.md"}) + QStringList{"../README.md"}) {
        QVERIFY2(name.endsWith("README.md") || contents.contains("(" + name + ")"),
                 qPrintable(name + " is not in the contents"));
        const QFileInfo page(sourcePath("docs/" + name));
        for (const QRegularExpressionMatch& found : link.globalMatch(QString::fromUtf8(readBytes(page.filePath())))) {
            const QFileInfo file(found.captured(1).isEmpty() ? page.filePath() : page.path() + "/" + found.captured(1));
            QVERIFY2(file.exists(), qPrintable(name + " " + found.captured()));
            if (!found.captured(2).isEmpty()) {
                target.setMarkdown(QString::fromUtf8(readBytes(file.filePath())));
                QVERIFY2(target.positionOfHeading(found.captured(2)) >= 0, qPrintable(name + " " + found.captured()));
            }
        }
    }
}

const bool manualTestAdded = addSuite<ManualTest>("manual");

} // namespace hitscope::testing

#include "manual_test.moc"
