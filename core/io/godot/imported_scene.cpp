#include "core/io/godot/imported_scene.h"

#include "core/io/godot/node_kinds.h"
#include "core/io/godot/plain_art.h"
#include "core/io/godot/scene_link.h"
#include "core/io/godot/shapes.h"
#include "core/io/godot/sprite_nodes.h"
#include "core/scene/restructure.h"
#include "core/scene/tree.h"

#include <QFileInfo>

namespace hitscope::tscn {
namespace {

bool isBody(const TreeNode& node)
{
    return bodyKindOf(node) != BodyTraits::Kind::Unspecified;
}

bool isCanvasItem(const TreeNode& node)
{
    return kindOf(node) == NodeKind::Node2D || kindOf(node) == NodeKind::Control;
}

/// Whether a control is a body's art, as a ColorRect often is in a prototype, and no part of the user interface.
bool liesInBody(const TreeNode& control)
{
    const TreeNode* above = control.parent;
    return above != nullptr && isCanvasItem(*above) && !above->type.ends_with("Container") &&
           (isBody(*above) || liesInBody(*above));
}

bool isBehindParent(const TreeNode& node)
{
    return isCanvasItem(node) && (node.boolean("show_behind_parent", false) || node.integer("z_index", 0) < 0);
}

std::vector<const TreeNode*> childrenInDrawingOrder(const TreeNode& node)
{
    const bool sortsByY = isCanvasItem(node) && node.boolean("y_sort_enabled", false);
    std::vector<std::pair<std::tuple<int, int, bool, double>, const TreeNode*>> ranked;
    for (const auto& child : node.children) {
        const NodeKind kind = kindOf(*child);
        const int layer =
            kind == NodeKind::CanvasLayer ? child->integer("layer", child->type == "CanvasLayer" ? 1 : -100) : 0;
        const double y = sortsByY && kind == NodeKind::Node2D ? placementOf(*child).pivotInParent().y : 0;
        ranked.push_back({{layer, isCanvasItem(*child) ? child->integer("z_index", 0) : 0, !isBehindParent(*child), y},
                          child.get()});
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
    std::vector<const TreeNode*> children(ranked.size());
    std::ranges::transform(ranked, children.begin(), [](const auto& entry) { return entry.second; });
    return children;
}

class SceneBuilder {
public:
    SceneBuilder(ImportedScene& result, Reading& reading)
        : m_result(result), m_scene(result.scene), m_reading(reading), m_textures(reading),
          m_sprites(*result.tree, m_scene, m_textures, reading), m_tiles(m_scene, result.tiles, m_textures, reading)
    {
    }

    /// Nothing if the node is left out.
    std::optional<NodeId> add(const TreeNode& node, NodeId parent)
    {
        warnOfUnread(node, m_reading);
        const NodeId id = m_scene.add(parent, groupFor(node, parent));
        m_tiles.addCells(node, id);
        std::size_t behind = 0;
        for (const TreeNode* child : childrenInDrawingOrder(node)) {
            behind += add(*child, id) && isBehindParent(*child) ? 1 : 0;
        }
        if (auto art = artOf(node)) {
            addArt(node, id, std::move(*art), behind);
        }
        if (node.parent != nullptr && !isBody(node) && m_scene.node(id).isGroup() && m_scene.children(id).empty()) {
            m_scene.remove(id);
            return std::nullopt;
        }
        warnOfPlace(node, id);
        m_result.nodes[id] = &node;
        return id;
    }

    [[nodiscard]] const std::vector<std::string>& imageWarnings() const { return m_textures.warnings(); }

private:
    Node groupFor(const TreeNode& node, NodeId parent)
    {
        Node group{.name = node.name, .placement = placementIn(node, parent)};
        if (kindOf(node) != NodeKind::Other) {
            group.visible = node.boolean("visible", true);
            group.alpha = alphaOf(node.color("modulate")) / 255.0;
        }
        if (isShapeNode(node) && (node.parent == nullptr || !isBody(*node.parent))) {
            m_reading.warn(node, "a shape that is not the child of a body or an area never collides, and is left out");
        }
        if (!isBody(node)) {
            return group;
        }
        group.body = bodyTraitsOf(node);
        group.otherKeys = intendedKeysOf(node);
        for (const auto& child : node.children) {
            if (isShapeNode(*child)) {
                std::ranges::move(collidersOfShapeNode(*child, m_reading), std::back_inserter(group.colliders));
            }
        }
        return group;
    }

    [[nodiscard]] Placement placementIn(const TreeNode& node, NodeId parent) const
    {
        Placement own;
        if (kindOf(node) == NodeKind::Node2D) {
            own = placementOf(node);
        } else if (kindOf(node) == NodeKind::Control) {
            own = placementOfControl(node, m_reading.project);
        }
        if (isCanvasItem(node) && !node.boolean("top_level", false)) {
            return own;
        }
        // Any other node counts from the scene's origin, whatever its parent's place.
        const Matrix above = stageMatrix(m_scene, parent);
        return above == Matrix{} ? own : own.matching(above.inverse().value_or(Matrix{}) * own.toMatrix());
    }

    std::optional<Node> artOf(const TreeNode& node)
    {
        if (node.type == "Sprite2D" || node.type == "AnimatedSprite2D") {
            return m_sprites.artOf(node);
        }
        if (node.type == "Polygon2D" || node.type == "Line2D") {
            return node.type == "Polygon2D" ? artOfPolygon(node, m_reading) : artOfLine(node, m_reading);
        }
        if (kindOf(node) != NodeKind::Control || node.type == "Control" || node.type.ends_with("Container")) {
            return std::nullopt;
        }
        auto art = liesInBody(node) ? artOfControl(node, m_textures, m_reading) : std::nullopt;
        if (!art) {
            m_reading.warn(node, "controls are not drawn, except a ColorRect or a TextureRect in a body");
        }
        return art;
    }

    /// The art takes its group's place if nothing is lost by that.
    void addArt(const TreeNode& node, NodeId id, Node art, std::size_t index)
    {
        art.alpha = alphaOf(node.color("self_modulate")) / 255.0;
        const Node& group = m_scene.node(id);
        if (node.parent == nullptr || !m_scene.children(id).empty() || group.placement.matrix ||
            group.placement.pivot != art.placement.position) {
            art.name = ownArtName;
            m_scene.add(id, std::move(art), index);
            return;
        }
        art.name = group.name;
        art.visible = group.visible;
        art.alpha *= group.alpha;
        const Placement outer = group.placement;
        art.placement = outer.pivot != Point{}
                            ? art.placement.matching(outer.toMatrix() * art.placement.toMatrix())
                            : Placement{outer.position,
                                        outer.rotation,
                                        {outer.scale.x * art.placement.scale.x, outer.scale.y * art.placement.scale.y},
                                        art.placement.pivot};
        m_scene.edit(id) = std::move(art);
    }

    void warnOfPlace(const TreeNode& node, NodeId id)
    {
        if (kindOf(node) == NodeKind::CanvasLayer && !m_scene.children(id).empty()) {
            m_reading.warn(node,
                           "a canvas layer is drawn on the screen, and what it holds is shown from the scene's origin");
        } else if (kindOf(node) == NodeKind::Control && node.parent != nullptr &&
                   node.parent->type.ends_with("Container")) {
            m_reading.warn(node, "a container's layout is not read, so what this control holds may lie elsewhere");
        } else if (kindOf(node) == NodeKind::Other && isHidden(m_scene, id)) {
            m_reading.warn(node,
                           "Godot shows what this node holds although a node above it is hidden; here it is hidden");
        }
    }

    ImportedScene& m_result;
    Scene& m_scene;
    Reading& m_reading;
    Textures m_textures;
    SpriteNodes m_sprites;
    Tiles m_tiles;
};

/// Godot refuses a scene if any of its files is absent, even one that holds neither art nor shapes.
void warnOfAbsentFiles(const TextFile& file, Reading& reading)
{
    for (const Section& section : file.sections()) {
        const QString path = section.tag == "ext_resource" ? reading.project.locate(section) : file.path();
        if (!QFileInfo::exists(path) && !reading.sources().contains(path)) {
            reading.warn(*section.attribute("path"), "there is no file " + excerptOf(section.text("path")));
        }
    }
}

} // namespace

ImportedScene importScene(Project& project, const QString& path, MissingAssets missing)
{
    Reading reading(project, missing);
    ImportedScene result{.tree = instantiate(project.load(path), reading)};
    SceneBuilder builder(result, reading);
    result.root = *builder.add(*result.tree, NodeId::Stage);
    result.scene.setLayerNames(project.layerNames());
    SceneLink link{path};
    for (const QString& source : reading.sources()) {
        if ((source == path || source.endsWith(".tscn") || source.endsWith(".tres")) && QFileInfo(source).isFile()) {
            link.digests[project.resourcePath(source)] = digestOfText(project.load(source).text());
            warnOfAbsentFiles(project.load(source), reading);
        }
    }
    setLink(result.scene.edit(result.root), link);
    if (const Status fits = checkLimits(result.scene, NodeId::Stage); !fits) {
        throw ReadFailure{fits.error().inFile(path.toStdString())};
    }
    result.warnings = reading.warnings();
    std::ranges::copy(builder.imageWarnings(), std::back_inserter(result.warnings));
    result.sources = reading.sources();
    return result;
}

} // namespace hitscope::tscn
