#include "core/analysis/judge.h"
#include "core/analysis/method_table.h"
#include "core/analysis/otherwise/otherwise.h"
#include "core/collision/mask.h"
#include "core/scene/collider.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace hitscope::testing {

class OtherwiseTest : public QObject {
    Q_OBJECT

    using Outcome = GameDiagnosis::Outcome;

    static GameQuestion questionOf(const Pair& pair, bool gameHit, const char* engine = "")
    {
        GameQuestion question{.scene = pair.scene, .a = pair.a, .b = pair.b, .engine = findEngine(engine)};
        question.observations = {{question.presentPosition(), gameHit}};
        return question;
    }

    static GameDiagnosis ask(const Pair& pair, bool gameHit, const char* engine = "")
    {
        return explainGame(questionOf(pair, gameHit, engine), Suggestion::Skipped);
    }

    /// The id of the first suspect's first mistake, or "set-up".
    static std::string firstOf(const GameDiagnosis& diagnosis)
    {
        if (diagnosis.outcome == Outcome::GameIsRight) {
            return "game-is-right";
        }
        return diagnosis.isSetupFirst ? "set-up"
                                      : std::string(wordsFor(diagnosis.suspects.at(0).mistakes.at(0).kind).id);
    }

    static Node block(double x, double y, int width, int height)
    {
        return bitmapNode(x, y, width, height, [](int, int) { return 255; });
    }

    static Node disc(double x, double y, int side)
    {
        return bitmapNode(x, y, side, side, [side](int u, int v) {
            return std::hypot(u + 0.5 - side / 2.0, v + 0.5 - side / 2.0) < side / 2.0 ? 255 : 0;
        });
    }

    /// The pair with B at every `step`th whole position around A at which the art overlaps, or does not.
    static std::vector<Pair> posesWhere(Pair pair, bool artHits, int step)
    {
        const Rect a = *stageBox(pair.scene, pair.a);
        const Rect b = *stageBox(pair.scene, pair.b);
        const Point start = pair.scene.node(pair.b).placement.position;
        const PixelRect shifts =
            PixelRect::covering({a.left - b.right, a.top - b.bottom, a.right - b.left, a.bottom - b.top});
        std::vector<Pair> poses;
        for (int y = shifts.top + 1; y < shifts.bottom; y += step) {
            for (int x = shifts.left + 1; x < shifts.right; x += step) {
                pair.scene.edit(pair.b).placement.position = start + Point{1.0 * x, 1.0 * y};
                if (referenceFor(pair.scene, {pair.a, pair.b}, {}, Gap::Skipped)->hit == artHits) {
                    poses.push_back(pair);
                }
            }
        }
        return poses;
    }

private slots:
    void oneTableHoldsEveryReleasedId();
    void eachMistakePutsTheArtWhereItShould_data();
    void eachMistakePutsTheArtWhereItShould();
    void thresholdRangesAreExact();
    void listsAMistakeExactlyIfTheEditedSceneGivesTheAnswer();
    void triesPairsOnlyWhenItMust();
    void aShiftedColliderIsToldWithItsMove();
    void aRotatedBoxIsToldAsEnlarged();
    void aTruncatedPositionIsToldWithItsNumbers();
    void touchingIsToldFromOverlapping();
    void misleadingArtComesFirst();
    void aLocalPositionBeatsASmallerMistake();
    void aBlindGameGetsTheSetUpAndNoCulprit();
    void theEnginesOwnTestComesFirst();
    void moreAnswersNarrowTheListAndMakeOneLikely();
    void aRightMissPointsToTunnellingAndFaintArt();
    void aPointCanBeB();
};

