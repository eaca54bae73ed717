#include "ui/features/lessons/lesson_text.h"

#include "core/support/text.h"
#include "ui/features/lessons/conditions.h"

#include <QObject>

namespace hitscope {
namespace {

QString markupToHtml(const QString& markup, const ValueReader& read)
{
    QString html;
    bool isBold = false;
    bool isCode = false;
    for (qsizetype i = 0; i < markup.size(); ++i) {
        const qsizetype close = markup[i] == '{' ? markup.indexOf('}', i) : -1;
        if (markup[i] == '\\' && i + 1 < markup.size()) {
            html += QString(markup[++i]).toHtmlEscaped();
        } else if (!isCode && markup.mid(i, 2) == "**") {
            html += std::exchange(isBold, !isBold) ? "</b>" : "<b>";
            ++i;
        } else if (markup[i] == '`') {
            html += std::exchange(isCode, !isCode) ? "</code>" : "<code>";
        } else if (close > i) {
            html += formatLessonValue(read(markup.mid(i + 1, close - i - 1).toStdString())).toHtmlEscaped();
            i = close;
        } else {
            html += markup[i] == '\n' ? "<br>" : QString(markup[i]).toHtmlEscaped();
        }
    }
    return html + (isCode ? "</code>" : "") + (isBold ? "</b>" : "");
}

} // namespace

QString literalMarkup(const QString& plain)
{
    QString markup;
    for (const QChar letter : plain) {
        markup += QStringLiteral("\\*`{-").contains(letter) ? QString('\\') + letter : QString(letter);
    }
    return markup;
}

std::vector<std::string> namesQuotedIn(const QStringList& markup)
{
    std::vector<std::string> names;
    for (const QString& text : markup) {
        markupToHtml(text, [&](const std::string& name) {
            names.push_back(name);
            return Json();
        });
    }
    return names;
}

std::vector<std::string> namesShownBy(const LessonStep& step)
{
    QStringList markup = step.text + QStringList{step.task, step.hint};
    markup.append(step.prediction ? step.prediction->question : QString());
    for (const StepFeedback& reply : step.feedback) {
        markup.append(reply.text);
    }
    std::vector<std::string> names = namesQuotedIn(markup);
    for (const CodeLine& line : step.code) {
        std::ranges::copy(namesQuotedIn({line.live}), std::back_inserter(names));
        std::ranges::copy(namesTestedBy(line.when), std::back_inserter(names));
    }
    return names;
}

QString formatLessonValue(const Json& value)
{
    if (value.is_number()) {
        const auto number = value.get<double>();
        const bool isCount = number >= 0 && number < 1e15 && number == std::floor(number);
        return QString::fromStdString(isCount ? formatCount(static_cast<std::int64_t>(number), "")
                                              : formatNumber(number));
    }
    if (value.is_boolean()) {
        return value.get<bool>() ? QObject::tr("yes") : QObject::tr("no");
    }
    return value.is_string() ? QString::fromStdString(value.get<std::string>()) : QStringLiteral("–");
}

QString inlineHtml(const QString& markup, const Json& values)
{
    return markupToHtml(markup, readerOf(values));
}

QString paragraphsHtml(const QStringList& markup, const Json& values)
{
    QString html;
    bool isInList = false;
    for (const QString& paragraph : markup) {
        const bool isItem = paragraph.startsWith("- ");
        if (std::exchange(isInList, isItem) != isItem) {
            html += isItem ? "<ul>" : "</ul>";
        }
        html += isItem ? "<li>" + inlineHtml(paragraph.mid(2), values) + "</li>"
                       : "<p>" + inlineHtml(paragraph, values) + "</p>";
    }
    return html + (isInList ? "</ul>" : "");
}

std::optional<std::size_t> litLineOf(const std::vector<CodeLine>& code, const Json& values)
{
    const auto lit = std::ranges::find_if(
        code, [&](const CodeLine& line) { return !line.when.is_null() && holds(line.when, readerOf(values)); });
    return lit != code.end() ? std::optional(static_cast<std::size_t>(lit - code.begin())) : std::nullopt;
}

QString pseudocodeHtml(const std::vector<CodeLine>& code, const Json& values)
{
    const std::size_t lit = values.is_null() ? code.size() : litLineOf(code, values).value_or(code.size());
    QString html = "<table class='code' width='100%' cellspacing='0' cellpadding='2'>";
    for (std::size_t i = 0; i < code.size(); ++i) {
        html += QStringLiteral("<tr><td class='%1' width='12'>%2</td><td class='%1'><code>%3</code></td>"
                               "<td class='%1' align='right'><code class='live'>%4</code></td></tr>")
                    .arg(i == lit ? "lit" : "unlit", i == lit ? "▸" : "", code[i].code.toHtmlEscaped(),
                         values.is_null() ? QString() : inlineHtml(code[i].live, values));
    }
    return html + "</table>";
}

} // namespace hitscope
