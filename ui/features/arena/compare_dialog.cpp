#include "ui/features/arena/compare_dialog.h"

#include "core/analysis/inspection.h"
#include "core/render/colors.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/plain_text.h"

#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QPainter>
#include <QScreen>
#include <QTreeWidget>

namespace hitscope {
namespace {

/// In decades. No errors lie half a decade below one.
QPointF decadesOf(const ArenaTotals& totals)
{
    const auto errors = static_cast<double>(totals.falsePositives + totals.falseNegatives);
    return {std::log10(std::max(totals.secondsPerFrame(), 1e-7)), errors > 0 ? std::log10(errors) : -0.5};
}

/// The nearest place to a point at which its label covers nothing that is `taken`.
QRectF freeLabelBox(QPointF point, QSizeF size, const std::vector<QRectF>& taken, const QRectF& within)
{
    const QRectF right(point + QPointF(8, -size.height() / 2), size);
    for (const int rows : {0, -1, 1, -2, 2, -3, 3, -4, -5, -6}) {
        for (const double shift : {0.0, -size.width() - 16}) {
            const QRectF box = right.translated(shift, rows * size.height());
            if (within.contains(box) &&
                std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(box); })) {
                return box;
            }
        }
    }
    return right;
}

} // namespace

/// A point for each method: its time a frame against its wrong verdicts. A method that left a pair unanswered has none.
class CostChart : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(CostChart)

public:
    CostChart()
    {
        setAccessibleName(tr("Cost against errors"));
        setMinimumSize(520, 260);
    }

    void showComparison(Comparison comparison)
    {
        m_comparison = std::move(comparison);
        std::erase_if(m_comparison, [](const ArenaTotals& totals) { return totals.unanswered > 0; });
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.fillRect(rect(), colors::canvas);
        painter.setPen(colors::neutral);
        if (m_comparison.empty()) {
            painter.drawText(rect(), Qt::AlignCenter, tr("The chart appears after the first frame."));
            return;
        }
        int fastest = std::numeric_limits<int>::max();
        int slowest = std::numeric_limits<int>::min();
        int worst = 1;
        for (const ArenaTotals& totals : m_comparison) {
            const QPointF at = decadesOf(totals);
            fastest = std::min(fastest, toPixel(std::floor(at.x())));
            slowest = std::max(slowest, toPixel(std::floor(at.x())) + 1);
            worst = std::max(worst, toPixel(std::ceil(at.y())));
        }
        const double row = fontMetrics().height();
        const QRectF area = QRectF(rect()).adjusted(4.5 * row, 2.2 * row, -2.5 * row, -3 * row);
        const auto onChart = [&](QPointF at) {
            return QPointF(area.left() + area.width() * (at.x() - fastest) / (slowest - fastest),
                           area.bottom() - area.height() * (at.y() + 0.5) / (worst + 0.5));
        };
        const QColor rule = colors::faded(colors::neutral, 50);
        painter.drawText(QRectF(8, 4, width(), row), tr("Wrong verdicts, against Exact overlap"));
        painter.drawText(QRectF(0, height() - row - 4, width(), row), Qt::AlignCenter,
                         tr("Time per frame. The lower left is best."));
        for (int decade = fastest; decade <= slowest; ++decade) {
            const double x = onChart(QPointF(decade, 0)).x();
            painter.fillRect(QRectF(x, area.top(), 1, area.height()), rule);
            painter.drawText(QRectF(x - 50, area.bottom() + 0.6 * row, 100, row), Qt::AlignCenter,
                             QString::fromStdString(describeTime(std::pow(10, decade))));
        }
        for (int decade = -1; decade <= worst; ++decade) {
            const double y = onChart({0, std::max<double>(decade, -0.5)}).y();
            painter.fillRect(QRectF(area.left(), y, area.width(), 1), rule);
            painter.drawText(QRectF(0, y - row / 2, area.left() - 8, row), Qt::AlignRight,
                             locale().toString(std::floor(std::pow(10, decade)), 'f', 0));
        }

        painter.setRenderHint(QPainter::Antialiasing);
        std::vector<QRectF> taken;
        for (const ArenaTotals& totals : m_comparison) {
            taken.emplace_back(onChart(decadesOf(totals)) - QPointF(5, 5), QSizeF(10, 10));
        }
        for (const ArenaTotals& totals : m_comparison) {
            const QPointF at = onChart(decadesOf(totals));
            const QString name = QString::fromStdString(totals.method->title);
            const QRectF label = freeLabelBox(at, QSizeF(fontMetrics().horizontalAdvance(name) + 2, row), taken,
                                              area.adjusted(0, -row, 2.5 * row, 0.55 * row));
            taken.push_back(label);
            painter.setPen(colors::neutral);
            painter.drawText(label, Qt::AlignCenter, name);
            painter.drawLine(at, QPointF(std::clamp(at.x(), label.left(), label.right()), label.center().y()));
            painter.setBrush(colors::selection);
            painter.drawEllipse(at, 4, 4);
        }
    }