void OtherwiseTest::eachMistakePutsTheArtWhereItShould_data()
{
    QTest::addColumn<QByteArray>("b");
    QTest::addColumn<QString>("box");
    const auto row = [](const char* id, const QByteArray& keys, const char* box) {
        QTest::newRow(id) << QByteArray(R"({"name": "b", "type": "path", "d": "M0 0 H20 L0 10 Z", )" + keys + "}")
                          << box;
    };
    // A covers (0, 0) to (10, 10), and B misses it until the mistake is made.
    row("hidden", R"("visible": false)", "0, 0, 20 × 10");
    row("lost-flip", R"("x": -2, "scaleX": -1)", "-2, 0, 20 × 10");
    row("lost-flip-in-place", R"("x": 26, "y": -7, "scaleX": -1)", "6, -7, 20 × 10");
    row("lost-rotation", R"("x": -5, "rotation": 90)", "-5, 0, 20 × 10");
    row("lost-rotation/sheared", R"("matrix": [0, 1, -1, 0.5, -5, 0])", "-5, 0, 25 × 10");
    row("lost-scale", R"("x": -12, "scaleX": 0.5)", "-12, 0, 20 × 10");
    row("lost-pivot", R"("pivotX": 30)", "0, 0, 20 × 10");
    row("centred-pivot", R"("x": -1, "rotation": 180)", "-1, 0, 20 × 10");
    row("stale-mask", R"("x": -1, "rotation": 90)", "-11, 0, 20 × 10");
    row("reversed-offset", R"("x": 12)", "-12, 0, 20 × 10");
    row("boxes-only", R"("x": -15, "y": -8)", "-15, -8, 20 × 10");
    row("threshold", R"("fill": "#00000020")", "0, 0, 20 × 10");
    row("ignored-clip", R"("mask": "m"}, {"name": "m", "type": "rect", "x": 15, "width": 5, "height": 5)",
        "0, 0, 20 × 10");
    QTest::newRow("local-as-global") << QByteArray(R"({"name": "g", "type": "group", "x": 90, "children": [
        {"name": "b", "type": "rect", "x": 3, "width": 5, "height": 5}]})")
                                     << "3, 0, 5 × 5";
}

void OtherwiseTest::eachMistakePutsTheArtWhereItShould()
{
    QFETCH(const QByteArray, b);
    QFETCH(const QString, box);
    const std::string id = QString(QTest::currentDataTag()).section('/', 0, 0).toStdString();
    const Scene scene = sceneOf(R"({"name": "a", "type": "rect", "width": 10, "height": 10}, )" + b);
    const NodePair pair{at(scene, "a"), at(scene, id == "local-as-global" ? "g/b" : "b")};
    QCOMPARE(explainGame(scene, pair, false).outcome, Outcome::GameIsRight);
    const GameDiagnosis opinion = explainGame(scene, pair, true);
    QCOMPARE(opinion.outcome, Outcome::OneMistake);
    const auto found = std::ranges::find(
        opinion.suspects, id, [](const Suspect& suspect) { return wordsFor(suspect.mistakes.at(0).kind).id; });
    QVERIFY(found != opinion.suspects.end());
    QCOMPARE(shown(found->view.b.box()), box);
    QCOMPARE(shown(found->view.a.box()), "0, 0, 10 × 10");
}

void OtherwiseTest::thresholdRangesAreExact()
{
    for (const int alpha : {0, 1, 9, 127, 128, 200, 254}) {
        const Pair pair = Pair::of(rectNode(0, 0, 4, 4), bitmapNode(0, 0, 4, 4, [&](int, int) { return alpha; }));
        const GameDiagnosis opinion = explainGame(pair.scene, {pair.a, pair.b}, alpha < 128);
        const auto found =
            std::ranges::find_if(opinion.suspects, [](const Suspect& each) { return each.thresholds.has_value(); });
        QVERIFY(found != opinion.suspects.end());
        QCOMPARE(found->thresholds, alpha < 128 ? std::pair(0, alpha) : std::pair(alpha + 1, 255));
    }
}

