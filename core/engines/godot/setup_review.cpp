#include "core/engines/godot/setup_review.h"

#include "core/engines/godot/bodies.h"
#include "core/engines/godot/gdscript.h"
#include "core/engines/phrasebook.h"
#include "core/scene/node_path.h"
#include "core/scene/physics_words.h"
#include "core/support/text.h"

namespace hitscope::engines::godot {
namespace {

/// A polygon along the outline of a rectangle or a round shape, in the space of its owner.
Node polygonInPlaceOf(const Node& collider)
{
    Polylines rings = flatten(std::get<Shape>(collider.content).geometry.path(), 0.1);
    const Matrix toOwner = collider.placement.toMatrix();
    std::vector<Point>& corners = rings.front().points;
    std::ranges::transform(corners, corners.begin(), [&](Point corner) {
        const Point mapped = toOwner.map(corner) * 100;
        return Point{std::round(mapped.x), std::round(mapped.y)} / 100;
    });
    Node polygon = polygonCollider(rings);
    polygon.name = collider.name;
    polygon.traits = collider.traits;
    return polygon;
}

class SetupReviewer {
public:
    SetupReviewer(const Scene& scene, const Sighting& sighting)
        : m_scene(scene), m_sighting(sighting), m_watcher(*sighting.watcher), m_target(*sighting.target)
    {
    }

    std::vector<SetupFault> review(bool overlaps) &&
    {
        reviewLayers();
        reviewEnabled(m_watcher);
        reviewEnabled(m_target);
        reviewMonitoring();
        if (overlaps) {
            reviewSignals();
            reviewOneWay();
            reviewScale(m_watcher);
            reviewScale(m_target);
        }
        return std::move(m_faults);
    }

private:
    [[nodiscard]] std::string nameOf(const BodyShape& shape) const { return pathOf(m_scene, shape.body); }
    [[nodiscard]] std::string nameOfShape(const BodyShape& shape) const
    {
        return namedCollider(*shape.collider, shape.address).name + " of " + pathOf(m_scene, shape.address.owner);
    }
    /// A tile's shapes and layers are set in its TileSet, and not by a script of its own.
    [[nodiscard]] bool isTile(const BodyShape& shape) const
    {
        return shape.address.owner != shape.body && m_scene.node(shape.address.owner).shows;
    }
    [[nodiscard]] std::string script(const BodyShape& shape, const std::vector<std::string>& lines) const
    {
        return isTile(shape) ? "" : inScriptOf(m_scene.node(shape.body).name, lines);
    }

    void reviewLayers()
    {
        const ColliderTraits& looking = *m_watcher.collider->traits;
        const ColliderTraits& sought = *m_target.collider->traits;
        if (looking.sees(sought)) {
            return;
        }
        const bool isSeenInReverse = m_watcher.traits->kind == m_target.traits->kind && sought.sees(looking);
        SetupFault fault{Cause::Layers, filledIn("The collision_mask of {0} has {1}, but {2} is on {3}.",
                                                 {nameOf(m_watcher), describeLayers(m_scene, looking.collidesWith),
                                                  nameOf(m_target), describeLayers(m_scene, sought.layer)})};
        if (isSeenInReverse) {
            fault.text += filledIn(" The mask of {1} does see {0}: if {1} is the one that detects, swap A and B.",
                                   {nameOf(m_watcher), nameOf(m_target)});
        }
        const int layer = lowestLayerOf(sought.layer != 0 ? sought.layer : looking.collidesWith);
        const std::uint32_t bit = bitOfLayer(layer);
        std::vector<std::string> orders;
        std::vector<std::string> scripts;
        const auto turnOn = [&](const BodyShape& shape, const std::string& property, std::uint32_t bits) {
            if ((bits & bit) == 0) {
                orders.push_back(
                    filledIn("Turn on {0} in the {1} of {2}, which makes it {3}.",
                             {describeLayers(m_scene, bit), property,
                              (isTile(shape) ? "the TileSet of " : "") + nameOf(shape), std::to_string(bits | bit)}));
                scripts.push_back(script(shape, {"set_" + property + "_value(" + std::to_string(layer) + ", true)"}));
            }
        };
        turnOn(m_watcher, "collision_mask", looking.collidesWith);
        turnOn(m_target, "collision_layer", sought.layer);
        std::erase(scripts, "");
        fault.fix = join(orders, " ");
        fault.code = join(scripts, "\n");
        fault.edit = [watcher = m_watcher.address.owner, target = m_target.address.owner, bit](Scene& scene) {
            addLayerBits(scene, watcher, 0, bit);
            addLayerBits(scene, target, bit, 0);
        };
        m_faults.push_back(std::move(fault));
    }

