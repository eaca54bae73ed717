#include "ui/features/lessons/step_reader.h"

#include "core/engines/engine.h"
#include "ui/features/lessons/lesson_text.h"
#include "ui/features/lessons/setting_reader.h"

namespace hitscope {
namespace {

/// A misspelt key would otherwise drop a hint or a goal in silence.
void refuseUnreadLessonKeys(const JsonFields& fields)
{
    if (const Json unread = fields.unread(); !unread.empty()) {
        fields.fail({}, "the key " + describeUnknown(unread.begin().key(), fields.knownKeys()));
    }
}

QString readRequiredText(JsonFields& fields, std::string_view key)
{
    fields.require(key);
    return QString::fromStdString(fields.text(key));
}

/// Reads a step's words and conditions, and checks each name in them against the step's scene.
class LessonStepReader {
public:
    LessonStepReader(StepSetting setting, const LessonValues& values) : m_values(values)
    {
        m_step.setting = std::move(setting);
    }

    LessonStep read(JsonFields& fields)
    {
        m_step.heading = readRequiredText(fields, "heading");
        m_step.text = paragraphs(fields, "text");
        readPrediction(fields);
        readTask(fields);
        fields.forEachItem("controls", [this](JsonFields& control) { readControl(control); });
        for (std::size_t i = 0; i < fields.list("code").size(); ++i) {
            readCodeLine(fields, i);
        }
        readEngines(fields);
        fields.forEachItem("claims", [this](JsonFields& claim) {
            claim.require("expect");
            m_step.claims.push_back({readValuesToSet(claim, "with", scene(), m_values), condition(claim, "expect")});
            refuseUnreadLessonKeys(claim);
        });
        refuseUnreadLessonKeys(fields);
        return std::move(m_step);
    }

private:
    [[nodiscard]] const Scene& scene() const { return m_step.setting.scene.scene; }

    QStringList paragraphs(JsonFields& fields, std::string_view key) const
    {
        QStringList markup = readTexts(fields, key);
        for (const std::string& name : namesQuotedIn(markup)) {
            fields.failUnless(m_values.checkName(name, scene()), key);
        }
        return markup;
    }

    QString sentence(JsonFields& fields, std::string_view key) const { return paragraphs(fields, key).join(' '); }

    /// Null if absent.
    Json condition(JsonFields& fields, std::string_view key) const
    {
        const Json* found = fields.find(key);
        if (found == nullptr) {
            return {};
        }
        if (!found->is_object()) {
            fields.fail(key, "expected an object of names, each with its value or its bounds");
        }
        for (const Json& wanted : *found) {
            checkBounds(fields, key, wanted);
        }
        for (const std::string& name : namesTestedBy(*found)) {
            fields.failUnless(m_values.checkName(name, scene()), key);
        }
        return *found;
    }

    static void checkBounds(const JsonFields& fields, std::string_view key, const Json& wanted)
    {
        const std::vector<std::string> known(conditionBounds.begin(), conditionBounds.end());
        if (wanted.is_array()) {
            fields.fail(key, "expected a value or an object of bounds, and not a list");
        }
        for (auto bound = wanted.begin(); wanted.is_object() && bound != wanted.end(); ++bound) {
            if (std::ranges::count(known, bound.key()) == 0) {
                fields.fail(key, describeUnknown(bound.key(), known));
            }
            if (!bound->is_number() && !bound->is_string()) {
                fields.fail(key, "\"" + bound.key() + "\" needs a number, or the name of a value");
            }
        }
    }

    void readPrediction(JsonFields& step)
    {
        JsonFields fields = step.object("predict");
        if (!step.has("predict")) {
            return;
        }
        for (const char* needed : {"question", "options", "answer"}) {
            fields.require(needed);
        }
        const QStringList options = readTexts(fields, "options");
        if (options.size() < 2) {
            fields.fail("options", "expected at least two");
        }
        const int answer = fields.integer("answer", 1, 1, static_cast<int>(options.size()));
        m_step.prediction = {sentence(fields, "question"), options, static_cast<std::size_t>(answer - 1)};
        refuseUnreadLessonKeys(fields);
    }

