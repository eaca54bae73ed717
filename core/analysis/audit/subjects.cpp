#include "core/analysis/audit/subjects.h"

#include "core/analysis/colliders/body_frames.h"
#include "core/scene/collider.h"
#include "core/scene/node_path.h"
#include "core/support/text.h"

namespace hitscope::audit {
namespace {

std::uint64_t mixedHash(std::uint64_t hash, std::uint64_t value)
{
    return (hash ^ value) * 0x100000001B3ULL;
}

std::uint64_t hashOfArt(const Content& content)
{
    const auto* bitmap = std::get_if<Bitmap>(&content);
    return bitmap != nullptr ? bitmap->texture->serial() : std::get<Shape>(content).hash();
}

bool isSameArt(const Content& first, const Content& second)
{
    const auto* p = std::get_if<Bitmap>(&first);
    const auto* q = std::get_if<Bitmap>(&second);
    return p != nullptr && q != nullptr ? p->texture == q->texture : first == second;
}

bool isSameFigure(const Figure& first, const Figure& second)
{
    return std::ranges::equal(first.parts, second.parts, [](const Part& p, const Part& q) {
        return p.toStage == q.toStage && isSameArt(p.content, q.content);
    });
}

/// Without the art of the bodies inside it, which have shapes of their own.
Figure artOfBody(const Scene& scene, NodeId body)
{
    Figure art = localFigureOf(scene, body);
    std::erase_if(art.parts, [&](const Part& part) {
        for (NodeId above = part.node; above != body && above != NodeId::Stage; above = scene.parent(above)) {
            if (!scene.node(above).body.isDefault()) {
                return true;
            }
        }
        return false;
    });
    return art;
}

class SubjectCollector {
public:
    explicit SubjectCollector(const Scene& scene) : m_scene(scene) {}

    Subjects collect()
    {
        for (const SpriteId id : m_scene.sprites()) {
            addFrames(id);
        }
        visit(NodeId::Stage, {}, true);
        for (Subject& subject : m_found.all) {
            if (const auto user = m_userOfSprite.find(subject.frame.sprite);
                subject.uses.empty() && !subject.isTile && user != m_userOfSprite.end()) {
                subject.example = user->second;
                subject.scale = stageMatrix(m_scene, user->second).largestScale();
            }
            subject.scale = subject.scale > 0 ? subject.scale : 1;
        }
        return std::move(m_found);
    }

private:
    void addFrames(SpriteId id)
    {
        const SpriteAsset& sprite = m_scene.sprite(id);
        m_found.firstFrame[id] = m_found.all.size();
        for (std::uint32_t index = 0; index < sprite.frames.size(); ++index) {
            std::vector<Node> colliders;
            sprite.forEachCollider(index, [&](const Node& collider) { colliders.push_back(collider); });
            Subject subject = subjectWith({{{.content = sprite.frames[index].bitmap}}, {}}, std::move(colliders));
            subject.frame = {id, index};
            subject.isFrame = true;
            subject.isTile = sprite.tileset.has_value();
            m_found.all.push_back(std::move(subject));
        }
    }

    void visit(NodeId group, const Matrix& toStage, bool isSeen)
    {
        for (const NodeId id : m_scene.children(group)) {
            const Node& node = m_scene.node(id);
            const Matrix own = toStage * node.placement.toMatrix();
            const bool isDrawn = isSeen && !node.hidesItself() && !m_scene.isMask(id);
            if (!node.isGroup()) {
                const std::size_t index = subjectOfLeaf(id);
                addUse(m_found.all[index], id, own, isDrawn);
                m_found.leaves[group].push_back({id, index});
                continue;
            }
            if (isBodyGroup(node)) {
                addBody(id, own, isDrawn);
            } else if (!node.colliders.empty()) {
                m_found.all.push_back(subjectWith(localFigureOf(m_scene, id), node.colliders));
                addUse(m_found.all.back(), id, own, isDrawn);
            }
            visit(id, own, isDrawn);
        }
    }

    /// The instances of one body share their subjects.
    void addBody(NodeId id, const Matrix& toStage, bool isDrawn)
    {
        const Node& node = m_scene.node(id);
        std::vector<Subject> poses;
        for (const FrameRef frame : framesWornBy(m_scene, id)) {
            poses.push_back(subjectWith(artOfBody(withFrameShown(m_scene, id, frame), id), node.colliders));
            poses.back().frame = frame;
        }
        if (poses.empty()) {
            poses.push_back(subjectWith(artOfBody(m_scene, id), node.colliders));
        }
        std::vector<std::size_t>& alike = m_bodiesByHash[hashOfColliders(node.colliders)];
        const auto known = std::ranges::find_if(alike, [&](std::size_t index) {
            const Subject& other = m_found.all[index];
            const Node& twin = m_scene.node(other.uses.front());
            return twin.colliders == node.colliders && twin.otherKeys == node.otherKeys &&
                   other.kind == node.body->kind && other.frame == poses.front().frame &&
                   framesWornBy(m_scene, other.uses.front()) == framesWornBy(m_scene, id) &&
                   isSameFigure(other.art, poses.front().art);
        });
        const std::size_t first = known != alike.end() ? *known : m_found.all.size();
        const std::size_t count = poses.size();
        if (known == alike.end()) {
            alike.push_back(first);
            std::ranges::move(poses, std::back_inserter(m_found.all));
        }
        for (std::size_t index = first; index < first + count; ++index) {
            m_found.all[index].kind = node.body->kind;
            addUse(m_found.all[index], id, toStage, isDrawn);
        }
    }

