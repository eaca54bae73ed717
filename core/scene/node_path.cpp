#include "core/scene/node_path.h"

#include "core/scene/tree.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

std::vector<std::string> splitPath(std::string_view path)
{
    std::vector<std::string> names(1);
    for (std::size_t i = 0; i < path.size(); ++i) {
        if (path.substr(i).starts_with("\\/")) {
            names.back() += path[++i];
        } else if (path[i] == '/') {
            names.emplace_back();
        } else {
            names.back() += path[i];
        }
    }
    std::erase(names, "");
    return names;
}

std::string adviceFor(const Scene& scene, NodeId group, const std::string& missing)
{
    std::optional<NodeId> elsewhere;
    forEachNode(scene, NodeId::Stage, [&](NodeId id) {
        if (!elsewhere && scene.node(id).name == missing) {
            elsewhere = id;
        }
    });
    if (elsewhere) {
        return "did you mean \"" + pathOf(scene, *elsewhere) + "\"?";
    }
    constexpr std::size_t mostListed = 12;
    std::vector<std::string> paths;
    for (const NodeId child : scene.children(group)) {
        if (paths.size() == mostListed) {
            paths.emplace_back("...");
            break;
        }
        paths.push_back("\"" + pathOf(scene, child) + "\"");
    }
    const std::string holder = group == NodeId::Stage ? "the scene" : "\"" + pathOf(scene, group) + "\"";
    return holder + (paths.empty() ? " holds no nodes" : " holds " + join(paths, ", "));
}

} // namespace

std::string pathOf(const Scene& scene, NodeId id)
{
    std::string path;
    for (const NodeId step : lineage(scene, id)) {
        path += path.empty() ? "" : "/";
        for (const char letter : scene.node(step).name) {
            path += letter == '/' ? "\\" : "";
            path += letter;
        }
    }
    return path;
}

Result<NodeId> findNode(const Scene& scene, std::string_view path)
{
    NodeId id = NodeId::Stage;
    for (const std::string& name : splitPath(path)) {
        const NodeIds& children = scene.children(id);
        const auto found = std::ranges::find_if(children, [&](NodeId child) { return scene.node(child).name == name; });
        if (found == children.end()) {
            return Error{.cause = "there is no node \"" + std::string(path) + "\"; " + adviceFor(scene, id, name)};
        }
        id = *found;
    }
    return id;
}

Status checkName(std::string_view name)
{
    if (name.empty()) {
        return Error{.cause = "a name cannot be empty"};
    }
    if (name.ends_with('\\')) {
        return Error{.cause = "a name cannot end in a backslash"};
    }
    return Done{};
}

NamePool::NamePool(const Scene& scene, NodeId group)
{
    for (const NodeId child : scene.children(group)) {
        reserve(scene.node(child).name);
    }
}

std::string NamePool::take(const std::string& wanted)
{
    if (reserve(wanted)) {
        return wanted;
    }
    const std::string stem = wanted.substr(0, wanted.find_last_not_of("0123456789") + 1);
    int& number = m_lastNumber.try_emplace(stem, 1).first->second;
    while (!reserve(stem + std::to_string(++number))) {
    }
    return stem + std::to_string(number);
}

} // namespace hitscope
