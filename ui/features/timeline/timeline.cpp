#include "ui/features/timeline/timeline.h"

#include "core/scene/node_path.h"
#include "core/support/text.h"
#include "ui/document/transforms.h"
#include "ui/widgets/plain_text.h"

#include <QApplication>
#include <QScopedValueRollback>

namespace hitscope {

Timeline::Timeline(Document& document, Inspector& inspector, CanvasView& view)
    : m_document(document), m_inspector(inspector), m_view(view)
{
    m_ticks.setInterval(16);
    connect(&m_ticks, &QTimer::timeout, this, &Timeline::tick);
    connect(&m_reader, &RunReader::changed, this, &Timeline::followReader);
    connect(&document, &Document::changed, this, &Timeline::followDocument);
    connect(&document, &Document::frameKept, this, [this] { m_wantsLogFrame = false; });
    // Committing a drag, or keeping a pose, changes the own scene without changing what is shown.
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, &Timeline::followOwnScene);
}

void Timeline::openRecording(const QString& path, std::shared_ptr<const Recording> recording)
{
    close();
    m_leadsTheWay = true;
    m_reader.follow(path, std::move(recording));
}

void Timeline::openLog(const QString& path)
{
    // A recording's frame is all that there is to play the log against.
    if (m_document.hasOnlyFrame()) {
        m_document.keepFrame({});
    }
    close();
    m_logScene = m_document.ownScene();
    m_wantsLogFrame = true;
    m_reader.readLog(path, m_logScene);
}

void Timeline::close()
{
    leaveFrame();
    m_index = 0;
    m_stage = {};
    m_selected.clear();
    m_ownChoice = nullptr;
    m_problem.clear();
    if (!m_reader.path().isEmpty()) {
        m_reader.close();
        emit closed();
    }
}

bool Timeline::isShowing() const
{
    if (!m_frame || (m_reader.isLog() && !m_document.isShowingFrame())) {
        return false;
    }
    // A frame of a recording is still itself once it has been saved, or a check has been pinned in it.
    const SceneChanges changes = m_document.scene().changesSince(m_stage.shown().scene);
    return !changes.structure && changes.edited.empty() &&
           m_document.scene().solidAlpha() == m_stage.shown().scene.solidAlpha();
}

std::string Timeline::nameOf(const CallSide& side) const
{
    const NodeIds nodes = m_stage.nodesOf({side.object});
    return nodes.empty() ? m_frame->frame.nameOf(side) : pathOf(m_stage.shown().scene, nodes.front());
}

QString Timeline::describeFrame() const
{
    if (!m_problem.isEmpty() || frameCount() == 0) {
        return !m_problem.isEmpty() ? m_problem : run() != nullptr ? tr("There is no frame yet.") : m_reader.state();
    }
    if (!isShowing()) {
        return m_reader.isLog() ? tr("The canvas shows the scene's own pose.")
                                : tr("The canvas shows your scene, and not the game's frame.");
    }
    if (const auto& answer = m_inspector.gameAnswer()) {
        return toQt(answer->sentence());
    }
    if (m_frame->frame.calls.empty()) {
        return m_reader.isLog() ? tr("The game logged no decision here.") : tr("The game made no test here.");
    }
    return tr("The game made %1 here.").arg(toQt(formatCount(std::ssize(m_frame->frame.calls), "test")));
}

void Timeline::stepTo(std::ptrdiff_t index)
{
    goTo({clamped(index)});
}

void Timeline::scrubTo(std::ptrdiff_t index)
{
    goTo({clamped(index), Framing::Screen});
}

void Timeline::showCall(std::size_t call)
{
    goTo({m_index, Framing::Call, call});
}

void Timeline::showWorstOf(const RecordedFinding& finding)
{
    goTo({finding.tally.worst.frame, Framing::Call, finding.tally.worst.callIndex});
}

const GameRun::Mark* Timeline::nextMark(bool later) const
{
    if (run() == nullptr) {
        return nullptr;
    }
    // Only a log's marks know their call. Of a recording's that begin in one frame, one is visited.
    using Place = std::pair<std::size_t, std::ptrdiff_t>;
    const auto orderOf = [](std::optional<std::size_t> call) { return call ? static_cast<std::ptrdiff_t>(*call) : -1; };
    const auto placeOf = [&](const GameRun::Mark& mark) { return Place(mark.frames.first, orderOf(mark.call)); };
    const Place here(m_index, orderOf(m_reader.isLog() && m_frame ? m_frame->call : std::nullopt));
    const auto& marks = run()->marks;
    if (later) {
        const auto found = std::ranges::upper_bound(marks, here, {}, placeOf);
        return found != marks.end() ? &*found : nullptr;
    }
    const auto found = std::ranges::lower_bound(marks, here, {}, placeOf);
    return found != marks.begin() ? &*std::prev(found) : nullptr;
}

void Timeline::goToMark(bool later)
{
    if (const GameRun::Mark* mark = nextMark(later)) {
        goTo({mark->frames.first, Framing::Call, mark->call, mark->site});
    }
}

