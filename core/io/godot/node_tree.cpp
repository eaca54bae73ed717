#include "core/io/godot/node_tree.h"

#include "core/io/godot/tile_cells.h"
#include "core/scene/node_path.h"
#include "core/support/limits.h"
#include "core/support/text.h"

#include <QFileInfo>
#include <numbers>

namespace hitscope::tscn {
namespace {

const TreeNode* uniqueNodeBelow(const TreeNode& node, std::string_view name)
{
    const TreeNode* found = nullptr;
    forEachTreeNode(node, [&](const TreeNode& other) {
        if (found == nullptr && other.name == name && other.boolean("unique_name_in_owner", false)) {
            found = &other;
        }
    });
    return found;
}

const TreeNode* stepFrom(const TreeNode& node, std::string_view step)
{
    if (step.empty() || step == "." || step == "..") {
        return step == ".." ? node.parent : &node;
    }
    if (step.starts_with('%')) {
        const TreeNode* found = uniqueNodeBelow(node, step.substr(1));
        return found != nullptr || node.parent == nullptr ? found : stepFrom(*node.parent, step);
    }
    const auto child = node.childrenByName.find(step);
    return child != node.childrenByName.end() ? child->second : nullptr;
}

int depthOf(const TreeNode& node)
{
    return node.parent != nullptr ? 1 + depthOf(*node.parent) : 1;
}

/// The nodes of a scene with its instances, without expanding them. Throws a ReadFailure past the limit. An instance
/// that leads back to its own scene, or to no text scene, counts as one node.
std::int64_t nodeCountOf(const TextFile& scene, Reading& reading, std::map<const TextFile*, std::int64_t>& known,
                         int depth)
{
    if (const auto [entry, isNew] = known.try_emplace(&scene, 0); !isNew || depth > limits::nesting) {
        return entry->second;
    }
    std::int64_t count = 0;
    for (const Section& section : scene.sections()) {
        const Value* instance = section.tag == "node" ? section.attribute("instance") : nullptr;
        const Section* external = instance != nullptr ? &scene.resource(*instance) : nullptr;
        const QString path =
            external != nullptr && external->tag == "ext_resource" ? reading.project.locate(*external) : QString();
        count += section.tag == "node" ? 1 : 0;
        if (path.endsWith(".tscn") && QFileInfo(path).isFile()) {
            count += nodeCountOf(reading.project.load(path), reading, known, depth + 1);
        }
        if (count > limits::nodes) {
            reading.countNodes(count, section);
        }
    }
    return known[&scene] = count;
}

class Instantiator {
public:
    explicit Instantiator(Reading& reading) : m_reading(reading) {}

    /// Fills `root`, which is already in its place in the tree.
    void expand(const TextFile& scene, TreeNode& root)
    {
        if (scene.section("gd_scene") == nullptr || scene.section("node") == nullptr) {
            scene.failAt(0, scene.section("gd_scene") == nullptr
                                ? "a scene starts with [gd_scene], and this file does not"
                                : "the scene has no node");
        }
        m_chain.push_back(&scene);
        for (const Section& section : scene.sections()) {
            if (&section == scene.section("node")) {
                readRoot(section, root);
            } else if (section.tag == "node") {
                readChild(section, root);
            }
        }
        for (const Section& section : scene.sections()) {
            if (TreeNode* sender = section.tag == "connection" ? find(root, section.text("from")) : nullptr) {
                m_reading.countNodes(1, section);
                sender->connectedSignals.insert(section.text("signal"));
            }
        }
        m_chain.pop_back();
    }

