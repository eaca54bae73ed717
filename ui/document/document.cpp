#include "ui/document/document.h"

#include "core/scene/node_path.h"
#include "core/scene/restructure.h"

namespace hitscope {

namespace {

void pairUpSelection(EditState& state)
{
    if (state.selection.size() != 2) {
        return;
    }
    NodePair chosen{state.selection[0], state.selection[1]};
    // A node that is already in the pair keeps its letter.
    if (state.pair && (chosen.a == state.pair->b || chosen.b == state.pair->a)) {
        std::swap(chosen.a, chosen.b);
    }
    state.pair = chosen;
}

Status checkLimitsOfChanges(const Scene& scene, const Scene& earlier)
{
    const SceneChanges changes = scene.changesSince(earlier);
    for (const NodeId id : changes.structure ? NodeIds{NodeId::Stage} : changes.edited) {
        // The edited nodes inside a large group are on the list themselves.
        std::optional<Scene> cut;
        if (!changes.structure && scene.isLarge(id)) {
            cut.emplace(scene).keepChildren(id, {});
        }
        if (const auto fits = checkLimits(cut ? *cut : scene, id); !fits) {
            return fits.error();
        }
    }
    return Done{};
}

bool movesAnyNode(const Scene& before, const Scene& after)
{
    return std::ranges::any_of(after.changesSince(before).edited,
                               [&](NodeId id) { return after.node(id).placement != before.node(id).placement; });
}

/// Takes from `edited` what `posed` changed in `own`, unless the edit changed that too.
void restoreOwnPose(Scene& edited, const Scene& posed, const Scene& own)
{
    for (const NodeId id : posed.changesSince(own).edited) {
        if (edited.contains(id)) {
            Node& node = edited.edit(id);
            node.placement = own.node(id).placement;
            node.visible = node.visible == posed.node(id).visible ? own.node(id).visible : node.visible;
            node.alpha = node.alpha == posed.node(id).alpha ? own.node(id).alpha : node.alpha;
        }
    }
}

} // namespace

/// Scenes share what did not change, so a step simply keeps the states before and after it.
class Document::Step final : public QUndoCommand {
public:
    Step(Document& document, const QString& label, EditState before, EditState after, Repeat repeat)
        : QUndoCommand(label), m_document(document), m_before(std::move(before)), m_after(std::move(after)),
          m_repeat(repeat)
    {
    }

    void undo() override { restore(m_before); }
    void redo() override { restore(m_after); }
    [[nodiscard]] int id() const override { return m_repeat == Repeat::Merge ? 1 : -1; }

    bool mergeWith(const QUndoCommand* other) override
    {
        const auto& next = static_cast<const Step&>(*other);
        if (next.text() != text() || next.m_before.selection != m_after.selection) {
            return false;
        }
        m_after = next.m_after;
        setObsolete(!m_after.scene.changesSince(m_before.scene).any());
        return true;
    }

private:
    void restore(EditState state)
    {
        const auto chosen = m_document.pair();
        if (m_before.pair == m_after.pair && chosen && state.scene.contains(chosen->a) &&
            state.scene.contains(chosen->b)) {
            state.pair = chosen;
        }
        m_document.m_beforePreview.reset();
        m_document.m_own.reset();
        m_document.show(std::move(state));
    }

