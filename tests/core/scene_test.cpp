#include "core/scene/node_path.h"
#include "core/scene/restructure.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace hitscope::testing {

class SceneTest : public QObject {
    Q_OBJECT

private slots:
    void aCopyIsASnapshot();
    void transformsApplyInTheDocumentedOrder();
    void pathsEscapeSlashesAndSuggest();
    void restructuringKeepsArtInPlace();
    void impossibleMovesAreRefused();
    void restackingAndDuplicating();
};

void SceneTest::aCopyIsASnapshot()
{
    Pair pair = Pair::of(rectNode(0, 0, 1, 1), groupNode());
    const Scene before = pair.scene;
    pair.scene.edit(pair.a).alpha = 0.5;
    QCOMPARE(pair.scene.changesSince(before).edited, NodeIds{pair.a});
    QVERIFY(!pair.scene.changesSince(before).structure);
    pair.scene.remove(pair.b);
    QVERIFY(pair.scene.changesSince(before).structure);
    QCOMPARE(before.node(pair.a).alpha, 1);
    QVERIFY(before.contains(pair.b));
}

void SceneTest::transformsApplyInTheDocumentedOrder()
{
    const Scene scene = sceneOf(R"({"name": "g", "type": "group", "x": 200, "scaleX": -1, "children": [
        {"name": "n", "type": "group", "x": 10, "y": 20, "rotation": 90, "scaleX": 2, "pivotX": 1, "pivotY": 1}]})");
    QCOMPARE(stageMatrix(scene, at(scene, "g/n")).map({4, 2}), (Point{191, 26}));
}

void SceneTest::pathsEscapeSlashesAndSuggest()
{
    const Scene scene = sceneOf(
        R"({"name": "g", "type": "group", "children": [{"name": "a/b", "type": "group"}, {"type": "group"}, {"name": "group", "type": "group"}]})");
    QCOMPARE(pathOf(scene, at(scene, "g/a\\/b")), "g/a\\/b");
    QCOMPARE(scene.node(scene.children(at(scene, "g"))[1]).name, "group2");
    VERIFY_CONTAINS(findNode(scene, "group2").error().cause, "did you mean \"g/group2\"");
}

void SceneTest::restructuringKeepsArtInPlace()
{
    QVERIFY(rc::check([](unsigned seed) {
        RandomScenes random(seed);
        Pair pair = random.pair();
        const Scene start = pair.scene;
        const NodeId holder = start.parent(pair.b);
        RC_ASSERT(static_cast<bool>(reparent(pair.scene, {pair.a}, holder)));
        const NodeId group = *groupNodes(pair.scene, {pair.a, pair.b});
        RC_ASSERT(static_cast<bool>(ungroup(pair.scene, holder)));
        RC_ASSERT(pair.scene.children(NodeId::Stage) == NodeIds{group});
        Scene pasted;
        RC_ASSERT(isNear(stageMatrix(pasted, copyNodes(pair.scene, {pair.b}, pasted, NodeId::Stage)->front()),
                         stageMatrix(start, pair.b)));
        forEachNode(pair.scene, group, [&](NodeId id) {
            if (id != group) {
                RC_ASSERT(isNear(stageMatrix(pair.scene, id), stageMatrix(start, id)));
                RC_ASSERT(pair.scene.maskOf(id) == start.maskOf(id));
            }
        });
    }));
}

void SceneTest::impossibleMovesAreRefused()
{
    Scene scene = sceneOf(R"({"name": "flat", "type": "group", "scaleY": 0}, {"name": "g", "type": "group"},
        {"name": "m", "type": "group"}, {"name": "n", "type": "group", "mask": "m"})");
    VERIFY_CONTAINS(reparent(scene, {at(scene, "g")}, at(scene, "flat")).error().cause, "scale 0");
    VERIFY_CONTAINS(reparent(scene, {at(scene, "g")}, at(scene, "g")).error().cause, "into itself");
    VERIFY_CONTAINS(reparent(scene, {at(scene, "n")}, at(scene, "g")).error().cause, "is the mask of");
    VERIFY_CONTAINS(scene.setMask(at(scene, "m"), at(scene, "n")).error().cause, "its own mask");
    VERIFY_CONTAINS(rename(scene, at(scene, "g"), "m").error().cause, "already called");
}

void SceneTest::restackingAndDuplicating()
{
    Scene scene =
        sceneOf(R"({"name": "a", "type": "group"}, {"name": "b", "type": "group"}, {"name": "c", "type": "group"})");
    const auto order = [&] {
        std::string names;
        forEachNode(scene, NodeId::Stage, [&](NodeId id) { names += scene.node(id).name; });
        return names;
    };
    restack(scene, {at(scene, "a"), at(scene, "b")}, Restack::Forward);
    QCOMPARE(order(), "cab");
    restack(scene, {at(scene, "c"), at(scene, "b")}, Restack::Backward);
    QCOMPARE(order(), "cba");
    duplicate(scene, {at(scene, "b")});
    QVERIFY(reparent(scene, {at(scene, "c")}, NodeId::Stage, at(scene, "a")));
    QCOMPARE(order(), "bb2ca");
}

const bool sceneTestAdded = addSuite<SceneTest>("scene");

} // namespace hitscope::testing

#include "scene_test.moc"
