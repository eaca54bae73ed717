#include "ui/features/lessons/lesson_file.h"

#include "core/io/files.h"
#include "ui/features/lessons/lesson_text.h"
#include "ui/features/lessons/step_reader.h"

#include <QCryptographicHash>
#include <QDir>

namespace hitscope {
namespace {

template <class Map>
void requireKnownNames(const JsonFields& holder, std::string_view key, const Json& object, const Map& known)
{
    if (!object.is_object() || object.empty()) {
        holder.fail(key, "expected an object with at least one key");
    }
    for (auto item = object.begin(); item != object.end(); ++item) {
        if (!known.contains(item.key())) {
            std::vector<std::string> names(known.size());
            std::ranges::transform(known, names.begin(), &Map::value_type::first);
            holder.fail(key, describeUnknown(item.key(), names));
        }
    }
}

LessonStep readStepOfVersion1(JsonFields& fields, const Scripting& scripting)
{
    for (const char* needed : {"task", "done", "show"}) {
        fields.require(needed);
    }
    LessonStep step;
    step.task = literalMarkup(QString::fromStdString(fields.text("task")));
    if (const std::string then = fields.text("then"); !then.empty()) {
        step.explanation.append(literalMarkup(QString::fromStdString(then)));
    }
    step.goal = *fields.find("done");
    step.setup = fields.list("setup");
    step.demonstration = fields.list("show");
    requireKnownNames(fields, "done", step.goal, scripting.facts);
    for (const auto& [key, actions] : {std::pair("setup", &step.setup), std::pair("show", &step.demonstration)}) {
        for (const Json& action : *actions) {
            requireKnownNames(fields, key, action, scripting.actions);
        }
    }
    return step;
}

/// The lesson's scene, pseudocode and cost go to its first step.
std::vector<LessonStep> readStepsOfVersion1(JsonFields& fields, SceneFile scene, const Scripting& scripting)
{
    std::vector<LessonStep> steps;
    fields.forEachItem("steps", [&](JsonFields& step) { steps.push_back(readStepOfVersion1(step, scripting)); });
    LessonStep& first = steps.front();
    first.setting.scene = std::move(scene);
    for (const Json& line : fields.list("pseudocode")) {
        if (!line.is_string()) {
            fields.fail("pseudocode", "expected a list of lines of text");
        }
        first.code.push_back({QString::fromStdString(line.get<std::string>())});
    }
    if (const std::string cost = fields.text("cost"); !cost.empty()) {
        first.text.append(literalMarkup(QObject::tr("Cost: %1").arg(QString::fromStdString(cost))));
    }
    return steps;
}

Lesson readLesson(const QByteArray& bytes, const QString& path, const LessonValues& values, const Scripting& scripting)
{
    constexpr std::size_t mostSteps = 500;
    const Json root = orThrow(parseJson(bytes));
    JsonFields fields(root);
    const int version = fields.integer("hitscopeLesson", 1, 1, std::numeric_limits<int>::max());
    if (version > lessonFormatVersion) {
        fields.fail("hitscopeLesson", "this is format version " + std::to_string(version) +
                                          ", and this Hitscope reads up to " + std::to_string(lessonFormatVersion));
    }
    for (const char* needed : {"title", "scene", "steps"}) {
        fields.require(needed);
    }
    auto scene = parseScene(QByteArray::fromStdString(fields.find("scene")->dump()), path);
    if (!scene) {
        fields.fail("scene", Error{{}, scene.error().place, scene.error().cause}.message());
    }
    if (fields.list("steps").empty()) {
        fields.fail("steps", "a lesson needs at least one step");
    }
    if (version > 1 && fields.list("steps").size() > mostSteps) {
        fields.fail("steps", "a lesson can have at most " + std::to_string(mostSteps) + " steps");
    }
    return {path, QString::fromStdString(fields.text("title")),
            QCryptographicHash::hash(bytes, QCryptographicHash::Sha1).toHex(), version == 1,
            version == 1 ? readStepsOfVersion1(fields, std::move(*scene), scripting)
                         : readLessonSteps(fields, *scene, path, values)};
}

} // namespace

Result<Lesson> openLesson(const QString& path, const LessonValues& values, const Scripting& scripting)
{
    return catchFailure([&] { return readLesson(orThrow(readFile(path)), path, values, scripting); },
                        path.toStdString());
}

const std::vector<std::pair<QString, QString>>& builtInLessons()
{
    static const auto all = [] {
        std::vector<std::pair<QString, QString>> lessons;
        for (const QFileInfo& file : QDir(":/lessons").entryInfoList({"*.lesson"}, QDir::Files, QDir::Name)) {
            lessons.emplace_back(file.filePath(),
                                 QString::fromStdString(parseJson(*readFile(file.filePath()))->value("title", "")));
        }
        return lessons;
    }();
    return all;
}

} // namespace hitscope
