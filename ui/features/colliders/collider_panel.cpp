#include "ui/features/colliders/collider_panel.h"

#include "core/io/collider_export.h"
#include "core/io/godot/godot_write.h"
#include "core/io/image/sprites.h"
#include "core/io/tiled/write_back.h"
#include "core/support/text.h"
#include "ui/widgets/plain_text.h"

#include <QFileInfo>
#include <QPushButton>

namespace hitscope {

ColliderPanel::ColliderPanel(Workbench& bench, ColliderTool& tool)
    : ToolPanel(tool), m_document(bench.document), m_files(bench.files), m_tool(tool), m_editor(tool.editor()),
      m_modes(new QButtonGroup(this)), m_list(named("colliderList", new QListWidget)),
      m_form(new ColliderForm(m_editor, m_document)), m_fit(new FitSection(tool, m_document, bench.scripting)),
      m_frames(new FrameTable(m_editor, m_document, bench.canvas)), m_outcome(named("fitOutcome", boldLabel())),
      m_writeBack(named("writeBack", new QPushButton(tr("Write Back to the Tileset")))),
      m_writeToGodot(named("writeToGodotButton", new QPushButton(tr("Write to Godot…"))))
{
    m_list->setAccessibleName(tr("Colliders"));
    m_list->setFixedHeight(4 * fontMetrics().height() + 4);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* rule = new QFrame;
    rule->setFrameStyle(QFrame::HLine | QFrame::Sunken);
    auto* column = vbox({modeButtons(), snapRow(), m_list, m_form, rule, m_fit, m_outcome, stretched(m_frames)}, 6, 4);
    column->addStretch();
    column->addLayout(actionButtons());
    setLayout(column);
    announce({});

    connect(m_list, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0) {
            m_tool.setMode(ColliderTool::Mode::Edit);
            m_editor.choose(m_editor.all().at(static_cast<std::size_t>(row)));
        }
    });
    // After a click, the arrow keys and Delete act on the collider.
    connect(m_list, &QListWidget::clicked, &bench.canvas, qOverload<>(&QWidget::setFocus));
    connect(m_modes, &QButtonGroup::idClicked, &bench.canvas, qOverload<>(&QWidget::setFocus));
    connect(m_writeToGodot, &QPushButton::clicked, &bench.actions["writeToGodot"], &QAction::trigger);
    connect(m_fit, &FitSection::finished, this, &ColliderPanel::announce);
    connect(&m_document, &Document::changed, this, [this](const DocumentChange& change) {
        if (change.scene.any()) {
            announce({});
        }
    });
}

QLayout* ColliderPanel::modeButtons()
{
    auto* grid = new QGridLayout;
    grid->setSpacing(3);
    for (const QString& text : {tr("Edit"), tr("Box"), tr("Circle"), tr("Polygon"), tr("Capsule"), tr("Segment")}) {
        const int mode = grid->count();
        auto* button = new QPushButton(text);
        button->setObjectName("collider" + QString::number(mode));
        button->setCheckable(true);
        m_modes->addButton(button, mode);
        grid->addWidget(button, mode / 3, mode % 3);
    }
    connect(m_modes, &QButtonGroup::idClicked, this,
            [this](int mode) { m_tool.setMode(static_cast<ColliderTool::Mode>(mode)); });
    return grid;
}

QLayout* ColliderPanel::snapRow()
{
    auto* steps = named("colliderSnap", new QComboBox);
    steps->setAccessibleName(tr("Snap to"));
    steps->addItem(tr("Nothing"), 0.01);
    for (const double step : {0.5, 1.0, 2.0, 4.0, 8.0}) {
        steps->addItem(tr("%1 px").arg(step), step);
    }
    steps->setCurrentIndex(steps->findData(1.0));
    connect(steps, &QComboBox::currentIndexChanged, this,
            [this, steps] { m_tool.setSnap(steps->currentData().toDouble()); });
    return hbox({new QLabel(tr("Snap to")), stretched(steps)});
}

QLayout* ColliderPanel::actionButtons()
{
    auto* clear = named("clearColliders", new QPushButton(tr("Clear")));
    auto* exportAll = named("exportColliders", new QPushButton(tr("Export…")));
    clear->setToolTip(tr("Remove all the colliders that are listed above."));
    exportAll->setToolTip(tr("Write the colliders of the whole scene for a game engine."));
    connect(clear, &QPushButton::clicked, &m_editor, &ColliderEditor::clear);
    connect(exportAll, &QPushButton::clicked, this, &ColliderPanel::exportWithDialog);
    m_writeBack->setToolTip(
        tr("Write the edited tiles' shapes into their own tileset files, and change nothing else there."));
    connect(m_writeBack, &QPushButton::clicked, this, &ColliderPanel::writeTilesBack);
    m_writeToGodot->setToolTip(tr("Show which values would change in Godot's own files, and then write them."));
    return vbox({m_writeBack, m_writeToGodot, hbox({clear, exportAll})});
}

