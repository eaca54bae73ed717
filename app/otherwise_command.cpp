#include "app/inputs.h"
#include "core/analysis/diagnosis/otherwise.h"
#include "core/scene/node_path.h"

namespace hitscope {
namespace {

QJsonObject suspectToJson(const Suspect& suspect)
{
    constexpr std::array<const char*, 3> who{"a", "b", "both"};
    constexpr std::array<const char*, 3> reach{"object", "parents", "parts"};
    QJsonArray mistakes;
    for (const Mistake& mistake : suspect.mistakes) {
        QJsonObject entry{{"id", toJson(std::string(wordsFor(mistake.kind).id))},
                          {"on", who.at(static_cast<std::size_t>(mistake.who))},
                          {"reach", reach.at(static_cast<std::size_t>(mistake.reach))}};
        if (mistake.kind == Mistake::Kind::Threshold) {
            entry["range"] = QJsonArray{suspect.thresholds->first, suspect.thresholds->second};
        }
        mistakes.append(entry);
    }
    return {{"mistakes", mistakes},
            {"title", toJson(suspect.title)},
            {"text", toJson(suspect.text)},
            {"fix", toJson(suspect.fix)},
            {"rect", toJson(suspect.overlap)},
            {"boxA", toJson(suspect.view.a.box())},
            {"boxB", toJson(suspect.view.b.box())}};
}

void runOtherwise(const Arguments& arguments, Report& report)
{
    arguments.require("game");
    const QString game = arguments.text("game");
    if (game != "hit" && game != "miss") {
        refuse("--game", "\"" + game + "\" is neither hit nor miss");
    }
    const Scene scene = loadScene(arguments, report);
    const NodePair pair{nodeArgument(arguments, scene, "A"), nodeArgument(arguments, scene, "B")};
    requireOnStage(arguments, scene, pair.a);
    requireOnStage(arguments, scene, pair.b);
    if (sharesArt(scene, pair)) {
        report.warn("one of the two nodes is or contains the other, so art is tested against itself");
    }
    const SecondOpinion opinion = explainGame(scene, pair, game == "hit");

    report.addLine(opinion.summary);
    QJsonArray suspects;
    for (const Suspect& suspect : opinion.suspects) {
        suspects.append(suspectToJson(suspect));
        report.addLine("\n" + suspect.title + "\n  " + suspect.text + "\n  Fix: " + suspect.fix);
    }
    report.json = {{"a", toJson(pathOf(scene, pair.a))},
                   {"b", toJson(pathOf(scene, pair.b))},
                   {"game", game},
                   {"hit", opinion.hit ? QJsonValue(*opinion.hit) : QJsonValue()},
                   {"outcome", toJson(std::string(idOf(opinion.outcome)))},
                   {"summary", toJson(opinion.summary)},
                   {"suspects", suspects},
                   {"tried", opinion.tried},
                   {"skipped", opinion.skipped}};
}

} // namespace

Subcommand otherwiseCommand()
{
    return {.name = "otherwise",
            .summary = "List the common mistakes that would give your game's answer.",
            .operands = {"FILE", "A", "B"},
            .flags = {{"game", "hit|miss", "What the game reported."}},
            .run = runOtherwise};
}

} // namespace hitscope