void OtherwiseTest::listsAMistakeExactlyIfTheEditedSceneGivesTheAnswer()
{
    QVERIFY(rc::check([](unsigned seed) {
        const Pair pair = RandomScenes(seed).pair();
        const bool game = !referenceFor(pair.scene, {pair.a, pair.b})->hit;
        const GameDiagnosis opinion = explainGame(pair.scene, {pair.a, pair.b}, game);
        RC_ASSERT(opinion.hit == !game);
        RC_ASSERT(explainGame(pair.scene, {pair.a, pair.b}, !game).outcome == Outcome::GameIsRight);
        // Where the pixel test gives the answer by itself, nothing speaks for a mistake on top of it.
        RC_PRE(testMask(pair.query()).isHit() != game);
        for (const Suspect& suspect : opinion.suspects) {
            RC_ASSERT(suspect.overlap.has_value() == game);
            RC_ASSERT(suspect.mistakes.size() == (opinion.outcome == Outcome::OneMistake ? 1U : 2U));
        }
        const auto check = [&](Mistake::Kind kind, const std::function<void(Placement&)>& edit) {
            Pair edited = pair;
            edit(edited.scene.edit(pair.a).placement);
            const Figure figure = figureOf(edited.scene, pair.a);
            const Figure other = figureOf(pair.scene, pair.b);
            const bool gives = testMask(edited.query()).isHit() == game;
            const bool named = std::ranges::any_of(opinion.suspects, [&](const Suspect& suspect) {
                return suspect.mistakes == std::vector{Mistake{kind, Mistake::Who::A}} &&
                       suspect.view.shapes == TestedShapes::Pixels;
            });
            // One suspect stands for a mistake on all shapes, and for other mistakes that put the art in the same
            // place.
            const bool listed = std::ranges::any_of(opinion.suspects, [&](const Suspect& suspect) {
                return (suspect.mistakes[0].kind == kind && suspect.mistakes[0].who == Mistake::Who::A) ||
                       (liesAlike(suspect.view.a, figure) && liesAlike(suspect.view.b, other));
            });
            RC_ASSERT((gives ? listed : !named));
        };
        check(Mistake::Kind::LostRotation, [](Placement& p) { p.rotation = 0; });
        check(Mistake::Kind::LostPivot, [](Placement& p) { p.pivot = {}; });
        check(Mistake::Kind::LostFlip, [](Placement& p) { p.scale = {std::abs(p.scale.x), std::abs(p.scale.y)}; });
    }));
}

void OtherwiseTest::triesPairsOnlyWhenItMust()
{
    Pair pair = Pair::of(rectNode(0, 0, 10, 10), rectNode(2, 2, 10, 10));
    pair.scene.edit(pair.b).visible = false;
    pair.scene.edit(pair.b).placement.pivot = {50, 0};
    const GameDiagnosis opinion = explainGame(pair.scene, {pair.a, pair.b}, true);
    QCOMPARE(opinion.outcome, Outcome::TwoMistakes);
    QCOMPARE(opinion.suspects.size(), 1U);
    QCOMPARE(opinion.suspects[0].title, "Hidden art counted: B (b) + Pivot is ignored: B (b)");
    QCOMPARE(opinion.suspects[0].pixels, 64);

    const Pair apart = Pair::of(rectNode(0, 0, 10, 10), rectNode(500, 0, 10, 10));
    QCOMPARE(explainGame(apart.scene, {apart.a, apart.b}, true).outcome, Outcome::Unexplained);
    const Pair huge = Pair::of(rectNode(0, 0, 1e9, 1e9), rectNode(0, 0, 1e9, 1e9));
    QCOMPARE(explainGame(huge.scene, {huge.a, huge.b}, false).outcome, Outcome::NotApplicable);
}

void OtherwiseTest::aShiftedColliderIsToldWithItsMove()
{
    Node tile = block(0, 100, 32, 32);
    tile.colliders = {boxCollider({-16, -16, 16, 16})};
    Node player = disc(0, 0, 24);
    player.colliders = {boxCollider({2, 0, 22, 24})};
    for (const char* engine : {"", "pygame", "flixel", "godot"}) {
        for (const auto& [position, gameHit] :
             {std::pair(Point{-4, 62.5}, true), {{-35, 90}, true}, {{20, 110}, false}}) {
            player.placement.position = position;
            const GameDiagnosis found = ask(Pair::of(tile, player), gameHit, engine);
            QCOMPARE(firstOf(found), "collider-misfit");
            VERIFY_CONTAINS(found.suspects[0].text, "The collider of a is 16 px left of and 16 px above its art.");
            QCOMPARE(found.suspects[0].fix, "Move it by (16, 16).");
        }
    }
}

