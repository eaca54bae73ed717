#include "ui/features/colliders/fit_section.h"

#include "core/analysis/colliders/body_frames.h"
#include "core/analysis/reference/reference.h"
#include "core/scene/node_path.h"
#include "core/support/text.h"
#include "ui/widgets/plain_text.h"

#include <QLabel>
#include <QPushButton>

namespace hitscope {
namespace {

constexpr double errorStep = 0.25;

QSlider* fitSlider(const QString& name, int least, int most, int value)
{
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName(name);
    slider->setRange(least, most);
    slider->setValue(value);
    return slider;
}

} // namespace

FitSection::FitSection(ColliderTool& tool, Document& document, Scripting& scripting)
    : m_tool(tool), m_editor(tool.editor()), m_document(document), m_form(new FieldGrid),
      m_kind(named("fitKind", new QComboBox)), m_scope(named("fitScope", new QComboBox)),
      m_circles(fitSlider("fitCircles", 1, 32, FitOptions().circles)),
      m_error(fitSlider("fitError", 0, 40, static_cast<int>(FitOptions().error / errorStep))),
      m_best(named("fitBest", new QCheckBox(tr("Best fit, in place of covering all the art")))),
      m_convex(new QCheckBox(tr("Split into convex pieces"))), m_corners(new QSpinBox),
      m_leastWidth(new QDoubleSpinBox), m_summary(named("fitSummary", plainLabel())), m_progress(new JobProgress)
{
    m_kind->setAccessibleName(tr("Kind of fit"));
    m_kind->addItems({tr("Box"), tr("Circles"), tr("Convex hull"), tr("Traced polygon"), tr("Capsule")});
    m_kind->setCurrentIndex(static_cast<int>(FitOptions().kind));
    m_scope->setAccessibleName(tr("Fit for"));
    m_scope->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_best->setToolTip(tr("The one shape that adds and leaves out the least area."));
    m_corners->setRange(3, 64);
    m_corners->setValue(8);
    m_corners->setToolTip(tr("8 suits Box2D."));
    m_leastWidth->setRange(0, 64);
    m_leastWidth->setValue(FitOptions().leastWidth);
    m_leastWidth->setSuffix(tr(" px"));
    m_leastWidth->setToolTip(
        tr("Box2D 3 refuses a piece that is thinner than 0.02 m, or 0.64 px at 32 px to a metre."));
    m_form->addRow(tr("Fit"), m_kind);
    m_form->addRow(tr("For"), m_scope);
    m_circlesLabel = m_form->addRow(tr("Circles"), m_circles);
    m_errorLabel = m_form->addRow(tr("Error"), m_error);
    m_form->addRow(m_best);
    m_form->addRow(m_convex);
    m_form->addRow(tr("Most corners"), m_corners);
    m_form->addRow(tr("Least width"), m_leastWidth);

    auto* one = named("fitOne", new QPushButton(tr("Apply This Fit")));
    auto* all = named("fitAll", new QPushButton(tr("Fit All")));
    one->setToolTip(tr("Replace the body of what is chosen above by this fit. Attack boxes and sensors stay."));
    all->setToolTip(tr("Give each frame of this sprite, each tile type, or else each object, a fit of its own."));
    scripting.expose({m_kind, one, all});
    setLayout(vbox({m_form, hbox({one, all}), m_progress, m_summary}, 0, 4));

    const auto preview = [this] {
        if (m_editor.target()) {
            m_tool.setPreview(chosenFit());
        }
        refresh();
    };
    connect(m_kind, &QComboBox::activated, this, preview);
    connect(m_scope, &QComboBox::activated, this, [this, preview](int index) {
        m_across = m_editor.scopes().at(static_cast<std::size_t>(index)).kind;
        preview();
    });
    for (QSlider* slider : {m_circles, m_error}) {
        connect(slider, &QSlider::valueChanged, this, preview);
    }
    for (QCheckBox* box : {m_best, m_convex}) {
        connect(box, &QCheckBox::toggled, this, preview);
    }
    connect(m_corners, &QSpinBox::valueChanged, this, preview);
    connect(m_leastWidth, &QDoubleSpinBox::valueChanged, this, preview);
    connect(one, &QPushButton::clicked, this, [this] {
        if (m_editor.target()) {
            run({{*m_editor.target(), chosenFit()}}, {});
        }
    });
    connect(all, &QPushButton::clicked, this, [this] {
        const std::vector<Job> jobs = jobsForAll();
        const SpriteAsset* sprite = m_editor.sprite();
        const char* part = sprite != nullptr && sprite->tileset ? "tile type" : "frame";
        run(jobs, tr("Fitted %1.").arg(toQt(formatCount(std::ssize(jobs), sprite != nullptr ? part : "object"))));
    });
    connect(m_progress, &JobProgress::failed, this, &FitSection::finished);
    connect(&document, &Document::changed, this, [this](const DocumentChange& change) {
        if (change.replaced) {
            m_progress->cancel();
            m_lastTarget.reset();
        }
    });
}

void FitSection::refresh()
{
    takeKindOfBody();
    const FitOptions now = options();
    m_scope->clear();
    for (const ColliderScope& scope : m_editor.scopes()) {
        m_scope->addItem(m_editor.describe(scope));
    }
    if (m_editor.target()) {
        const std::vector<ColliderScope> scopes = m_editor.scopes();
        m_scope->setCurrentIndex(static_cast<int>(std::ranges::find(scopes, chosenFit().scope) - scopes.begin()));
    }
    m_form->setRowShown(m_scope, m_scope->count() > 1);
    m_form->setRowShown(m_circles, now.kind == FitOptions::Kind::Circles && !now.isBest);
    m_form->setRowShown(m_error, now.kind == FitOptions::Kind::Polygon);
    m_best->setVisible(now.hasBestFit());
    m_convex->setVisible(!now.hasBestFit());
    m_form->setRowShown(m_corners, !now.hasBestFit() && m_convex->isChecked());
    m_form->setRowShown(m_leastWidth, !now.hasBestFit() && m_convex->isChecked());
    m_circlesLabel->setText(toQt(formatCount(now.circles, "circle")));
    m_errorLabel->setText(tr("Within %1 px").arg(now.error, 0, 'f', 2));
    m_summary->setText(summary());
}

void FitSection::takeKindOfBody()
{
    const auto target = m_editor.target();
    if (std::exchange(m_lastTarget, target) == target || !target || m_tool.preview() ||
        !isBodyGroup(m_document.scene().node(*target))) {
        return;
    }
    static const std::map<ColliderKind, FitOptions::Kind> kinds{{ColliderKind::Box, FitOptions::Kind::Box},
                                                                {ColliderKind::Circle, FitOptions::Kind::Circles},
                                                                {ColliderKind::Capsule, FitOptions::Kind::Capsule}};
    if (const auto kind = kinds.find(shapeOfCollider(m_document.scene().node(*target).colliders.front()).kind);
        kind != kinds.end()) {
        const QSignalBlocker quiet(m_best);
        m_kind->setCurrentIndex(static_cast<int>(kind->second));
        m_best->setChecked(true);
    }
}

FitOptions FitSection::options() const
{
    return {static_cast<FitOptions::Kind>(m_kind->currentIndex()), m_circles->value(),    m_error->value() * errorStep,
            m_convex->isChecked() ? m_corners->value() : 0,        m_leastWidth->value(), m_best->isChecked()};
}

ScopedFit FitSection::chosenFit() const
{
    const std::vector<ColliderScope> scopes = m_editor.scopes();
    const auto index = static_cast<std::size_t>(m_scope->currentIndex());
    // A frame can be in several animations.
    if (index < scopes.size() && scopes[index].kind == m_across) {
        return {options(), scopes[index]};
    }
    const auto same = std::ranges::find(scopes, m_across, &ColliderScope::kind);
    return {options(), same != scopes.end() ? *same : usualColliderScopeOf(m_document.scene(), *m_editor.target())};
}

QString FitSection::summary() const
{
    const ColliderTool::Measured* measured = m_tool.measured();
    if (measured == nullptr) {
        return m_editor.target() ? m_tool.absenceText() : tr("Click an object to give it colliders.");
    }
    if (!measured->error) {
        return toQt(measured->error.error().cause);
    }
    const FitError& error = *measured->error;
    const QString name = toQt(pathOf(m_document.scene(), measured->node));
    if (measured->colliders.empty()) {
        return (error.artArea > 0 ? tr("%1 has no colliders. Draw one, or choose a fit.")
                                  : tr("%1 has no solid art to fit."))
            .arg(name);
    }
    return (m_tool.preview() ? tr("This fit adds %1 px² to the art and leaves out %2 px².")
                             : tr("The colliders add %1 px² to the art and leave out %2 px²."))
        .arg(toQt(formatMeasure(error.addedArea)), toQt(formatMeasure(error.leftOutArea)));
}

std::vector<FitSection::Job> FitSection::jobsForAll() const
{
    const Scene& scene = m_document.scene();
    std::vector<Job> jobs;
    if (const SpriteAsset* sprite = m_editor.sprite()) {
        const NodeId target = *m_editor.target();
        for (std::size_t frame = 0; frame < sprite->frames.size(); ++frame) {
            ColliderScope scope = ColliderScope::ofFrame(scene.node(target).shows);
            scope.index = frame;
            jobs.push_back({target, {options(), scope}});
        }
        return jobs;
    }
    for (const NodeId id : objectsOf(scene)) {
        jobs.push_back({id, {options(), usualColliderScopeOf(scene, id)}});
    }
    return jobs;
}

void FitSection::run(const std::vector<Job>& jobs, const QString& outcome)
{
    m_progress->start([this, jobs, outcome, scene = m_document.scene()](const std::stop_token& stop,
                                                                        const JobProgress::Report& report) {
        std::vector<Result<std::vector<Node>>> fits;
        for (std::size_t i = 0; i < jobs.size() && !stop.stop_requested(); ++i) {
            fits.push_back(jobs[i].fit.run(scene, jobs[i].target, stop));
            report(static_cast<double>(i + 1) / static_cast<double>(jobs.size()));
        }
        return [this, jobs, outcome, scene, fits = std::move(fits)] {
            const bool done = m_document.apply(tr("Fit Colliders"), [&](EditState& state) -> Status {
                if (state.scene.changesSince(scene).structure) {
                    return Error{.cause = "the scene changed while it was being fitted; fit it again"};
                }
                for (std::size_t i = 0; i < fits.size(); ++i) {
                    if (!fits[i]) {
                        return fits[i].error();
                    }
                    applyFit(state.scene, jobs[i].fit.scope, *fits[i]);
                }
                return Done{};
            });
            m_tool.setMode(ColliderTool::Mode::Edit);
            emit finished(done ? outcome : QString());
        };
    });
}

} // namespace hitscope
