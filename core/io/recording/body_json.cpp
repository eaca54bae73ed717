#include "core/io/recording/body_json.h"

#include "core/io/scene/physics_json.h"

namespace hitscope {

RecordedBody readRecordedBody(JsonFields& fields)
{
    SceneWarnings warnings({});
    std::string otherKeys;
    std::vector<Node> colliders = readColliders(fields, "the body", warnings);
    RecordedBody body = RecordedBody::of(std::move(colliders), readBodyTraits(fields, otherKeys, warnings));
    if (!otherKeys.empty()) {
        fields.fail("body", warnings.all().back());
    }
    if (fields.has("suspicion")) {
        JsonFields suspicion = fields.object("suspicion");
        body.suspicion = {suspicion.text("cause"), suspicion.text("reason"), suspicion.text("remedy"),
                          suspicion.text("code"), readColliders(suspicion, "the suspicion", warnings)};
    }
    return body;
}

std::string formatRecordedBody(const RecordedBody& body)
{
    Json json = Json::object();
    putColliders(json, body.colliders);
    putBodyTraits(json, body.traits);
    if (const auto& suspicion = body.suspicion) {
        json["suspicion"] = {{"cause", suspicion->cause},
                             {"reason", suspicion->reason},
                             {"remedy", suspicion->remedy},
                             {"code", suspicion->code}};
        putColliders(json["suspicion"], suspicion->colliders);
    }
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace hitscope
