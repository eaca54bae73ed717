#include "core/analysis/method_table.h"
#include "core/analysis/motion/error_map.h"
#include "core/analysis/remedy/remedy.h"
#include "core/scene/collider.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

// What `godot` and `phaser-arcade` say about a pair, apart from hit or miss.
namespace hitscope::testing {
namespace {

using KindOfTestedBody = BodyTraits::Kind;

/// A square whose collider fits it.
Node squareBody(Point at, KindOfTestedBody kind, ColliderTraits traits = {.layer = 1, .collidesWith = 1})
{
    Node node = rectNode(at.x, at.y, 20, 20);
    node.colliders = {boxCollider({0, 0, 20, 20})};
    node.colliders[0].traits = std::move(traits);
    node.body = BodyTraits{kind};
    return node;
}

Pair coinAndPlayer(const Node& coin, const Node& player)
{
    Pair pair = Pair::of(coin, player);
    pair.scene.edit(pair.a).name = "Coin";
    pair.scene.edit(pair.b).name = "Player";
    return pair;
}

Inspection inspectBodies(const Pair& pair, const char* methodId)
{
    const Method* method = *findMethod(methodId);
    return inspect({.scene = pair.scene, .pair = {pair.a, pair.b}, .methods = {method}, .explained = {method}});
}

MethodRun godotRunOf(const Pair& pair)
{
    return inspectBodies(pair, "godot").runs.at(0);
}

} // namespace

class BodySetupTest : public QObject {
    Q_OBJECT

private slots:
    void aMissingLayerIsNamedAsTheProjectNamesIt();
    void correctSetUpsAreNotAccused();
    void anAreaThatIsNotMonitorableMissesStaticBodies();
    void aSignalOfTheOtherKindIsNoted();
    void aOneWayShapeIsNotedOnlyWhereItLetsABodyThrough();
    void depthsAreThoseOfTheExactColliders();
    void mapShortcutsGiveTheTestsAnswers();
    void namesStayOutOfGdscript();
    void arcadeQuirksAreNamed();
    void aBodyThatUndoesItsSpritesPoseStaysWhereItIs();
};

void BodySetupTest::aMissingLayerIsNamedAsTheProjectNamesIt()
{
    Pair pair = coinAndPlayer(squareBody({}, KindOfTestedBody::Area),
                              squareBody({5, 5}, KindOfTestedBody::Character, {.layer = 4, .collidesWith = 1}));
    pair.scene.setLayerNames({{1, "world"}, {3, "player"}});
    const Inspection inspection = inspectBodies(pair, "godot");
    QCOMPARE(inspection.runs[0].explanation,
             "The collision_mask of Coin has layer 1 (\"world\"), but Player is on layer 3 (\"player\").");
    const Remedy remedy = findRemedies(inspection, inspection.runs[0]).offered.at(0);
    QCOMPARE(remedy.text, "Turn on layer 3 (\"player\") in the collision_mask of Coin, which makes it 5.");
    QCOMPARE(wrongIn(*remedy.after), 4 * 40); // Where the two squares only touch.
    remedy.edit(pair.scene);
    QVERIFY(godotRunOf(pair).answer.isHit() && godotRunOf(pair).setup.empty());
}

void BodySetupTest::correctSetUpsAreNotAccused()
{
    // Only the area looks, in whichever order the two are given.
    Pair pair = coinAndPlayer(squareBody({}, KindOfTestedBody::Area, {.layer = 0, .collidesWith = 2}),
                              squareBody({5, 5}, KindOfTestedBody::Character, {.layer = 2, .collidesWith = 8}));
    // A spare shape that is disabled is no fault while another meets.
    Node spare = pair.scene.node(pair.b).colliders[0];
    spare.visible = false;
    pair.scene.edit(pair.b).colliders.insert(pair.scene.edit(pair.b).colliders.begin(), spare);
    for (const Pair& ordered : {pair, Pair{pair.scene, pair.b, pair.a}}) {
        QVERIFY(godotRunOf(ordered).verdict == Verdict::TrueHit);
        QVERIFY(godotRunOf(ordered).setup.empty());
    }

    // An area inside a body is a body of its own.
    Node enemy = groupNode(40, 0);
    enemy.colliders = {boxCollider({0, 0, 20, 20})};
    enemy.body = BodyTraits{KindOfTestedBody::Character};
    Pair watched = coinAndPlayer(squareBody({}, KindOfTestedBody::Area), enemy);
    const NodeId sight = watched.scene.add(
        watched.b,
        {.name = "Sight", .colliders = {circleCollider({{}, 100})}, .body = BodyTraits{KindOfTestedBody::Area}});
    QVERIFY(!godotRunOf(watched).answer.isHit());
    QVERIFY(godotRunOf({watched.scene, watched.a, sight}).answer.isHit());
}

void BodySetupTest::anAreaThatIsNotMonitorableMissesStaticBodies()
{
    Node area = squareBody({}, KindOfTestedBody::Area);
    area.body = BodyTraits{.kind = KindOfTestedBody::Area, .monitorable = false};
    const MethodRun run = godotRunOf(coinAndPlayer(area, squareBody({5, 5}, KindOfTestedBody::Static)));
    QVERIFY(run.blames({Cause::NotMonitoring}));
    VERIFY_CONTAINS(run.explanation, "Coin has monitorable off");
    QVERIFY(godotRunOf(coinAndPlayer(area, squareBody({5, 5}, KindOfTestedBody::Character))).setup.empty());
}

void BodySetupTest::aSignalOfTheOtherKindIsNoted()
{
    const auto notesWith = [](std::vector<std::string> connected, KindOfTestedBody comer) {
        Node area = squareBody({}, KindOfTestedBody::Area);
        area.body = BodyTraits{.kind = KindOfTestedBody::Area, .connectedSignals = std::move(connected)};
        return godotRunOf(coinAndPlayer(area, squareBody({5, 5}, comer))).setupNotes();
    };
    QCOMPARE(notesWith({"area_entered"}, KindOfTestedBody::Character).at(0).text,
             "Player is a body, so Coin sends body_entered for it, but the scene connects only area_entered.");
    VERIFY_CONTAINS(notesWith({"body_entered"}, KindOfTestedBody::Area).at(0).code, "area_entered.connect(");
    QVERIFY(notesWith({"body_entered"}, KindOfTestedBody::Character).empty());
    QVERIFY(notesWith({"area_entered", "body_exited"}, KindOfTestedBody::Rigid).empty());
    QVERIFY(notesWith({}, KindOfTestedBody::Character).empty());
}

void BodySetupTest::aOneWayShapeIsNotedOnlyWhereItLetsABodyThrough()
{
    const Node platform = squareBody({}, KindOfTestedBody::Static, {.layer = 1, .collidesWith = 0, .oneWay = true});
    const auto notesAt = [&](Point at, KindOfTestedBody kind) {
        return godotRunOf(coinAndPlayer(platform, squareBody(at, kind))).setupNotes();
    };
    QVERIFY(notesAt({0, 15}, KindOfTestedBody::Character).at(0).cause == Cause::OneWay);
    QVERIFY(notesAt({0, -19.5}, KindOfTestedBody::Character).empty());
    QVERIFY(notesAt({0, 15}, KindOfTestedBody::Area).empty());
}

void BodySetupTest::depthsAreThoseOfTheExactColliders()
{
    RandomScenes random(5);
    const std::vector<Node> shapes{boxCollider({0, 0, 20, 14}), circleCollider({{9, 9}, 9}),
                                   capsuleCollider({6, 12}, 6, 24),
                                   polygonCollider({{{{0, 0}, {24, 0}, {6, 10}, {24, 20}, {0, 20}}, true}})};
    int hits = 0;
    for (int trial = 0; trial < 96; ++trial) {
        const bool isArcade = trial % 2 == 0;
        Pair pair =
            Pair::of(rectNode(0, 0, 20, 20), rectNode(random.between(-14, 14), random.between(-14, 14), 20, 20));
        for (const NodeId id : {pair.a, pair.b}) {
            pair.scene.edit(id).colliders = {shapes.at(random.upTo(isArcade ? 1 : 3))};
            pair.scene.edit(id).placement.rotation = isArcade ? 0 : random.between(-40, 40);
        }
        const auto exact = inspectBodies(pair, "colliders").runs[0].answer.penetration;
        const Answer own = (*findMethod(isArcade ? "phaser-arcade" : "godot"))
                               ->run({.scene = pair.scene, .a = pair.a, .b = pair.b, .wantsDepth = true});
        QCOMPARE(own.penetration.has_value(), exact.has_value());
        if (exact) {
            const auto isConcave = [&](NodeId id) { return pair.scene.node(id).colliders[0] == shapes.back(); };
            const Penetration found = isConcave(pair.a) || isConcave(pair.b)
                                          ? *inspectBodies(pair, "godot").runs[0].answer.penetration
                                          : *own.penetration;
            QVERIFY(std::abs(found.depth - exact->depth) < 1e-6 && isNear(found.normal, exact->normal, 1e-6));
            ++hits;
        }
    }
    QVERIFY(hits > 60);
}

void BodySetupTest::mapShortcutsGiveTheTestsAnswers()
{
    Pair pair = Pair::of(rectNode(0.5, 0, 20, 20), rectNode(3, 4.25, 12, 12));
    pair.scene.edit(pair.a).colliders = {polygonCollider({{{{0, 0}, {24, 0}, {6, 10}, {24, 20}, {0, 20}}, true}})};
    pair.scene.edit(pair.b).colliders = {circleCollider({{5, 6}, 4.5})};
    pair.scene.edit(pair.b).placement.scale = {-1.5, 1};
    const PixelRect shifts{-30, -30, 45, 30};
    for (const char* id : {"godot", "phaser-arcade"}) {
        const Method& method = **findMethod(id);
        Pair moved = pair;
        const BitMask plain = maskWhere(shifts, [&](int x, int y) {
            moved.scene.edit(pair.b).placement.position = {3.0 + x, 4.25 + y};
            return method.run(moved.query()).isHit();
        });
        QVERIFY(plain.count() > 500);
        QVERIFY2(method.mapShortcut(pair.query(), {}, shifts)({}) == plain, id);
    }
}

void BodySetupTest::namesStayOutOfGdscript()
{
    Pair pair = coinAndPlayer(squareBody({}, KindOfTestedBody::Area), squareBody({5, 5}, KindOfTestedBody::Rigid));
    pair.scene.edit(pair.a).name = "Coin\nquit()";
    pair.scene.edit(pair.a).colliders[0].name = "x\"; quit() #";
    pair.scene.edit(pair.a).colliders[0].visible = false;
    QCOMPARE(godotRunOf(pair).setup.at(0).code, "# In _ready() of \"Coin_quit()\":\n"
                                                "$\"x\\\"; quit() #\".set_deferred(\"disabled\", false)");
}

void BodySetupTest::arcadeQuirksAreNamed()
{
    Node plank = rectNode(0, 0, 60, 6);
    plank.placement = {.rotation = 90, .pivot = {30, 3}};
    VERIFY_CONTAINS(inspectBodies(coinAndPlayer(plank, rectNode(20, -2, 4, 4)), "phaser-arcade").runs[0].explanation,
                    "The body of Coin does not rotate with its sprite, which is at 90°.");

    Node ball = ellipseNode(0, 0, 15, 15);
    ball.colliders = {circleCollider({{7.5, 7.5}, 7.5})};
    VERIFY_CONTAINS(inspectBodies(coinAndPlayer(ball, rectNode(14.25, 0, 9, 15)), "phaser-arcade").runs[0].explanation,
                    "Phaser rounds the radius of Coin down from 7.5 to 7 px.");

    Pair contained = coinAndPlayer(rectNode(105, 5, 20, 20), groupNode(100, 0));
    contained.b = contained.scene.add(contained.b, squareBody({}, KindOfTestedBody::Static));
    VERIFY_CONTAINS(inspectBodies(contained, "phaser-arcade").runs[0].explanation, "ignores its sprite's container");
}

void BodySetupTest::aBodyThatUndoesItsSpritesPoseStaysWhereItIs()
{
    for (const Placement& pose :
         {Placement{.position = {50, 9}, .scale = {-2, 2}}, Placement{.position = {7, 3}, .rotation = 70}}) {
        Pair pair = Pair::of(rectNode(0, 0, 20, 20), rectNode(-100, -100, 300, 300));
        Node body = boxCollider({10, 12, 18, 17});
        body.placement = Placement{}.matching(*pose.toMatrix().inverse() * body.placement.toMatrix());
        pair.scene.edit(pair.a).placement = pose;
        pair.scene.edit(pair.a).colliders = {body};
        QVERIFY(isNear(inspectBodies(pair, "phaser-arcade").runs[0].answer.rect, Rect{10, 12, 18, 17}, 1e-6));
    }
}

const bool bodySetupTestAdded = addSuite<BodySetupTest>("body_setup");

} // namespace hitscope::testing

#include "body_setup_test.moc"