    /// This comes last, since an instance may override a layer's cells or its tile set.
    void addSceneTiles(TreeNode& node)
    {
        for (const auto& child : node.children) {
            addSceneTiles(*child);
        }
        for (const SceneTile& tile : sceneTilesOf(node, m_reading)) {
            const std::size_t outside = m_chain.size();
            m_chain.push_back(node.sections.front()->file);
            TreeNode& instance = addChild(node, tile.name, *node.sections.front());
            instance.cellCentre = tile.centre;
            addInstance(tile.scene, instance);
            if (instance.sections.empty()) {
                instance.sections = {node.sections.front()};
                instance.type = "Node";
            }
            addSceneTiles(instance);
            m_chain.resize(outside);
        }
    }

private:
    static TreeNode* find(TreeNode& root, const std::string& path)
    {
        // Unlike a NodePath, the paths in a section's header never lead up or to a unique name.
        TreeNode* node = &root;
        for (const QByteArray& step : QByteArray::fromStdString(path).split('/')) {
            if (node != nullptr && step != "." && !step.isEmpty()) {
                const auto child = node->childrenByName.find(step.toStdString());
                node = child != node->childrenByName.end() ? child->second : nullptr;
            }
        }
        return node;
    }

    static std::string nameIn(const Section& section)
    {
        std::string name = section.text("name");
        if (const Status valid = checkName(name); !valid) {
            section.fail(valid.error().cause);
        }
        return name;
    }

    void readRoot(const Section& section, TreeNode& root)
    {
        if (section.attribute("parent") != nullptr) {
            section.fail("the first node is the root, and cannot have a parent");
        }
        if (root.name.empty()) {
            root.name = nameIn(section);
        }
        if (!makesNode(section)) {
            section.fail("the root node has neither a type nor an instance");
        }
        create(section, root);
    }

    static bool makesNode(const Section& section)
    {
        return section.attribute("type") != nullptr || section.attribute("instance") != nullptr ||
               section.attribute("instance_placeholder") != nullptr;
    }

    void readChild(const Section& section, TreeNode& root)
    {
        const std::string name = nameIn(section);
        const Value* parentPath = section.attribute("parent");
        if (parentPath == nullptr) {
            section.fail("only the first node is the root, so this one needs a parent");
        }
        TreeNode* parent = find(root, parentPath->string());
        TreeNode* existing = parent != nullptr ? find(*parent, name) : nullptr;
        if (parent == nullptr || (existing == nullptr && !makesNode(section))) {
            const std::string above = parentPath->string() == "." ? "" : parentPath->string() + "/";
            m_reading.warn(*parentPath, "there is no node \"" +
                                            (parent != nullptr ? above + name : parentPath->string()) +
                                            "\", so what this file adds to it or changes in it is left out");
            return;
        }
        TreeNode* node = existing;
        if (makesNode(section)) {
            node = &addChild(*parent, name, section);
            create(section, *node);
        } else {
            m_reading.countNodes(1, section);
            node->sections.push_back(&section);
        }
        if (const Value* index = section.attribute("index"); index != nullptr && node->parent == parent) {
            moveAmongSiblings(*node, parseNumber(index->id()).value_or(-1));
        }
    }

    static void moveAmongSiblings(const TreeNode& node, double index)
    {
        auto& siblings = node.parent->children;
        if (index >= 0 && index < static_cast<double>(siblings.size() - 1) && siblings.back().get() == &node) {
            std::rotate(siblings.begin() + static_cast<std::ptrdiff_t>(index), siblings.end() - 1, siblings.end());
        }
    }

    TreeNode& addChild(TreeNode& parent, const std::string& name, const Section& at)
    {
        // One level is kept for the art of a node that has children, and one for a layer's tiles.
        if (depthOf(parent) + 3 >= limits::nesting) {
            at.fail("the limit is " + std::to_string(limits::nesting - 3) + " levels of nesting");
        }
        TreeNode& child = *parent.children.emplace_back(std::make_unique<TreeNode>());
        child.parent = &parent;
        child.name = name;
        while (!parent.childrenByName.emplace(child.name, &child).second) {
            child.name += "@" + std::to_string(parent.children.size());
        }
        return child;
    }

