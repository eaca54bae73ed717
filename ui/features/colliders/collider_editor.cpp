#include "ui/features/colliders/collider_editor.h"

#include "core/analysis/colliders/body_frames.h"
#include "core/io/scene/scene_file.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace hitscope {
namespace {

constexpr const char* colliderMimeType = "application/x-hitscope-collider";

void eraseCollider(Scene& scene, const ColliderRef& ref)
{
    std::vector<Node>& colliders = editColliders(scene, ref.scope);
    colliders.erase(colliders.begin() + static_cast<std::ptrdiff_t>(ref.index));
}

} // namespace

ColliderEditor::ColliderEditor(Document& document) : m_document(document)
{
    connect(&document, &Document::changed, this, &ColliderEditor::follow);
}

std::optional<NodeId> ColliderEditor::target() const
{
    if (!m_document.selection().empty()) {
        return colliderOwnerOf(scene(), m_document.selection().back());
    }
    if (m_document.pair()) {
        return colliderOwnerOf(scene(), m_document.pair()->a);
    }
    const NodeIds& top = scene().children(NodeId::Stage);
    return top.size() == 1 && isBodyGroup(scene().node(top.front())) ? std::optional(top.front()) : std::nullopt;
}

const SpriteAsset* ColliderEditor::sprite() const
{
    const FrameRef shown = target() ? scene().node(*target()).shows : FrameRef{};
    return shown ? &scene().sprite(shown.sprite) : nullptr;
}

std::vector<ColliderRef> ColliderEditor::all() const
{
    std::vector<ColliderRef> refs;
    for (const ColliderScope& scope : scopes()) {
        for (std::size_t i = 0; i < collidersIn(scene(), scope).size(); ++i) {
            refs.push_back({scope, i});
        }
    }
    return refs;
}

void ColliderEditor::choose(const std::optional<ColliderRef>& ref, const std::optional<ShapeHandle>& corner)
{
    m_chosen = ref;
    m_corner = corner;
    m_lastScope = ref ? ref->scope : m_lastScope;
    emit changed();
}

std::vector<ColliderScope> ColliderEditor::scopes() const
{
    std::vector<ColliderScope> all = target() ? colliderScopesOf(scene(), *target()) : std::vector<ColliderScope>();
    // A tileset's file has no place for a shape that all its tiles share.
    std::erase_if(all, [this](const ColliderScope& scope) {
        return scope.kind == ColliderScope::Kind::Sprite && sprite()->tileset && collidersIn(scene(), scope).empty();
    });
    return all;
}

QString ColliderEditor::describe(const ColliderScope& scope) const
{
    if (scope.kind == ColliderScope::Kind::Node) {
        return tr("This object only");
    }
    const SpriteAsset& asset = scene().sprite(scope.sprite);
    if (scope.kind == ColliderScope::Kind::Frame) {
        const QString name = QString::fromStdString(asset.frames.at(scope.index).name);
        return (asset.tileset ? tr("Every use of tile %1") : tr("Frame %1")).arg(name);
    }
    return scope.kind == ColliderScope::Kind::Sprite
               ? tr("The whole sprite")
               : tr("Animation %1").arg(QString::fromStdString(asset.animations.at(scope.index).name));
}

ColliderScope ColliderEditor::scopeForNew() const
{
    const std::vector<ColliderScope> all = scopes();
    return m_lastScope && std::ranges::count(all, *m_lastScope) > 0 ? *m_lastScope
                                                                    : usualColliderScopeOf(scene(), *target());
}

Document::Edit ColliderEditor::adding(const Node& collider) const
{
    return [scope = scopeForNew(), collider](EditState& state) {
        editColliders(state.scene, scope).push_back(collider);
        return checkCollider(collider);
    };
}

