#include "ui/features/audit/audit_panel.h"

#include "core/analysis/colliders/body_frames.h"
#include "core/io/godot/godot_audit.h"
#include "core/io/scene/intended.h"
#include "core/support/text.h"
#include "ui/widgets/job_progress.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/plain_text.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QSpinBox>
#include <QTreeWidget>

namespace hitscope {

AuditPanel::AuditPanel(Document& document)
    : m_document(document), m_summary(named("auditSummary", plainLabel())),
      m_allowance(named("auditAllowance", new QSpinBox)), m_list(named("auditFindings", new QTreeWidget)),
      m_detail(named("auditDetail", plainLabel())), m_apply(named("auditApply", new QPushButton(tr("Apply Fix")))),
      m_intended(named("auditIntended", new QCheckBox(tr("Intended")))), m_progress(new JobProgress)
{
    m_allowance->setValue(static_cast<int>(Audit::defaultAllowance));
    m_allowance->setPrefix(tr("Allow "));
    m_allowance->setSuffix(tr(" px"));
    m_allowance->setAccessibleName(tr("Allowed error"));
    m_allowance->setToolTip(tr("Errors of at most this many pixels are not listed."));
    m_apply->setToolTip(tr("Move, flip, scale or fit the collider onto its art. Undo takes it back."));
    m_intended->setToolTip(tr("Do not count this as a fault. The mark is saved with the scene."));
    m_list->setAccessibleName(tr("Findings of the audit"));
    m_list->setColumnCount(3);
    m_list->setHeaderHidden(true);
    m_list->setIndentation(0);
    m_list->setUniformRowHeights(true);
    m_list->setTextElideMode(Qt::ElideLeft);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    setLayout(vbox({hbox({stretched(m_summary), m_allowance}, 0), stretched(m_list), m_detail,
                    hbox({m_apply, m_intended, spacer}, 0), m_progress},
                   6));
    showChosen();

    connect(m_progress, &JobProgress::cancelled, this, [this] { m_summary->setText(tr("The audit was cancelled.")); });
    connect(m_progress, &JobProgress::failed, this, [this](const QString& sentence) {
        showAudit({}, {});
        m_summary->setText(sentence);
    });
    connect(m_allowance, &QSpinBox::valueChanged, this, &AuditPanel::audit);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &AuditPanel::goToChosen);
    connect(m_list, &QTreeWidget::itemClicked, this, &AuditPanel::goToChosen);
    connect(m_apply, &QPushButton::clicked, this, &AuditPanel::correctChosen);
    connect(m_intended, &QCheckBox::clicked, this, &AuditPanel::markChosen);
    connect(&document, &Document::changed, this, [this](const DocumentChange& change) {
        if (change.replaced) {
            m_progress->cancel();
            showAudit({}, {});
        }
        if (change.replaced || change.scene.any()) {
            m_isCurrent = m_isCurrent && m_isShowingFrame;
            showChosen();
            audit();
        }
    });
}

void AuditPanel::audit()
{
    if (!isVisible()) {
        return;
    }
    m_progress->start([this, scene = m_document.scene(), allowance = m_allowance->value()](
                          const std::stop_token& stop, const JobProgress::Report& report) {
        Audit found = auditColliders(scene, allowance, stop, report);
        addGodotRemedies(scene, found.findings);
        return [this, scene, found = std::move(found)] { showAudit(scene, found); };
    });
}

void AuditPanel::showAudit(const Scene& scene, const Audit& found)
{
    const std::optional<Row> chosen = chosenRow() != nullptr ? std::optional(*chosenRow()) : std::nullopt;
    m_rows.clear();
    for (const AuditFinding& finding : found.findings) {
        m_rows.push_back({finding, isIntended(scene, finding) ? Standing::Intended : Standing::Fault});
    }
    for (const AuditFinding& note : found.notes) {
        m_rows.push_back({note, Standing::Note});
    }
    m_isCurrent = !m_document.scene().changesSince(scene).any();
    listRows(chosen);
    showChosen();

    const auto faults = std::ranges::count(m_rows, Standing::Fault, &Row::standing);
    QString summary = faults == 0 ? tr("No faults.") : toQt(formatCount(faults, "fault")) + ".";
    if (found.audited == 0) {
        summary = tr("Nothing has a collider yet.");
    }
    if (!found.blindSpots.empty()) {
        summary += " " + tr("%L1 not judged.").arg(found.blindSpots.size());
    }
    m_summary->setText(summary);
    m_summary->setToolTip(found.blindSpots.empty() ? QString() : plainTooltip(toQt(found.blindSpots.front())));
}