void OtherwiseTest::aRotatedBoxIsToldAsEnlarged()
{
    for (const char* engine : {"", "gamemaker", "pygame", "flash"}) {
        for (const double degrees : {25, 40, -130}) {
            Node ship = disc(0, 0, 32);
            ship.placement = {.position = {46, 48}, .rotation = degrees, .pivot = {16, 16}};
            const GameDiagnosis found = ask(Pair::of(ship, block(64, 0, 32, 96)), true, engine);
            VERIFY_CONTAINS(found.suspects.at(0).text, "Rotation enlarged the box of a from 32 × 32 px");
            VERIFY_CONTAINS(found.suspects[0].text, "It would miss without the rotation.");
        }
    }
}

void OtherwiseTest::aTruncatedPositionIsToldWithItsNumbers()
{
    for (const char* engine : {"", "pygame", "pygame-ce"}) {
        for (const auto& [y, words] : {std::pair(20.5, "20.5, is tested at 20."), {20.9, "20.9, is tested at 20."}}) {
            const GameDiagnosis found = ask(Pair::of(block(0, y, 10, 10), block(3, 30, 16, 16)), false, engine);
            QCOMPARE(firstOf(found), "truncated-position");
            VERIFY_CONTAINS(found.suspects[0].text, words);
            VERIFY_CONTAINS(found.suspects[0].fix, "FRect");
        }
    }
    Node b = block(0, 0, 10, 10);
    b.placement = {.position = {10, 0}, .pivot = {0.3, 0}};
    QCOMPARE(firstOf(ask(Pair::of(block(19, 0, 10, 10), b), false)), "truncated-corner");
}

void OtherwiseTest::touchingIsToldFromOverlapping()
{
    for (const char* engine : {"", "flash", "pygame", "flixel", "gamemaker", "godot"}) {
        for (const Point position : {Point{32, 10}, {70, -32}, {96, -5}}) {
            const GameDiagnosis found =
                ask(Pair::of(block(64, 0, 32, 32), block(position.x, position.y, 32, 32)), true, engine);
            QCOMPARE(firstOf(found), "touching-counts");
            VERIFY_CONTAINS(found.suspects[0].fix, "< in place of <=");
        }
        const GameDiagnosis thin = ask(Pair::of(rectNode(0.1, 0, 32, 32), rectNode(32, 0, 32, 32)), true, engine);
        QCOMPARE(thin.summary, "The art overlaps by 3.2 px², only 0.1 px deep. Your game is right.");
        QVERIFY(thin.hit == true && thin.suspects.empty());
    }
}

void OtherwiseTest::misleadingArtComesFirst()
{
    const Node frame =
        bitmapNode(0, 0, 90, 70, [](int x, int y) { return x < 4 || y < 4 || x > 85 || y > 65 ? 255 : 3; });
    for (const char* engine : {"", "flixel", "flash"}) {
        const std::vector<Pair> poses = posesWhere(Pair::of(frame, disc(0, 0, 20)), false, 27);
        QVERIFY(poses.size() > 3);
        for (const Pair& pose : poses) {
            const GameDiagnosis found = ask(pose, true, engine);
            if (stageBox(pose.scene, pose.a)->contains(stageBox(pose.scene, pose.b)->centre())) {
                VERIFY_CONTAINS(found.suspects.at(0).text, "of alpha 3");
                VERIFY_CONTAINS(found.suspects[0].fix, "Remove the fill");
            }
        }
    }
    Node ball = block(0, 0, 1, 1);
    ball.content = Bitmap::of(imageOver({0, 0, 40, 40}, [](int x, int y) {
        return std::hypot(x - 19.5, y - 19.5) < 18 ? Color{0xFFCC2200} : Color{0xFFFFFFFF};
    }));
    const Pair corners = Pair::of(ball, disc(36, 36, 20));
    QVERIFY(ask(corners, true).summary.starts_with("The image of a has no transparency"));
    QCOMPARE(ask(corners, true).outcome, Outcome::GameIsRight);
    VERIFY_CONTAINS(ask(corners, false).summary, "colour key");
}

