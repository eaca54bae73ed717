#pragma once

#include "core/scene/scene.h"

#include <unordered_map>
#include <unordered_set>

// Addressing nodes by name. A path joins names with "/", and writes a "/" inside a name as "\/".
namespace hitscope {

/// Empty for the stage.
std::string pathOf(const Scene& scene, NodeId id);

/// The empty path and "/" name the stage. An error says where the path went astray and what is there instead.
Result<NodeId> findNode(const Scene& scene, std::string_view path);

/// A name must not be empty, nor end in a backslash, which a path could not tell from an escaped "/".
Status checkName(std::string_view name);

/// Hands out names that are unique among one group's children.
class NamePool {
public:
    NamePool() = default;
    /// With the names of the group's children taken.
    NamePool(const Scene& scene, NodeId group);

    /// Takes exactly this name; false if it is in use.
    bool reserve(const std::string& name) { return m_taken.insert(name).second; }
    /// Takes `wanted` or, if that is in use, the same with a number: "rock", "rock2", "rock3".
    std::string take(const std::string& wanted);

private:
    std::unordered_set<std::string> m_taken;
    std::unordered_map<std::string, int> m_lastNumber;
};

} // namespace hitscope
