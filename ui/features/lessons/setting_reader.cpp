#include "ui/features/lessons/setting_reader.h"

#include "core/io/files.h"
#include "core/io/recording/recording_file.h"

namespace hitscope {
namespace {

std::vector<std::string> readWordsAmong(JsonFields& fields, std::string_view key, const std::vector<std::string>& known)
{
    std::vector<std::string> words;
    for (const QString& text : readTexts(fields, key)) {
        if (std::ranges::count(known, words.emplace_back(text.toStdString())) == 0) {
            fields.fail(key, describeUnknown(words.back(), known));
        }
    }
    return words;
}

NodeIds readNodePaths(JsonFields& fields, std::string_view key, const Scene& scene)
{
    NodeIds ids;
    for (const QString& path : readTexts(fields, key)) {
        if (ids.emplace_back(fields.valueOrFail(findNode(scene, path.toStdString()), key)) == NodeId::Stage) {
            fields.fail(key, "expected the path of a node");
        }
    }
    return ids;
}

/// The lesson's scene, with only the step's nodes and with its pair.
SceneFile readSceneOfStep(JsonFields& fields, SceneFile file)
{
    Scene& scene = file.scene;
    const NodeIds kept = readNodePaths(fields, "only", scene);
    for (const NodeId id : fields.has("only") ? scene.children(NodeId::Stage) : NodeIds()) {
        if (std::ranges::none_of(kept, [&](NodeId one) { return scene.contains(one) && isWithin(scene, one, id); })) {
            scene.remove(id);
        }
    }
    auto& pair = file.focus.pair;
    if (const NodeIds two = readNodePaths(fields, "pair", scene); fields.has("pair")) {
        if (two.size() != 2 || two[0] == two[1]) {
            fields.fail("pair", "expected the paths of two different nodes");
        }
        pair = {two[0], two[1]};
    } else if (pair && (!scene.contains(pair->a) || !scene.contains(pair->b))) {
        pair.reset();
    }
    return file;
}

} // namespace

QStringList readTexts(JsonFields& fields, std::string_view key)
{
    const Json* found = fields.find(key);
    QStringList texts;
    for (const Json& text : found == nullptr ? Json::array() : found->is_array() ? *found : Json::array({*found})) {
        if (!text.is_string()) {
            fields.fail(key, "expected text, or a list of texts");
        }
        texts.append(QString::fromStdString(text.get<std::string>()));
    }
    return texts;
}

Json readValuesToSet(JsonFields& fields, std::string_view key, const Scene& scene, const LessonValues& values)
{
    Json object = fields.object(key).unread();
    for (const auto& item : object.items()) {
        fields.failUnless(values.checkValue(item.key(), item.value(), scene), key);
    }
    return object.is_null() ? Json::object() : object;
}

Json settingKeysOf(JsonFields& fields, Json inherited)
{
    for (const char* key : {"only", "pair", "recording", "set", "view", "overlays", "diagrams", "drag"}) {
        const Json* own = fields.find(key);
        if (own != nullptr && own->is_object() && inherited.contains(key) && inherited[key].is_object()) {
            inherited[key].update(*own);
        } else if (own != nullptr) {
            inherited[key] = *own;
        }
    }
    return inherited;
}

StepSetting readStepSetting(JsonFields& fields, const SceneFile& scene, const QString& path, const LessonValues& values)
{
    StepSetting setting{readSceneOfStep(fields, scene)};
    if (const std::string name = fields.text("recording"); !name.empty()) {
        setting.recordingPath =
            fields.valueOrFail(resolveAssetPath(folderOf(path), QString::fromStdString(name)), "recording");
        setting.recording = fields.valueOrFail(openRecording(setting.recordingPath), "recording");
    }
    setting.values = readValuesToSet(fields, "set", setting.scene.scene, values);
    if (const auto box = fields.numbers("view", "[x, y, width, height]"); !box.empty()) {
        if (box[2] <= 0 || box[3] <= 0) {
            fields.fail("view", "its width and height must be above 0");
        }
        setting.view = Rect::fromSize(box[0], box[1], box[2], box[3]);
    }
    setting.overlays =
        readWordsAmong(fields, "overlays",
                       {"test", OverlayChoice::why, OverlayChoice::tested, OverlayChoice::rect, "map", "findings"});
    setting.showsErrorMap = std::erase(setting.overlays, "map") > 0;
    setting.showsFindings = std::erase(setting.overlays, "findings") > 0;
    std::vector<std::string> diagrams(diagramKinds().size());
    std::ranges::transform(diagramKinds(), diagrams.begin(), &DiagramKind::name);
    setting.diagrams = readWordsAmong(fields, "diagrams", diagrams);
    setting.draggable = readNodePaths(fields, "drag", setting.scene.scene);
    return setting;
}

} // namespace hitscope
