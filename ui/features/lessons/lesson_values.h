#pragma once

#include "ui/features/lessons/conditions.h"
#include "ui/features/lessons/diagrams/diagram_set.h"
#include "ui/workbench/workbench.h"

namespace hitscope {

/// Everything that a lesson can read or set by name: the features' facts, the tests' options, the diagrams' numbers,
/// and a node's properties as "PATH:PROPERTY".
class LessonValues {
public:
    LessonValues(Workbench& bench, DiagramSet& diagrams);

    /// Null for a name that has no value now.
    [[nodiscard]] Json read(const std::string& name) const;
    [[nodiscard]] ValueReader reader() const { return std::bind_front(&LessonValues::read, this); }
    /// Sets each value of an object. Nothing changes if one of them is refused.
    Status write(const Json& values);

    /// Fails, with the reason, unless the name can be read in this scene.
    [[nodiscard]] Status checkName(const std::string& name, const Scene& scene) const;
    /// Fails, with the reason, unless the name can be given this value in this scene.
    [[nodiscard]] Status checkValue(const std::string& name, const Json& value, const Scene& scene) const;

private:
    using Change = std::function<void()>;
    /// Checks the value at `key`, and returns what setting it does. It throws a ReadFailure.
    using Setter = std::function<Change(JsonFields& holder, const std::string& key, const Scene&)>;

    void addTestSetters();
    void addDiagram(const DiagramKind& kind, DiagramSet& diagrams);
    [[nodiscard]] Change prepare(const std::string& name, const Json& value, const Scene& scene) const;

    Workbench& m_bench;
    std::map<std::string, Setter> m_setters;
};

/// `"word" is not known`, with the nearest of `known` or, if they are few, all of them.
std::string describeUnknown(const std::string& word, const std::vector<std::string>& known);

} // namespace hitscope