    void reviewEnabled(const BodyShape& shape)
    {
        if (shape.collider->visible) {
            return;
        }
        const auto enable = [address = shape.address, name = shape.collider->name](Scene& scene) {
            // The pieces of one shape node share its name.
            const std::vector<Node> all = collidersOf(scene, address.owner);
            for (std::size_t index = 0; index < all.size(); ++index) {
                if (index == address.index || (!name.empty() && all[index].name == name)) {
                    editCollider(scene, {address.owner, index}).visible = true;
                }
            }
        };
        m_faults.push_back({Cause::Disabled, "The shape " + nameOfShape(shape) + " is disabled.",
                            "Set disabled to false on " + nameOfShape(shape) + ".",
                            script(shape, {shapeNodeOf(*shape.collider) + R"(.set_deferred("disabled", false))"}),
                            enable});
    }

    void addSwitchFault(const BodyShape& area, bool BodyTraits::*flag, const std::string& consequence)
    {
        const std::string property = flag == &BodyTraits::monitoring ? "monitoring" : "monitorable";
        const auto switchOn = [body = area.body, flag](Scene& scene) {
            BodyTraits traits = *scene.node(body).body;
            traits.*flag = true;
            scene.edit(body).body = traits;
        };
        m_faults.push_back({Cause::NotMonitoring,
                            "The area " + nameOf(area) + " has " + property + " off, " + consequence + ".",
                            "Set " + property + " to true on " + nameOf(area) + ".",
                            script(area, {"set_deferred(\"" + property + "\", true)"}), switchOn});
    }

    void reviewMonitoring()
    {
        if (m_sighting.isNotMonitoring()) {
            addSwitchFault(m_watcher, &BodyTraits::monitoring, "so it detects nothing");
        }
        if (m_sighting.isNotMonitorable()) {
            addSwitchFault(m_target, &BodyTraits::monitorable, "so no other area detects it");
        }
        if (m_sighting.isStaticToStatic()) {
            addSwitchFault(m_watcher, &BodyTraits::monitorable,
                           "and Godot then does not test it against static bodies or tiles, such as " +
                               nameOf(m_target));
        }
    }

    /// Whether one of the area's signals for that kind of object is connected: "area" or "body".
    static bool awaits(const BodyShape& area, const std::string& kind)
    {
        return std::ranges::any_of(area.traits->connectedSignals,
                                   [&](const std::string& signal) { return signal.starts_with(kind + "_"); });
    }

    void reviewSignals()
    {
        const bool comesAsArea = m_target.is(BodyTraits::Kind::Area);
        const std::string comes = comesAsArea ? "area" : "body";
        const std::string other = comesAsArea ? "body" : "area";
        if (!m_watcher.is(BodyTraits::Kind::Area) || m_target.is(BodyTraits::Kind::Unspecified) ||
            awaits(m_watcher, comes) || !awaits(m_watcher, other) || (comesAsArea && awaits(m_target, "area"))) {
            return;
        }
        const std::vector<std::string> words{nameOf(m_watcher),
                                             nameOf(m_target),
                                             comes,
                                             comesAsArea ? "an area" : "a body",
                                             join(m_watcher.traits->connectedSignals, " and "),
                                             comesAsArea ? "Area2D" : "Node2D"};
        const auto connect = [body = m_watcher.body, comes](Scene& scene) {
            BodyTraits traits = *scene.node(body).body;
            traits.connectedSignals.push_back(comes + "_entered");
            scene.edit(body).body = traits;
        };
        m_faults.push_back(
            {Cause::WrongSignal,
             filledIn("{1} is {3}, so {0} sends {2}_entered for it, but the scene connects only {4}.", words),
             filledIn("Connect {2}_entered of {0}, unless a script already does.", words),
             script(m_watcher, {filledIn("{2}_entered.connect(func({2}: {5}) -> void: print({2}.name))", words)}),
             connect});
    }

