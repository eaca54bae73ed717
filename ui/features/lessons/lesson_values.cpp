#include "ui/features/lessons/lesson_values.h"

#include "core/analysis/method_table.h"
#include "core/analysis/motion/moving_pair.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

struct PoseProperty {
    std::function<Json(const Scene&, NodeId)> read{};
    /// Null if it can only be read.
    void (*write)(Node&, double) = nullptr;
};

PoseProperty boxProperty(double (*measure)(const Rect&))
{
    return {[measure](const Scene& scene, NodeId id) {
        const auto box = stageBox(scene, id);
        return box ? Json(measure(*box)) : Json();
    }};
}

void scaleOwnColliders(Node& node, double scale)
{
    for (Node& collider : node.colliders) {
        collider.placement.scale = {scale, scale};
    }
}

const std::map<std::string, PoseProperty>& lessonNodeProperties()
{
    static const std::map<std::string, PoseProperty> all{
        {"x",
         {[](const Scene& scene, NodeId id) { return scene.node(id).placement.pivotInParent().x; },
          [](Node& node, double x) {
              node.placement = node.placement.movedBy({x - node.placement.pivotInParent().x, 0});
          }}},
        {"y",
         {[](const Scene& scene, NodeId id) { return scene.node(id).placement.pivotInParent().y; },
          [](Node& node, double y) {
              node.placement = node.placement.movedBy({0, y - node.placement.pivotInParent().y});
          }}},
        {"rotation",
         {[](const Scene& scene, NodeId id) { return rotationOf(scene.node(id).placement); },
          [](Node& node, double degrees) { node.placement = withRotation(node.placement, degrees); }}},
        {"colliderScale",
         {[](const Scene& scene, NodeId id) {
              const std::vector<Node>& colliders = scene.node(id).colliders;
              return colliders.empty() ? Json() : Json(colliders.front().placement.scale.x);
          },
          scaleOwnColliders}},
        {"worldX", {[](const Scene& scene, NodeId id) { return worldPositionOf(scene, id).x; }}},
        {"worldY", {[](const Scene& scene, NodeId id) { return worldPositionOf(scene, id).y; }}},
        {"left", boxProperty([](const Rect& box) { return box.left; })},
        {"top", boxProperty([](const Rect& box) { return box.top; })},
        {"right", boxProperty([](const Rect& box) { return box.right; })},
        {"bottom", boxProperty([](const Rect& box) { return box.bottom; })},
        {"width", boxProperty([](const Rect& box) { return box.width(); })},
        {"height", boxProperty([](const Rect& box) { return box.height(); })}};
    return all;
}

template <class Map> std::vector<std::string> namesOfEntries(const Map& map)
{
    std::vector<std::string> names(map.size());
    std::ranges::transform(map, names.begin(), &Map::value_type::first);
    return names;
}

bool namesNodeProperty(const std::string& name)
{
    return name.find(':') != std::string::npos;
}

Result<std::pair<NodeId, const PoseProperty*>> findNodeProperty(const Scene& scene, const std::string& name)
{
    const std::size_t colon = name.rfind(':');
    const auto node = findNode(scene, name.substr(0, colon));
    if (!node || *node == NodeId::Stage) {
        return node ? Error{.cause = "\"" + name + "\" needs a node's path before the colon"} : node.error();
    }
    const auto property = lessonNodeProperties().find(name.substr(colon + 1));
    if (property == lessonNodeProperties().end()) {
        return Error{.cause = describeUnknown(name.substr(colon + 1), namesOfEntries(lessonNodeProperties()))};
    }
    return std::pair(*node, &property->second);
}

} // namespace

std::string describeUnknown(const std::string& word, const std::vector<std::string>& known)
{
    constexpr std::size_t mostListed = 12;
    const std::string unknown = "\"" + word + "\" is not known";
    if (const auto near = nearestWord(word, known)) {
        return unknown + "; did you mean \"" + *near + "\"?";
    }
    return known.size() <= mostListed ? unknown + "; expected one of " + join(known, ", ") : unknown;
}

LessonValues::LessonValues(Workbench& bench, DiagramSet& diagrams) : m_bench(bench)
{
    addTestSetters();
    for (const DiagramKind& kind : diagramKinds()) {
        addDiagram(kind, diagrams);
    }
    m_setters["recording.frame"] = [&bench](JsonFields& holder, const std::string& key, const Scene&) {
        return [&bench, action = Json{{"frame", holder.integer(key, 0, 0, std::numeric_limits<int>::max())}}] {
            JsonFields fields(action);
            bench.scripting.actions.at("frame")({bench.document.scene(), {}, fields, "frame"});
        };
    };
}

