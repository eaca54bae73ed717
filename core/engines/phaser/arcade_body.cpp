#include "core/engines/phaser/arcade_body.h"

#include "core/scene/tree.h"
#include "core/support/text.h"

#include <utility>

namespace hitscope::engines::phaser {
namespace {

Point timesEach(Point p, Point q)
{
    return {p.x * q.x, p.y * q.y};
}

Point withoutSigns(Point p)
{
    return {std::abs(p.x), std::abs(p.y)};
}

Point sizeOfBox(const Rect& box)
{
    return tidy(box.bottomRight() - box.topLeft());
}

Rect boxFrom(Point corner, Point size)
{
    return Rect::fromSize(corner.x, corner.y, size.x, size.y);
}

/// Phaser keeps a matrix in 32-bit floats.
Matrix inSinglePrecision(const Matrix& map)
{
    const auto single = [](double value) { return static_cast<double>(static_cast<float>(value)); };
    return {single(map.a), single(map.b), single(map.c), single(map.d), single(map.tx), single(map.ty)};
}

/// The world matrix of a sprite in containers, with its origin at the sprite's position.
Matrix containedMatrix(const Scene& scene, NodeId id)
{
    const Placement& own = scene.node(id).placement;
    Matrix map = inSinglePrecision(own.toMatrix() * Matrix::translation(own.pivot));
    for (NodeId parent = scene.parent(id); parent != NodeId::Stage; parent = scene.parent(parent)) {
        map = inSinglePrecision(inSinglePrecision(scene.node(parent).placement.toMatrix()) * map);
    }
    return map;
}

/// "3,12", as a map's cells are named.
bool isNameOfCell(std::string_view name)
{
    const std::size_t comma = name.find(',');
    return comma != std::string_view::npos && parseNumber(name.substr(0, comma)) && parseNumber(name.substr(comma + 1));
}

/// A map that was imported without its tilesets has only the names to tell its tiles by.
bool isTileNode(const Scene& scene, NodeId id)
{
    const Node& node = scene.node(id);
    const bool isOfMap = node.shows ? scene.sprite(node.shows.sprite).tileset.has_value()
                                    : std::holds_alternative<Bitmap>(node.content) && isNameOfCell(node.name);
    return isOfMap && node.body->kind == BodyTraits::Kind::Unspecified;
}

bool holdsSeveralBodies(const Scene& scene, NodeId id)
{
    return std::ranges::any_of(scene.children(id), [&](NodeId child) {
        return hasColliders(scene, child) || isTileNode(scene, child) || !scene.node(child).body.isDefault() ||
               holdsSeveralBodies(scene, child);
    });
}

/// Whether the collider's own placement makes it upright and unmirrored on the stage, although its node is not.
bool undoesPoseOfNode(const ColliderShape& shape, const Matrix& toStage)
{
    const auto isUpright = [](const Matrix& map) {
        return map.a > 0 && map.d > 0 && std::abs(map.b) < 1e-6 * map.a && std::abs(map.c) < 1e-6 * map.d;
    };
    return !isUpright(shape.toNode) && isUpright(toStage * shape.toNode);
}

class BodyPlacer {
public:
    BodyPlacer(const Scene& scene, const ArcadeRules& rules) : m_scene(scene), m_rules(rules) {}

    void add(NodeId id)
    {
        if (isTileNode(m_scene, id)) {
            addTile(id);
        } else if (addColliders(id)) {
            return;
        } else if (holdsSeveralBodies(m_scene, id)) {
            std::ranges::for_each(m_scene.children(id), [this](NodeId child) { add(child); });
        } else if (const ArcadeSprite sprite = ArcadeSprite::of(m_scene, id, m_rules); sprite.frame.hasArea()) {
            ArcadeBody body{.node = id};
            place(body, sprite, sprite.frame);
            m_bodies.push_back(body);
        }
    }

    /// Once any tile is marked as colliding, the others do not collide.
    std::vector<ArcadeBody> finish() &&
    {
        std::erase_if(m_bodies, [this](const ArcadeBody& body) {
            return m_hasMarkedTiles && body.isTile && !hasColliders(m_scene, body.node);
        });
        return std::move(m_bodies);
    }

private:
    static void takeSwitches(ArcadeBody& body, const Node& collider)
    {
        body.isEnabled = collider.visible;
        body.category = collider.traits->layer;
        body.mask = collider.traits->collidesWith;
    }

    void addTile(NodeId id)
    {
        const Rect cell = stageBox(m_scene, id).value_or(Rect{});
        ArcadeBody body{
            .node = id, .box = Rect::spanning(tidy(cell.topLeft()), tidy(cell.bottomRight())), .isTile = true};
        if (const std::vector<Node> colliders = collidersOf(m_scene, id); !colliders.empty()) {
            takeSwitches(body, colliders.front());
        }
        const SpriteId tileset = m_scene.node(id).shows.sprite;
        if (!m_hasMarkedTiles && tileset != SpriteId::None && tileset != m_lastTileset) {
            m_hasMarkedTiles = m_scene.sprite(tileset).hasColliders();
            m_lastTileset = tileset;
        }
        m_hasMarkedTiles = m_hasMarkedTiles || !m_scene.node(id).colliders.empty();
        m_bodies.push_back(body);
    }