    void create(const Section& section, TreeNode& node)
    {
        m_reading.countNodes(1, section);
        if (const Value* instance = section.attribute("instance")) {
            addInstance(*instance, node);
        }
        if (node.sections.empty()) {
            // What stands in for a scene that is not read keeps its place, for the sake of the nodes below it.
            node.type = section.attribute("type") != nullptr ? section.text("type") : "Node2D";
        }
        node.sections.push_back(&section);
        if (section.attribute("instance_placeholder") != nullptr) {
            m_reading.warn(node, "an instance that is loaded as a placeholder is empty until a script fills it");
        }
    }

    void addInstance(const Value& reference, TreeNode& node)
    {
        const Section& external = reference.file().resource(reference);
        const QString path = external.tag == "ext_resource" ? m_reading.project.locate(external) : QString();
        const QString suffix = QFileInfo(path).suffix().toLower();
        if (suffix != "tscn" && suffix != "escn") {
            if (!QStringList{"glb", "gltf", "blend", "fbx", "dae", "obj"}.contains(suffix)) {
                m_reading.warn(reference, (path.isEmpty() ? "a built-in scene" : m_reading.project.resourcePath(path)) +
                                              " is not a text scene, so its instances are left out; save it as .tscn");
            }
            return;
        }
        const TextFile* scene = m_reading.load(path, *external.attribute("path"));
        if (scene == nullptr) {
            return;
        }
        if (const auto start = std::ranges::find(m_chain, scene); start != m_chain.end()) {
            std::string cycle;
            std::for_each(start, m_chain.end(),
                          [&](const TextFile* file) { cycle += m_reading.project.resourcePath(file->path()) + " > "; });
            reference.fail("a scene cannot hold an instance of itself: " + cycle +
                           m_reading.project.resourcePath(path));
        }
        if (std::ssize(m_chain) >= limits::nesting) {
            reference.fail("the limit is " + std::to_string(limits::nesting) + " scenes inside each other");
        }
        expand(*scene, node);
    }

    Reading& m_reading;
    /// The scenes that are being expanded, outermost first.
    std::vector<const TextFile*> m_chain;
};

} // namespace

std::string TreeNode::path() const
{
    return parent != nullptr ? parent->path() + "/" + name : name;
}

const TreeNode* TreeNode::nodeAt(std::string_view relative) const
{
    const std::size_t slash = relative.find('/');
    const TreeNode* next = stepFrom(*this, relative.substr(0, slash));
    return next == nullptr || slash == std::string_view::npos ? next : next->nodeAt(relative.substr(slash + 1));
}

std::unique_ptr<TreeNode> instantiate(const TextFile& scene, Reading& reading)
{
    auto root = std::make_unique<TreeNode>();
    reading.addSource(scene.path());
    std::map<const TextFile*, std::int64_t> counts;
    nodeCountOf(scene, reading, counts, 0);
    Instantiator instantiator(reading);
    instantiator.expand(scene, *root);
    instantiator.addSceneTiles(*root);
    return root;
}

Placement placementOf(const TreeNode& node)
{
    constexpr double degreesPerRadian = 180 / std::numbers::pi;
    if (node.has("transform")) {
        const std::vector<double> m = node.find("transform")->numbers("Transform2D", 6);
        return Placement{}.matching({m[0], m[1], m[2], m[3], m[4], m[5]}).movedBy(node.cellCentre);
    }
    // Godot saves a quarter turn as 1.5708, which is 0.0002 degrees more.
    const double turn = node.number("rotation_degrees", node.number("rotation", 0) * degreesPerRadian);
    const Placement plain{.position = node.point("position") + node.cellCentre,
                          .rotation = std::abs(turn - std::round(turn)) < 5e-4 ? std::round(turn) : turn,
                          .scale = node.point("scale", {1, 1})};
    const double skew = node.number("skew", 0);
    if (skew == 0) {
        return plain;
    }
    const Matrix sheared{1, 0, -std::sin(skew), std::cos(skew), 0, 0};
    return {.matrix = Matrix::translation(plain.position) * Matrix::rotation(plain.rotation) * sheared *
                      Matrix::scaling(plain.scale.x, plain.scale.y)};
}

} // namespace hitscope::tscn
