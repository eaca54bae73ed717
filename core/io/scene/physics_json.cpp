#include "core/io/scene/physics_json.h"

#include "core/scene/physics_words.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

template <class Value>
Value readOrKeep(JsonFields& holder, const char* key, Value (*read)(JsonFields&), std::string& otherKeys,
                 SceneWarnings& warnings)
{
    const Json* given = holder.find(key);
    if (given == nullptr) {
        return {};
    }
    auto value = catchFailure([&] {
        JsonFields fields = holder.object(key);
        return read(fields);
    });
    if (value) {
        return std::move(*value);
    }
    warnings.add(value.error().place, value.error().cause + "; \"" + key + "\" has no effect");
    Json kept = Json::object();
    kept[key] = *given;
    putOtherKeys(kept, otherKeys);
    otherKeys = kept.dump();
    return {};
}

BodyTraits bodyTraitsFrom(JsonFields& fields)
{
    BodyTraits body;
    const std::string kind = fields.text("kind");
    if (const auto known = bodyKindNamed(kind)) {
        body.kind = *known;
    } else {
        fields.fail("kind", "expected area, static, character or rigid, found \"" + kind + "\"");
    }
    body.monitoring = fields.boolean("monitoring", true);
    body.monitorable = fields.boolean("monitorable", true);
    for (const Json& signal : fields.list("signals")) {
        if (!signal.is_string()) {
            fields.fail("signals", R"(expected a list of names, such as ["body_entered"])");
        }
        body.connectedSignals.push_back(signal.get<std::string>());
    }
    if (const Json others = fields.unread(); !others.empty()) {
        fields.fail({}, "the key \"" + others.begin().key() + "\" is not one of " + join(fields.knownKeys(), ", "));
    }
    return body;
}

std::map<int, std::string> layerNamesFrom(JsonFields& fields)
{
    std::map<int, std::string> names;
    const Json all = fields.unread();
    for (auto item = all.begin(); item != all.end(); ++item) {
        const double number = parseNumber(item.key()).value_or(0);
        if (number < 1 || number > collisionLayerCount || number != std::floor(number)) {
            fields.fail({}, "layers are numbered from 1 to 32, and \"" + item.key() + "\" is not such a number");
        }
        if (!item.value().is_string()) {
            fields.fail({}, "the name of layer " + item.key() + " must be text");
        }
        names[static_cast<int>(number)] = item.value().get<std::string>();
    }
    return names;
}

} // namespace

BodyTraits readBodyTraits(JsonFields& node, std::string& otherKeys, SceneWarnings& warnings)
{
    return readOrKeep(node, "body", bodyTraitsFrom, otherKeys, warnings);
}

void putBodyTraits(Json& node, const BodyTraits& body)
{
    Json object = Json::object();
    putUnlessDefault(object, "kind", std::string(bodyKindName(body.kind)), {});
    putUnlessDefault(object, "monitoring", body.monitoring, true);
    putUnlessDefault(object, "monitorable", body.monitorable, true);
    putUnlessDefault(object, "signals", body.connectedSignals, {});
    if (!object.empty()) {
        node["body"] = std::move(object);
    }
}

std::map<int, std::string> readLayerNames(JsonFields& top, std::string& otherKeys, SceneWarnings& warnings)
{
    return readOrKeep(top, "layerNames", layerNamesFrom, otherKeys, warnings);
}

void putLayerNames(Json& top, const std::map<int, std::string>& names)
{
    for (const auto& [number, name] : names) {
        top["layerNames"][std::to_string(number)] = name;
    }
}

} // namespace hitscope