    /// A sprite has one body: its first box or circle that is switched on, or else its first. A static node has them
    /// all.
    bool addColliders(NodeId id)
    {
        std::vector<ArcadeBody> found;
        std::size_t index = 0;
        forEachCollider(m_scene, id, [&](const Node& collider) {
            const auto* art = std::get_if<Shape>(&collider.content);
            const ColliderShape shape =
                art != nullptr ? shapeOfCollider(collider) : ColliderShape{ColliderKind::Freeform};
            if (shape.kind == ColliderKind::Box || shape.kind == ColliderKind::Circle) {
                ArcadeBody body{.node = id, .collider = &collider, .index = index};
                takeSwitches(body, collider);
                placeCollider(body, shape);
                found.push_back(body);
            }
            ++index;
        });
        if (!found.empty() && m_scene.node(id).body->kind != BodyTraits::Kind::Static) {
            const auto enabled = std::ranges::find_if(found, &ArcadeBody::isEnabled);
            found = {enabled != found.end() ? *enabled : found.front()};
        }
        m_bodies.insert(m_bodies.end(), found.begin(), found.end());
        return !found.empty();
    }

    void placeCollider(ArcadeBody& body, const ColliderShape& shape) const
    {
        const ArcadeSprite sprite = ArcadeSprite::of(m_scene, body.node, m_rules);
        const Matrix toStage = stageMatrix(m_scene, body.node);
        const Rect own = Rect::spanning({}, shape.size);
        body.isCircle = shape.kind == ColliderKind::Circle;
        if (undoesPoseOfNode(shape, toStage)) {
            const Rect box = (toStage * shape.toNode).mapBox(own);
            setBox(body, tidy(box.topLeft()), sizeOfBox(box));
        } else if (body.isCircle) {
            const Point reach = Point{1, 1} * tidy(shape.radius * shape.toNode.largestScale());
            place(body, sprite, Rect::spanning(shape.centre() - reach, shape.centre() + reach));
        } else {
            place(body, sprite, shape.toNode.mapBox(own));
        }
        if (sprite.isStatic && !sprite.isInContainer && !body.isCircle &&
            body.staleness == ArcadeBody::Staleness::None) {
            checkLeftBehind(body, sprite);
        }
    }

    static void setBox(ArcadeBody& body, Point corner, Point size)
    {
        body.box = boxFrom(corner, size);
        body.half = {std::floor(size.x / 2), std::floor(size.y / 2)};
    }

    /// `box` is in the node's own space.
    void place(ArcadeBody& body, const ArcadeSprite& sprite, const Rect& box) const
    {
        const Point offset =
            m_rules.offsetFollows ? sprite.offsetThatFollows(box) + sprite.frame.topLeft() : box.topLeft();
        const Point scale = withoutSigns(sprite.scale);
        const Point size = timesEach(sizeOfBox(box), scale);
        if (!sprite.isStatic || (sprite.isInContainer && m_rules.undoesStaleness)) {
            setBox(body, sprite.position + timesEach(sprite.scale, offset - sprite.origin), size);
            return;
        }
        using enum ArcadeBody::Staleness;
        if (!m_rules.isRefreshed && !m_rules.undoesStaleness && sprite.isScaledOrRotated()) {
            setBox(body, sprite.pose.position + offset - sprite.origin, sizeOfBox(box));
            body.staleness = NotRefreshed;
        } else {
            const Point ownScale = withoutSigns(sprite.pose.scale);
            const Point drawn = timesEach(sizeOfBox(box), ownScale);
            setBox(body, sprite.staticCorner() + timesEach(offset - sprite.frame.topLeft(), ownScale),
                   body.isCircle ? Point{drawn.x, drawn.x} : drawn);
        }
        body.staleness = sprite.isInContainer ? InContainer : body.staleness;
    }

    /// A static body was left behind if it has the size of its frame, as drawn or unscaled, and is not on that frame.
    void checkLeftBehind(ArcadeBody& body, const ArcadeSprite& sprite) const
    {
        const Point unscaled = sizeOfBox(sprite.frame);
        const Point drawn = timesEach(unscaled, withoutSigns(sprite.scale));
        const auto isNear = [](Point p, Point q) { return length(p - q) < 0.01; };
        const Point size = sizeOfBox(body.box);
        const bool isFresh = isNear(size, drawn) && isNear(body.box.topLeft(), sprite.staticCorner());
        if (isFresh || sprite.pose.rotation != 0 || !(isNear(size, drawn) || isNear(size, unscaled))) {
            return;
        }
        body.staleness = ArcadeBody::Staleness::LeftBehind;
        if (m_rules.undoesStaleness) {
            setBox(body, sprite.staticCorner(), drawn);
        }
    }

