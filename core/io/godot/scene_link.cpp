#include "core/io/godot/scene_link.h"

#include "core/io/scene/intended.h"
#include "core/io/text/json.h"
#include "core/support/text.h"

#include <QCryptographicHash>
#include <QStringList>

namespace hitscope::tscn {
namespace {

Json otherKey(const std::string& otherKeys, const char* key)
{
    return otherKeys.empty() ? Json() : Json::parse(otherKeys).value(key, Json());
}

void collectLinkedRoots(const Scene& scene, NodeId group, NodeIds& found)
{
    for (const NodeId id : scene.children(group)) {
        if (linkOf(scene.node(id))) {
            found.push_back(id);
        } else if (!scene.isLarge(id)) {
            collectLinkedRoots(scene, id, found);
        }
    }
}

std::optional<SceneLink> linkIn(const Json& json)
{
    if (!json.is_object() || !json.value("file", Json()).is_string()) {
        return std::nullopt;
    }
    SceneLink link{QString::fromStdString(json["file"].get<std::string>())};
    const Json digests = json.value("digests", Json());
    for (auto item = digests.begin(); digests.is_object() && item != digests.end(); ++item) {
        link.digests[item.key()] = item->is_string() ? item->get<std::string>() : "";
    }
    return link;
}

} // namespace

std::optional<SceneLink> linkOf(const Node& node)
{
    return linkIn(otherKey(node.otherKeys, linkKey));
}

std::optional<SceneLink> readLink(JsonFields& node, ScenePaths& paths)
{
    const Json unread = node.has(linkKey) ? node.unread() : Json();
    auto link = unread.contains(linkKey) ? linkIn(unread[linkKey]) : std::nullopt;
    if (link) {
        JsonFields fields = node.object(linkKey);
        link->file = QString::fromStdString(paths.read(fields, "file"));
    }
    return link;
}

void setLink(Node& node, const SceneLink& link)
{
    Json keys = node.otherKeys.empty() ? Json::object() : Json::parse(node.otherKeys);
    keys[linkKey] = {{"file", link.file.toStdString()}, {"digests", link.digests}};
    node.otherKeys = keys.dump();
}

NodeIds linkedRootsOf(const Scene& scene)
{
    NodeIds found;
    collectLinkedRoots(scene, NodeId::Stage, found);
    return found;
}

std::string digestOfText(std::string_view text)
{
    constexpr qsizetype keptDigits = 16;
    const QByteArray hash =
        QCryptographicHash::hash(QByteArrayView(text.data(), std::ssize(text)), QCryptographicHash::Sha256);
    return hash.toHex().left(keptDigits).toStdString();
}

std::string intendedKeysOf(const Object& object)
{
    const std::vector<std::string> known = auditFaultIds();
    Json causes = Json::array();
    for (const QString& word : QString::fromStdString(object.string(intendedProperty)).split(',', Qt::SkipEmptyParts)) {
        if (std::ranges::count(known, word.trimmed().toStdString()) == 0) {
            object.find(intendedProperty)
                ->fail("expected causes from " + join(known, ", ") + ", with commas between them");
        }
        causes.push_back(word.trimmed().toStdString());
    }
    return causes.empty() ? "" : Json{{intendedKey, causes}}.dump();
}

std::string intendedCausesOf(const std::string& otherKeys)
{
    const Json causes = otherKey(otherKeys, intendedKey);
    std::vector<std::string> words = auditFaultIds();
    std::erase_if(words, [&](const std::string& id) {
        return std::find(causes.begin(), causes.end(), Json(id)) == causes.end();
    });
    return join(words, ", ");
}

} // namespace hitscope::tscn
