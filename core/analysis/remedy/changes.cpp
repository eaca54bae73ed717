#include "core/analysis/remedy/changes.h"

#include "core/analysis/colliders/collider_role.h"
#include "core/analysis/method_table.h"

namespace hitscope {
namespace {

GameObject gameObjectOf(const Scene& scene, NodeId id, const NodeIds& edited)
{
    GameObject object{identifierFor(scene.node(id).name), mappedBox(scene, id, {}).value_or(Rect{}),
                      stageMatrix(scene, id)};
    for (const Node& collider : collidersOf(scene, id)) {
        if (!object.body && collider.visible && !isAttackOrSensor(collider)) {
            object.body = shapeOfCollider(collider);
        }
    }
    object.id = id;
    object.isEdited = object.body && std::ranges::count(edited, id) > 0;
    return object;
}

/// The present test with other options: first at the scene's own alpha, which suits every position best.
std::vector<GameChange> optionRepairs(const ChangeSearch& search)
{
    const Method& method = *search.run.method;
    std::vector<OptionValues> tries;
    if (search.blames({Cause::ClearPixels, Cause::FaintPixels})) {
        tries.push_back(solidFrom(method, {}, search.scene().solidAlpha()));
    }
    if (const auto& diagnosis = search.run.diagnosis;
        diagnosis && diagnosis->fix && diagnosis->fix->method == &method) {
        tries.push_back(diagnosis->fix->changes);
    }
    std::vector<GameChange> changes;
    for (const OptionValues& options : tries) {
        // The engine has better words for a choice that it lists.
        const auto isListed = [&](const TestChoice& choice) {
            return choice.method == method.id && choice.options == options;
        };
        if (!options.empty() && std::ranges::none_of(search.book.tests, isListed)) {
            changes.push_back(
                search.withCode({.text = describeSettings(method, options), .method = &method, .options = options}));
        }
    }
    return changes;
}

/// One change that mends every fault of the set-up that diagnosis has proven.
std::vector<GameChange> setupRepairs(const ChangeSearch& search)
{
    std::vector<SetupFault> proven = search.run.setup;
    std::erase_if(proven, [&](const SetupFault& fault) { return !fault.edit || !search.blames({fault.cause}); });
    if (proven.empty()) {
        return {};
    }
    std::vector<std::string> orders;
    std::vector<std::string> lines;
    for (const SetupFault& fault : proven) {
        orders.push_back(fault.fix);
        lines.push_back(fault.code);
    }
    std::erase(lines, "");
    const auto edit = [proven](Scene& scene) {
        std::ranges::for_each(proven, [&](const SetupFault& fault) { fault.edit(scene); });
    };
    return {{.text = join(orders, " "), .code = join(lines, "\n"), .method = search.run.method, .edit = edit}};
}

void appendChanges(std::vector<GameChange>& changes, std::vector<GameChange> more)
{
    std::ranges::move(more, std::back_inserter(changes));
}

/// The engine's other tests, and each of them with bodies that fit.
std::vector<GameChange> testChanges(const ChangeSearch& search)
{
    const Method& present = *search.run.method;
    const MethodSettings& settings = search.inspection.request.settings;
    std::vector<GameChange> changes;
    for (const TestChoice& choice : search.book.tests) {
        const bool isRepair = choice.role == TestChoice::Role::Repair;
        if (isRepair && (std::ranges::count(choice.replaces, present.id) == 0 || !search.blames(choice.mends))) {
            continue;
        }
        const Method& method = **findMethod(choice.method);
        GameChange test{.role = choice.role,
                        .text = choice.text,
                        .code = choice.code,
                        .method = &method,
                        .options = choice.options};
        if (choice.role == TestChoice::Role::Exact) {
            test.options = solidFrom(method, test.options, search.scene().solidAlpha());
        }
        // What the two tests share, such as the engine's version, stays as it is.
        for (const auto& [id, value] : present.valuesIn(settings)) {
            if (const Option* shared = method.findOption(id);
                shared != nullptr && shared->kind == Option::Kind::Choice) {
                test.options.emplace(id, value);
            }
        }
        std::erase_if(test.options, [&](const auto& option) {
            return valueOf(*method.findOption(option.first), method.valuesIn(settings)) == option.second;
        });
        if (&method != &present || !test.options.empty()) {
            changes.push_back(search.withCode(test));
        } else {
            test.text.clear();
        }
        appendChanges(changes, withFittedBodies(search, test, choice.bodies));
    }
    return changes;
}

} // namespace

MapRequest ChangeSearch::tried(const GameChange& change) const
{
    MapRequest request{scene(), pair(), change.method, change.options};
    const OptionValues& others = change.method->valuesIn(inspection.request.settings);
    request.values.insert(others.begin(), others.end());
    if (change.edit) {
        change.edit(request.scene);
    }
    return request;
}

GameChange ChangeSearch::withCode(GameChange change, const NodeIds& edited) const
{
    const MapRequest after = tried(change);
    GameTest test{*change.method, after.values, gameObjectOf(after.scene, pair().a, edited),
                  gameObjectOf(after.scene, pair().b, edited), change.method != run.method || !change.options.empty()};
    test.before = &scene();
    test.after = &after.scene;
    if (test.a.name == test.b.name) {
        test.a.name += "_a";
        test.b.name += "_b";
    }
    if (!change.code.empty()) {
        change.code = filledIn(change.code, {test.a.name, test.b.name});
    } else if (book.writeTest != nullptr && (test.isNewCall || test.a.isEdited || test.b.isEdited)) {
        change.code = book.writeTest(test);
    }
    return change;
}

std::vector<GameChange> changesToTry(const ChangeSearch& search)
{
    std::vector<GameChange> changes = artRepairs(search);
    if (isWrong(*search.run.verdict)) {
        appendChanges(changes, setupRepairs(search));
        appendChanges(changes, colliderRepairs(search));
        appendChanges(changes, testChanges(search));
        appendChanges(changes, optionRepairs(search));
    } else if (!changes.empty()) {
        // A box is not changed by making its background transparent, so it takes a test of the pixels as well.
        const GameChange keying = changes.front();
        for (const GameChange& test : testChanges(search)) {
            if (test.role == TestChoice::Role::Exact && !test.edit) {
                changes.push_back({keying.role, keying.text + " " + test.text,
                                   keying.code.empty() ? test.code : keying.code + "\n" + test.code, test.method,
                                   test.options, keying.edit});
            }
        }
    }
    return changes;
}

} // namespace hitscope
