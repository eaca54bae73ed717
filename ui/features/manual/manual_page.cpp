#include "ui/features/manual/manual_page.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QFile>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>
#include <QToolTip>

namespace hitscope {

namespace {

void ruleRows(const QTextTable& table, const QBrush& ink)
{
    for (int i = 0; i < table.rows() * table.columns(); ++i) {
        QTextTableCell cell = table.cellAt(i / table.columns(), i % table.columns());
        QTextTableCellFormat format = cell.format().toTableCellFormat();
        format.setBottomBorder(1);
        format.setBottomBorderBrush(ink);
        format.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        cell.setFormat(format);
    }
}

} // namespace

ManualPage::ManualPage()
{
    setOpenLinks(false);
    document()->setDocumentMargin(20);
    connect(this, &QTextBrowser::anchorClicked, this, &ManualPage::follow);
}

void ManualPage::follow(const QUrl& link)
{
    const QUrl address = source().resolved(link);
    if (address.scheme() != "qrc") {
        QDesktopServices::openUrl(address);
    } else if (address.path().endsWith(".md") && QFile::exists(":" + address.path())) {
        setSource(address);
    } else {
        QToolTip::showText(QCursor::pos(),
                           tr("This is the file %1 of Hitscope's source code.").arg(address.path().mid(1)), this);
    }
}

int ManualPage::positionOfHeading(const QString& name) const
{
    static const QRegularExpression punctuation(R"([^\w\s-])");
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 &&
            block.text().toLower().remove(punctuation).replace(' ', '-') == name) {
            return block.position();
        }
    }
    return -1;
}

QVariant ManualPage::loadResource(int type, const QUrl& name)
{
    constexpr int widestPicture = 760;
    if (type != QTextDocument::ImageResource) {
        return QTextBrowser::loadResource(type, name);
    }
    QImage picture(":" + QUrl("qrc:/docs/").resolved(name).path());
    if (picture.width() > widestPicture) {
        picture = picture.scaledToWidth(qRound(widestPicture * devicePixelRatio()), Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatio());
    }
    return picture;
}

void ManualPage::doSetSource(const QUrl& name, QTextDocument::ResourceType /*type*/)
{
    QTextBrowser::doSetSource(name, QTextDocument::MarkdownResource);
    styleDocument();
    if (const int position = positionOfHeading(name.fragment()); position >= 0) {
        const QRectF heading = document()->documentLayout()->blockBoundingRect(document()->findBlock(position));
        verticalScrollBar()->setValue(qRound(heading.top()));
    }
}

void ManualPage::styleDocument()
{
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() > 0) {
            format.setTopMargin(18);
            format.setBottomMargin(6);
        } else if (format.hasProperty(QTextFormat::BlockCodeFence)) {
            format.setBackground(palette().alternateBase());
            format.setNonBreakableLines(false);
        }
        QTextCursor(block).setBlockFormat(format);
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorder(0);
            format.setTopMargin(6);
            format.setCellPadding(5);
            format.setBottomMargin(10);
            table->setFormat(format);
            ruleRows(*table, palette().mid());
        }
    }
    cursor.endEditBlock();
}

} // namespace hitscope
