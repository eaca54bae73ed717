#include "core/render/html_report.h"

#include "core/io/assets.h"
#include "core/io/image/image_codec.h"
#include "core/io/scene/scene_file.h"
#include "core/render/game_answer.h"
#include "core/render/map_painter.h"
#include "core/scene/node_path.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

constexpr const char* reportStyle =
    "body { font-family: sans-serif; max-width: 900px; margin: 2em auto; padding: 0 1em; "
    "color: #1c2028; background: #ffffff; overflow-wrap: anywhere }\n"
    "img { max-width: 100% }\n"
    "table { border-collapse: collapse }\n"
    "th, td { text-align: left; vertical-align: top; padding: 3px 12px; border-bottom: 1px solid #d5d9e0; "
    "overflow-wrap: normal }\n"
    ".wrong { background: #ffe3e7; font-weight: bold }\n";

std::string htmlText(const std::string& text)
{
    return QString::fromStdString(text).toHtmlEscaped().toStdString();
}

std::string htmlElement(const std::string& tag, const std::string& text)
{
    return "<" + tag + ">" + htmlText(text) + "</" + tag + ">";
}

std::string methodsTableHtml(const Inspection& inspection)
{
    std::string html = "<h2>Tests</h2>\n"
                       "<table>\n"
                       "<tr><th>Test</th><th>Says</th><th>Verdict</th><th>Work</th><th>Options changed</th></tr>\n";
    for (const MethodRun& run : inspection.runs) {
        std::vector<std::string> options;
        for (const auto& [id, value] : run.method->valuesIn(inspection.request.settings)) {
            const Option* option = run.method->findOption(id);
            options.push_back((option != nullptr ? option->title : id) + ": " + formatOption(value));
        }
        html += run.verdict && isWrong(*run.verdict) ? R"(<tr class="wrong">)" : "<tr>";
        for (const std::string& cell :
             {run.method->title, describeOutcome(run.answer), run.verdict ? describe(*run.verdict) : "",
              run.answer.hit ? describeWork(run.answer) : run.answer.reason, join(options, ", ")}) {
            html += htmlElement("td", cell);
        }
        html += "</tr>\n";
    }
    return html + "</table>\n";
}

std::string setupNotesHtml(const MethodRun& run)
{
    std::string html;
    for (const SetupFault& note : run.setupNotes()) {
        html += "<p>" + htmlElement("b", titleOf(note.cause)) + ": " + htmlText(note.text + " " + note.fix) + "</p>" +
                (note.code.empty() ? "" : htmlElement("pre", note.code)) + "\n";
    }
    return html;
}

std::string causesHtml(const Inspection& inspection)
{
    std::string html;
    for (const MethodRun& run : inspection.runs) {
        if (!run.verdict || (!isWrong(*run.verdict) && run.setup.empty())) {
            continue;
        }
        html += htmlElement("h3", run.method->title) + htmlElement("p", describeVerdict(inspection, run)) + "\n";
        if (!run.diagnosis) {
            html += htmlElement("p", run.explanation) + setupNotesHtml(run);
            continue;
        }
        html += "<ul>\n";
        for (const Finding& finding : run.diagnosis->findings) {
            html += "<li>" + htmlElement("b", titleOf(finding.cause)) + ": " + htmlText(finding.text) + "</li>\n";
        }
        if (!run.blames(setupCauses)) {
            html += htmlElement("li", join(describe(run.diagnosis->blames), " ")) + "\n";
        }
        html += "</ul>\n" + setupNotesHtml(run);
    }
    const char* none = inspection.reference ? "No test is wrong here." : "There is no verdict to explain.";
    return "<h2>Causes</h2>\n" + (html.empty() ? htmlElement("p", none) : html);
}

std::string mapImageHtml(const ErrorMap& map, const std::string& title)
{
    return "<img alt=\"" + title + "\" title=\"" + title + "\" src=\"data:image/png;base64," +
           encodePng(mapThumbnail(map, {180, 180})).toBase64().toStdString() + "\">";
}