void Timeline::setPlaying(bool playing)
{
    m_ticks.stop();
    if (playing && frameCount() > 0) {
        m_leadsTheWay = false;
        m_playedFrom = m_index + 1 < frameCount() ? m_index : 0;
        m_played.start();
        m_ticks.start();
    }
    emit changed();
}

void Timeline::tick()
{
    constexpr qint64 framesPerSecond = 60;
    const std::size_t index =
        clamped(static_cast<std::ptrdiff_t>(m_playedFrom) + m_played.elapsed() * framesPerSecond / 1000);
    if (index + 1 >= frameCount()) {
        m_ticks.stop();
    }
    show({index, Framing::Screen});
}

void Timeline::leaveFrame()
{
    m_ticks.stop();
    m_leadsTheWay = false;
    m_wantsLogFrame = false;
    if (m_document.isShowingFrame()) {
        m_document.leaveFrame();
    }
    publishAnswer();
}

void Timeline::keepPose()
{
    if (isShowing()) {
        m_ticks.stop();
        m_document.keepFrame(tr("Keep the Pose of Frame %1").arg(run()->recording->frameNumber(m_index)));
        publishAnswer();
    }
}

bool Timeline::key(const QKeyEvent& event)
{
    if (frameCount() == 0) {
        return false;
    }
    const std::ptrdiff_t stride = event.modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1;
    switch (event.key()) {
    case Qt::Key_Left:
    case Qt::Key_Right:
        stepTo(static_cast<std::ptrdiff_t>(m_index) + (event.key() == Qt::Key_Left ? -stride : stride));
        return true;
    case Qt::Key_Home:
        scrubTo(0);
        return true;
    case Qt::Key_End:
        scrubTo(std::numeric_limits<std::ptrdiff_t>::max());
        m_leadsTheWay = m_reader.isLive();
        return true;
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        goToMark(event.key() == Qt::Key_PageDown);
        return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        setPlaying(!isPlaying());
        return true;
    default:
        return false;
    }
}

std::size_t Timeline::clamped(std::ptrdiff_t index) const
{
    return std::min(static_cast<std::size_t>(std::max<std::ptrdiff_t>(index, 0)),
                    std::max<std::size_t>(frameCount(), 1) - 1);
}

void Timeline::goTo(const Target& target)
{
    if (target.index < frameCount()) {
        m_ticks.stop();
        m_leadsTheWay = false;
        show(target);
    }
}

void Timeline::show(const Target& target)
{
    {
        const QScopedValueRollback changing(m_isChangingFrame, true);
        m_index = target.index;
        const Status shown = tryToShow(target);
        m_problem = shown ? QString() : tr("This frame cannot be shown. %1").arg(toQt(shown.error().message()));
        m_wantsLogFrame = shown && m_reader.isLog();
        if (shown) {
            frameView(target.framing);
        } else {
            // An earlier frame must not pass for this one.
            m_frame.reset();
            leaveFrame();
        }
    }
    publishAnswer();
}

Status Timeline::tryToShow(const Target& target)
{
    const std::vector<ObjectId> formerPair = objectsOfPair();
    auto next = ShownFrame::read(m_reader.run(), target.index);
    if (!next) {
        return next.error();
    }
    next->call =
        target.call && *target.call < next->frame.calls.size()
            ? target.call
            : next->mostTellingCall({target.markedSite, m_answer ? m_answer->call.site : SiteId::None, formerPair});
    auto scene = run()->recording->sceneOf(next->frame, next->chosenCall());
    if (!scene) {
        return scene.error();
    }
    m_answer.reset();
    m_inspector.setGameAnswer(nullptr);
    if (next->call) {
        auto answer = next->answer();
        if (!answer) {
            return answer.error();
        }
        m_answer = std::make_shared<const GameAnswer>(std::move(*answer));
        chooseTestOf(*m_answer, target.framing == Framing::Call);
    }
    m_frame = std::move(*next);
    const bool isLog = m_reader.isLog();
    isLog ? m_stage.replaceWith(std::move(*scene)) : m_stage.morphInto(*scene);
    return m_document.showFrame(stateOfStage(isLog, formerPair),
                                isLog ? Document::FrameKind::Pose : Document::FrameKind::WholeScene);
}

EditState Timeline::stateOfStage(bool isLog, const std::vector<ObjectId>& formerPair) const
{
    const FrameScene& shown = m_stage.shown();
    if (isLog) {
        return {shown.scene, m_document.selection(), shown.pair ? shown.pair : m_document.pair()};
    }
    EditState state{shown.scene, m_stage.nodesOf(m_selected), shown.pair};
    if (const NodeIds pair = m_stage.nodesOf(formerPair); !m_frame->call && pair.size() == 2) {
        state.pair = {pair[0], pair[1]};
    }
    return state;
}

