#pragma once

#include <QTextBrowser>

namespace hitscope {

/// Shows the pages under docs/, which are built into the program, and follows their links.
class ManualPage : public QTextBrowser {
    Q_OBJECT

public:
    ManualPage();

    /// `link` is as a page writes it, such as "godot.md#mending-a-shape".
    void open(const QString& link) { setSource(QUrl("qrc:/docs/" + link)); }
    /// Where the heading with this link name starts, or -1.
    [[nodiscard]] int positionOfHeading(const QString& name) const;

    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override;

private:
    void follow(const QUrl& link);
    /// Markdown comes without margins, and its tables without padding.
    void styleDocument();
};

} // namespace hitscope
