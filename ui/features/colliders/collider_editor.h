#pragma once

#include "core/scene/collider.h"
#include "core/scene/sprite_edits.h"
#include "ui/canvas/shape_handles.h"
#include "ui/document/document.h"

namespace hitscope {

/// One collider in a scene.
struct ColliderRef {
    ColliderScope scope{};
    std::size_t index = 0;

    friend bool operator==(const ColliderRef&, const ColliderRef&) = default;
};

/// The colliders in force on one node, the one of them that is chosen, and the edits to it. Each edit is one undo
/// step, and is refused if it would leave a shape that no game can use.
class ColliderEditor : public QObject {
    Q_OBJECT

public:
    explicit ColliderEditor(Document& document);

    [[nodiscard]] const Scene& scene() const { return m_document.scene(); }
    /// The last selected node, or else A, or else a body that is the whole scene. Art in a body stands for the body.
    [[nodiscard]] std::optional<NodeId> target() const;
    /// Null unless the target shows a sprite or a tile.
    [[nodiscard]] const SpriteAsset* sprite() const;
    /// In drawing order.
    [[nodiscard]] std::vector<ColliderRef> all() const;
    [[nodiscard]] const Node& colliderAt(const ColliderRef& ref) const
    {
        return collidersIn(scene(), ref.scope).at(ref.index);
    }

    [[nodiscard]] const std::optional<ColliderRef>& chosen() const { return m_chosen; }
    /// Of a chosen polygon: the ring and the corner that fields and arrow keys move.
    [[nodiscard]] const std::optional<ShapeHandle>& corner() const { return m_corner; }
    void choose(const std::optional<ColliderRef>& ref, const std::optional<ShapeHandle>& corner = {});

    /// What the target's colliders can belong to, narrowest first, and what the user calls each.
    [[nodiscard]] std::vector<ColliderScope> scopes() const;
    [[nodiscard]] QString describe(const ColliderScope& scope) const;
    /// Where a new collider goes: beside the one that was last chosen, if this node has such a scope.
    [[nodiscard]] ColliderScope scopeForNew() const;

    /// These two are for a preview as well.
    [[nodiscard]] Document::Edit adding(const Node& collider) const;
    [[nodiscard]] static Document::Edit replacing(const ColliderRef& ref, const Node& collider);
    void chooseNewest();

    void add(const QString& label, const Node& collider);
    /// These do nothing without a chosen collider.
    bool change(const QString& label, const std::function<Node(Node)>& changed,
                Document::Repeat repeat = Document::Repeat::NewStep);
    void nudge(Point localShift);
    void moveTo(const ColliderScope& scope);
    void remove();
    void copy() const;

    [[nodiscard]] static bool canPaste();
    void paste();
    /// Removes every collider in force on the target.
    void clear();

signals:
    void changed();

private:
    void follow(const DocumentChange& change);

    Document& m_document;
    std::optional<ColliderRef> m_chosen;
    std::optional<ShapeHandle> m_corner;
    std::optional<ColliderScope> m_lastScope;
};

} // namespace hitscope