    const Scene& m_scene;
    ArcadeRules m_rules;
    std::vector<ArcadeBody> m_bodies;
    bool m_hasMarkedTiles = false;
    SpriteId m_lastTileset = SpriteId::None;
};

} // namespace

ArcadeRules ArcadeRules::from(const OptionValues& values, Causes corrected)
{
    return {.mirrorsByScale = valueOr<std::string>(values, "mirror", "flip") == "scale",
            .offsetFollows = valueOr(values, "offset-follows", false),
            .isRefreshed = valueOr(values, "refreshed", true),
            .undoesStaleness = corrected.has(Cause::StaleBody)};
}

ArcadeSprite ArcadeSprite::of(const Scene& scene, NodeId id, const ArcadeRules& rules)
{
    const Node& node = scene.node(id);
    ArcadeSprite sprite{.frame = mappedBox(scene, id, {}).value_or(Rect{}),
                        .pose = node.placement,
                        .isStatic = node.body->kind == BodyTraits::Kind::Static,
                        .isInContainer = id != NodeId::Stage && stageMatrix(scene, scene.parent(id)) != Matrix{}};
    Placement& pose = sprite.pose;
    pose = pose.matrix ? pose.matching(*pose.matrix) : pose;
    if (const auto sheared = std::exchange(pose.matrix, std::nullopt)) {
        pose = {sheared->map(pose.pivot),
                0,
                {length({sheared->a, sheared->b}), length({sheared->c, sheared->d})},
                pose.pivot};
    }
    sprite.position = pose.position;
    sprite.scale = rules.mirrorsByScale ? pose.scale : withoutSigns(pose.scale);
    sprite.origin = pose.pivot;
    if (!rules.mirrorsByScale) {
        // A flip mirrors the picture inside its frame, so the origin lies as far from the frame's other side.
        const Point opposite = sprite.frame.topLeft() + sprite.frame.bottomRight() - pose.pivot;
        sprite.origin = {pose.scale.x < 0 ? opposite.x : pose.pivot.x, pose.scale.y < 0 ? opposite.y : pose.pivot.y};
    }
    if (sprite.isInContainer) {
        const Matrix world = containedMatrix(scene, id);
        sprite.position = world.origin();
        sprite.scale = {length({world.a, world.b}), length({world.c, world.d})};
    }
    return sprite;
}

Point ArcadeSprite::offsetThatFollows(const Rect& box) const
{
    const auto along = [&](double Point::*axis) {
        if (pose.scale.*axis >= 0) {
            return box.topLeft().*axis;
        }
        const double beyondPivot = box.bottomRight().*axis - pose.pivot.*axis;
        return origin.*axis + (scale.*axis < 0 && !isStatic ? beyondPivot : -beyondPivot);
    };
    return Point{along(&Point::x), along(&Point::y)} - frame.topLeft();
}

Point ArcadeSprite::staticCorner() const
{
    const Point fromPosition = timesEach(frame.topLeft() - origin, withoutSigns(pose.scale));
    return pose.position + Matrix::rotation(pose.rotation).mapVector(fromPosition);
}

std::vector<ArcadeBody> arcadeBodiesOf(const Scene& scene, NodeId object, const ArcadeRules& rules)
{
    BodyPlacer placer(scene, rules);
    placer.add(object);
    return std::move(placer).finish();
}

bool bodiesIntersect(const ArcadeBody& a, const ArcadeBody& b, bool touchingHits)
{
    if ((!a.isCircle && !b.isCircle) || a.isTile || b.isTile) {
        return a.box.right > b.box.left && a.box.bottom > b.box.top && a.box.left < b.box.right &&
               a.box.top < b.box.bottom;
    }
    const auto isWithinReach = [&](double distance, double reach) {
        return touchingHits ? distance <= reach : distance < reach;
    };
    const Circle circle = (a.isCircle ? a : b).circle();
    const ArcadeBody& other = a.isCircle ? b : a;
    if (other.isCircle) {
        return isWithinReach(length(other.circle().centre - circle.centre), circle.radius + other.circle().radius);
    }
    const Point apart = circle.centre - Point{std::clamp(circle.centre.x, other.box.left, other.box.right),
                                              std::clamp(circle.centre.y, other.box.top, other.box.bottom)};
    return isWithinReach(dot(apart, apart), circle.radius * circle.radius);
}

Causes blockersBetween(const ArcadeBody& a, const ArcadeBody& b)
{
    const bool categoriesMeet = (a.mask & b.category) != 0 && (b.mask & a.category) != 0;
    return (categoriesMeet ? Causes{} : Causes{Cause::Layers}) |
           (a.isEnabled && b.isEnabled ? Causes{} : Causes{Cause::Disabled});
}

} // namespace hitscope::engines::phaser