void AuditPanel::listRows(const std::optional<Row>& chosen)
{
    constexpr int mostListed = 2000;
    const QSignalBlocker quiet(m_list);
    m_list->clear();
    for (const auto& [standing, title] : {std::pair(Standing::Fault, tr("Faults, worst first")),
                                          {Standing::Intended, tr("Marked as intended")},
                                          {Standing::Note, tr("Notes on what is usually meant")}}) {
        const auto count = std::ranges::count(m_rows, standing, &Row::standing);
        if (count == 0) {
            continue;
        }
        auto* section = new QTreeWidgetItem(
            m_list, {count > mostListed ? tr("%1 (%L2 of %L3)").arg(title).arg(mostListed).arg(count) : title});
        QFont bold = m_list->font();
        bold.setBold(true);
        section->setFont(0, bold);
        section->setFlags(Qt::ItemIsEnabled);
        section->setFirstColumnSpanned(true);
        section->setExpanded(true);
        for (std::size_t index = 0; index < m_rows.size() && section->childCount() < mostListed; ++index) {
            const AuditFinding& finding = m_rows[index].finding;
            if (m_rows[index].standing != standing) {
                continue;
            }
            const QString size = finding.worst > 0 ? tr("%1 px").arg(toQt(formatNumber(finding.worst, 1))) : QString();
            auto* item = new QTreeWidgetItem(section, {toQt(finding.place), toQt(titleOf(finding.cause)), size});
            item->setData(0, Qt::UserRole, static_cast<qulonglong>(index));
            item->setToolTip(0, plainTooltip(toQt(finding.place + ": " + finding.text)));
            if (chosen && chosen->finding.cause == finding.cause && chosen->finding.place == finding.place) {
                m_list->setCurrentItem(item);
            }
        }
    }
}

const AuditPanel::Row* AuditPanel::chosenRow() const
{
    const QTreeWidgetItem* item = m_list->currentItem();
    return item != nullptr && item->parent() != nullptr ? &m_rows.at(item->data(0, Qt::UserRole).toULongLong())
                                                        : nullptr;
}

void AuditPanel::showChosen()
{
    const Row* row = chosenRow();
    if (row != nullptr) {
        const AuditFinding& finding = row->finding;
        const std::string times = finding.count > 1 ? " (" + formatCount(finding.count, "time") + ")" : "";
        m_detail->setText(toQt(finding.place + times + ": " + finding.text + " " + finding.remedy).trimmed());
        m_intended->setChecked(row->standing == Standing::Intended);
    }
    m_detail->setVisible(row != nullptr);
    m_apply->setVisible(row != nullptr && row->finding.correction);
    m_intended->setVisible(row != nullptr && row->standing != Standing::Note);
    m_apply->setEnabled(m_isCurrent);
    m_intended->setEnabled(m_isCurrent);
}

void AuditPanel::goToChosen()
{
    showChosen();
    const Row* row = chosenRow();
    if (row == nullptr || !row->finding.a || !m_document.scene().contains(*row->finding.a)) {
        return;
    }
    const NodeId id = *row->finding.a;
    const FrameRef frame = row->finding.frame;
    m_document.select({id});
    const NodeId holder = frameHolderOf(m_document.scene(), id).value_or(id);
    if (m_isCurrent && frame && m_document.scene().node(holder).shows != frame) {
        const QScopedValueRollback showing(m_isShowingFrame, true);
        const auto show = [&](EditState& state) {
            setFrame(state.scene, holder, frame);
            return Done{};
        };
        m_document.apply(tr("Show Frame"), show, Document::Repeat::Merge);
    }
    emit picked();
}

void AuditPanel::correctChosen()
{
    if (const Row* row = chosenRow(); m_isCurrent && row != nullptr && row->finding.correction) {
        m_document.apply(tr("Fix Collider"), [correction = *row->finding.correction](EditState& state) {
            applyCorrection(state.scene, correction);
            return Done{};
        });
    }
}

void AuditPanel::markChosen(bool intended)
{
    if (const Row* row = chosenRow(); m_isCurrent && row != nullptr) {
        m_document.apply(intended ? tr("Mark as Intended") : tr("Mark as a Fault"),
                         [finding = row->finding, intended](EditState& state) {
                             setIntended(state.scene, finding, intended);
                             return Done{};
                         });
    }
}

void AuditPanel::hideEvent(QHideEvent* /*event*/)
{
    m_progress->cancel();
}

} // namespace hitscope