private:
    Comparison m_comparison;
};

CompareDialog::CompareDialog(QWidget* parent)
    : QDialog(parent), m_summary(named("compareSummary", plainLabel())), m_chart(new CostChart),
      m_table(named("compareTable", new QTreeWidget))
{
    setWindowTitle(tr("Compare Tests"));
    m_table->setAccessibleName(tr("Cost and errors of each test"));
    m_table->setHeaderLabels({tr("Test"), tr("Time per frame"), tr("Pairs tested"), tr("False positives"),
                              tr("False negatives"), tr("No answer")});
    m_table->setRootIsDecorated(false);
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (int column = 1; column < m_table->columnCount(); ++column) {
        m_table->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    setLayout(vbox({m_summary, stretched(m_chart), stretched(m_table), buttons}));
    resize(QSize(52 * fontMetrics().height(), 48 * fontMetrics().height()).boundedTo(screen()->availableSize() * 0.92));
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::finished, this, [this] { m_job.cancel(); });
}

void CompareDialog::compare(const Replay& replay, const MethodSettings& settings,
                            const std::optional<ProximityGrid>& proximity)
{
    const auto summary = [frames = std::ssize(replay.frames), objects = replay.frames.front()->size(),
                          proximity](std::int64_t done) {
        const QString crowd = proximity
                                  ? tr("%L1 objects in a proximity grid of %2 px").arg(objects).arg(proximity->cell)
                                  : tr("%L1 objects").arg(objects);
        return tr("Each test on the same %1; frames replayed: %2 of %3.").arg(crowd).arg(done).arg(frames) + " " +
               tr("Counts are sums, judged against Exact overlap, so any test of pixels can miss an overlap that is "
                  "thinner than a pixel. Times are of the pair tests alone. In the arena, Pixel mask caches its masks "
                  "and is "
                  "faster.");
    };
    showSums({}, summary(0));
    m_job.cancel();
    m_job.start([this, summary, replay, settings, proximity](const std::stop_token& stop) {
        const auto result = compareMethods(replay, settings, proximity, stop, [&](const Comparison& sums) {
            m_job.post([this, summary, sums] { showSums(sums, summary(sums.front().frames)); });
        });
        return [this, result] {
            if (!result) {
                showFailure(toQt(result.error().cause));
            }
        };
    });
}

void CompareDialog::showFailure(const QString& why)
{
    m_summary->setText(tr("The comparison stopped: %1.").arg(why));
}

void CompareDialog::showSums(const Comparison& comparison, const QString& summary)
{
    const auto sawOverlap = [](const ArenaTotals& totals) {
        return totals.hits + totals.falseNegatives > totals.falsePositives;
    };
    m_summary->setText(
        comparison.empty() || std::ranges::any_of(comparison, sawOverlap)
            ? summary
            : summary + " " +
                  tr("No art overlaps in these frames, so none can be missed. Play with Pixel mask for closer cases."));
    m_chart->showComparison(comparison);
    m_table->clear();
    const auto count = [this](std::int64_t value) { return locale().toString(static_cast<qint64>(value)); };
    for (const ArenaTotals& totals : comparison) {
        auto* row = new QTreeWidgetItem(
            m_table, {toQt(totals.method->title), toQt(describeTime(totals.secondsPerFrame())), count(totals.tested),
                      count(totals.falsePositives), count(totals.falseNegatives), count(totals.unanswered)});
        for (int column = 1; column < row->columnCount(); ++column) {
            row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        }
        if (totals.unanswered > 0) {
            row->setToolTip(row->columnCount() - 1, plainTooltip(toQt(totals.reason)));
        }
    }
}

} // namespace hitscope