void LessonValues::addTestSetters()
{
    Inspector& inspector = m_bench.inspector;
    m_setters["chosen"] = [&inspector](JsonFields& holder, const std::string& key, const Scene&) {
        return
            [&inspector, method = holder.valueOrFail(findMethod(holder.text(key)), key)] { inspector.choose(*method); };
    };
    m_setters["step"] = [&inspector](JsonFields& holder, const std::string& key, const Scene&) {
        return [&inspector, step = holder.integer(key, -1, -1, 1'000'000)] {
            inspector.showStep(step >= 0 ? std::optional<std::int64_t>(step) : std::nullopt);
        };
    };
    const auto setOptionValue = [&inspector](JsonFields& holder, const std::string& key, const Scene&) {
        holder.require(key);
        const Json& value = *holder.find(key);
        const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
        MethodSettings trial;
        holder.failUnless(setOption(trial, key, text), key);
        return [&inspector, key, text] {
            MethodSettings settings = inspector.settings();
            orThrow(setOption(settings, key, text));
            inspector.setSettings(std::move(settings));
        };
    };
    for (const Method& method : methods()) {
        for (const Option& option : method.options) {
            m_setters[method.id + "." + option.id] = setOptionValue;
        }
    }
}

void LessonValues::addDiagram(const DiagramKind& kind, DiagramSet& diagrams)
{
    const auto addFact = [&](const std::string& key) {
        m_bench.scripting.facts[kind.name + "." + key] = [&diagrams, &kind, key] { return diagrams.value(kind, key); };
    };
    std::ranges::for_each(kind.readings, addFact);
    for (const DiagramSetting& setting : kind.settings) {
        addFact(setting.name);
        m_setters[kind.name + "." + setting.name] = [&](JsonFields& holder, const std::string& key,
                                                        const Scene& scene) {
            return [&, value = setting.parse(holder, key, scene)] { diagrams.set(kind, setting.name, value); };
        };
    }
}

Json LessonValues::read(const std::string& name) const
{
    if (const auto fact = m_bench.scripting.facts.find(name); fact != m_bench.scripting.facts.end()) {
        return fact->second();
    }
    const Scene& scene = m_bench.document.scene();
    const auto found = namesNodeProperty(name) ? findNodeProperty(scene, name) : Error{};
    return found ? found->second->read(scene, found->first) : Json();
}

Status LessonValues::write(const Json& values)
{
    return catchFailure([&] {
        std::vector<Change> changes;
        Change showStep = [] {};
        for (const auto& item : values.items()) {
            (item.key() == "step" ? showStep : changes.emplace_back()) =
                prepare(item.key(), item.value(), m_bench.document.scene());
        }
        // Choosing a test ends the stepping, so the step is set last.
        changes.push_back(showStep);
        for (const Change& change : changes) {
            change();
        }
        return Done{};
    });
}

Status LessonValues::checkName(const std::string& name, const Scene& scene) const
{
    if (namesNodeProperty(name)) {
        const auto found = findNodeProperty(scene, name);
        return found ? Status(Done{}) : found.error();
    }
    if (!m_bench.scripting.facts.contains(name)) {
        return Error{.cause = describeUnknown(name, namesOfEntries(m_bench.scripting.facts))};
    }
    return Done{};
}

Status LessonValues::checkValue(const std::string& name, const Json& value, const Scene& scene) const
{
    return catchFailure([&] {
        static_cast<void>(prepare(name, value, scene));
        return Done{};
    });
}

LessonValues::Change LessonValues::prepare(const std::string& name, const Json& value, const Scene& scene) const
{
    orThrow(checkName(name, scene));
    const Json object{{name, value}};
    JsonFields holder(object);
    if (const auto setter = m_setters.find(name); setter != m_setters.end()) {
        return setter->second(holder, name, scene);
    }
    const auto found = namesNodeProperty(name) ? findNodeProperty(scene, name) : Error{};
    if (!found || found->second->write == nullptr) {
        holder.fail(name, "it can be read, but not set");
    }
    return [&document = m_bench.document, target = *found, number = holder.number(name, 0, -1e6, 1e6)] {
        const auto edit = [&](EditState& state) {
            target.second->write(state.scene.edit(target.first), number);
            return Done{};
        };
        document.apply(QObject::tr("Adjust"), edit, Document::Repeat::Merge);
    };
}

} // namespace hitscope