    Document& m_document;
    EditState m_before;
    EditState m_after;
    Repeat m_repeat;
};

const Scene& Document::ownScene() const
{
    if (m_own) {
        return m_own->scene;
    }
    return m_beforePreview ? m_beforePreview->scene : scene();
}

void Document::replace(Scene scene, std::optional<NodePair> pair)
{
    m_own.reset();
    m_beforePreview.reset();
    m_undoStack.clear();
    m_isPairChosen = pair.has_value();
    show({std::move(scene), {}, pair}, true);
}

void Document::select(NodeIds ids)
{
    cancelPreview();
    if (ids == selection() && m_formerPair) {
        return;
    }
    const auto isKept = [&](NodeId id) { return std::ranges::count(ids, id) > 0; };
    const bool addsThird = m_formerPair && std::ranges::all_of(selection(), isKept) && ids.size() > 2;
    const auto before = addsThird ? m_formerPair : pair();
    EditState state{scene(), std::move(ids), before};
    pairUpSelection(state);
    m_isPairChosen = m_isPairChosen || state.selection.size() == 2;
    show(std::move(state));
    m_formerPair = pair() != before ? before : std::nullopt;
}

void Document::setPair(NodePair pair)
{
    cancelPreview();
    m_isPairChosen = true;
    show({scene(), selection(), pair});
}

bool Document::apply(const QString& label, const Edit& edit, Repeat repeat)
{
    cancelPreview();
    auto next = edited(m_state, edit);
    if (!next) {
        emit refused(QString::fromStdString(next.error().message()));
        return false;
    }
    if (next->scene.changesSince(scene()).any()) {
        push(label, m_state, std::move(*next), repeat);
    }
    return true;
}

void Document::applyReread(const QString& label, const Scene& scene)
{
    cancelPreview();
    const EditState own = ownState();
    auto next = edited(own, [&](EditState& state) {
        if (state.pair) {
            const auto a = findNode(scene, pathOf(state.scene, state.pair->a));
            const auto b = findNode(scene, pathOf(state.scene, state.pair->b));
            state.pair = a && b ? std::optional(NodePair{*a, *b}) : std::nullopt;
        }
        state.scene = scene;
        return Done{};
    });
    if (!next) {
        emit refused(QString::fromStdString(next.error().message()));
    } else if (next->scene.changesSince(own.scene).any()) {
        m_undoStack.push(new Step(*this, label, own, std::move(*next), Repeat::NewStep));
    }
}

void Document::applyReloaded(const QString& label, const Scene& scene)
{
    const bool wasClean = !isModified();
    applyReread(label, scene);
    if (wasClean) {
        m_undoStack.setClean();
    }
}

void Document::beginPreview()
{
    cancelPreview();
    m_beforePreview = m_state;
}

void Document::preview(const Edit& edit)
{
    if (!m_beforePreview) {
        return;
    }
    if (auto next = edited(*m_beforePreview, edit)) {
        show(std::move(*next));
    } else {
        emit refused(QString::fromStdString(next.error().message()));
    }
}

void Document::commitPreview(const QString& label)
{
    auto before = std::exchange(m_beforePreview, std::nullopt);
    if (before && scene().changesSince(before->scene).any()) {
        push(label, std::move(*before), m_state, Repeat::NewStep);
    }
}

void Document::cancelPreview()
{
    if (auto before = std::exchange(m_beforePreview, std::nullopt)) {
        show(std::move(*before));
    }
}

Status Document::showFrame(EditState frame, FrameKind kind)
{
    cancelPreview();
    if (const Status fits = checkLimitsOfChanges(frame.scene, scene()); !fits) {
        return fits.error();
    }
    if (!m_own) {
        m_own = m_state;
    }
    m_frameKind = kind;
    m_isPairChosen = m_isPairChosen || frame.pair.has_value();
    show(std::move(frame));
    return Done{};
}

void Document::leaveFrame()
{
    cancelPreview();
    EditState own = ownState();
    m_own.reset();
    show(std::move(own));
}

void Document::keepFrame(const QString& label)
{
    cancelPreview();
    if (!m_own) {
        return;
    }
    emit frameKept();
    if (!hasOnlyFrame() && scene().changesSince(m_own->scene).any()) {
        m_undoStack.push(new Step(*this, label, ownState(), m_state, Repeat::NewStep));
    }
    m_own.reset();
}

void Document::push(const QString& label, EditState before, EditState after, Repeat repeat)
{
    if (m_own) {
        if (m_frameKind == FrameKind::Pose && !movesAnyNode(before.scene, after.scene)) {
            restoreOwnPose(after.scene, before.scene, m_own->scene);
        } else {
            emit frameKept();
        }
        if (!hasOnlyFrame()) {
            before = m_frameKind == FrameKind::Pose ? EditState{m_own->scene, before.selection, before.pair} : *m_own;
        }
    }
    m_undoStack.push(new Step(*this, label, std::move(before), std::move(after), repeat));
}

EditState Document::ownState() const
{
    if (!m_own) {
        return m_state;
    }
    return m_frameKind == FrameKind::Pose ? EditState{m_own->scene, selection(), pair()} : *m_own;
}

Result<EditState> Document::edited(const EditState& start, const Edit& edit)
{
    EditState state = start;
    if (const auto done = edit(state); !done) {
        return done.error();
    }
    if (const Status fits = checkLimitsOfChanges(state.scene, start.scene); !fits) {
        return fits.error();
    }
    retargetChecks(state.scene, start.scene);
    unlinkEditedDrawings(state.scene, start.scene);
    // Two nodes that were just added are the pair, but not two that were just ungrouped.
    if (!state.pair || std::ranges::none_of(state.selection, [&](NodeId id) { return start.scene.contains(id); })) {
        pairUpSelection(state);
    }
    if (!state.pair || !state.scene.contains(state.pair->a) || !state.scene.contains(state.pair->b)) {
        state.pair = onlyPair(state.scene);
    }
    return state;
}

void Document::show(EditState state, bool replaced)
{
    std::erase_if(state.selection, [&](NodeId id) { return !state.scene.contains(id); });
    if (!state.pair) {
        state.pair = onlyPair(state.scene);
    }
    const DocumentChange change{.scene = replaced ? SceneChanges{true, true, {}} : state.scene.changesSince(scene()),
                                .selection = replaced || state.selection != selection(),
                                .pair = replaced || state.pair != pair(),
                                .replaced = replaced};
    m_state = std::move(state);
    if (change.scene.any() || change.selection || change.pair) {
        m_formerPair.reset();
        emit changed(change);
    }
}

} // namespace hitscope