    std::size_t subjectOfLeaf(NodeId id)
    {
        const Node& node = m_scene.node(id);
        if (node.shows) {
            m_userOfSprite.try_emplace(node.shows.sprite, id);
            if (node.colliders.empty()) {
                return m_found.firstFrame.at(node.shows.sprite) + node.shows.frame;
            }
        }
        std::vector<std::size_t>& alike = m_byHash[mixedHash(hashOfColliders(node.colliders), hashOfArt(node.content))];
        for (const std::size_t index : alike) {
            const Node& other = m_scene.node(m_found.all[index].uses.front());
            if (other.shows == node.shows && isSameArt(other.content, node.content) &&
                other.colliders == node.colliders) {
                return index;
            }
        }
        Subject subject = subjectWith({{{.node = id, .content = node.content}}, {}}, collidersOf(m_scene, id));
        subject.frame = node.shows;
        subject.isTile = node.shows && m_scene.sprite(node.shows.sprite).tileset;
        alike.push_back(m_found.all.size());
        m_found.all.push_back(std::move(subject));
        return alike.back();
    }

    static void addUse(Subject& subject, NodeId id, const Matrix& toStage, bool isDrawn)
    {
        subject.uses.push_back(id);
        subject.example = subject.uses.front();
        subject.scale = std::max(subject.scale, toStage.isTranslation() ? 1 : toStage.largestScale());
        subject.isSeen = subject.isSeen || isDrawn;
    }

    const Scene& m_scene;
    Subjects m_found;
    std::unordered_map<std::uint64_t, std::vector<std::size_t>> m_byHash;
    std::unordered_map<std::uint64_t, std::vector<std::size_t>> m_bodiesByHash;
    std::map<SpriteId, NodeId> m_userOfSprite;
};

} // namespace

Subject subjectOf(const Scene& scene, NodeId id)
{
    Subject subject = subjectWith(localFigureOf(scene, id), collidersOf(scene, id));
    subject.uses = {id};
    subject.scale = stageMatrix(scene, id).largestScale();
    return subject;
}

bool isLine(const Node& collider)
{
    const auto* shape = std::get_if<Shape>(&collider.content);
    return shape != nullptr && (shape->geometry.kind() == Geometry::Kind::Segment || (!shape->fill && shape->stroke));
}

const Bitmap* Subject::bitmap() const
{
    const bool isPlain = art.parts.size() == 1 && art.parts[0].toStage == Matrix{} && art.parts[0].clips.empty();
    return isPlain ? std::get_if<Bitmap>(&art.parts[0].content) : nullptr;
}

bool Subject::isArtMissing() const
{
    return std::ranges::any_of(art.parts, [](const Part& part) {
        const auto* image = std::get_if<Bitmap>(&part.content);
        return image != nullptr && image->source && !image->source->problem.empty();
    });
}

bool Subject::hasBodyCollider() const
{
    return !std::ranges::all_of(colliders, isAttackOrSensor);
}

std::vector<ColliderScope> Subject::holders() const
{
    if (isFrame) {
        return {ColliderScope::ofFrame(frame)};
    }
    std::vector<ColliderScope> scopes(uses.size());
    std::ranges::transform(uses, scopes.begin(), ColliderScope::ofNode);
    return scopes;
}

Subject subjectWith(Figure art, std::vector<Node> colliders)
{
    Subject subject{std::move(art), std::move(colliders)};
    std::ranges::copy_if(subject.colliders, std::back_inserter(subject.body), [](const Node& collider) {
        return collider.visible && !isLine(collider) && !isAttackOrSensor(collider);
    });
    return subject;
}

Subjects subjectsOf(const Scene& scene)
{
    return SubjectCollector(scene).collect();
}

std::uint64_t hashOfColliders(const std::vector<Node>& colliders)
{
    std::uint64_t hash = colliders.size();
    for (const Node& collider : colliders) {
        const Matrix map = collider.placement.toMatrix();
        for (const double number : {map.a, map.b, map.c, map.d, map.tx, map.ty}) {
            hash = mixedHash(hash, std::hash<double>()(number));
        }
        hash = mixedHash(hash, collider.isGroup() ? 0 : hashOfArt(collider.content));
    }
    return hash;
}

AuditFinding placedAt(const Scene& scene, const Subject& subject, AuditFinding finding)
{
    if (subject.isFrame) {
        const SpriteAsset& sprite = scene.sprite(subject.frame.sprite);
        finding.place =
            sprite.name + (subject.isTile ? ", tile " : ", frame ") + sprite.frames[subject.frame.frame].name;
    } else {
        finding.place = pathOf(scene, subject.uses.front());
        if (subject.frame && subject.kind != BodyTraits::Kind::Unspecified) {
            finding.place += ", frame " + scene.sprite(subject.frame.sprite).frames[subject.frame.frame].name;
        }
    }
    finding.a = subject.example;
    finding.frame = subject.frame;
    finding.count = subject.count();
    finding.holders = subject.holders();
    return finding;
}

void extendTo(AuditFinding& finding, const Subject& subject)
{
    if (subject.kind != BodyTraits::Kind::Unspecified && subject.example == finding.a) {
        return; // Another frame of the same bodies.
    }
    finding.count += subject.count();
    std::ranges::copy(subject.holders(), std::back_inserter(finding.holders));
}

std::string inPixels(double distance)
{
    return formatNumber(distance, distance < 1 ? 2 : 1) + " px";
}

} // namespace hitscope::audit