    void readTask(JsonFields& fields)
    {
        m_step.task = sentence(fields, "task");
        m_step.goal = condition(fields, "done");
        m_step.isChallenge = fields.boolean("challenge", false);
        m_step.hint = sentence(fields, "hint");
        m_step.explanation = paragraphs(fields, "explain");
        const Json solution = readValuesToSet(fields, "solution", scene(), m_values);
        m_step.solution = solution.empty() ? Json() : solution;
        fields.forEachItem("feedback", [this](JsonFields& reply) {
            reply.require("when");
            reply.require("text");
            m_step.feedback.push_back({condition(reply, "when"), sentence(reply, "text")});
            refuseUnreadLessonKeys(reply);
        });
        for (const char* key : {"task", "predict", "challenge", "hint", "explain", "solution", "feedback"}) {
            if (fields.has(key) && m_step.goal.empty()) {
                fields.fail(key, "it needs \"done\", with at least one name, to say when the step is done");
            }
        }
        if (!m_step.goal.is_null()) {
            fields.require("task");
        }
    }

    void readControl(JsonFields& fields)
    {
        using Kind = StepControl::Kind;
        StepControl control{.kind = Kind::AddFiles, .label = readRequiredText(fields, "label")};
        std::vector<Json> settable;
        if (fields.has("slider")) {
            readSlider(fields, control);
            settable = {control.least, std::min(control.least + control.stride, control.most), control.most};
        } else if (fields.has("switch")) {
            control.kind = Kind::Switch;
            control.value = fields.text("switch");
            settable = {false, true};
        } else if (fields.has("choice")) {
            control.kind = Kind::Choice;
            control.value = fields.text("choice");
            const Json options = fields.object("options").unread();
            for (const auto& option : options.items()) {
                control.choices.emplace_back(QString::fromStdString(option.key()), option.value());
                settable.push_back(option.value());
            }
            if (settable.size() < 2) {
                fields.fail("options", "expected an object of at least two labels, each with its value");
            }
        } else if (!fields.boolean("addFiles", false)) {
            fields.fail({}, R"(expected one of the keys "slider", "switch", "choice" and "addFiles")");
        }
        for (const Json& value : settable) {
            fields.failUnless(m_values.checkValue(control.value, value, scene()), {});
        }
        refuseUnreadLessonKeys(fields);
        m_step.controls.push_back(std::move(control));
    }

    static void readSlider(JsonFields& fields, StepControl& control)
    {
        constexpr double reach = 1e6;
        fields.require("from");
        fields.require("to");
        control.kind = StepControl::Kind::Slider;
        control.value = fields.text("slider");
        control.least = fields.number("from", 0, -reach, reach);
        control.most = fields.number("to", 0, -reach, reach);
        control.stride = fields.number("by", 1, 0.01, reach);
        control.unit = QString::fromStdString(fields.text("unit"));
        if (control.most < control.least + control.stride) {
            fields.fail("to", R"(it must be at least "by" above "from")");
        }
    }

    void readCodeLine(JsonFields& step, std::size_t index)
    {
        if (const Json& line = step.list("code")[index]; line.is_string()) {
            m_step.code.push_back({QString::fromStdString(line.get<std::string>())});
            return;
        }
        JsonFields fields = step.item("code", index);
        m_step.code.push_back({readRequiredText(fields, "line"), sentence(fields, "live"), condition(fields, "when")});
        refuseUnreadLessonKeys(fields);
    }

    void readEngines(JsonFields& step)
    {
        std::vector<std::string> known(allEngines().size());
        std::ranges::transform(allEngines(), known.begin(), &Engine::id);
        step.forEachItem("engines", [&](JsonFields& fields) {
            fields.require("for");
            const EngineNote note{sentence(fields, "text"), readTexts(fields, "code").join('\n')};
            for (const QString& id : readTexts(fields, "for")) {
                if (findEngine(id.toStdString()) == nullptr) {
                    fields.fail("for", describeUnknown(id.toStdString(), known));
                }
                m_step.engines[id.toStdString()] = note;
            }
            refuseUnreadLessonKeys(fields);
        });
    }

    const LessonValues& m_values;
    LessonStep m_step;
};

} // namespace

std::vector<LessonStep> readLessonSteps(JsonFields& lesson, const SceneFile& scene, const QString& path,
                                        const LessonValues& values)
{
    // Read once alone, so that a fault in what all steps inherit is reported where it is written.
    static_cast<void>(readStepSetting(lesson, scene, path, values));
    const Json inherited = settingKeysOf(lesson, Json::object());
    std::vector<LessonStep> steps;
    lesson.forEachItem("steps", [&](JsonFields& step) {
        const Json merged = settingKeysOf(step, inherited);
        JsonFields setting(merged, [&step] { return step.placeOf({}); });
        steps.push_back(LessonStepReader(readStepSetting(setting, scene, path, values), values).read(step));
    });
    refuseUnreadLessonKeys(lesson);
    return steps;
}

} // namespace hitscope