    void reviewOneWay()
    {
        // Areas detect a one-way shape from every side.
        if (m_watcher.is(BodyTraits::Kind::Area)) {
            return;
        }
        for (const auto& [platform, mover] : {std::pair(&m_target, &m_watcher), std::pair(&m_watcher, &m_target)}) {
            const Point down = platform->placed.toStage.mapVector({0, 1});
            const WayOut way = wayOutOf(platform->placed, mover->placed);
            // A body that stands on top sinks in by no more than the default one_way_collision_margin.
            const bool standsOnTop = dot(way.normal, down) < 0 && way.depth <= 1;
            if (!platform->collider->traits->oneWay || standsOnTop) {
                continue;
            }
            const auto makeSolid = [address = platform->address](Scene& scene) {
                Node& collider = editCollider(scene, address);
                ColliderTraits traits = *collider.traits;
                traits.oneWay = false;
                collider.traits = traits;
            };
            m_faults.push_back(
                {Cause::OneWay,
                 "The shape " + nameOfShape(*platform) +
                     " is one-way, so it stops only a body that lands on its top. From any other side, " +
                     nameOf(*mover) + " passes through.",
                 "If it should block from every side, set its one_way_collision to false.",
                 script(*platform, {shapeNodeOf(*platform->collider) + ".one_way_collision = false"}), makeSolid});
        }
    }

    void reviewScale(const BodyShape& shape)
    {
        if (!shape.placed.isDistorted()) {
            return;
        }
        const Matrix& map = shape.placed.toStage;
        const Placement pose = Placement{}.matching(map);
        const std::string distortion = pose.matrix ? "skewed, as by a rotation inside an uneven scale"
                                                   : "scaled by " + formatNumber(std::abs(pose.scale.x), 3) + " × " +
                                                         formatNumber(std::abs(pose.scale.y), 3);
        const Node polygon = polygonInPlaceOf(*shape.collider);
        const Point origin = m_scene.node(shape.address.owner).placement.pivot;
        m_faults.push_back(
            {Cause::UnevenScale,
             "The shape " + nameOfShape(shape) + " is " + distortion +
                 ". Godot supports only an even scale, and finds hits beside such a shape.",
             "Keep the scale of " + nameOf(shape) +
                 " and of its shape even, and size the shape by its own properties. Or use a CollisionPolygon2D of "
                 "the same outline, which an area tests correctly at any scale.",
             script(shape, linesToReshape({*shape.collider}, {polygon}, origin)),
             [address = shape.address, polygon](Scene& scene) { editCollider(scene, address) = polygon; }});
    }

    const Scene& m_scene;
    Sighting m_sighting;
    const BodyShape& m_watcher;
    const BodyShape& m_target;
    std::vector<SetupFault> m_faults;
};

int countOfBlockers(const Sighting& sighting)
{
    const Causes blockers = sighting.blockers();
    return static_cast<int>(std::ranges::count_if(std::array{Cause::Layers, Cause::Disabled, Cause::NotMonitoring},
                                                  [&](Cause cause) { return blockers.has(cause); }));
}

} // namespace

std::vector<SetupFault> reviewSetup(const Query& query)
{
    const std::vector<BodyShape> ofA = shapesOfObject(query.scene, query.a);
    const std::vector<BodyShape> ofB = shapesOfObject(query.scene, query.b);
    // Overlapping shapes come first, then those with the fewest switches between them, then the nearest.
    std::optional<std::tuple<bool, int, double>> best;
    Sighting chosen;
    for (const BodyShape& a : ofA) {
        for (const BodyShape& b : ofB) {
            const Sighting sighting = Sighting::of(a, b);
            const std::tuple rank(!shapesOverlap(a.placed, b.placed), countOfBlockers(sighting),
                                  length(a.placed.box.centre() - b.placed.box.centre()));
            if (!best || rank < *best) {
                best = rank;
                chosen = sighting;
            }
        }
    }
    return best ? SetupReviewer(query.scene, chosen).review(!std::get<0>(*best)) : std::vector<SetupFault>();
}

} // namespace hitscope::engines::godot