void OtherwiseTest::aLocalPositionBeatsASmallerMistake()
{
    Pair pair = Pair::of(groupNode(400, 200), disc(0, 0, 40));
    Node rim = disc(66, 60, 10);
    rim.name = "rim";
    rim.placement.pivot = {5, 5};
    pair.a = pair.scene.add(pair.a, rim);
    const std::vector<Pair> poses = posesWhere(pair, true, 8);
    QVERIFY(poses.size() > 20);
    for (const Pair& pose : poses) {
        const GameDiagnosis found = ask(pose, false);
        QCOMPARE(firstOf(found), "local-as-global");
        VERIFY_CONTAINS(found.suspects[0].text, "rim is tested 400 px left of and 200 px above");
        QVERIFY(!found.suspects[0].isLikely);
    }
}

void OtherwiseTest::aBlindGameGetsTheSetUpAndNoCulprit()
{
    Node player = block(100, 100, 24, 32);
    player.placement.pivot = {12, 16};
    player.colliders = {boxCollider({0, 0, 24, 32})};
    Node coin = disc(0, 0, 16);
    coin.placement.pivot = {8, 8};
    coin.colliders = {circleCollider({{8, 8}, 8.5})};
    const std::vector<Pair> poses = posesWhere(Pair::of(player, coin), true, 7);
    QVERIFY(poses.size() >= 30);
    for (const Pair& pose : poses) {
        const GameDiagnosis found = ask(pose, false);
        QCOMPARE(firstOf(found), "set-up");
        VERIFY_CONTAINS(found.setup.at(0), "switched off");
        QVERIFY(std::ranges::none_of(found.suspects, &Suspect::isLikely));
    }
    Pair deep = poses[poses.size() / 2];
    deep.scene.edit(deep.b).placement.position = {104, 104};
    for (const Engine& engine : allEngines()) {
        const GameDiagnosis found = ask(deep, false, engine.id.c_str());
        VERIFY_CONTAINS(found.summary, "The shapes overlap well");
        QVERIFY(found.isSetupFirst && found.setup.at(0) == engine.traps.at(0).text);
    }
    deep.scene.edit(deep.b).colliders[0].traits = ColliderTraits{.layer = 2, .collidesWith = 0};
    VERIFY_CONTAINS(ask(deep, false).summary, "layers keep them apart");
    deep.scene.edit(deep.b).colliders[0].visible = false;
    VERIFY_CONTAINS(ask(deep, false).summary, "Every collider of b is switched off");
}

void OtherwiseTest::theEnginesOwnTestComesFirst()
{
    const Pair corners = Pair::of(disc(0, 0, 40), disc(34, 34, 40));
    QVERIFY(ask(corners, true).suspects.at(0).method == nullptr);
    for (const char* engine : {"flash", "pygame", "pygame-ce", "flixel", "gamemaker"}) {
        const Suspect first = ask(corners, true, engine).suspects.at(0);
        QCOMPARE(first.method, testsOf(*findEngine(engine)).front());
        VERIFY_CONTAINS(first.text, ("Your game answers as " + first.method->title + " does.").c_str());
    }
}

void OtherwiseTest::moreAnswersNarrowTheListAndMakeOneLikely()
{
    Node flipped = pathNode("M0 0 H60 L0 40 Z");
    flipped.placement = {.position = {100, 0}, .scale = {-1, 1}, .pivot = {10, 0}};
    const Pair pair = Pair::of(flipped, rectNode(115, 2, 12, 12));
    Pair game = pair;
    game.scene.edit(game.a).placement.scale = {1, 1};
    GameQuestion question = questionOf(pair, true);
    GameDiagnosis found = explainGame(question);
    QVERIFY(found.suspects.size() > 1 && !found.suspects[0].isLikely);
    VERIFY_CONTAINS(found.summary, "may be none of these");
    for (int i = 0; i < 4; ++i) {
        game.scene.edit(game.b).placement.position = found.next.value().position;
        question.observations.push_back({found.next->position, testMask(game.query()).isHit()});
        found = explainGame(question);
    }
    QCOMPARE(firstOf(found), "lost-flip");
    QVERIFY(found.suspects.size() == 1 && found.suspects[0].isLikely);

    question.observations.push_back({question.observations[0].position, false});
    found = explainGame(question);
    QCOMPARE(found.outcome, Outcome::Unexplained);
    VERIFY_CONTAINS(found.summary, "both answers at (115, 2)");
}

