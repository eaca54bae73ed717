#include "core/scene/scene.h"

#include "core/scene/node_path.h"
#include "core/scene/sprite.h"
#include "core/scene/tree.h"
#include "core/support/limits.h"
#include "core/support/memo.h"

#include <atomic>
#include <stdexcept>

namespace hitscope {
namespace {

/// Makes `shared` the only owner of what it points to, by copying if need be.
template <class T> T& detach(std::shared_ptr<T>& shared)
{
    // Another thread may have just dropped its copy, and its reads must end before our writes begin. use_count alone
    // does not order them, but dropping a reference of our own does.
    const std::shared_ptr<T> held = shared;
    if (held.use_count() > 2) {
        shared = std::make_shared<T>(*held);
    }
    return *shared;
}

std::vector<SpriteId> differingSprites(const std::vector<std::shared_ptr<SpriteAsset>>& now,
                                       const std::vector<std::shared_ptr<SpriteAsset>>& before)
{
    std::vector<SpriteId> ids;
    for (std::size_t i = 0; i < std::max(now.size(), before.size()); ++i) {
        const SpriteAsset* p = i < now.size() ? now[i].get() : nullptr;
        const SpriteAsset* q = i < before.size() ? before[i].get() : nullptr;
        if (p != q && (p == nullptr || q == nullptr || *p != *q)) {
            ids.push_back(static_cast<SpriteId>(i));
        }
    }
    return ids;
}

} // namespace

Scene::Scene() : m_memos(std::make_shared<MemoSet>())
{
    ownSlot(NodeId::Stage) = std::make_shared<Record>();
}

NodeId Scene::add(NodeId parent, Node node, std::size_t index)
{
    if (!this->node(parent).isGroup()) {
        throw std::invalid_argument("only a group can have children");
    }
    const auto id = static_cast<NodeId>(m_nextId++);
    ownSlot(id) = std::make_shared<Record>(Record{.node = std::move(node)});
    link(id, parent, index);
    return id;
}

void Scene::remove(NodeId id)
{
    if (id == NodeId::Stage) {
        throw std::invalid_argument("the stage cannot be removed");
    }
    endMaskRelations(id);
    unlink(id);
    for (NodeIds pending{id}; !pending.empty();) {
        const NodeId next = pending.back();
        pending.pop_back();
        pending.insert(pending.end(), children(next).begin(), children(next).end());
        ownSlot(next).reset();
    }
}

void Scene::move(NodeId id, NodeId parent, std::size_t index)
{
    if (isWithin(*this, parent, id) || !node(parent).isGroup()) {
        throw std::invalid_argument("a node can only move to a group outside itself");
    }
    if (parent != this->parent(id)) {
        endMaskRelations(id);
    }
    unlink(id);
    link(id, parent, index);
}

Status Scene::setMask(NodeId id, std::optional<NodeId> mask)
{
    if (mask && (*mask == NodeId::Stage || id == NodeId::Stage || parent(*mask) != parent(id))) {
        return Error{.cause = "a mask must be a sibling of the node that it clips"};
    }
    const auto chainFrom = [this](std::optional<NodeId> link, NodeId stop) {
        int links = 0;
        for (; link && *link != stop; link = maskOf(*link)) {
            ++links;
        }
        return std::pair(links, link.has_value());
    };
    const auto [linksAbove, leadsBack] = chainFrom(mask, id);
    if (leadsBack) {
        return Error{.cause = "a node cannot be its own mask, directly or through other masks"};
    }
    int linksBelow = 0;
    if (isMask(id)) {
        for (const NodeId sibling : children(parent(id))) {
            const auto [links, reachesNode] = chainFrom(sibling, id);
            linksBelow = std::max(linksBelow, reachesNode ? links : 0);
        }
    }
    if (linksAbove + linksBelow > limits::maskChain) {
        return Error{.cause =
                         "the limit is " + std::to_string(limits::maskChain) + " masks that clip one another in a row"};
    }
    assignMask(id, mask);
    return Done{};
}

std::vector<SpriteId> Scene::sprites() const
{
    std::vector<SpriteId> ids;
    for (std::size_t i = 0; i < m_sprites.size(); ++i) {
        if (m_sprites[i]) {
            ids.push_back(static_cast<SpriteId>(i));
        }
    }
    return ids;
}

const SpriteAsset& Scene::sprite(SpriteId id) const
{
    const auto index = static_cast<std::size_t>(id);
    if (index >= m_sprites.size() || !m_sprites[index]) {
        throw std::out_of_range("the scene has no such sprite");
    }
    return *m_sprites[index];
}

SpriteId Scene::addSprite(SpriteAsset sprite)
{
    if (std::ranges::any_of(m_sprites, [&](const auto& other) { return other && other->name == sprite.name; })) {
        NamePool names;
        for (const SpriteId id : sprites()) {
            names.reserve(this->sprite(id).name);
        }
        sprite.name = names.take(sprite.name);
    }
    m_sprites.push_back(std::make_shared<SpriteAsset>(std::move(sprite)));
    return static_cast<SpriteId>(m_sprites.size() - 1);
}

SpriteAsset& Scene::editSprite(SpriteId id)
{
    static_cast<void>(sprite(id));
    return detach(m_sprites[static_cast<std::size_t>(id)]);
}

void Scene::removeSprite(SpriteId id)
{
    static_cast<void>(sprite(id));
    m_sprites[static_cast<std::size_t>(id)].reset();
}

SceneChanges Scene::changesSince(const Scene& earlier) const
{
    SceneChanges changes;
    changes.settings =
        m_solidAlpha != earlier.m_solidAlpha || m_checks != earlier.m_checks || m_layerNames != earlier.m_layerNames;
    changes.sprites = differingSprites(m_sprites, earlier.m_sprites);
    for (std::size_t page = 0; page * pageSize < std::max(m_nextId, earlier.m_nextId); ++page) {
        if (findPage(page) == earlier.findPage(page)) {
            continue;
        }
        for (std::size_t slot = 0; slot < pageSize; ++slot) {
            const auto id = static_cast<NodeId>(page * pageSize + slot);
            const Record* now = find(id);
            const Record* before = earlier.find(id);
            if (now == before) {
                continue;
            }
            if (now == nullptr || before == nullptr || now->children != before->children || now->mask != before->mask) {
                changes.structure = true;
            }
            if (now != nullptr && before != nullptr && now->node != before->node) {
                changes.edited.push_back(id);
            }
        }
    }
    return changes;
}

void Scene::keepChildren(NodeId group, NodeIds kept)
{
    if (!m_whole) {
        m_whole = std::make_shared<const Scene>(*this);
    }
    const Record& old = record(group);
    auto cut = std::make_shared<Record>(Record{old.node, std::move(kept), old.parent, old.mask, old.maskUses});
    ownSlot(group) = std::move(cut);
    revise(group);
}

const Scene::Page* Scene::findPage(std::size_t page) const
{
    return page / bookSize < m_books.size() ? (*m_books[page / bookSize])[page % bookSize].get() : nullptr;
}

const Scene::Record* Scene::find(NodeId id) const
{
    const auto index = static_cast<std::size_t>(id);
    return index < m_nextId ? (*findPage(index / pageSize))[index % pageSize].get() : nullptr;
}

const Scene::Record& Scene::record(NodeId id) const
{
    const Record* found = find(id);
    if (found == nullptr) {
        throw std::out_of_range("the scene has no such node");
    }
    return *found;
}

std::shared_ptr<Scene::Record>& Scene::ownSlot(NodeId id)
{
    const auto index = static_cast<std::size_t>(id);
    const std::size_t number = index / pageSize;
    if (number / bookSize == m_books.size()) {
        m_books.push_back(std::make_shared<Book>());
    }
    std::shared_ptr<Page>& page = detach(m_books[number / bookSize])[number % bookSize];
    if (!page) {
        page = std::make_shared<Page>();
    }
    return detach(page)[index % pageSize];
}

Scene::Record& Scene::ownRecord(NodeId id)
{
    revise(parent(id));
    return detach(ownSlot(id));
}

void Scene::revise(NodeId group)
{
    static std::atomic<std::uint64_t> last = 0;
    for (;; group = parent(group)) {
        if (isLarge(group)) {
            m_revisions[group] = ++last;
        }
        if (group == NodeId::Stage) {
            return;
        }
    }
}

void Scene::link(NodeId id, NodeId parent, std::size_t index)
{
    ownRecord(id).parent = parent;
    NodeIds& siblings = ownRecord(parent).children;
    siblings.insert(siblings.begin() + static_cast<std::ptrdiff_t>(std::min(index, siblings.size())), id);
    revise(parent);
}

void Scene::unlink(NodeId id)
{
    std::erase(ownRecord(parent(id)).children, id);
    revise(parent(id));
}

void Scene::assignMask(NodeId id, std::optional<NodeId> mask)
{
    if (const auto old = std::exchange(ownRecord(id).mask, mask)) {
        --ownRecord(*old).maskUses;
    }
    if (mask) {
        ++ownRecord(*mask).maskUses;
    }
}

void Scene::endMaskRelations(NodeId id)
{
    assignMask(id, std::nullopt);
    if (isMask(id)) {
        for (const NodeId sibling : children(parent(id))) {
            if (maskOf(sibling) == id) {
                assignMask(sibling, std::nullopt);
            }
        }
    }
}

} // namespace hitscope