void ColliderPanel::exportWithDialog()
{
    const QString path = m_files.askWhereToSave(
        tr("Export Colliders"),
        tr("JSON (*.json);;Phaser Matter shapes (*.matter.json);;Tiled tileset (*.tsx);;Godot 4 scene (*.tscn)"));
    if (path.isEmpty()) {
        return;
    }
    const auto format = colliderFormatOf(path);
    const auto exported = format ? exportColliders(m_document.scene(), *format, path)
                                 : Error{path.toStdString(), {}, "the name must end in .json, .tsx or .tscn"};
    std::vector<std::string> backups;
    const auto collect = [&](const std::string& notice) { backups.push_back(notice); };
    const auto written = exported ? writeExport(*exported, m_document.scene(), collect) : exported.error();
    if (!backups.empty()) {
        showProblem(window(), tr("A copy of each replaced file was kept."), backups);
    }
    if (!written) {
        showProblem(window(), tr("The colliders were not exported."), {written.error().message()});
    } else if (!exported->warnings.empty()) {
        showProblem(window(), tr("The colliders were exported, with these differences."), exported->warnings);
    } else {
        announce(tr("Wrote the colliders of %1 to %2.")
                     .arg(toQt(formatCount(exported->nodes, "node")), QFileInfo(path).fileName()));
    }
}

void ColliderPanel::writeTilesBack()
{
    const auto prepared = prepareWriteBack(m_document.scene());
    std::vector<std::string> notices = prepared ? prepared->warnings : std::vector<std::string>();
    const Status written = prepared
                               ? writeBack(*prepared, [&](const std::string& notice) { notices.push_back(notice); })
                               : prepared.error();
    if (!written) {
        showProblem(window(), tr("The shapes were not written back."), {written.error().message()});
        return;
    }
    m_document.apply(tr("Write Back"), [](EditState& state) {
        markTilesWritten(state.scene);
        return Done{};
    });
    QStringList lines;
    for (const auto& file : prepared->files) {
        lines.append(tr("Wrote %1 to %2.")
                         .arg(toQt(formatCount(std::ssize(file.tiles), "tile")), QFileInfo(file.path).fileName()));
    }
    announce(lines.join(' '));
    if (!notices.empty()) {
        showProblem(window(), lines.join(' '), notices);
    }
}

void ColliderPanel::announce(const QString& outcome)
{
    m_outcome->setText(outcome);
    m_outcome->setVisible(!outcome.isEmpty());
}

void ColliderPanel::listColliders()
{
    const QSignalBlocker quiet(m_list);
    const std::vector<ColliderRef> all = m_editor.all();
    // Rows are kept, since this can run in the middle of a click on one.
    while (m_list->count() != std::ssize(all)) {
        m_list->count() < std::ssize(all) ? m_list->addItem(QString()) : delete m_list->takeItem(0);
    }
    int chosen = -1;
    for (int row = 0; row < m_list->count(); ++row) {
        const ColliderRef& ref = all[static_cast<std::size_t>(row)];
        const Node& collider = m_editor.colliderAt(ref);
        QStringList words{QString::fromUtf8(colliderKindName(shapeOfCollider(collider).kind)), toQt(collider.name),
                          toQt(collider.traits->tag),
                          m_editor.sprite() != nullptr ? m_editor.describe(ref.scope) : QString()};
        words.removeAll(QString());
        m_list->item(row)->setText(words.join(" · "));
        chosen = ref == m_editor.chosen() ? row : chosen;
    }
    m_list->setCurrentRow(chosen);
}

void ColliderPanel::refresh()
{
    m_modes->button(static_cast<int>(m_tool.mode()))->setChecked(true);
    listColliders();
    m_form->refresh();
    m_fit->refresh();
    m_frames->refresh();
    const SpriteAsset* sprite = m_editor.sprite();
    m_writeBack->setVisible(sprite != nullptr && sprite->tileset && !isGodotTileset(*sprite));
    m_writeToGodot->setVisible(comesFromGodot(m_document.ownScene()));
    m_writeBack->setEnabled(!m_writeBack->isHidden() && std::ranges::any_of(sprite->frames, hasEditedColliders));
}

void installColliders(Workbench& bench)
{
    auto& tool = bench.make<ColliderTool>(bench.document, bench.canvas);
    bench.addTool(tool,
                  {"collider", Workbench::tr("Colliders"), Qt::Key_C,
                   Workbench::tr("Draw, fit and export the shapes that a game tests in place of the art.")},
                  new ColliderPanel(bench, tool));
}

} // namespace hitscope