Document::Edit ColliderEditor::replacing(const ColliderRef& ref, const Node& collider)
{
    return [ref, collider](EditState& state) {
        // A bad shape from a file can still be moved and named, on its way to being mended.
        Node& stored = editColliders(state.scene, ref.scope).at(ref.index);
        const bool isSameShape = stored.content == collider.content;
        stored = collider;
        return isSameShape ? Done{} : checkCollider(collider);
    };
}

void ColliderEditor::chooseNewest()
{
    const ColliderScope scope = scopeForNew();
    choose(ColliderRef{scope, collidersIn(scene(), scope).size() - 1});
}

void ColliderEditor::add(const QString& label, const Node& collider)
{
    if (target() && m_document.apply(label, adding(collider))) {
        chooseNewest();
    }
}

bool ColliderEditor::change(const QString& label, const std::function<Node(Node)>& changed, Document::Repeat repeat)
{
    return m_chosen && m_document.apply(label, replacing(*m_chosen, changed(colliderAt(*m_chosen))), repeat);
}

void ColliderEditor::nudge(Point localShift)
{
    const auto moved = [&](Node collider) {
        if (m_corner) {
            return withHandleAt(collider, *m_corner, m_corner->at + localShift);
        }
        collider.placement = collider.placement.movedBy(localShift);
        return collider;
    };
    change(tr("Nudge Collider"), moved, Document::Repeat::Merge);
}

void ColliderEditor::moveTo(const ColliderScope& scope)
{
    if (!m_chosen || m_chosen->scope == scope) {
        return;
    }
    m_document.apply(tr("Move Collider"),
                     [from = *m_chosen, collider = colliderAt(*m_chosen), scope](EditState& state) {
                         eraseCollider(state.scene, from);
                         editColliders(state.scene, scope).push_back(collider);
                         return Done{};
                     });
    m_lastScope = scope;
    chooseNewest();
}

void ColliderEditor::remove()
{
    if (const auto chosen = std::exchange(m_chosen, std::nullopt)) {
        m_document.apply(tr("Delete Collider"), [&](EditState& state) {
            eraseCollider(state.scene, *chosen);
            return Done{};
        });
    }
}

void ColliderEditor::copy() const
{
    if (m_chosen) {
        SceneFile holder;
        holder.scene.add(NodeId::Stage, {.name = "holder", .colliders = {colliderAt(*m_chosen)}});
        auto* data = new QMimeData;
        data->setData(colliderMimeType, formatScene(holder, {}));
        QGuiApplication::clipboard()->setMimeData(data);
    }
}

bool ColliderEditor::canPaste()
{
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    return data != nullptr && data->hasFormat(colliderMimeType);
}

void ColliderEditor::paste()
{
    const auto holder = parseScene(QGuiApplication::clipboard()->mimeData()->data(colliderMimeType), tr("clipboard"));
    if (!holder) {
        emit m_document.refused(QString::fromStdString(holder.error().message()));
        return;
    }
    for (const NodeId id : holder->scene.children(NodeId::Stage)) {
        for (const Node& collider : holder->scene.node(id).colliders) {
            add(tr("Paste Collider"), collider);
        }
    }
}

void ColliderEditor::clear()
{
    m_document.apply(tr("Clear Colliders"), [all = scopes()](EditState& state) {
        for (const ColliderScope& scope : all) {
            editColliders(state.scene, scope).clear();
        }
        return Done{};
    });
}

void ColliderEditor::follow(const DocumentChange& change)
{
    if (change.replaced) {
        m_lastScope.reset();
    }
    // A collider of the animation or the sprite stays chosen from frame to frame.
    if (m_chosen && (change.selection || std::ranges::count(all(), *m_chosen) == 0)) {
        m_chosen.reset();
    }
    if (const auto corner = std::exchange(m_corner, std::nullopt); corner && m_chosen) {
        for (const ShapeHandle& handle : handlesOf(colliderAt(*m_chosen))) {
            if (!handle.inserts && handle.ring == corner->ring && handle.corner == corner->corner) {
                m_corner = handle;
            }
        }
    }
    emit changed();
}

} // namespace hitscope