void OtherwiseTest::aRightMissPointsToTunnellingAndFaintArt()
{
    const Pair bullet = Pair::of(rectNode(50, 0, 2, 100), rectNode(30, 40, 4, 4));
    VERIFY_CONTAINS(ask(bullet, false).summary, "tunnel: a step of 6 px or more");
    GameQuestion jump = questionOf(Pair::of(rectNode(50, 0, 40, 100), rectNode(0, 40, 30, 30)), false);
    QVERIFY(explainGame(jump).summary.ends_with("Your game is right."));
    jump.observations.push_back({{120, 40}, false});
    VERIFY_CONTAINS(explainGame(jump).summary, "from (0, 40) to (120, 40) in one step, it tunnels");
    const Pair ghost = Pair::of(bitmapNode(0, 0, 60, 60, [](int, int) { return 77; }), rectNode(5, 5, 40, 40));
    VERIFY_CONTAINS(ask(ghost, false).summary, "faint art");
}

void OtherwiseTest::aPointCanBeB()
{
    Pair pair = Pair::of(disc(100, 100, 40), rectNode(0, 100, 50, 20));
    const auto click = [&](NodeId object, Point point, bool hit, const char* engine = "") {
        return explainGame({.scene = pair.scene,
                            .a = object,
                            .b = point,
                            .observations = {{point, hit}},
                            .engine = findEngine(engine)});
    };
    QCOMPARE(firstOf(click(pair.a, {102, 102}, true)), "boxes-only");
    QCOMPARE(firstOf(click(pair.a, {102, 102}, false)), "game-is-right");
    VERIFY_CONTAINS(click(pair.a, {120, 120}, false, "phaser").setup.at(0), "setInteractive");
    for (const bool hit : {true, false}) {
        VERIFY_CONTAINS(click(pair.b, {20, 100}, hit).summary, "exactly on an edge");
    }
    pair.scene.edit(pair.a).placement.scale = {0.5, 0.5};
    QCOMPARE(firstOf(click(pair.a, {130, 125}, true)), "lost-scale");
}

void OtherwiseTest::oneTableHoldsEveryReleasedId()
{
    std::string causes;
    for (int i = 0; i < causeCount; ++i) {
        causes += idOf(static_cast<Cause>(i)) + " ";
    }
    QCOMPARE(causes,
             "hidden mixed-spaces ignored-transform empty-box clear-pixels faint-pixels loose-fit tight-fit "
             "short-window corner-pixel soft-edges alpha-bitmask no-samples wrong-corner coarse-grid sub-pixel "
             "ignored-mask flash-stroke node-alpha rounded-position twip-rounding layers touching negative-size "
             "disabled not-monitoring wrong-signal one-way uneven-scale stale-body ");
    std::string mistakes;
    for (int i = 0; i < Mistake::kindCount; ++i) {
        mistakes += std::string(wordsFor(static_cast<Mistake::Kind>(i)).id) + " ";
    }
    QCOMPARE(mistakes,
             "hidden lost-flip lost-flip-in-place lost-rotation lost-scale lost-pivot centred-pivot local-as-global "
             "stale-mask truncated-position truncated-corner reversed-offset ignored-clip threshold boxes-only "
             "rounded-position lost-trim trimmed-size neighbour-frame touching-counts collider-misfit pixel-grid "
             "engine-test ");
}

const bool otherwiseTestAdded = addSuite<OtherwiseTest>("otherwise");

} // namespace hitscope::testing

#include "otherwise_test.moc"
