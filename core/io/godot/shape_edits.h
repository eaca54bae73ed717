#pragma once

#include "core/io/godot/imported_scene.h"
#include "core/io/godot/text_edits.h"

// Which of Godot's properties must change, and to what, for a scene's shapes to become other colliders.
namespace hitscope::tscn {

class ShapeEdits {
public:
    /// Both must outlive this.
    ShapeEdits(const ImportedScene& imported, Project& project)
        : m_imported(imported), m_reading(project, MissingAssets::Placeholders)
    {
    }

    /// Adds the edits that turn a node of the imported scene into `wanted`, as far as its shapes and switches go.
    /// These two throw a ReadFailure if one property would need two values.
    void addBody(NodeId id, const Node& wanted);
    void addTile(FrameRef tile, const std::vector<Node>& wanted);

    [[nodiscard]] const std::vector<PropertyEdit>& edits() const { return m_edits; }
    /// A sentence on each change that no property can express, and on each side effect.
    [[nodiscard]] const std::vector<std::string>& warnings() const { return m_warnings; }

private:
    void addShapeNode(const TreeNode& node, const Node& old, const Node& wanted);
    void addOutline(const TreeNode& node, const Node& old, const Node& wanted);
    void addPrimitive(const TreeNode& node, const Node& wanted);
    /// Sets the numbers of the node's shape if it has this type, and otherwise gives the node a new shape.
    void setShape(const TreeNode& node, const std::string& type,
                  const std::vector<std::pair<std::string, std::string>>& values);
    void setMask(const TreeNode& body, const char* key, std::uint32_t ColliderTraits::*mask,
                 const std::vector<Node>& wanted);
    void setSwitch(const Object& object, const std::string& key, bool old, bool wanted);
    void add(PropertyEdit edit);
    void leaveOut(const std::string& place, const std::string& cause);

    const ImportedScene& m_imported;
    Reading m_reading;
    std::vector<PropertyEdit> m_edits;
    std::vector<std::string> m_warnings;
};

} // namespace hitscope::tscn
