#pragma once

#include <QListWidget>

namespace hitscope {

/// A list of plain, wrapped sentences, one of which may be chosen.
class SentenceList : public QListWidget {
    Q_OBJECT

public:
    explicit SentenceList(const QString& accessibleName, QWidget* parent = nullptr);

    /// Keeps the scroll position, and does not send `chosen`.
    void showSentences(const QStringList& sentences, std::optional<std::size_t> current);

signals:
    void chosen(std::optional<std::size_t> index);
};

} // namespace hitscope
