#include "ui/features/error_map/map_panel.h"

#include "core/analysis/reference/reference.h"
#include "core/render/map_painter.h"
#include "core/support/text.h"
#include "ui/features/error_map/rotation_strip.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/plain_text.h"
#include "ui/workbench/workbench.h"

#include <QGridLayout>
#include <QProgressBar>
#include <QPushButton>

namespace hitscope {

MapPanel::MapPanel(MapTool& tool)
    : m_tool(tool), m_heading(named("mapHeading", plainLabel())), m_here(named("mapHere", plainLabel())),
      m_progress(new QProgressBar), m_stop(named("mapStop", new QPushButton)), m_details(new QWidget)
{
    m_progress->setAccessibleName(tr("Progress of the error map"));

    m_details->setLayout(vbox(
        {buildCounts(), new QLabel(tr("Verdicts as B rotates. Click to rotate it:")), new RotationStrip(tool), m_here},
        0, 4));
    setLayout(vbox({m_heading, m_details, spacer, hbox({stretched(m_progress), m_stop})}, 6, 4));

    connect(m_stop, &QPushButton::clicked, this, [this] { m_tool.isRunning() ? m_tool.stop() : m_tool.restart(); });
    connect(&tool, &MapTool::changed, this, &MapPanel::refresh);
    refresh();
}

QWidget* MapPanel::buildCounts()
{
    auto* table = new QWidget;
    auto* grid = new QGridLayout(table);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(1);
    grid->setHorizontalSpacing(10);
    grid->setColumnStretch(1, 1);
    grid->addWidget(new QLabel(tr("Positions")), 0, 2, Qt::AlignRight);
    grid->addWidget(new QLabel(tr("Rotations")), 0, 3, Qt::AlignRight);
    const std::array titles{tr("True hits"), tr("False positives"), tr("False negatives")};
    const std::array swatches{trueHitSwatch(), falsePositiveSwatch(), falseNegativeSwatch()};
    for (std::size_t i = 0; i < m_rows.size(); ++i) {
        const int line = static_cast<int>(i) + 1;
        auto* swatch = new QLabel;
        swatch->setPixmap(QPixmap::fromImage(swatches.at(i)));
        m_rows.at(i) = {new QLabel, new QLabel};
        grid->addWidget(swatch, line, 0);
        grid->addWidget(new QLabel(titles.at(i)), line, 1);
        grid->addWidget(m_rows.at(i).shifts, line, 2, Qt::AlignRight);
        grid->addWidget(m_rows.at(i).rotations, line, 3, Qt::AlignRight);
    }
    m_rows[1].shifts->setObjectName("mapFalsePositives");
    return table;
}

QString MapPanel::heading() const
{
    if (const QString& refusal = m_tool.shifts().refusal(); !refusal.isEmpty()) {
        return tr("There is no error map: %1.").arg(refusal);
    }
    if (!m_tool.rotation()) {
        return tr("Select two objects to map where the chosen test is wrong.");
    }
    const MapJob::Snapshot* shown = m_tool.shifts().snapshot();
    if (shown == nullptr) {
        return m_tool.isRunning() ? tr("Mapping…") : tr("The error map was cancelled.");
    }
    if (shown->map.area().isEmpty()) {
        return tr("The error map is empty: A or B has no art to test.");
    }
    return tr("%1 at %2 of B, judged against the pixel mask at alpha %3.")
        .arg(toQt(shown->request.method->title), toQt(formatCount(shown->map.area().area(), "position")))
        .arg(shown->request.scene.solidAlpha());
}

QString MapPanel::hereText() const
{
    const auto& here = m_tool.here();
    if (!here) {
        return {};
    }
    QString text = tr("Here: a %1.").arg(toQt(describe(here->verdict)));
    const auto number = [](double value) { return toQt(formatMeasure(value)); };
    if (here->exactArea) {
        text += tr(" But Exact overlap disagrees with Pixel mask: the art overlaps by %1 px², between pixel centres.")
                    .arg(number(*here->exactArea));
    } else if (here->exactGap) {
        text += tr(" But Exact overlap disagrees with Pixel mask: a pixel centre lies on both, yet the art has no area "
                   "in common (gap %1 px).")
                    .arg(number(*here->exactGap));
    }
    return text;
}

void MapPanel::showCounts(const MapJob& job, QLabel* CountRow::*column)
{
    const MapJob::Snapshot* shown = job.snapshot();
    const MapCounts counts = shown != nullptr ? shown->counts : MapCounts{};
    const std::array values{counts.hits - counts.falsePositives, counts.falsePositives, counts.falseNegatives};
    for (std::size_t i = 0; i < m_rows.size(); ++i) {
        QString text = QStringLiteral("–");
        if (shown != nullptr) {
            text = (shown->map.progress < 1 ? "≈ " : "") + QLocale(QLocale::English).toString(qint64{values.at(i)});
        }
        (m_rows.at(i).*column)->setText(text);
    }
}

void MapPanel::refresh()
{
    const bool mappable = m_tool.rotation() && m_tool.shifts().refusal().isEmpty();
    m_heading->setText(heading());
    m_here->setText(hereText());
    m_details->setVisible(mappable);
    showCounts(m_tool.shifts(), &CountRow::shifts);
    showCounts(m_tool.rotations(), &CountRow::rotations);

    const auto progressOf = [](const MapJob& job) { return job.isCurrent() ? job.snapshot()->map.progress : 0; };
    // A quick map is replaced before it expires, and then needs no progress bar.
    const auto isUnfinished = [](const MapJob& job) {
        return job.refusal().isEmpty() && (job.snapshot() == nullptr || job.snapshot()->map.progress < 1);
    };
    const bool unfinished = mappable && (isUnfinished(m_tool.shifts()) || isUnfinished(m_tool.rotations()));
    m_progress->setVisible(unfinished);
    m_progress->setValue(static_cast<int>(100 * std::min(progressOf(m_tool.shifts()), progressOf(m_tool.rotations()))));
    m_stop->setVisible(unfinished);
    m_stop->setText(m_tool.isRunning() ? tr("Cancel") : tr("Start Again"));
}

void installErrorMap(Workbench& bench)
{
    auto& tool = bench.make<MapTool>(bench.document, bench.inspector, bench.canvas);
    bench.addTool(tool,
                  {"map", Workbench::tr("Error Map"), Qt::Key_M,
                   Workbench::tr("Shows every position of B at which the chosen test is wrong.")},
                  new MapPanel(tool));
    const auto addFact = [&](const std::string& name, std::int64_t MapCounts::*count) {
        bench.scripting.facts["map." + name] = [&shifts = tool.shifts(), count] {
            const bool isWhole = shifts.isCurrent() && shifts.snapshot()->map.progress == 1;
            return isWhole ? Json(shifts.snapshot()->counts.*count) : Json();
        };
    };
    addFact("hits", &MapCounts::hits);
    addFact("falsePositives", &MapCounts::falsePositives);
    addFact("falseNegatives", &MapCounts::falseNegatives);
}

} // namespace hitscope
