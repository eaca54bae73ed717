#include "ui/widgets/sentence_list.h"

namespace hitscope {

SentenceList::SentenceList(const QString& accessibleName, QWidget* parent) : QListWidget(parent)
{
    setAccessibleName(accessibleName);
    setWordWrap(true);
    setSpacing(2);
    setResizeMode(Adjust);
    setTextElideMode(Qt::ElideNone);
    setAlternatingRowColors(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    setMinimumHeight(60);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    connect(this, &QListWidget::itemSelectionChanged, this, [this] {
        const auto items = selectedItems();
        emit chosen(items.isEmpty() ? std::nullopt : std::optional(static_cast<std::size_t>(row(items.front()))));
    });
}

void SentenceList::showSentences(const QStringList& sentences, std::optional<std::size_t> current)
{
    const QSignalBlocker quiet(this);
    while (count() > sentences.size()) {
        delete takeItem(count() - 1);
    }
    for (int i = 0; i < sentences.size(); ++i) {
        if (i < count()) {
            item(i)->setText(sentences[i]);
        } else {
            addItem(sentences[i]);
        }
    }
    if (current) {
        setCurrentRow(static_cast<int>(*current), QItemSelectionModel::ClearAndSelect);
    } else {
        clearSelection();
    }
}

} // namespace hitscope
