#pragma once

#include "core/analysis/wrong_pairs.h"
#include "ui/inspection/inspector.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;
class QTreeWidget;

namespace hitscope {

/// Every pair of the scene on which the chosen method is wrong, worst first. It searches only while it is in view.
class WrongPairsPanel : public QWidget {
    Q_OBJECT

public:
    WrongPairsPanel(Document& document, const Inspector& inspector, QWidget* parent = nullptr);

signals:
    /// A pair was picked from the list, and is now selected.
    void picked();

protected:
    void showEvent(QShowEvent* /*event*/) override { search(); }
    void hideEvent(QHideEvent* /*event*/) override { m_job.cancel(); }

private:
    void search();
    void showFound(const Scene& scene, const WrongPairs& found);
    void showSearching(bool searching);

    Document& m_document;
    const Inspector& m_inspector;
    QLabel* m_summary;
    QTreeWidget* m_list;
    QProgressBar* m_progress;
    QPushButton* m_cancel;
    std::vector<WrongPair> m_pairs;
    std::pair<const Method*, OptionValues> m_searchedWith;
    QTimer m_poll;
    BackgroundJob m_job;
};

} // namespace hitscope
