#pragma once

#include "core/io/scene/scene_file.h"
#include "core/io/text/json.h"

// A lesson, as docs/lessons.md describes its file. Text is in the markup of lesson_text.h, unless it is called plain.
// A condition is an object of names, each with the value or the range that it must have.
namespace hitscope {

class Recording;

struct CodeLine {
    /// Plain.
    QString code{};
    /// The numbers that stand beside it.
    QString live{};
    /// The first line whose condition holds is lit. Null if this one never is.
    Json when{};
};

struct StepControl {
    enum class Kind { Slider, Switch, Choice, AddFiles };

    Kind kind = Kind::Slider;
    /// The name of the value that it sets.
    std::string value{};
    /// Plain, as are the unit and the choices' labels.
    QString label{};
    double least = 0;
    double most = 0;
    double stride = 1;
    QString unit{};
    std::vector<std::pair<QString, Json>> choices{};
};

struct Prediction {
    QString question{};
    /// Plain.
    QStringList options{};
    std::size_t answer = 0;
};

/// A reply to a try that has not reached the goal.
struct StepFeedback {
    Json when{};
    QString text{};
};

/// What the prose says of a step: from its start, and with these values set, the condition holds.
struct StepClaim {
    Json with{};
    Json expect{};
};

struct EngineNote {
    QString text{};
    /// Plain.
    QString code{};
};

/// All that the canvas shows when a step starts.
struct StepSetting {
    SceneFile scene{};
    /// If there is one, it is shown in place of the scene.
    std::shared_ptr<const Recording> recording{};
    QString recordingPath{};
    Json values = Json::object();
    std::optional<Rect> view{};
    std::vector<std::string> overlays{};
    std::vector<std::string> diagrams{};
    NodeIds draggable{};
    bool showsErrorMap = false;
    bool showsFindings = false;
};

struct LessonStep {
    /// Plain.
    QString heading{};
    QStringList text{};
    std::optional<Prediction> prediction{};
    QString task{};
    std::vector<StepControl> controls{};
    std::vector<CodeLine> code{};
    /// The condition that completes the step. Null for a step that is only read.
    Json goal{};
    /// The goal is checked only when the student asks.
    bool isChallenge = false;
    QString hint{};
    std::vector<StepFeedback> feedback{};
    QStringList explanation{};
    /// By the engine's id.
    std::map<std::string, EngineNote> engines{};
    std::vector<StepClaim> claims{};

    /// Format 2: the step starts afresh from `setting`, and these values reach its goal. They are null if only the
    /// student can reach it.
    StepSetting setting{};
    Json solution{};
    /// Format 1: the step goes on from the last, after the actions of `setup`. Those of `demonstration` reach its goal.
    std::vector<Json> setup{};
    std::vector<Json> demonstration{};

    [[nodiscard]] bool canBeShown() const { return !solution.is_null() || !demonstration.empty(); }
    [[nodiscard]] bool takesFiles() const
    {
        return std::ranges::count(controls, StepControl::Kind::AddFiles, &StepControl::kind) > 0;
    }
};

struct Lesson {
    QString path{};
    /// Plain.
    QString title{};
    /// Stands for the file's content, so that progress through an edited lesson starts again.
    QByteArray digest{};
    /// Format 1: the steps name the editor's own panels and tools, so all of those are shown.
    bool usesEditor = false;
    /// At least one.
    std::vector<LessonStep> steps{};
};

} // namespace hitscope