std::vector<ObjectId> Timeline::objectsOfPair() const
{
    const auto pair = m_document.pair();
    if (pair && m_reader.isLog()) {
        return {static_cast<ObjectId>(pair->a), static_cast<ObjectId>(pair->b)};
    }
    if (m_answer && pair == m_stage.shown().pair) {
        // One side may be a point or a zone, which is no object.
        return {m_answer->call.a.object, m_answer->call.b.object};
    }
    return pair ? m_stage.objectsAt({pair->a, pair->b}) : std::vector<ObjectId>();
}

void Timeline::chooseTestOf(const GameAnswer& answer, bool isAsked)
{
    if (answer.method == nullptr || (!isAsked && &m_inspector.chosen() != m_ownChoice)) {
        return;
    }
    if (isAsked) {
        m_inspector.setEngine(findEngine(run()->recording->about().engine));
        MethodSettings settings = m_inspector.settings();
        settings[answer.method->id] = answer.method->valuesIn(answer.settings);
        m_inspector.setSettings(std::move(settings));
        m_inspector.showStep(std::nullopt);
    }
    if (isAsked || answer.method != m_ownChoice) {
        m_inspector.choose(*answer.method);
    }
    m_ownChoice = answer.method;
}

void Timeline::frameView(Framing framing)
{
    const Scene& scene = m_document.scene();
    const auto pair = m_document.pair();
    std::optional<Rect> box = pair ? stageBoxOf(scene, {pair->a, pair->b}) : std::nullopt;
    const auto isSeen = [&](NodeId id) { return intersection(stageBox(scene, id), m_view.visibleStage()).has_value(); };
    if (framing == Framing::Screen && m_frame->frame.view) {
        m_view.fit(m_frame->frame.view);
    } else if (box && (framing == Framing::Call || !isSeen(pair->a) || !isSeen(pair->b))) {
        for (const CallSide* side :
             m_answer ? std::vector{&m_answer->call.a, &m_answer->call.b} : std::vector<const CallSide*>()) {
            unite(box, side->shape.kind != TestedShape::Kind::Unknown ? std::optional(side->shape.box) : std::nullopt);
        }
        m_view.fit(box->grown(std::max(box->width(), box->height()) / 4));
    } else if (!box && !m_reader.isLog() && (framing == Framing::Screen || !isSeen(NodeId::Stage))) {
        m_view.reveal(m_frame->frame.view ? m_frame->frame.view : stageBox(scene, NodeId::Stage));
    }
}

void Timeline::followReader()
{
    // A recording that has just begun may not yet name its engine.
    if (!m_reader.isLog() && frameCount() > 0 && m_ownChoice == nullptr) {
        m_inspector.switchToEngine(findEngine(run()->recording->about().engine));
        m_ownChoice = &m_inspector.chosen();
    }
    if (frameCount() == 0) {
        m_ticks.stop();
        m_frame.reset();
        m_answer.reset();
    } else if (m_reader.isLog() && m_wantsLogFrame && !m_frame) {
        show({clamped(static_cast<std::ptrdiff_t>(m_index))});
    } else if (m_leadsTheWay && !m_document.isPreviewing() && QApplication::activeModalWidget() == nullptr) {
        if (m_reader.isLive()) {
            show({frameCount() - 1, Framing::Screen});
        } else if (const auto& findings = run()->audit.findings; !findings.empty()) {
            const CauseTally::Example& worst = findings.front().tally.worst;
            show({worst.frame, Framing::Call, worst.callIndex});
        } else {
            show({m_index, Framing::Screen});
        }
    } else if (m_frame && m_frame->run != m_reader.run()) {
        judgeFrameAgain();
    }
    publishAnswer();
}

void Timeline::judgeFrameAgain()
{
    m_frame->run = m_reader.run();
    if (auto verdicts = run()->verdictsOf(m_frame->frame)) {
        m_frame->verdicts = std::move(*verdicts);
    }
    if (auto answer = m_frame->call ? m_frame->answer() : Error{}) {
        m_answer = std::make_shared<const GameAnswer>(std::move(*answer));
    }
}

void Timeline::followDocument(const DocumentChange& change)
{
    if (m_isChangingFrame || m_reader.path().isEmpty()) {
        return;
    }
    if (change.replaced) {
        close();
        return;
    }
    m_leadsTheWay = false;
    if (change.scene.any()) {
        m_ticks.stop();
    }
    if (change.selection && !m_reader.isLog()) {
        m_selected = m_stage.objectsAt(m_document.selection());
    }
    followOwnScene();
}

void Timeline::followOwnScene()
{
    if (m_reader.isLog() && m_document.ownScene().changesSince(m_logScene).any()) {
        m_logScene = m_document.ownScene();
        m_reader.readLog(QString(m_reader.path()), m_logScene);
    } else if (m_frame && !m_document.isShowingFrame()) {
        m_wantsLogFrame = false;
    }
    publishAnswer();
}

void Timeline::publishAnswer()
{
    const bool holds = m_answer && m_stage.shown().pair && m_document.pair() == m_stage.shown().pair && isShowing();
    m_inspector.setGameAnswer(holds ? m_answer : nullptr);
    emit changed();
}

} // namespace hitscope