std::string remediesHtml(const Method& pictured, const Remedies& remedies)
{
    std::string html = remedies.whyNone.empty() ? "" : htmlElement("p", remedies.whyNone);
    for (const Remedy& remedy : remedies.offered) {
        html += htmlElement("h3", headingOf(remedies, remedy)) + htmlElement("p", remedy.text) +
                (remedy.code.empty() ? "" : htmlElement("pre", remedy.code)) + "\n<p>" +
                mapImageHtml(*remedies.before, "Before") + " " + mapImageHtml(*remedy.after, "After") + "</p>\n" +
                htmlElement("p", describeProof(remedies, remedy) +
                                     " The maps show both, with a point for each position "
                                     "of B: cyan is a true hit, red a false positive, and yellow a false negative.");
    }
    return html.empty() ? "" : htmlElement("h2", "What to change: " + pictured.title) + "\n" + html + "\n";
}

std::string gameAnswerHtml(const GameAnswer& game)
{
    const auto unlessEmpty = [](const std::string& tag, const std::string& text) {
        return text.empty() ? "" : htmlElement(tag, text) + "\n";
    };
    std::string html =
        htmlElement("h2", "What the game answered in frame " + std::to_string(game.frame)) + "\n" +
        unlessEmpty("p", game.method != nullptr ? game.sentence() : game.site.file + ". " + game.sentence()) +
        unlessEmpty("pre", game.site.source) + unlessEmpty("p", game.reason);
    if (game.remedy) {
        html += htmlElement("h3", "Fix") + unlessEmpty("p", game.remedy->text) + unlessEmpty("pre", game.remedy->code) +
                unlessEmpty("p", game.remedy->describeProof());
    }
    return html + unlessEmpty("p", "The tests below are run again on the art as it was drawn, which may not be what "
                                   "the game tested.");
}

std::string shellWord(const std::string& word)
{
    return "'" + QString::fromStdString(word).replace("'", R"('\'')").toStdString() + "'";
}

std::string commandToReproduce(const InspectionRequest& request)
{
    std::string command = "hitscope test";
    for (const auto& [method, values] : request.settings) {
        for (const auto& [id, value] : values) {
            command += " --set " + join({join({method, id}, "."), formatOption(value)}, "=");
        }
    }
    return command + " -- report.hitscope " + shellWord(pathOf(request.scene, request.pair.a)) + " " +
           shellWord(pathOf(request.scene, request.pair.b));
}

} // namespace

Result<QByteArray> formatHtmlReport(const Inspection& inspection, const Method& pictured, const QByteArray& png,
                                    const Remedies& remedies, const GameAnswer* game)
{
    const InspectionRequest& request = inspection.request;
    const auto embedded = withAssetsEmbedded(request.scene);
    if (!embedded) {
        return embedded.error();
    }
    const QByteArray scene = formatScene(
        {*embedded, {request.pair, pictured.id, request.settings, request.engine != nullptr ? request.engine->id : ""}},
        {});
    const std::string title = pathOf(request.scene, request.pair.a) + " × " + pathOf(request.scene, request.pair.b);
    const std::string truth =
        inspection.reference
            ? (inspection.reference->hit ? "A hit: " : "A miss: ") + describe(*inspection.reference) + "."
            : "The true overlap is unknown: " + inspection.reference.error().cause;

    std::string html = "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                       "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n";
    html += htmlElement("title", title + " - Hitscope report") + "\n<style>\n" + reportStyle + "</style>\n</head>\n";
    html += "<body>\n" + htmlElement("h1", title) + "\n";
    html += htmlElement("p", truth + " Art counts as solid from alpha " + std::to_string(request.scene.solidAlpha()) +
                                 " up.");
    html += "\n<p><img alt=\"" + htmlText(title + ", with the overlay of " + pictured.title) +
            "\" src=\"data:image/png;base64," + png.toBase64().toStdString() + "\"></p>\n";
    html += game != nullptr ? gameAnswerHtml(*game) : "";
    html += remediesHtml(pictured, remedies) + methodsTableHtml(inspection) + causesHtml(inspection);
    html += "<h2>Reproduce it</h2>\n<p><a download=\"report.hitscope\" href=\"data:application/json;base64," +
            scene.toBase64().toStdString() +
            "\">Download the scene</a>, which holds its images. Open it in Hitscope, or run:</p>\n";
    html += "<p>" + htmlElement("code", commandToReproduce(request)) + "</p>\n";
    if (&request.scene.whole() != &request.scene) {
        html += htmlElement("p",
                            "The level is large, so this scene holds only the part around the contact, and the level's "
                            "outermost pieces. Circles, which cover the whole level, can differ in it.");
    }
    html += "</body>\n</html>\n";
    return QByteArray::fromStdString(html);
}

} // namespace hitscope
