#include "ui/features/lessons/handout.h"

#include "core/engines/engine.h"
#include "ui/features/lessons/lesson_text.h"
#include "ui/widgets/plain_text.h"

#include <QBuffer>

namespace hitscope {
namespace {

constexpr const char* handoutStyle =
    "body { font: 16px/1.5 sans-serif; max-width: 720px; margin: 2em auto; padding: 0 1em; color: #1c2028; "
    "background: #fff }\n"
    "h2 { margin-top: 2em; break-after: avoid }\n"
    "figure { margin: 1em 0; break-inside: avoid } img { max-width: 100% } figcaption { font-size: 14px }\n"
    "code, pre { white-space: pre-wrap; font-size: 14px }\n"
    "pre, table.code { background: #f2f4f8; margin: 1em 0; break-inside: avoid } pre { padding: 8px }\n"
    ".lit { background: #ffe9a8 } .live { color: #1a5fb4 }\n"
    ".card { border-left: 4px solid #4d9fff; padding: 1px 12px; margin: 1em 0; break-inside: avoid }\n"
    ".answers { break-before: page }\n";

QString handoutFigure(const QImage& picture, const QString& caption)
{
    QBuffer png;
    png.open(QIODevice::WriteOnly);
    picture.save(&png, "PNG");
    return QStringLiteral("<figure><img alt=\"%1\" src=\"data:image/png;base64,%2\"><figcaption>%1</figcaption>"
                          "</figure>\n")
        .arg(caption.toHtmlEscaped(), QString::fromLatin1(png.data().toBase64()));
}

QString handoutPrediction(const Prediction& prediction, const Json& values)
{
    QString html = QStringLiteral("<div class='card'><p><b>%1</b> %2</p><ol type='a'>")
                       .arg(QObject::tr("Predict."), inlineHtml(prediction.question, values));
    for (const QString& option : prediction.options) {
        html += "<li>" + option.toHtmlEscaped() + "</li>";
    }
    return html + "</ol></div>\n";
}

/// On paper there are no controls, so the caption says how they were set.
QString handoutSolvedCaption(const LessonStep& step)
{
    QStringList settings;
    for (const StepControl& control : step.controls) {
        if (step.solution.contains(control.value)) {
            const Json& value = step.solution[control.value];
            const auto choice = std::ranges::find(control.choices, value, &std::pair<QString, Json>::second);
            settings.append(control.label + ": " +
                            (choice != control.choices.end() ? choice->first : formatLessonValue(value)) +
                            control.unit + ".");
        }
    }
    return (QObject::tr("When it is done.") + " " + settings.join(' ')).trimmed();
}

QString handoutOutcome(const LessonStep& step, const RehearsedStep& played)
{
    const Json& values = played.solved ? played.solved->values : played.start.values;
    QString html = played.solved ? handoutFigure(played.solved->picture, handoutSolvedCaption(step)) : QString();
    html += step.code.empty() ? QString() : pseudocodeHtml(step.code, values);
    if (step.prediction) {
        const QString answer = step.prediction->options[static_cast<qsizetype>(step.prediction->answer)];
        html += "<p><b>" + QObject::tr("The answer: %1").arg(answer).toHtmlEscaped() + "</b></p>";
    }
    // Without a solution there are no numbers to quote.
    const bool isExplained = played.solved || namesQuotedIn(step.explanation).empty();
    return html + (isExplained ? paragraphsHtml(step.explanation, values) : QString()) + "\n";
}

QString handoutEngines(const LessonStep& step)
{
    QString html;
    for (const Engine& engine : allEngines()) {
        if (const auto note = step.engines.find(engine.id); note != step.engines.end()) {
            html += "<h3>" + QObject::tr("In %1").arg(toQt(engine.title)).toHtmlEscaped() + "</h3>" +
                    paragraphsHtml({note->second.text}, {});
            html += note->second.code.isEmpty() ? "" : "<pre>" + note->second.code.toHtmlEscaped() + "</pre>\n";
        }
    }
    return html;
}

QString handoutQuestion(const LessonStep& step, const RehearsedStep& played)
{
    const Json& values = played.start.values;
    QString html = paragraphsHtml(step.text, values);
    if ((step.engines.empty() || !step.task.isEmpty()) && !step.takesFiles()) {
        html += handoutFigure(played.start.picture, step.task.isEmpty() ? step.heading : QObject::tr("At the start."));
    }
    html += step.prediction ? handoutPrediction(*step.prediction, values) : QString();
    if (!step.task.isEmpty()) {
        html += QStringLiteral("<div class='card'><p><b>%1</b> %2</p></div>\n")
                    .arg(step.isChallenge ? QObject::tr("Challenge.") : QObject::tr("Try it."),
                         inlineHtml(step.task, values));
    }
    return html;
}

} // namespace

QByteArray handoutOf(const Lesson& lesson, const Rehearsal& rehearsal)
{
    QString body;
    QString answers;
    for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
        const LessonStep& step = lesson.steps[i];
        const QString heading =
            (step.heading.isEmpty() ? QObject::tr("Step %1").arg(i + 1) : step.heading).toHtmlEscaped();
        body += "<h2>" + heading + "</h2>\n" + handoutQuestion(step, rehearsal.steps[i]);
        if (step.isChallenge) {
            answers += "<h3>" + heading + "</h3>\n" + handoutOutcome(step, rehearsal.steps[i]);
        } else {
            body += handoutOutcome(step, rehearsal.steps[i]);
        }
        body += handoutEngines(step);
    }
    if (!answers.isEmpty()) {
        body += "<h2 class='answers'>" + QObject::tr("Answers") + "</h2>\n" + answers;
    }
    return QStringLiteral("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                          "<meta name=\"viewport\" content=\"width=device-width\">\n<title>%1</title>\n"
                          "<style>\n%2</style>\n</head>\n<body>\n<h1>%1</h1>\n%3</body>\n</html>\n")
        .arg(lesson.title.toHtmlEscaped(), handoutStyle, body)
        .toUtf8();
}

} // namespace hitscope
