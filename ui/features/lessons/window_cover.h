#pragma once

#include <QMainWindow>
#include <QPointer>

namespace hitscope {

/// Lays one main window over all of another. The one beneath keeps its document, its history and its layout, and takes
/// no input until it is uncovered.
class WindowCover : public QObject {
public:
    /// `cover` becomes a hidden child of `host`.
    WindowCover(QMainWindow& host, QMainWindow& cover);

    [[nodiscard]] bool isShown() const { return m_hostTitle.has_value(); }
    /// `title` is plain text.
    void show(const QString& title);
    void hide();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void setHostAside();

    QMainWindow& m_host;
    QMainWindow& m_cover;
    /// Set while the cover is shown.
    std::optional<QString> m_hostTitle;
    std::vector<QPointer<QWidget>> m_disabled;
    std::vector<QPointer<QWidget>> m_floating;
};

} // namespace hitscope
